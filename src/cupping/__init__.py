"""Tells, for every Java method, what it does and what smells."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cupping.api import check, doc, explain, fix, hotspots, methods, report, summarize
    from cupping.commands.check import Findings
    from cupping.commands.doc import Drafts
    from cupping.commands.explain import Explanation
    from cupping.commands.fix import Fixes
    from cupping.commands.hotspots import Hotspot, Hotspots
    from cupping.commands.methods import MeasuredMethod
    from cupping.errors import CuppingError
    from cupping.files.discovery import Failure
    from cupping.findings.improvements import Improvement
    from cupping.findings.repairs import Fix
    from cupping.javadoc import Draft
    from cupping.runner.results import FileResult, Results
    from cupping.smells import Finding
    from cupping.summaries import Summary

# Without this, ONNX Runtime stores a device identifier and sends telemetry as soon as it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__version__ = "0.1.0"
__all__ = [
    "CuppingError",
    "Draft",
    "Drafts",
    "Explanation",
    "Failure",
    "FileResult",
    "Finding",
    "Findings",
    "Fix",
    "Fixes",
    "Hotspot",
    "Hotspots",
    "Improvement",
    "MeasuredMethod",
    "Results",
    "Summary",
    "check",
    "doc",
    "explain",
    "fix",
    "hotspots",
    "methods",
    "report",
    "summarize",
]

# Every command and worker imports this module, so each name is loaded only when it is first used.
_MODULE_OF = {
    "CuppingError": "errors",
    "Draft": "javadoc",
    "Drafts": "commands.doc",
    "Explanation": "commands.explain",
    "Failure": "files.discovery",
    "FileResult": "runner.results",
    "Finding": "smells",
    "Findings": "commands.check",
    "Fix": "findings.repairs",
    "Fixes": "commands.fix",
    "Hotspot": "commands.hotspots",
    "Hotspots": "commands.hotspots",
    "Improvement": "findings.improvements",
    "MeasuredMethod": "commands.methods",
    "Results": "runner.results",
    "Summary": "summaries",
    **dict.fromkeys(("check", "doc", "explain", "fix", "hotspots", "methods", "report", "summarize"), "api"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
