"""`long-method`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cupping.java import Initializer, Method
from cupping.smells.checks import Fitted
from cupping.smells.frameworks import is_in_test_class
from cupping.smells.smell import AdviceContext, Adviser, Smell

if TYPE_CHECKING:
    from cupping.refactoring.records import Advice

_RULE = """\
## What it finds

A method, constructor, initializer block or lambda in a field that professional reviewers would likely call
too long. A small model fitted to their verdicts weighs how much code there is and how tangled it is. A hint
starts at about 25 lines of ordinary code: sooner for dense or tangled code, and at 50 for even the plainest.
A major finding starts at 50 lines, and at 100 for the plainest. Tests and their fixtures are read as scripts,
so the methods of a test class are major only from 100 lines.

## Why it matters

A long method does several things, and a reader must hold them all in mind to change one of them. Its
parts have no names, and cannot be tested or reused alone.

## Example

```java
Invoice bill(Order order) {
    // check the order
    ...12 lines...
    // add up the items
    ...15 lines...
    // apply discounts
    ...20 lines...
}
```

Give each step a method, named for what its comment said:

```java
Invoice bill(Order order) {
    requireComplete(order);
    return new Invoice(order, discounted(total(order), order.customer()));
}
```

## Limit

A limit replaces the model, and counts lines of code: blank lines, comments and annotations are free, and the
heading is one line.
"""


def _extractions(method: Method, context: AdviceContext) -> "Iterable[Advice]":
    from cupping.refactoring.extraction import splitting_advice
    from cupping.refactoring.naming import Namer
    from cupping.smells.splitting import goals

    return splitting_advice(context.source, method, goals(method, context.rules), context.namer or Namer())


EXTRACTING = Adviser(_extractions)

SMELL = Smell(
    name="long-method",
    subjects=(Method, Initializer),
    check=Fitted("long-method", counted="lines", lenient=is_in_test_class),
    title="is long",
    rule=_RULE,
    remedy="Move each of its steps into a method with a telling name.",
    other_names=(
        "NcssCount NcssMethodCount NcssConstructorCount ExcessiveMethodLength MethodLength JavaNCSS"
        " ExecutableStatementCount S138 S6541"
    ),
    adviser=EXTRACTING,
)
