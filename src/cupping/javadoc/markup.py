"""Plain text to comment text that can only be text, and back.

Comments are composed in Javadoc's markup, and turned into Markdown last.
"""

import html
import re

_TOKEN = re.compile(r"(?P<name>(?:[^\W\d]|\$)[\w$]*(?:\.[^\W\d]\w+)*(?:\(\))?)|[<>&@\\*{}`]")
_LOOKS_LIKE_CODE = re.compile(r"[a-z][A-Z]|[A-Z]{2}[a-z]{2}|[_$(]|^(?:true|false|null)$")
_PROPER_NAMES = frozenset(
    ("JavaScript", "JavaBean", "GitHub", "MySQL", "PostgreSQL", "OpenGL", "OAuth", "iOS")
)
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
_CODE = re.compile(r"\{@code ([^{}]+)\}")
_CODE_OR_MARKDOWN_SIGN = re.compile(rf"{_CODE.pattern}|[\[\]_|~]")
_SPAN = re.compile(r"`([^`]+)`")
_MARKDOWN_ENTITY = re.compile(r"&#(?:91|93|95|124|126);")


def code(name: str) -> str:
    """An identifier or number, set as code."""
    return f"{{@code {name}}}"


def marked(text: str, type_name: str = "") -> str:
    """One line, with identifiers set as code, and an entity for each character that could act as markup.

    A type's name may look like any word, so it is given.
    """
    visible = "".join(character if character.isprintable() else " " for character in text)
    return _TOKEN.sub(lambda token: _mark(token, type_name), " ".join(visible.split()))


def marked_fact(text: str) -> str:
    """The same for a fact, whose code is in backticks and holds nothing that could act as markup."""
    pieces = text.split("`")
    return "".join(code(piece) if at % 2 else _TOKEN.sub(_mark, piece) for at, piece in enumerate(pieces))


def plain(text: str) -> str:
    """The reverse of `marked`."""
    return html.unescape(_CODE.sub(r"\1", text))


def to_markdown(text: str) -> str:
    return _CODE_OR_MARKDOWN_SIGN.sub(lambda found: f"`{found[1]}`" if found[1] else _entity(found[0]), text)


def from_markdown(text: str) -> str:
    return _MARKDOWN_ENTITY.sub(lambda found: html.unescape(found[0]), _SPAN.sub(code(r"\1"), text))


def _mark(token: re.Match[str], type_name: str = "") -> str:
    if name := token["name"]:
        is_code = _LOOKS_LIKE_CODE.search(name) or (name == type_name and name.istitle() and token.start())
        return code(name) if is_code and name not in _PROPER_NAMES else name
    return _entity(token[0])


def _entity(character: str) -> str:
    return _ENTITIES.get(character) or f"&#{ord(character)};"
