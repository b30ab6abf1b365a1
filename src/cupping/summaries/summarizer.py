"""From parsed files to summaries. The rest of cupping reaches the model through `Summarizer` alone."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from cupping.facts import Fact
from cupping.java import Method, SourceFile, Type
from cupping.summaries.context import Context, gather, with_file_code
from cupping.summaries.inheriting import inherited_sentence
from cupping.summaries.library import Library

if TYPE_CHECKING:
    from cupping.summaries.attribution import Attribution
    from cupping.summaries.choosing import Prediction
    from cupping.summaries.llm.replies import Ask
    from cupping.summaries.naming import Name

Wanted = Callable[[SourceFile, Method], bool]
WantedType = Callable[[SourceFile, Type], bool]


@dataclass(frozen=True)
class Summary:
    """One sentence about a method or, as `kind` says, a type. `line` and `column` are those of its name.

    `source` says who wrote it: model, inherited, name or llm. `llm_fault` says why a language model that was
    asked did not.
    """

    path: Path
    line: int
    column: int
    name: str
    summary: str
    confidence: float
    source: str
    facts: tuple[Fact, ...] = ()
    kind: str = "method"
    llm_fault: str | None = None


class Summarizer:
    """Loads a model's folder, by default the shipped one. `ask` leads to a language model."""

    def __init__(self, model: Path | None = None, threads: int = 1, ask: "Ask | None" = None) -> None:
        from cupping.summaries.model import SHIPPED, Model  # ONNX Runtime is slow to import.

        self._model = Model(model or SHIPPED, threads)
        self._ask = ask

    def summarize(
        self,
        files: Sequence[SourceFile],
        library: Library,
        wanted: Wanted,
        wanted_type: WantedType | None = None,
    ) -> list[Summary]:
        """A summary of each wanted method and, from a language model, each wanted type, in source order."""
        found: list[tuple[SourceFile, Method | Type, Prediction]] = [*self.predict(files, library, wanted)]
        if wanted_type and (types := self.predict_types(files, library, wanted_type)):
            order = {source: at for at, source in enumerate(files)}
            found = sorted([*found, *types], key=lambda row: (order[row[0]], row[1].line, row[1].column))
        return [
            Summary(
                source.path,
                declared.line,
                declared.column,
                declared.name,
                said.sentence,
                round(said.confidence, 3),
                said.source.value,
                kind=declared.kind if isinstance(declared, Type) else "method",
                llm_fault=said.llm_fault,
            )
            for source, declared, said in found
        ]

    def predict(
        self, files: Sequence[SourceFile], library: Library, wanted: Wanted, least_for_reply: float = 0.0
    ) -> list[tuple[SourceFile, Method, "Prediction"]]:
        """As `summarize`, with all that lies behind each sentence.

        A language model's sentence is used only if it has a confidence of `least_for_reply` or more.
        """
        from cupping.summaries.choosing import inherited

        found = [(source, *each) for source in files for each in self._contexts(source, library, wanted)]
        written = iter(self.describe([context for _, _, context, sentence in found if not sentence]))
        predictions = [
            (source, method, inherited(sentence, context) if sentence else next(written))
            for source, method, context, sentence in found
        ]
        if not self._ask:
            return predictions
        from cupping.summaries.llm.consulting import with_replies

        return with_replies(predictions, library, self._ask, least_for_reply)

    def predict_types(
        self, files: Sequence[SourceFile], library: Library, wanted: WantedType, least_for_reply: float = 0.0
    ) -> list[tuple[SourceFile, Type, "Prediction"]]:
        """Only a language model describes types, and only named ones that have members."""
        if not self._ask:
            return []
        from cupping.summaries.llm.consulting import described_types

        types = [(source, type_) for source in files for type_ in source.types if wanted(source, type_)]
        return described_types(types, library, self._ask, least_for_reply)

    @property
    def has_language_model(self) -> bool:
        return self._ask is not None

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
