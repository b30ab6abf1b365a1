"""The language server."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from cupping.findings.finder import load_detector
from cupping.runner.streams import private_streams
from cupping.server.background import Background
from cupping.server.watching import LiveBaseline

if TYPE_CHECKING:
    from cupping.summaries.llm.address import LanguageModel

# How often Python switches threads. It is short, so that the model's thread does not delay answers.
_SWITCH_SECONDS = 0.0005


def serve(
    model: Path | None, detector: Path | None, baseline: Path | None, llm: "LanguageModel | None" = None
) -> bool:
    """Speak the protocol on standard input and output. False if the editor left without a shutdown."""
    live = LiveBaseline(baseline) if baseline else None
    if live:
        live.recorded()
    replies = None
    if llm:
        from cupping.server.late_replies import LateReplies

        replies = LateReplies(llm)
    streams = private_streams()
    sys.setswitchinterval(_SWITCH_SECONDS)
    background = Background(model, replies)
    try:
        from cupping.server.handlers import run  # Slow to import, so the model loads meanwhile.

        return run(streams, background, live, load_detector(detector))
    finally:
        background.close()
