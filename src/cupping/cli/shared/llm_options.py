"""The options that name a language model, and the closing line on who wrote the sentences."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

import click
from click.core import ParameterSource

from cupping.terminal import counted

_AUTHORS = {
    "llm": "by the language model",
    "model": "by the small model",
    "inherited": "inherited",
    "name": "from the name",
}


def llm_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """`llm` and `llm_model`. No file sets them: a stranger's repository must not choose where code goes."""
    address = click.option(
        "--llm",
        metavar="URL",
        envvar="CUPPING_LLM",
        show_envvar=True,
        is_eager=True,
        help="Send the longer methods to this OpenAI-compatible server, for its model to summarize or name.",
    )
    name = click.option(
        "--llm-model",
        metavar="NAME",
        envvar="CUPPING_LLM_MODEL",
        show_envvar=True,
        callback=_unless_idle,
        help="The server's name for the model.",
    )
    return address(name(command))


def _unless_idle(context: click.Context, _: click.Parameter, name: str | None) -> str | None:
    """A model name from the environment is ignored in a run that names no server."""
    is_ambient = context.get_parameter_source("llm_model") is ParameterSource.ENVIRONMENT
    return None if is_ambient and not context.params["llm"] else name


class Authorship:
    """Counts sentences by who wrote them, and the replies that were not used by the reason."""

    def __init__(self) -> None:
        self.sources: Counter[str] = Counter()
        self.faults: Counter[str] = Counter()

    def count(self, rows: Iterable[Any]) -> None:
        """Each row has a `source` and an `llm_fault`."""
        for row in rows:
            self.sources.update([row.source] if row.source else [])
            self.faults.update([row.llm_fault] if row.llm_fault else [])

    def closing_line(self) -> str:
        shown = [source for source in _AUTHORS if self.sources[source] or source == "llm"]
        authors = ", ".join(f"{self.sources[source]:,} {_AUTHORS[source]}" for source in shown)
        line = f"{counted(self.sources.total(), 'sentence')}: {authors}."
        if self.faults:
            reasons = ", ".join(f"{count:,} since {fault}" for fault, count in self.faults.most_common())
            line += f" Did without the language model for {self.faults.total():,}: {reasons}."
        return line
