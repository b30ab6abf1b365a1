"""Weighs names for a new method against what its code is about and what it does."""

import re
from collections import Counter, defaultdict

from cupping.java import Method
from cupping.java.flow.extractable import Exit
from cupping.java.lexing import without_comments
from cupping.javadoc.phrases import PREPOSITIONS, is_readable, spelled_out, word_set
from cupping.refactoring.headings import ACTIONS
from cupping.refactoring.planning import PLACEHOLDER, Helper
from cupping.refactoring.subjects import EMPTY_WORDS, MOST_NOUNS, NAME, Subject, subjects
from cupping.summaries.naming import Name
from cupping.summaries.words import plain_words, stem

_GETTING = word_set("get find lookup")
_ASKING = word_set("is has can should contains matches")
_CHECKING = word_set("assert check ensure require validate verify")
_MAKING = word_set("build create make")
_GENERAL = word_set(
    "apply calculate collect compute configure determine handle process resolve select update"
)
_NUMBERS = word_set("short int long float double")
_CHANGING = re.compile(
    r"(?:(\w+)\.)?\b(?:add|append|clear|close|insert|print|put|remove|set|write)(?:[A-Z]\w*|ln)?\("
)
_ASSIGNED = re.compile(r"[;{})]\s*(?:this\.)?([\w.]+)(?:\[[^;=]*\])?\s*(?:[-+*/|&^]?=(?!=)|\+\+|--)")
_DECLARED = re.compile(r"[\w>\]] +(\w+)\s*[=;:]")
_CALL = re.compile(r"(?:[;{}=]|return|else)\s*(?:[\w.]+(?:\([^;{]*\))?\.)?([a-z]+)\w*\s*\(")
_OBJECTING = re.compile(r"\b(?:throw|assert|fail|verify|check|validate)")
_FOR_FURTHER_WORD, _FOR_SUBJECT, _FOR_LATER_VERB = 1.7, 2.5, 0.2
_LEAST_SALIENT = 0.005


class Wording:
    def __init__(self, helper: Helper, host: Method, guesses: list[Name]) -> None:
        method, found = helper.body.piece.method, helper.calls[0].cut.found
        self._helper, self._found, self._result = helper, found, method.return_type
        self._code = code = PLACEHOLDER.sub("", without_comments(method.body))
        self._host = plain_words(f"init{host.name}" if host.is_constructor else host.name) or [""]
        self._guesses = [(words, chance) for text, chance in guesses if (words := plain_words(text))]
        called = (each.name or "" for each in helper.body.helpers)
        text = " ".join((PLACEHOLDER.sub("", method.code), helper.label, *called))
        names = list(map(plain_words, set(NAME.findall(text))))
        self._stems = {stem(word) for words in names for word in words}
        self._heads = {stem(words[-1]) for words in names if words}
        own = {found.output.name if found.output else "-", *_DECLARED.findall(code)}
        self._changed = [name for name in _ASSIGNED.findall(code) if name.partition(".")[0] not in own]
        self._has_effects = bool(self._changed) or not own.issuperset(_CHANGING.findall(code))
        self._gives = (
            self._result != "void" and found.exit is not Exit.ASKS and found.output not in found.inputs
        )
        self._actions = Counter(each for each in _CALL.findall(code) if each in ACTIONS and each != "get")

    def names(self) -> dict[str, float]:
        """With scores: the summarizer's where the code bears them out, and a verb for each subject."""
        about = [each for each in subjects(self._helper, self._code, self._changed) if each.weight]
        salient = {stem(each.words[-1]) for each in about if each.weight > _LEAST_SALIENT}
        scores: dict[tuple[str, ...], float] = defaultdict(float)
        for (verb, *nouns), chance in self._guesses:
            if self._suits(verb) and self._is_borne_out(nouns):
                worth = _FOR_FURTHER_WORD ** min(len(nouns) - 1, 2)
                scores[verb, *nouns] += (
                    chance * worth * (1 if salient.isdisjoint(map(stem, nouns)) else _FOR_SUBJECT)
                )
        for subject in about:
            verbs = (
                each
                for each in dict.fromkeys(self._verbs(subject))
                if stem(each) not in map(stem, subject.words)
            )
            for rank, verb in enumerate(filter(self._suits, verbs)):
                scores[verb, *subject.words] += subject.weight * _FOR_LATER_VERB**rank
        host = set(map(stem, self._host))
        return {
            words[0] + "".join(map(str.capitalize, words[1:])): score
            for words, score in scores.items()
            if not host.issuperset(map(stem, words))
        }

    def _verbs(self, subject: Subject) -> list[str]:
        """The likeliest first. The cases of one method get the same verb."""
        head, role, host = stem(subject.words[-1]), subject.role, self._host[0]
        if role == "case":
            return ["handle"] if "catch" in self._helper.label else [host, "handle", "process"]
        guessed = [words[0] for words, _ in self._guesses if head in map(stem, words[1:])]
        main = [verb for verb, _ in self._actions.most_common(1) if verb != "set"]
        if role == "result":
            target = rf"\b{re.escape(self._found.output.name)}\s*=" if self._found.output else "="
            is_new = re.search(rf"(?:{target}|return)\s*new\b", self._code)
            usual = "create" if is_new else "compute" if self._result in _NUMBERS else "determine"
            return [*(each for each in guessed if not (is_new and each in _GETTING)), usual, "compute"]
        usual = {"filled": "configure" if "set" in self._actions else "populate", "changed": "update"}.get(
            role, ""
        )
        if usual:
            return [usual, *guessed, "process"]
        return ["check", *guessed, *main, "process", "handle"]

    def _suits(self, verb: str) -> bool:
        found, gives = self._found, self._gives
        if verb in _ASKING:
            is_answer = gives or bool(found.jump and found.jump.value in ("true", "false"))
            return self._result == "boolean" and is_answer and not self._has_effects
        if verb in _GETTING:
            return gives and not self._has_effects
        if verb in _CHECKING:
            objects = found.exit is Exit.ASKS or _OBJECTING.search(self._code)
            is_idle = not self._has_effects and _CHECKING.issuperset(self._actions)
            return bool(objects) and is_idle and not gives and not found.output
        if verb in _MAKING:
            return (
                bool(re.search(r"\b(?:new|create|build|make)", self._code))
                and found.output not in found.inputs
            )
        # It is the verb of half of the calls and assignments.
        is_main = 2 * self._actions[verb] >= max(self._actions.total() + len(self._changed), 1)
        if verb == "set":
            return self._result == "void" and (bool(self._changed) or is_main)
        return verb in ACTIONS and (verb in _GENERAL or verb in ("populate", self._host[0]) or is_main)

    def _is_borne_out(self, nouns: list[str]) -> bool:
        """Whether the code has all these words, and the last ends one of its names, as a noun would."""
        telling = [word for word in nouns if word not in PREPOSITIONS]
        if EMPTY_WORDS.issuperset(telling) or nouns[-1] in PREPOSITIONS or len(nouns) > MOST_NOUNS:
            return False
        is_whole = stem(nouns[-1]) in self._heads and is_readable(spelled_out("_".join(telling)))
        return is_whole and self._stems.issuperset(map(stem, telling))
