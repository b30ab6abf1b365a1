"""The language server."""

import os
import sys
from pathlib import Path
from typing import BinaryIO

from cupping.findings.finder import load_detector
from cupping.server.background import Background
from cupping.server.watching import LiveBaseline

# How long the model's thread may keep an answer waiting at each of its steps.
_SWITCH_SECONDS = 0.0005


def serve(model: Path | None, detector: Path | None, baseline: Path | None) -> bool:
    """Speak the protocol on standard input and output. False if the editor left without a shutdown."""
    live = LiveBaseline(baseline) if baseline else None
    if live:
        live.entries()
    streams = _private_streams()
    sys.setswitchinterval(_SWITCH_SECONDS)
    background = Background(model)
    try:
        from cupping.server.handlers import run  # Slow to import, so the model loads meanwhile.

        return run(streams, background, live, load_detector(detector))
    finally:
        background.close()


def _private_streams() -> tuple[BinaryIO, BinaryIO]:
    """Standard input and output, out of the reach of any library that prints or that probes them."""
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return streams
