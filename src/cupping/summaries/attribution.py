"""Where each word of a summary came from, judged by the input that the model attended to most."""

from typing import NamedTuple

from cupping.summaries.choosing import Prediction
from cupping.summaries.encoding import SEGMENT_COLUMN, Segment, encode
from cupping.summaries.neighbours import Relation
from cupping.summaries.vocabulary import CONTINUES, Vocabulary

OWN_WORDING = "own wording"
_PARTS = {
    Segment.NAME: "name",
    Segment.RETURNS: "return type",
    Segment.PARAMETERS: "parameters",
    Segment.BODY: "body",
    Segment.OWNER: "class name",
    Segment.SIBLINGS: "nearby methods' names",
    Segment.CLASS_COMMENT: "class comment",
    Segment.FIELD_COMMENT: "field comment",
    Segment.PARAMETER_COMMENT: "another method's @param",
    Segment.REMARK: "comment in the body",
}
_RELATIONS = {
    Relation.SAME_FILE: "in the same file",
    Relation.OVERLOAD: "an overload",
    Relation.CALLED: "called",
    Relation.OVERRIDDEN: "overridden",
    Relation.INHERITED: "inherited",
    Relation.SAME_PACKAGE: "in the same package",
    Relation.NAMESAKE: "a namesake in the package",
}


class WordSource(NamedTuple):
    """`source` is a part of the method, a comment, a neighbour's name, or `OWN_WORDING`."""

    word: str
    source: str


class Evidence(NamedTuple):
    """A comment that the model read. Only a neighbouring method has a `relation` and a `similarity`."""

    source: str
    sentence: str
    relation: str | None = None
    similarity: float | None = None


class Attribution(NamedTuple):
    words: tuple[WordSource, ...]
    evidence: tuple[Evidence, ...]


def attribute(prediction: Prediction, vocabulary: Vocabulary) -> Attribution:
    """A word is credited to a source only if the model was attending to that same word there."""
    context, hypothesis = prediction.context, prediction.hypothesis
    names = [f"{each.owner}.{each.name}" for each in context.neighbours]
    names = [f"{name} ({at + 1})" if names.count(name) > 1 else name for at, name in enumerate(names)]
    comments = {
        Segment.CLASS_COMMENT: context.class_comment,
        Segment.FIELD_COMMENT: context.field_comment,
        Segment.PARAMETER_COMMENT: context.parameter_comment,
        Segment.REMARK: context.remark,
    }
    evidence = (
        *(
            Evidence(name, each.sentence, _RELATIONS[Relation(each.relation)], each.score)
            for name, each in zip(names, context.neighbours, strict=True)
        ),
        *(Evidence(_PARTS[segment], sentence) for segment, sentence in comments.items() if sentence),
    )
    if not hypothesis:
        return Attribution((), evidence)
    rows = encode(context, vocabulary).tolist()
    starts = [
        (piece, rows[focus])
        for at, (piece, focus) in enumerate(zip(hypothesis.pieces, hypothesis.focus, strict=True))
        if not at or not vocabulary.text(piece).startswith(CONTINUES)
    ]
    words = (
        WordSource(word.text, _source(row, rows, names) if row[0] == piece else OWN_WORDING)
        for word, (piece, row) in zip(prediction.words, starts, strict=False)
    )
    return Attribution(tuple(words), evidence)


def _source(row: list[int], rows: list[list[int]], neighbours: list[str]) -> str:
    segment = row[SEGMENT_COLUMN]
    if segment == Segment.ADAPTED:
        # This is the first neighbour's sentence, with words of the method and its class swapped in.
        segments = {other[SEGMENT_COLUMN] for other in rows if other[0] == row[0]}
        origins = (Segment.NEIGHBOUR + 1, Segment.NAME, Segment.OWNER)
        segment = next((origin for origin in origins if origin in segments), origins[0])
    if segment >= Segment.NEIGHBOUR:
        return neighbours[(segment - Segment.NEIGHBOUR) // 2]
    return _PARTS[Segment(segment)]
