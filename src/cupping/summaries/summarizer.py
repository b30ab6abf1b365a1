"""From parsed files to summaries. The rest of cupping reaches the model through `Summarizer` alone."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from cupping.facts import Fact
from cupping.java import Method, SourceFile
from cupping.summaries.context import Context, gather, with_file_code
from cupping.summaries.inheriting import inherited_sentence
from cupping.summaries.library import Library

if TYPE_CHECKING:
    from cupping.summaries.attribution import Attribution
    from cupping.summaries.choosing import Prediction
    from cupping.summaries.naming import Name

Wanted = Callable[[SourceFile, Method], bool]


@dataclass(frozen=True)
class Summary:
    """One sentence about a method. `line` and `column` are those of its name.

    `source` says who wrote it: model, inherited, name or llm.
    """

    path: Path
    line: int
    column: int
    name: str
    summary: str
    confidence: float
    source: str
    facts: tuple[Fact, ...] = ()


class Summarizer:
    """Loads a model's folder, by default the shipped one."""

    def __init__(self, model: Path | None = None, threads: int = 1) -> None:
        from cupping.summaries.model import SHIPPED, Model  # ONNX Runtime is slow to import.

        self._model = Model(model or SHIPPED, threads)

    def summarize(self, files: Sequence[SourceFile], library: Library, wanted: Wanted) -> list[Summary]:
        """A summary of each wanted method, in source order."""
        return [
            Summary(
                source.path,
                method.line,
                method.column,
                method.name,
                said.sentence,
                round(said.confidence, 3),
                said.source.value,
            )
            for source, method, said in self.predict(files, library, wanted)
        ]

    def predict(
        self, files: Sequence[SourceFile], library: Library, wanted: Wanted
    ) -> list[tuple[SourceFile, Method, "Prediction"]]:
        """As `summarize`, with all that lies behind each sentence."""
        from cupping.summaries.choosing import inherited

        found = [(source, *each) for source in files for each in self._contexts(source, library, wanted)]
        written = iter(self.describe([context for _, _, context, sentence in found if not sentence]))
        return [
            (source, method, inherited(sentence, context) if sentence else next(written))
            for source, method, context, sentence in found
        ]

    def describe(self, contexts: Sequence[Context]) -> list["Prediction"]:
        """The model's sentence for each context, which may be of a method that is in no file yet."""
        return self._model.predict(contexts)

    def names(self, contexts: Sequence[Context]) -> list[list["Name"]]:
        """Names for each context of `naming_context`. A model that has not learned to name gives none."""
        return self._model.names(contexts)

    def attribute(self, prediction: "Prediction") -> "Attribution":
        """What a sentence drew on."""
        from cupping.summaries.attribution import attribute

        return attribute(prediction, self._model.vocabulary)

    @property
    def reads_whole_files(self) -> bool:
        """True of the paper's models, which cannot describe a method that is in no file."""
        return self._model.paper is not None

    def _contexts(
        self, source: SourceFile, library: Library, wanted: Wanted
    ) -> Iterator[tuple[Method, Context, str]]:
        """Each wanted method, with its context and the sentence that it inherits, if any."""
        for index, method in enumerate(source.methods):
            if wanted(source, method):
                file = library.outline(source)
                member = file.members[index]
                context = gather(method, member, file, library)
                if self.reads_whole_files:
                    yield method, with_file_code(context.cold(), source, index), ""
                else:
                    yield method, context, inherited_sentence(method, member, file, library)
