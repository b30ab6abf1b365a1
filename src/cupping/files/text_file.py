"""Reads the small text files that a project keeps for cupping."""

import stat
from pathlib import Path

from cupping.errors import CuppingError


def read_text(path: Path, most_bytes: int) -> str:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise CuppingError(f"{path}: is not a regular file")
        if status.st_size > most_bytes:
            raise CuppingError(f"{path}: is over the limit of {most_bytes >> 20} MiB")
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise CuppingError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise CuppingError(f"{path}: is not valid UTF-8; save it in that encoding") from error
