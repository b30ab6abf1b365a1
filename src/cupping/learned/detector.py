"""Runs a learned detector on ONNX Runtime."""

from collections.abc import Collection, Hashable
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from cupping.java import Method, SourceFile
from cupping.java.syntax import line_at
from cupping.learned.card import DETECTOR, GRAPH_FILE, TOKENIZER_FILE, read_card
from cupping.learned.combinations import members
from cupping.learned.evidence import Evidence, places
from cupping.learned.facts import MEASURES, Facts, facts
from cupping.learned.prompt import Prompter, Wording
from cupping.smells import SMELLS, Assessment, Finding, Severity
from cupping.smells.checks import Fitted, Limit
from cupping.summaries.graphs import Graph

_MAJOR = 0.95
_REMEMBERED_METHODS = 4096


class Detector:
    def __init__(self, folder: Path) -> None:
        card = read_card(folder)
        self.smells = tuple(card.smells)
        self._detected: dict[Hashable, dict[str, float]] = {}
        self._members = members(len(self.smells))
        self._graph = Graph(folder / GRAPH_FILE)
        tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        try:
            self._prompter = Prompter(tokenizer, card.mask_id, Wording(**card.wording))
            self._evidence = [Evidence(**term) for term in card.evidence]
            self.detect(Facts("", dict.fromkeys(MEASURES, 0), {}))
        except (TypeError, KeyError, ValueError, AttributeError) as error:
            raise DETECTOR.damaged(folder) from error

    def detect(self, method: Facts) -> dict[str, float]:
        """The smells of the method's likeliest class, each with its probability.

        Methods run one at a time. The 8-bit graph scales a batch as a whole, so a method's score would depend
        on the others in its batch.
        """
        ids = np.array([self._prompter.ids(method, places(self._evidence, method))], np.int64)
        scores = self._graph.run({"ids": ids})[0][0] + self._members @ [
            t.log_odds(method) for t in self._evidence
        ]
        weights = np.exp(scores - scores.max())
        chances = weights @ self._members / weights.sum()
        return {self.smells[at]: float(chances[at]) for at in np.flatnonzero(self._members[scores.argmax()])}

    def findings(self, source: SourceFile, selected: Collection[str]) -> list[Finding]:
        if source.generated or set(self.smells).isdisjoint(selected):
            return []
        return [
            each.finding(source, method)
            for method in source.methods
            if not method.generated
            for each in self.assess(method)
            if each.reported and each.smell in selected
        ]

    def assess(self, method: Method) -> list[Assessment]:
        """How a method stands against each learned smell."""
        method_facts = facts(method)
        chances = self._remembered(method_facts)
        return [self._assessment(method, method_facts, smell, chances.get(smell)) for smell in self.smells]

    def _remembered(self, method: Facts) -> dict[str, float]:
        """`detect`, with a cache: in an editor, a keystroke changes only one method of the file."""
        key = method.code, *method.measures.values()
        if key not in self._detected:
            if len(self._detected) >= _REMEMBERED_METHODS:
                self._detected.clear()
            self._detected[key] = self.detect(method)
        return self._detected[key]

    def _assessment(
        self, method: Method, method_facts: Facts, smell: str, chance: float | None
    ) -> Assessment:
        # A baseline reports a finding again when its measure grows. A learned smell has no measure of its
        # own, so it takes that of the built-in smell of the same name, if there is one.
        check = SMELLS[smell].check if smell in SMELLS else None
        measures = {check.counted: check.measure(method)} if isinstance(check, Limit | Fitted) else {}
        severity: Severity | None = None
        message = ""
        if chance is not None:
            severity = "major" if chance >= _MAJOR else "minor"
            message = f"`{method.name}` is like the methods labelled {smell}: {min(chance, 0.99):.0%} likely"
            message += "".join(f", {name} {value}" for name, value in measures.items())
            if shown := places([self._evidence[self.smells.index(smell)]], method_facts):
                message += f", see line {line_at(method, shown[0])}"
        return Assessment(
            smell=smell,
            measure=max(measures.values(), default=1),
            measures=measures,
            limit=None,
            model=None,
            score=None,
            severity=severity,
            exemption="it is generated" if method.generated else None,
            message=message,
        )
