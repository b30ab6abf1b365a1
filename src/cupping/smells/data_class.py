"""`data-class`."""

from cupping.java import Type
from cupping.smells.checks import Fitted
from cupping.smells.smell import Smell

_RULE = """\
## What it finds

A class that professional reviewers would likely say holds data and does nothing with it. A small model
fitted to their verdicts weighs its exposed fields and accessors, Lombok's included, against its logic.

It is off unless selected, since many such classes are meant to be so. Records and enums are never reported.

## Why it matters

The rules about the data end up in the classes that use it, often more than once, and nothing stops those
classes from leaving it inconsistent.

## Example

```java
class Account {
    private long balance;
    private long overdraft;

    long getBalance() { return balance; }
    void setBalance(long balance) { this.balance = balance; }
    long getOverdraft() { return overdraft; }
    void setOverdraft(long overdraft) { this.overdraft = overdraft; }
}
```

Move the behaviour in, or make it a record if it really is only data:

```java
class Account {
    private long balance;
    private long overdraft;

    void withdraw(long amount) {
        if (amount > balance + overdraft) throw new OverdrawnException();
        balance -= amount;
    }
}
```

## Limit

A limit replaces the model, and counts exposed fields: those that are not private, or have an accessor.
"""


def _exemption(type_: Type) -> str | None:
    return None if type_.kind == "class" else "it is not a named class"


SMELL = Smell(
    name="data-class",
    subjects=(Type,),
    check=Fitted("data-class", counted="exposed_fields"),
    default=False,
    title="holds data and little behaviour",
    rule=_RULE,
    remedy="Move the code that uses its data into it, or make it a record.",
    exemption=_exemption,
    other_names=("DataClass"),
)
