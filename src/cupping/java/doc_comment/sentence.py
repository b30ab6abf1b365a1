"""The first sentence of marked-up text, in plain words.

It ends where javadoc ends it, except where javadoc's summary is plainly not what the author meant: an
abbreviation such as "e.g." does not end it, and a blank line, a line break or a list does.
"""

import html
import re

from cupping.java.doc_comment.spans import end_of_code_span, end_of_inline_tag

_LONGEST_SENTENCE = 2000
_COMMON = (
    r"(?P<stop>\.(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)(?=\s|\Z))"
    r"|\{@(?P<tag>\w[\w.:-]*+)"
    r"|(?P<paragraph>\n[ \t]*+\n|</?(?:p|pre|ul|ol|dl|table|div|blockquote|h\d|hr|br)\b[^<>]*+>)"
    r"|(?P<hidden><!--.*?-->"
    r"|</?(?:a|b|i|u|em|strong|code|tt|var|cite|span|sub|sup|font|small|li|abbr|dfn|kbd|samp|img)\b[^<>]*+>)"
    r"|(?P<entity>&#?\w{1,32};)"
)
# Backticks mean nothing to javadoc here, but authors set code in them all the same.
_IN_HTML = re.compile(
    rf"(?=[.{{\n<&`@])(?:{_COMMON}|`(?P<literal>(?:[^`.{{\n]|\.(?!\s))++)`|@(?<![^\s{{*]@)(?P<escaped>[@*/]))",
    re.IGNORECASE | re.DOTALL,
)
_IN_MARKDOWN = re.compile(
    rf"{_COMMON}|(?P<ticks>`++)|\\(?P<escaped>[^\w\s]|_)"
    r"|(?P<block>\n {0,3}(?:[-+*#=_>](?![\w*])|\*{3}|```|~~~))"
    r"|\[(?P<link>(?:\\.|[^\[\]\\])++)\](?P<target>\((?:[^()]|\([^()]*+\))*+\)|\[(?:\\.|[^\[\]\\])*+\])?"
    r"|(?P<aside>\([^()]*+\))"
    r"|(?<![\w*])(?P<mark>\*{1,3}+|_{1,3}+)(?P<stressed>\S.*?)(?<=\S)(?P=mark)(?![\w*])",
    re.IGNORECASE | re.DOTALL,
)
_CODE_BLOCK = re.compile(r" {4}|\t|```|~~~")
_HEADING = re.compile(r"#{1,6} (.*)")
_REFERENCE = re.compile(r"\s*+([^\s(]*+)(?:\([^()]*+\))?")
_JAVA_NAME = re.compile(r"[\w$./]*+(?:#[\w$]++(?:\([^()]*+\))?)?")
_FIRST_WORD = re.compile(r'"[^"]*"|\S*')


def first_sentence(text: str, markdown: bool = False) -> str:
    """Without its full stop. An inline tag that has no plain words, such as `{@inheritDoc}`, stays."""
    text = text[:_LONGEST_SENTENCE]
    if markdown and _CODE_BLOCK.match(text):
        return ""
    if markdown and (heading := _HEADING.match(text)):
        text = heading[1]
    return " ".join(_plain(text, markdown, whole=False).split())


def _plain(text: str, markdown: bool, whole: bool = True) -> str:
    """The text without its markup: all of it, or up to the end of its first sentence."""
    pattern = _IN_MARKDOWN if markdown else _IN_HTML
    plain, at = "", 0
    while found := pattern.search(text, at):
        plain += text[at : found.start()]
        at, kind = found.end(), found.lastgroup
        if kind in ("stop", "paragraph", "block"):
            if not whole and (kind == "stop" or plain.strip()):
                return plain.rstrip().removesuffix(".")
            plain += "." if kind == "stop" else " "
        elif kind == "tag" and (end := end_of_inline_tag(text, found.start())):
            words = _inline_tag(found["tag"], text[at : end - 1], markdown)
            if found["tag"] in ("return", "summary", "snippet") and not whole:
                return (plain + words).rstrip().removesuffix(".")
            plain, at = plain + words, end
        elif kind == "ticks" and (end := end_of_code_span(found)):
            plain, at = plain + text[at : end - len(found[0])].strip(), end
        else:
            plain += _words(found)
    return plain + text[at:]


def _words(found: re.Match[str]) -> str:
    """The text that a reader sees for a piece of markup that lies wholly within one match."""
    match found.lastgroup:
        case "hidden":
            return ""
        case "entity":
            return html.unescape(found[0])
        case "literal" | "escaped" as group:
            return found[group]
        case "link" if _JAVA_NAME.fullmatch(found["link"]):
            return _reference(found["link"])[0]
        case "link" | "target":
            return _plain(found["link"], True)
        case "aside":
            return f"({_plain(found[0][1:-1], True)})"
        case "stressed":
            return _plain(found["stressed"], True)
    return found[0]


def _inline_tag(name: str, content: str, markdown: bool) -> str:
    match name:
        case "code" | "literal" | "systemProperty":
            return content.removeprefix(" ")
        case "link" | "linkplain" | "value" if content.strip():
            target, label = _reference(content)
            return _plain(label, markdown) or target
        case "index" if term := _FIRST_WORD.match(content.lstrip()):
            return term[0].strip('"')
        case "return":
            return f"Returns {_plain(content, markdown)}"
        case "summary":
            return _plain(content, markdown)
        case "snippet" | "docRoot":
            return ""
    return f"{{@{name}{content}}}"


def _reference(text: str) -> tuple[str, str]:
    """`a.b.Node#kid(int) child` as `Node.kid` and `child`."""
    found = _REFERENCE.match(text)
    assert found, "all of the pattern is optional"
    type_name, _, member = found[1].partition("#")
    simple = type_name.partition("<")[0].rpartition(".")[2]
    return ".".join(filter(None, (simple, member))), text[found.end() :].strip()
