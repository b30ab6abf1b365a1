"""`god-class`."""

from typing import TYPE_CHECKING

from cupping.java import Type
from cupping.smells.checks import Fitted
from cupping.smells.frameworks import is_test_class
from cupping.smells.smell import AdviceContext, Adviser, Smell

if TYPE_CHECKING:
    from cupping.refactoring.records import MemberGroup

_RULE = """\
## What it finds

A type that professional reviewers would likely say does too much. A small model fitted to their verdicts
weighs how much logic it holds and how much of the program it deals with. Getters, setters and methods
that only delegate are not logic, nor are the methods of nested classes. Under 400 lines of logic, a finding
is only a hint.

It is quiet on test classes, and on a class with one purpose, such as an algorithm: its logic is behind one or
two methods, and it uses few types.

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

A limit replaces the model, and counts the type's lines of code: blank lines, comments and annotations are
free.
"""


_FEW_ENTRY_POINTS, _FEW_TYPES = 2, 35


def _exemption(type_: Type) -> str | None:
    if not type_.name:
        return "it has no name to report; its methods are still checked"
    return "it is a test class, whose tests are read one at a time" if is_test_class(type_) else None


def _single_purpose(type_: Type) -> str | None:
    is_narrow = type_.gauge.entry_points <= _FEW_ENTRY_POINTS and type_.gauge.types_used <= _FEW_TYPES
    return "it has one purpose, with few ways in and few types" if is_narrow else None


def _member_groups(type_: Type, _: AdviceContext) -> "list[MemberGroup]":
    from cupping.refactoring.members import member_groups

    return list(member_groups(type_))


SMELL = Smell(
    name="god-class",
    subjects=(Type,),
    check=Fitted("god-class", counted="lines", spares=_single_purpose),
    title="does too much",
    rule=_RULE,
    remedy="Move one of its jobs into a class of its own.",
    exemption=_exemption,
    other_names=("GodClass ExcessiveClassLength TooManyMethods MethodCount S6539 S1448"),
    adviser=Adviser(_member_groups),
)
