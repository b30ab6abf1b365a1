"""Reads a pom.xml, with the parents that it has on disk. Profiles do not count."""

import os
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, fromstring

from cupping.config.declared.build_file import Stated, text_of

_MOST_PARENTS = 20
_MOST_INDIRECTIONS = 10
# Maven allows HTML's entities, which XML lacks. No value that is read here has one.
_ENTITY = re.compile(r"&[^\s&;#]++;")
_PROPERTY = re.compile(r"\$\{([^{}]*)\}")
_COMPILER_CONFIGURATIONS = [
    f"{{*}}build/{section}{{*}}plugins/{{*}}plugin[{{*}}artifactId='maven-compiler-plugin']/{place}{{*}}configuration"
    for section in ("", "{*}pluginManagement/")
    for place in ("{*}executions/{*}execution[{*}id='default-compile']/", "")
]


def stated(path: Path) -> Stated:
    poms = list(_with_parents(path))
    properties = {
        element.tag.rpartition("}")[2]: (element.text or "").strip()
        for pom in reversed(poms)
        for element in pom.iterfind("{*}properties/*")
    }
    configurations = [
        found for query in _COMPILER_CONFIGURATIONS for pom in poms for found in pom.iterfind(query)
    ]

    def setting(parameter: str, default_property: str) -> str:
        """The compiler plugin's parameter, or else the property that it defaults to."""
        values = (each.findtext(f"{{*}}{parameter}", "").strip() for each in configurations)
        return _resolved(next(filter(None, values), properties.get(default_property, "")), properties)

    java = setting("release", "maven.compiler.release") or setting("source", "maven.compiler.source")
    # Spring Boot's parent, which is not on disk, passes this property to the compiler.
    java = java or _resolved(properties.get("java.version", ""), properties)
    return Stated(java, setting("encoding", "project.build.sourceEncoding"))


def _with_parents(path: Path) -> Iterator[Element]:
    """The pom, then its parent and so on, as long as each is where its child says."""
    pom = _parsed(text_of(path))
    for _ in range(_MOST_PARENTS):
        yield pom
        wanted = pom.findtext("{*}parent/{*}artifactId", "").strip()
        relative = pom.findtext("{*}parent/{*}relativePath", "..").strip().replace("\\", "/")
        if not wanted or not relative or relative.startswith("/") or ":" in relative:
            return
        path = Path(os.path.normpath(path.parent / relative))
        path = path if path.suffix == ".xml" else path / "pom.xml"
        pom = _parsed(text_of(path))
        if pom.findtext("{*}artifactId", "").strip() != wanted:
            return


@lru_cache(_MOST_PARENTS)  # Many modules share a large parent.
def _parsed(text: str) -> Element:
    try:
        return fromstring(_ENTITY.sub("", text).lstrip())
    except ParseError:
        return Element("project")


def _resolved(value: str, properties: dict[str, str]) -> str:
    """A value such as `${jdk}` or `1.${jdk}`. One that cannot be resolved keeps its `${...}`."""
    for _ in range(_MOST_INDIRECTIONS):
        value = _PROPERTY.sub(lambda found: properties.get(found[1], found[0]), value, count=1)
    return value
