"""`long-parameter-list`."""

from cupping.java import Method, Type
from cupping.java.type_names import erased
from cupping.refactoring.parameters import PARAMETERS
from cupping.smells.checks import Limit
from cupping.smells.frameworks import is_test
from cupping.smells.smell import Adviser, Smell

_RULE = """\
## What it finds

A method or constructor with more than 7 parameters.

It is quiet where the author had no choice: overrides, a record's canonical constructor, data-driven tests,
and creators that a framework calls, such as those with `@Inject`, `@JsonCreator`, `@Bean` or `@Builder`.

## Why it matters

Callers swap arguments of the same type without the compiler noticing. Values that always travel
together are usually a concept that has no type yet.

## Example

```java
void fill(int x, int y, int width, int height, int red, int green, int blue, int alpha)
```

Group what belongs together:

```java
void fill(Rectangle area, Color color)
```

## Limit

The limit counts parameters. At twice the limit a finding is major.
"""

# A framework or a generated builder passes the arguments of these.
_CREATORS = (
    "AssistedInject",
    "Autowired",
    "Bean",
    "Builder",
    "ConstructorBinding",
    "ConstructorProperties",
    "Creator",
    "DataBoundConstructor",
    "Factory",
    "Inject",
    "JdbiConstructor",
    "JsonCreator",
    "JsonbCreator",
    "PersistenceConstructor",
    "PersistenceCreator",
    "PluginFactory",
    "Produces",
    "Provides",
)
# Spring injects the only constructor of these without being asked.
_COMPONENTS = ("Component", "Configuration", "Controller", "Repository", "RestController", "Service")


def _exemption(method: Method) -> str | None:
    owner = method.owner
    if method.overrides or (owner.kind == "anonymous" and "public" in method.modifiers):
        return "it overrides a method, whose parameters it must keep"
    for annotation in method.annotations:
        # With arguments, `@Produces` gives the media type of a web method.
        if annotation.name in _CREATORS and not (annotation.name == "Produces" and annotation.arguments):
            return f"@{annotation.name} has a framework pass its arguments"
    if is_test(method) or (method.is_constructor and _runs_on_rows(owner)):
        return "the test framework passes its arguments"
    if not method.is_constructor:
        return None
    if owner.kind == "record" and [erased(own.type) for own in method.parameters] == [
        erased(component.type) for component in owner.components
    ]:
        return "a record's canonical constructor must take every component"
    if owner.annotated(*_COMPONENTS) and len(owner.constructors) == 1:
        return "the only constructor of a Spring component is injected"
    return None


def _runs_on_rows(type_: Type) -> bool:
    """Whether JUnit makes one of a test class for each row of data."""
    return any("Parameterized" in each.name + each.arguments for each in type_.annotations)


SMELL = Smell(
    name="long-parameter-list",
    subjects=(Method,),
    check=Limit("parameters", 7),
    title="has too many parameters",
    rule=_RULE,
    remedy="Make one type of the parameters that belong together.",
    exemption=_exemption,
    other_names=("ExcessiveParameterList ParameterNumber S107 S00107"),
    adviser=Adviser(lambda method, context: context.tables[PARAMETERS].groups(method), needs=(PARAMETERS,)),
)
