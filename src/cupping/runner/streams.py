"""For a process that speaks a protocol on its standard streams: a worker, or the language server."""

import os
from pathlib import Path
from typing import BinaryIO


def private_streams() -> tuple[BinaryIO, BinaryIO]:
    """Takes standard input and output for the protocol alone.

    Other code then reads an empty input and prints to standard error, so no library can corrupt a message. On
    Windows, importing NumPy probes standard input, and would hang while another thread waits to read it.
    """
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return streams
