"""Fills in the page's template."""

import hashlib
from base64 import b64encode
from pathlib import Path

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from cupping import __version__
from cupping.reports.page.content import Content
from cupping.terminal import counted, printable

_HERE = Path(__file__).parent
_SCRIPTS = ("data", "map", "filters", "list", "source", "detail", "main")


def render(content: Content, title: str) -> str:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    totals = content.totals
    return environment.from_string(_read("page.html")).render(
        title=printable(title),
        version=__version__,
        style=_inlined("page.css"),
        script=_inlined(*(f"scripts/{name}.js" for name in _SCRIPTS)),
        totals=totals,
        packages=len(content.packages),
        coverage=[
            ("coverage", "Methods documented", totals.documented, totals.methods),
            ("api-coverage", "Public API documented", totals.public_documented, totals.public),
        ],
        failures=content.failures,
        since=content.since,
        better=content.better,
        suppressed=content.suppressed,
        data=content.data(),
        sources=content.sources,
        counted=counted,
    )


def _read(name: str) -> str:
    return (_HERE / name).read_text(encoding="utf-8")


def _inlined(*names: str) -> dict[str, Markup]:
    """Styles or scripts, with the hash that lets the page's Content Security Policy allow only them."""
    text = "\n".join(map(_read, names))
    digest = b64encode(hashlib.sha256(text.encode()).digest()).decode()
    return {"text": Markup(text), "hash": Markup(f"sha256-{digest}")}
