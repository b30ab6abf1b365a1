"""What is shown to a person: a progress bar, and text made safe to print."""

import re
import sys
import time
from typing import ClassVar, Self

# Control codes, line separators, the marks that reorder text, and the stand-ins for undecodable bytes.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str, keep: str = "") -> str:
    """`text` with an escape sequence for each control code that is not in `keep`."""
    return _UNPRINTABLE.sub(lambda code: code[0] if code[0] in keep else ascii(code[0])[1:-1], text)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


class Progress:
    """A bar on standard error, if that is a terminal and the work lasts. `done` resumes a count."""

    current: ClassVar["Progress | None"] = None
    _QUIET_SECONDS = 0.5
    _REDRAW_SECONDS = 0.1
    _WIDTH = 20

    def __init__(self, label: str, total: int, done: int = 0) -> None:
        self._label, self._total = label, total
        self._done = self._resumed = done
        self._visible = sys.stderr is not None and sys.stderr.isatty()
        self._started = time.monotonic()
        self._next_draw = self._started + self._QUIET_SECONDS
        self._drawn = 0
        self._part = 0.0

    def __enter__(self) -> Self:
        Progress.current = self
        return self

    def __exit__(self, *_: object) -> None:
        Progress.current = None
        self.clear()

    def advance(self, steps: int = 1, note: str = "") -> None:
        self._done += steps
        self._part = max(self._part - steps, 0)
        if self._visible and (now := time.monotonic()) >= self._next_draw:
            self._next_draw = now + self._REDRAW_SECONDS
            self._draw(now - self._started, note)

    def show_part(self, steps: float, note: str) -> None:
        """Shows partial progress, in `steps`, for slow work that covers several steps at once."""
        self._part = max(self._part, steps)
        self.advance(0, note)

    def clear(self) -> None:
        """Make room for other output. The bar comes back with a later step."""
        if self._drawn:
            print(f"\r{' ' * self._drawn}\r", end="", file=sys.stderr, flush=True)
            self._drawn = 0

    def _draw(self, elapsed: float, note: str) -> None:
        import shutil

        done = self._done + self._part
        filled = min(self._WIDTH, int(self._WIDTH * done) // max(self._total, 1))
        left = elapsed * max(self._total - done, 0) / (done - self._resumed or 1)
        minutes, seconds = divmod(round(left), 60)
        line = (
            f"{self._label} [{'#' * filled:-<{self._WIDTH}}] {self._done:,}/{self._total:,}"
            f"  {minutes}:{seconds:02} left  {note}"
        )
        line = printable(line.rstrip())[: shutil.get_terminal_size().columns - 1].ljust(self._drawn)
        print(f"\r{line}", end="", file=sys.stderr, flush=True)
        self._drawn = len(line)
