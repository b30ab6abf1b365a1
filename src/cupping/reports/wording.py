"""How findings are ordered, grouped and named for people, whatever the format."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from cupping.smells import SMELLS, Finding

if TYPE_CHECKING:
    from cupping.findings.improvements import Improvement

_PACKAGE_OR_PARAMETERS = re.compile(r"^(?:[a-z_][\w$]*\.)*|\([^()]*\)")


def short_name(signature: str) -> str:
    """Such as `Cart.add`."""
    return _PACKAGE_OR_PARAMETERS.sub("", signature)


def worst_first(findings: list[Finding]) -> list[Finding]:
    """The measures of different smells cannot be compared, so within a severity the smells take turns."""
    seen: Counter[tuple[str, str]] = Counter()
    ranked = []
    for finding in sorted(findings, key=lambda each: -each.measure):
        seen[finding.severity, finding.smell] += 1
        ranked.append((finding.severity != "major", seen[finding.severity, finding.smell], finding))
    return [finding for *_, finding in sorted(ranked, key=lambda each: each[:2])]


def by_remedy(findings: Iterable[Finding]) -> list[list[Finding]]:
    """A declaration's findings that have one remedy, as a long and complex method's do, make one entry."""
    groups: dict[object, list[Finding]] = defaultdict(list)
    for each in findings:
        adviser = SMELLS[each.smell].adviser if each.smell in SMELLS else None
        groups[each.path, each.line, each.column, each.lines, adviser or each.smell].append(each)
    order = {name: at for at, name in enumerate(SMELLS)}
    return [sorted(own, key=lambda each: order.get(each.smell, 0)) for own in groups.values()]


def severity_of(findings: list[Finding]) -> str:
    return "major" if any(each.severity == "major" for each in findings) else "minor"


def joint_message(findings: list[Finding]) -> str:
    """One entry's messages, with each measure said once."""
    first, *others = findings
    message = first.message
    for each in others:
        said = each.message.removeprefix(f"`{each.name}` ")
        measure = said.partition(": ")[2].partition(" (")[0]
        message = f"{message.replace(f', {measure}', '')}. It {said}"
    return message


def improvement_lines(improvements: Iterable["Improvement"]) -> list[tuple["Improvement", str]]:
    """For each declaration, one of its improvements and words for them all. Mended code comes first."""
    groups: dict[object, list[Improvement]] = defaultdict(list)
    for each in sorted(improvements, key=lambda each: (each.outcome == "removed", -each.before)):
        groups[each.path, each.signature, each.outcome == "suppressed"].append(each)
    return [(own[0], "; ".join(dict.fromkeys(map(_improved, own)))) for own in groups.values()]


def _improved(improvement: "Improvement") -> str:
    smell, before, after = improvement.smell, improvement.before, improvement.after
    if improvement.outcome in ("removed", "suppressed"):
        return f"{smell} is {'gone with its code' if improvement.outcome == 'removed' else 'suppressed'}"
    said = f"{smell} is {improvement.outcome}"
    if after is None or after >= before:
        return said
    counted = SMELLS[smell].check.counted.replace("cognitive", "complexity") if smell in SMELLS else "measure"
    return f"{said} ({counted.replace('_', ' ')} from {before} to {after})"
