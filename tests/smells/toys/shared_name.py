"""`shared-name`: a toy smell that spans files, and is off by default."""

from collections import Counter

from cupping.index import Table
from cupping.java import Type
from cupping.smells.checks import Faults
from cupping.smells.smell import Smell


def _names(source):
    return [type_.name for type_ in source.types if type_.name]


def _counted(files):
    return Counter(name for _, names in files for name in names)


NAMES = Table("type-names", _names, str, _counted)


def _faults(type_, tables):
    count = tables[NAMES][type_.name]
    return [f"{count} types have it"] if count > 1 else []


SMELL = Smell(
    name="shared-name",
    subjects=(Type,),
    check=Faults("shared_names", _faults, needs=(NAMES,)),
    title="shares its name",
    rule="## What it finds\n\nTwo types of one name.",
    default=False,
)
