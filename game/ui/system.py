"""What the game asks of the computer beyond its window. A replay gets a fenced-in version."""

from collections.abc import Sequence
from pathlib import Path

import pygame

from game.base.errors import InputError, WorkError
from game.ui import programs
from game.ui.sound import Speaker


class System:
    def __init__(self) -> None:
        self.speaker = Speaker()

    def clipboard(self) -> str:
        try:
            return pygame.scrap.get_text()
        except (pygame.error, UnicodeError):
            return ""

    def pasted(self) -> str:
        """As `clipboard`, but raises InputError if that is blank."""
        if not (text := self.clipboard()).strip():
            raise InputError("There is no text on the clipboard.")
        return text

    def copy(self, text: str) -> None:
        try:
            pygame.scrap.put_text(text)
        except (pygame.error, ValueError) as error:
            raise WorkError(f"The clipboard did not take the text: {error}") from error

    def start(self, command: Sequence[str], folder: Path | None = None) -> None:
        """Starts another program, and does not wait for it."""
        try:
            programs.start_program(list(command), folder)
        except OSError as error:
            raise WorkError(f"{command[0]} did not start: {error.strerror}.") from error

    def open_terminal(self, folder: Path) -> None:
        self.start(programs.terminal_command(folder), folder)

    def print(self, path: Path) -> str:
        """Prints a PDF and says what became of it, or raises WorkError. It can take seconds."""
        return programs.send_to_printer(path)

    def check_replace(self, path: Path) -> None:
        """Call this before overwriting or deleting a file. It raises WorkError if that is not allowed."""


class FencedSystem(System):
    """Is silent, starts no program, destroys nothing outside the user folder, and has its own clipboard."""

    def __init__(self, home: Path) -> None:
        super().__init__()
        self.speaker = Speaker(silent=True)
        self.home = home
        self.copied = ""

    def clipboard(self) -> str:
        return self.copied

    def copy(self, text: str) -> None:
        self.copied = text

    def start(self, command: Sequence[str], folder: Path | None = None) -> None:
        raise WorkError("A replay does not start other programs.")

    def print(self, path: Path) -> str:
        raise WorkError("A replay does not print.")

    def check_replace(self, path: Path) -> None:
        if path.exists() and not path.resolve().is_relative_to(self.home.resolve()):
            raise WorkError(f"A replay does not change {path.name}, which is outside the user folder.")
