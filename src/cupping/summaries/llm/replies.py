"""From whatever a language model replies to one plain sentence."""

import re
from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from cupping.summaries.llm.prompts import WORDS_ASKED_FOR, Question

_MOST_WORDS = 40
_MOST_CHARACTERS, _CHARACTERS_READ = 400, 4000
_FENCED_CODE = re.compile(r"^```\w*+\n(?!\s*+/\*\*)(?=[^`]*[;{])[^`]*+(?:```|\Z)", re.MULTILINE)
_MARGIN = re.compile(r"^[ \t]*+(?:```\w*+|/\*\*|///|\*(?![*\w])/?|[-#>]++ |\d\. )|\*/[ \t]*+$", re.MULTILINE)
_MARKUP = re.compile(r"\{@(?:code|link) #?([^{}]*+)\}|\*\*|`|</?(?:code|p|b|i)>")
# A line that goes on in lower case was only wrapped.
_SENTENCE_END = re.compile(r"""(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.)["”]?\s++|\n(?! *+[a-z])""")
_LEAD_IN = re.compile(
    r"""^(?:(?:summary|answer|javadoc|sure\b[^:]*+|here\b[^:]*+): ++)?["“]?""", re.IGNORECASE
)
_SUBJECT = re.compile(
    r"^(?:This|The)(?: \S++){0,2}? (?:method|function|constructor|code|class|interface|enum|record)"
    r"(?:,? (?![a-z]++ )\S++)? (?:is (?=an? ))?(?=an? |(?:\w+ly )?[a-z]+s )"
)
_TALK = re.compile(
    r"^(?:Sure|Certainly|Of course|Okay|Here|Sorry|Hello|Unfortunately|I(?!/))\b|\b(?:[Yy]ou|I can|Let me)\b"
    r"|[!?:;{}]$"
)
_CAMEL_CASE = re.compile(r"\b(?!camelCase)[a-z]{2,20}[A-Z][A-Za-z0-9]{1,40}(?=\W)")
_LATER_CLAUSE = re.compile(r"[,;] (?=and [a-z]+s (?:an?|the|it|them)\b|[a-z]+ing |(?:and )?then |which )")


class Fault(StrEnum):
    """Why a language model's sentence is not the one shown."""

    EMPTY = "the reply was empty"
    CUT_OFF = "the reply was cut off"
    NO_SENTENCE = "the reply held no summary"
    PAST_CONTEXT = "the code does not fit the model's context"
    UNLIKELY = "the reply is not likely enough to be true"
    PENDING = "no reply has come yet"


class Reply(NamedTuple):
    """A sentence, or else why there is none."""

    sentence: str = ""
    fault: Fault | None = None


Ask = Callable[[Sequence[Question]], list[Reply]]


def read_reply(text: str, is_cut_off: bool) -> Reply:
    """The first sentence that is about the code, and not addressed to the reader."""
    answer = _answer(text)
    prose = _MARKUP.sub(r"\1", _MARGIN.sub("", _FENCED_CODE.sub("", answer.replace("\r", ""))))
    for piece in _SENTENCE_END.split(prose):
        sentence = "".join(each for each in " ".join(piece.split()) if each.isprintable())
        sentence = _LEAD_IN.sub("", sentence)
        if is_cut_off and not sentence.endswith((".", '."')):
            continue
        sentence = _shortened(_SUBJECT.sub("", re.sub(r"""\.["”]?$""", "", sentence)))
        if _is_summary(sentence):
            return Reply(f"{sentence[0].upper()}{sentence[1:]}.")
    return Reply(fault=Fault.CUT_OFF if is_cut_off else Fault.NO_SENTENCE if answer else Fault.EMPTY)


def read_name(text: str, is_cut_off: bool) -> Reply:
    """The first name in camel case."""
    answer = _answer(text)
    if found := _CAMEL_CASE.search(answer + " " * (not is_cut_off)):
        return Reply(found[0])
    return Reply(fault=Fault.CUT_OFF if is_cut_off else Fault.NO_SENTENCE if answer else Fault.EMPTY)


def _answer(text: str) -> str:
    return text.rpartition("</think>")[2].partition("<think>")[0].strip()[:_CHARACTERS_READ]


def _shortened(sentence: str) -> str:
    """One that is longer than was asked for loses its last clauses."""
    for clause in reversed(list(_LATER_CLAUSE.finditer(sentence))):
        kept = sentence[: clause.start()]
        if len(sentence.split()) > WORDS_ASKED_FOR and kept.count("(") == kept.count(")"):
            sentence = kept
    return sentence


def _is_summary(sentence: str) -> bool:
    fits = 2 <= len(sentence.split()) <= _MOST_WORDS and len(sentence) <= _MOST_CHARACTERS
    return fits and sentence[0].isalpha() and not _TALK.search(sentence)
