"""`complex-method`."""

from cupping.java import Initializer, Method
from cupping.java.type_names import erased
from cupping.smells.checks import Limit
from cupping.smells.long_method import EXTRACTING
from cupping.smells.smell import Smell

_RULE = """\
## What it finds

A method, constructor, initializer block or lambda in a field whose cognitive complexity is over 15. Each
branch, loop, `catch` and run of `&&` or `||` costs 1, and a branch or loop costs 1 more for each one
around it.

It is quiet on `equals` and `hashCode`, which repeat one pattern for each field.

## Why it matters

To follow a nested line, a reader must remember every condition that leads to it. Such methods hide
the cases that nobody tested.

## Example

```java
void ship(Order order) {
    if (order.isPaid()) {                        // +1
        for (Parcel parcel : order.parcels()) {  // +2
            if (!parcel.isSent()) {              // +3
                for (Item item : parcel) {       // +4
                    if (item.isFragile()) {      // +5
                        wrap(item);
                    } else {                     // +1
                        pack(item);
                    }
                }
            }
        }
    }
}
```

Return early, and move the inner loop to a method of its own:

```java
void ship(Order order) {
    if (!order.isPaid()) return;                 // +1
    for (Parcel parcel : order.parcels()) {      // +1
        if (!parcel.isSent()) fill(parcel);      // +2
    }
}
```

## Limit

The limit counts cognitive complexity. At twice the limit a finding is major.
"""


def _exemption(method: Method) -> str | None:
    heading = method.name, [erased(parameter.type) for parameter in method.parameters]
    is_boilerplate = heading in (("equals", ["Object"]), ("hashCode", []))
    return f"`{method.name}` repeats one pattern for each field" if is_boilerplate else None


SMELL = Smell(
    name="complex-method",
    subjects=(Method, Initializer),
    check=Limit("cognitive", 15),
    title="is hard to follow",
    rule=_RULE,
    remedy="Return early, and move nested blocks into methods of their own.",
    exemption=_exemption,
    other_names=(
        "CognitiveComplexity CyclomaticComplexity StdCyclomaticComplexity"
        " ModifiedCyclomaticComplexity NPathComplexity MethodCyclomaticComplexity S3776 S1541 S6541"
    ),
    adviser=EXTRACTING,
)
