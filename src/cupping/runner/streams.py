"""For a process that speaks a protocol on its standard streams: a worker, or the language server."""

import os
from pathlib import Path
from typing import BinaryIO


def private_streams() -> tuple[BinaryIO, BinaryIO]:
    """Standard input and output, out of the reach of any library that prints or that probes them.

    On Windows, importing NumPy probes standard input, and hangs while another thread waits to read it.
    """
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return streams
