"""`god-class`."""

from typing import TYPE_CHECKING

from cupping.java import Type
from cupping.smells.checks import Fitted
from cupping.smells.smell import AdviceContext, Adviser, Smell

if TYPE_CHECKING:
    from cupping.refactoring.records import MemberGroup

_RULE = """\
## What it finds

A type that professional reviewers would likely say does too much. A small model fitted to their verdicts
weighs how much logic it holds and how much of the program it deals with. Getters and setters are not logic.

## Why it matters

Every change passes through such a class, so changes collide there, and testing one part needs all the rest.

## Example

```java
class Shop {
    Map<String, Integer> stock;
    SmtpClient mail;
    TaxTable taxes;

    void reserve(Item item) { ... }
    void sendReceipt(Order order) { ... }
    Money taxOn(Order order) { ... }
    ...40 more methods...
}
```

Move each group of fields, with the methods that use them, to a class of its own:

```java
class Shop {
    Inventory inventory;
    Receipts receipts;
    Taxes taxes;
}
```

## Limit

A limit replaces the model, and counts the type's lines of code: blank lines and comments are free.
"""


def _exemption(type_: Type) -> str | None:
    return None if type_.name else "it has no name to report; its methods are still checked"


def _member_groups(type_: Type, _: AdviceContext) -> "list[MemberGroup]":
    from cupping.refactoring.members import member_groups

    return list(member_groups(type_))


SMELL = Smell(
    name="god-class",
    subjects=(Type,),
    check=Fitted("god-class", counted="lines"),
    title="does too much",
    rule=_RULE,
    exemption=_exemption,
    other_names=("GodClass ExcessiveClassLength TooManyMethods MethodCount S6539 S1448"),
    adviser=Adviser(_member_groups),
)
