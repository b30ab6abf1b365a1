"""Holds declarations against limits and models."""

from collections.abc import Collection, Mapping, Sequence

from cupping.java import Method, SourceFile, Type
from cupping.java.measuring.gauges import Gauge
from cupping.smells import complex_method, data_class, god_class, long_method, long_parameter_list, stale_doc
from cupping.smells.model import Model, Severity, shipped_models
from cupping.smells.smell import Assessment, Finding, Smell

SMELLS = {
    module.SMELL.name: module.SMELL
    for module in (long_method, long_parameter_list, complex_method, god_class, data_class, stale_doc)
}
_WORDING = {
    "lines": "{} line[s]",
    "parameters": "{} parameter[s]",
    "characters": "{} character[s] of code",
    "comment_lines": "{} line[s] with comments",
    "cognitive": "cognitive complexity {}",
    "types_used": "{} type[s] used",
    "logic_lines": "{} line[s] of logic",
    "methods_called": "{} method[s] called",
    "longest_method": "{} line[s] in its longest method",
    "accessors": "{} plain accessor[s]",
    "exposed_fields": "{} exposed field[s]",
    "data_percent": "{}% of members are data",
    "stale_tags": "{} stale tag[s]",
}


def find(source: SourceFile, selected: Collection[str], limits: Mapping[str, int]) -> list[Finding]:
    """The findings of the selected smells in source order. A limit replaces a smell's default or model."""
    if source.generated:
        return []
    findings = []
    for smell in SMELLS.values():
        if smell.name not in selected:
            continue
        declarations: Sequence[Method | Type] = source.methods if smell.subject is Method else source.types
        if smell.faults:
            declarations = (*source.types, *source.methods)
        for declaration in _sifted(declarations, smell, limits):
            verdict = _assess(smell, declaration, limits)
            if verdict.severity and not verdict.exemption:
                findings.append(
                    Finding(
                        source.path,
                        declaration.line,
                        declaration.column,
                        declaration.name,
                        smell.name,
                        verdict.severity,
                        verdict.message,
                        verdict.measure,
                        verdict.measures,
                        declaration.signature,
                    )
                )
    return sorted(findings, key=lambda finding: (finding.line, finding.column))


def assess(declaration: Method | Type, limits: Mapping[str, int]) -> list[Assessment]:
    """How a method or type stands against each smell of its kind."""
    return [
        _assess(smell, declaration, limits)
        for smell in SMELLS.values()
        if smell.faults or isinstance(declaration, smell.subject)
    ]


def _sifted(
    declarations: Sequence[Method | Type], smell: Smell, limits: Mapping[str, int]
) -> list[Method | Type]:
    """Every declaration with the smell and few others, found with few of their measures."""
    if smell.faults:
        return [each for each in declarations if each.doc_span and smell.faults(each)]
    limit = limits.get(smell.name, smell.limit)
    if limit is not None:
        counted = smell.counted
        possible = [each for each in declarations if each.gauge.ceiling(counted) > limit]
        return [each for each in possible if each.gauge.value(counted) > limit]
    model = shipped_models()[smell.name]
    bounded, least, _ = model.bounds
    possible = [each for each in declarations if each.gauge.ceiling(bounded) >= least]
    if min(model.weights.values(), default=0) < 0:  # A ceiling on such a measure is none on the score.
        return possible
    return [each for each in possible if _may_score(model, each.gauge)]


def _may_score(model: Model, gauge: Gauge) -> bool:
    """Starts from the measures' ceilings, and takes the real ones only while a finding is still possible."""
    needed = model.measures
    measures = {measure: gauge.ceiling(measure) for measure in needed}
    if not model.severity(measures):
        return False
    for measure in needed:
        if (value := gauge.value(measure)) < measures[measure]:
            measures[measure] = value
            if not model.severity(measures):
                return False
    return True


def _assess(smell: Smell, declaration: Method | Type, limits: Mapping[str, int]) -> Assessment:
    value = declaration.gauge.value
    faults = smell.faults(declaration) if smell.faults else None
    measure = value(smell.counted) if faults is None else len(faults)
    measures = {smell.counted: measure}
    limit = limits.get(smell.name, smell.limit)
    model = score = None
    if limit is None:
        model = shipped_models()[smell.name]
        measures |= {name: value(name) for name in model.measures}
        score = model.score(measures)
        severity = model.severity(measures)
    else:
        severity = _plain_severity(measure, limit)
    facts = ", ".join(
        _worded(name, count) for name, count in measures.items() if count or name == smell.counted
    )
    if limit is not None:
        facts += f" (limit {limit})"
    if faults:
        severity, facts = severity and "minor", "; ".join(faults)
    message = f"`{declaration.name}` {smell.title}: {facts}" if severity else facts
    exemption = "it is generated" if declaration.generated else smell.exemption(declaration)
    return Assessment(smell.name, measure, measures, limit, model, score, severity, exemption, message)


def _plain_severity(measure: int, limit: int) -> Severity | None:
    if measure <= limit:
        return None
    return "major" if measure >= 2 * limit else "minor"


def _worded(measure: str, value: int) -> str:
    return _WORDING[measure].format(value).replace("[s]", "" if value == 1 else "s")
