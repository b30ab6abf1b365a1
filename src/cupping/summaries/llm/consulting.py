"""Asks a language model about methods and types, and takes the replies that hold up."""

import re
from collections.abc import Sequence

from cupping.java import Method, SourceFile, Type
from cupping.java.type_names import simple_type
from cupping.summaries.choosing import Prediction
from cupping.summaries.confidence import Source, confidence
from cupping.summaries.context import Context
from cupping.summaries.library import Library
from cupping.summaries.llm.judging import judged
from cupping.summaries.llm.prompts import Question, about_method, about_type, is_worth_asking
from cupping.summaries.llm.replies import Ask
from cupping.summaries.words import split


def with_replies(
    predictions: Sequence[tuple[SourceFile, Method, Prediction]], library: Library, ask: Ask, least: float
) -> list[tuple[SourceFile, Method, Prediction]]:
    """An inherited sentence is its author's, and stays."""
    questions = {
        method: about_method(method, source, library)
        for source, method, said in predictions
        if said.source is not Source.INHERITED and is_worth_asking(method)
    }
    replies = dict(zip(questions, ask(list(questions.values())), strict=True))
    return [
        (source, method, judged(replies[method], said, least) if method in replies else said)
        for source, method, said in predictions
    ]


def described_types(
    types: Sequence[tuple[SourceFile, Type]], library: Library, ask: Ask, least: float
) -> list[tuple[SourceFile, Type, Prediction]]:
    asked = [(source, type_) for source, type_ in types if is_worth_asking(type_)]
    questions = [about_type(type_, source, library) for source, type_ in asked]
    return [
        (source, type_, judged(reply, _plain_name(type_, question), least))
        for (source, type_), question, reply in zip(asked, questions, ask(questions), strict=True)
    ]


def _plain_name(type_: Type, question: Question) -> Prediction:
    """A type's name in plain words, with its members in the place of a method's code and parameters."""
    owner = " ".join((type_.name, *map(simple_type, type_.supertypes)))
    members = question.code.partition("\n")[2]
    parameters = " ".join(re.findall(r"\(([^()]*)\)", members))
    # No name, since a sentence need not repeat a word such as `Abstract` or `Impl`.
    context = Context("", "", parameters, "", owner, "", code=question.code)
    name = " ".join(word.text for word in split(type_.name)).capitalize()
    return Prediction(f"{name}.", confidence(Source.NAME, {}), Source.NAME, context)
