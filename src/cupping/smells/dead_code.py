"""`dead-code`."""

import re
from functools import lru_cache
from itertools import chain

from cupping.index import FileTables
from cupping.java import Field, Method, Type
from cupping.java.measuring.gauges import code_lines
from cupping.java.text import Text
from cupping.java.type_names import simple_type
from cupping.java.uses import field_use, is_called
from cupping.smells.checks import Site, Sites
from cupping.smells.smell import Smell

_RULE = """\
## What it finds

A private method that nothing calls or refers to, and a private field that nothing reads. A method's calls to
itself do not count, and nor does assigning to a field.

It is quiet where something that the code does not show may use the member:

- It has an annotation such as `@Inject`. Those that only remark on it, such as `@Nullable`, do not count.
- Serialization uses it, as it does `serialVersionUID`, `readObject` and a serializable class's values.
- Lombok, JPA, JAXB, Jackson or the like uses the fields of its class.
- It is a setter beside a getter in a top-level class, which is how Hibernate fills a read-only property.
- A string spells its name, as reflection needs, or the file lists fields by reflection.
- Its class has a native method, and it is no constant.

## Why it matters

Readers study it, and keep it up to date, for nothing. Often it is a sign of a fault: a call was forgotten,
or a value that a caller sets has no effect.

## Example

```java
class Mailer {
    private int timeout;

    void setTimeout(int timeout) { this.timeout = timeout; }
    void send(Mail mail) { transport.send(mail); }
    private void sendLater(Mail mail) { queue.add(mail); }
}
```

Use it or remove it. Keep the call in a field's initializer if that does other work too.

```java
class Mailer {
    private int timeout;

    void setTimeout(int timeout) { this.timeout = timeout; }
    void send(Mail mail) { transport.send(mail, timeout); }
}
```

## Limit

The limit counts the lines that an unused member may have.
"""

_OF_SERIALIZATION = frozenset(
    "serialVersionUID serialPersistentFields"
    " readObject readObjectNoData readResolve writeObject writeReplace".split()
)
# No framework acts on a member because of these.
_REMARKS = frozenset(
    "CheckForNull Deprecated GuardedBy NonNull Nonnull NotNull Nullable SafeVarargs SuppressWarnings".split()
)
# On a class, these have Lombok use all its fields.
_LOMBOK = re.compile(
    r"Data|Value|Getter|Setter|With|ToString|EqualsAndHashCode|\w*Builder|\w+ArgsConstructor"
)
# On a class or on any of its fields, these show that a framework maps it to a table or a document.
_MAPPED = re.compile(
    r"Entity|Embeddable|MappedSuperclass|Table|Column|Document"
    r"|(?:Xml|Json|XStream|Persist|Parcel|Serial|Serde)\w*"
)
_SERIALIZABLE = ("Serializable", "Externalizable")
_LISTS_FIELDS = re.compile(rb"getDeclaredFields|[rR]eflection(?:ToString|Equals|HashCode|Compare)")
_MAPS_OBJECTS = re.compile(rb"\b(?:Gson|toJson|ObjectMapper|XStream|Yaml|Kryo)")
# A name alone in a string, or at the end of one such as "Other#name", or in Javadoc's `{@value #NAME}`.
_SPELLED = re.compile(rb'["#]([\w$\x80-\xff]++)(?=")|@value\s++\w*+#(\w++)')


def _sites(member: Method | Field, _: FileTables) -> list[Site]:
    if not member.is_private:
        return []
    if isinstance(member, Method):
        if member.is_constructor or is_called(member):
            return []
        return [Site("nothing calls this private method", member.gauge.lines)]
    use = field_use(member)
    if use == "read":
        return []
    details = (
        "this private field is assigned, but never read"
        if use == "written"
        else "nothing uses this private field"
    )
    return [Site(details, code_lines(member.masked))]


def _exemption(member: Method | Field) -> str | None:
    if not member.is_private:
        return "it is not private"
    if member.name in _OF_SERIALIZATION:
        return "serialization uses it"
    if marks := [each.name for each in member.annotations if each.name not in _REMARKS]:
        return f"@{marks[0]} may have a framework use it"
    if member.name.encode() in _spelled(member.text):
        return "a string spells its name, so reflection may use it"
    if _has_native_method(member.owner) and not {"static", "final"} <= member.modifiers:
        return "native code may use it"
    return _why_called_unseen(member) if isinstance(member, Method) else _why_read_unseen(member)


def _why_called_unseen(method: Method) -> str | None:
    name, owner = method.name, method.owner
    has_getter = any((verb + name.removeprefix("set"), 0) in owner.overloads for verb in ("get", "is"))
    if name.startswith("set") and has_getter and not owner.outer:
        return "a framework may set the property through it"
    # JUnit's `@MethodSource` and JUnitParams find a test's data by the test's name.
    if name.removeprefix("parametersFor").lower() in _data_driven_tests(owner):
        return "a test may take its data from it"
    return None


def _why_read_unseen(field: Field) -> str | None:
    if _lists_fields(field.text):
        return "the file lists fields by reflection"
    if "static" in field.modifiers:
        return None
    owner = field.owner
    if mark := _mark_that_uses_fields(owner):
        return f"@{mark} uses the fields of its class"
    has_value = field.value or field_use(field) == "written"
    if has_value and "transient" not in field.modifiers and _is_serialized(owner):
        return "serialization reads it"
    return None


# Each of these is asked for every unused member, of which one file may have thousands.


@lru_cache(1)
def _spelled(text: Text) -> frozenset[bytes]:
    return frozenset(map(b"".join, _SPELLED.findall(text.data)))


@lru_cache(1)
def _lists_fields(text: Text) -> bool:
    return bool(_LISTS_FIELDS.search(text.code))


@lru_cache(1)
def _has_native_method(type_: Type) -> bool:
    return any("native" in method.modifiers for method in type_.methods)


@lru_cache(1)
def _data_driven_tests(type_: Type) -> frozenset[str]:
    return frozenset(
        each.name.lower() for each in type_.methods if each.annotated("MethodSource", "Parameters")
    )


@lru_cache(1)
def _mark_that_uses_fields(type_: Type) -> str | None:
    marks = [each.name for each in type_.annotations if _LOMBOK.fullmatch(each.name)]
    annotations = chain(type_.annotations, *(field.annotations for field in type_.fields))
    marks += (each.name for each in annotations if _MAPPED.fullmatch(each.name))
    return marks[0] if marks else None


@lru_cache(1)
def _is_serialized(type_: Type) -> bool:
    """Whether its fields may be read by a serializer.

    A nested class with only fields and constructors is presumably there for that.
    """
    only_filled = type_.outer and len(type_.fields) > 1 and type_.methods == type_.constructors
    return bool(
        only_filled
        or any(simple_type(name) in _SERIALIZABLE for name in type_.supertypes)
        or _maps_objects(type_.text)
    )


@lru_cache(1)
def _maps_objects(text: Text) -> bool:
    return bool(_MAPS_OBJECTS.search(text.code))


SMELL = Smell(
    name="dead-code",
    subjects=(Method, Field),
    check=Sites("lines", _sites, sieve=lambda text: b"private" in text.code),
    title="is dead code",
    rule=_RULE,
    remedy="Remove it.",
    exemption=_exemption,
    other_names=(
        "unused UnusedPrivateField UnusedPrivateMethod UnusedDeclaration UnusedMethod UnusedVariable"
        " S1068 S1144"
    ),
)
