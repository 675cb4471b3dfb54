"""The error for a file that cannot be read."""

from __future__ import annotations

from game.base.errors import InputError
from game.base.text import safe_line


class FormatError(InputError):
    """Reads as `gun.rle, line 2: the run count is too large.` The cause is lowercase, with no period."""

    def __init__(self, cause: str, line: int | None = None, source: str = "") -> None:
        super().__init__(cause, line, source)
        self.cause = cause
        self.line = line
        self.source = source

    def named(self, source: str) -> FormatError:
        """A copy that names the file. Readers know only bytes, so their caller adds the name."""
        return type(self)(self.cause, self.line, self.source or source)

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.source, f"line {self.line}" if self.line else ""]))
        cause = self.cause.removesuffix(".") + "."
        if place:
            return safe_line(f"{place if self.source else place.capitalize()}: {cause}")
        return safe_line(cause[0].upper() + cause[1:])
