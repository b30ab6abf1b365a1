"""Every built-in smell."""

from importlib import import_module

from cupping.smells.smell import Smell

# One line for each module of this package that defines a `SMELL`, in the order in which they are reported.
_MODULES = (
    "long_method",
    "long_parameter_list",
    "complex_method",
    "god_class",
    "data_class",
    "stale_doc",
    "swallowed_exception",
    "dead_code",
    "duplicate_code",
)

SMELLS: dict[str, Smell] = {
    smell.name: smell for smell in (import_module(f"{__package__}.{name}").SMELL for name in _MODULES)
}
# Those that `cupping fix` repairs.
REPAIRED = ("complex-method", "long-method", "stale-doc")
