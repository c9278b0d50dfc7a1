"""Progress on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

SECONDS_BETWEEN_LINES = 5.0


class Display:
    """Rewrites one line on a terminal. A log or a notebook gets a new line now and then."""

    def __init__(self) -> None:
        self._began = self._due = time.monotonic()
        self._is_terminal = sys.stderr.isatty()
        self._has_shown = False

    def is_due(self) -> bool:
        return time.monotonic() >= self._due

    def show(self, progress: str) -> None:
        if self.is_due():
            now = time.monotonic()
            self._due, self._has_shown = now + (0.5 if self._is_terminal else SECONDS_BETWEEN_LINES), True
            line = f"{now - self._began:.0f} s: {progress}"
            print(
                f"\r{line}\x1b[K" if self._is_terminal else f"{line}\n", end="", file=sys.stderr, flush=True
            )

    def clear(self) -> None:
        if self._is_terminal and self._has_shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


@contextmanager
def shown(is_wanted: bool) -> Iterator[Callable[[str], None] | None]:
    """What takes the progress of one task, if anything does."""
    display = Display()
    try:
        yield display.show if is_wanted else None
    finally:
        display.clear()
