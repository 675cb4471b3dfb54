"""What every scene shares: the player's files and settings, the clock, and ways to answer."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from game.base.errors import GameError, InputError, WorkError
from game.base.text import safe_line
from game.commands.command import Command
from game.commands.gamepad import pad_labels
from game.commands.keymap import Keymap
from game.render.palette import DEFAULT_PALETTE, Palette, builtin_palettes, read_palettes, store_palette
from game.storage.background import BackgroundWriter
from game.storage.continue_writer import ContinueWriter, GameSnapshot
from game.storage.paths import UserFolders
from game.storage.settings import read_settings, write_settings
from game.storage.sketches import Sketches
from game.ui.metrics import SMALLEST_WINDOW, Metrics
from game.ui.notice import Notice
from game.ui.sound import Effect
from game.ui.system import System

if TYPE_CHECKING:
    from game.base.jobs import Job
    from game.engines.options import EngineOptions
    from game.modes.guide.book import Guide
    from game.search.results import Result
    from game.ui.transitions import Action

BLINKS_A_SECOND = 3


class Context:
    def __init__(
        self,
        folders: UserFolders,
        options: EngineOptions,
        system: System,
        seed: int,
        today: date | None = None,
        blocking: bool = False,
        rule_folders: Sequence[Path] = (),
    ) -> None:
        self.folders = folders
        # Where rule files are looked for: the folders of `--rules`, and then the player's own.
        self.rule_folders = (*rule_folders, folders.rules)
        # The rule that a pattern has just asked for, and how to open that pattern once it is there.
        self.awaited_rule: tuple[str, Action] | None = None
        self.options = options
        self.system = system
        self._seed = seed
        self._today = today
        # In a replay or a test: wait for every job, so that nothing depends on the machine's speed.
        self.blocking = blocking
        # Whether the browser opens where it was last used.
        self.remembers_folder = True
        # Seconds of frames so far, and that time at the last key or mouse event.
        self.clock = self.last_input = 0.0
        self.metrics = Metrics.of(SMALLEST_WINDOW)
        self.notice: Notice | None = None
        # The last thing that went wrong. It has its time to be read, whatever screens and notices follow.
        self._failure: Notice | None = None
        self.continue_writer = ContinueWriter(folders)
        self.writer = BackgroundWriter()
        # The Sandbox as the player left it, if they had done anything there.
        self.left_sandbox: GameSnapshot | None = None
        # The Hunt as the player left it, which its file may not have yet.
        self.left_hunt: Result | None = None
        # The command of each key that is down, and under "mouse" that of a button on the screen.
        self.held: dict[int | str, Command] = {}
        # Whether the last input came from a gamepad, whose buttons the hints then show.
        self.using_pad = False
        # Whether it came from the mouse. One that was left lying on something is not pointing at it.
        self.using_mouse = False
        self.settings, problem = read_settings(folders.home)
        # Those that are not yet in the file.
        self._changed_settings: dict[str, Any] = {}
        self.keymap = Keymap(self.settings.keys)
        self._own_palettes, palette_problem = read_palettes(folders.home)
        self.palette = self._chosen_palette()
        if problems := " ".join(filter(None, (problem, palette_problem))):
            self.complain(problems)

    @property
    def palettes(self) -> dict[str, Palette]:
        """By name: those that come with the game, then the player's own."""
        return builtin_palettes() | self._own_palettes

    def keep_palette(self, name: str, palette: Palette | None) -> None:
        """Stores one of the player's palettes, or with None deletes it. Raises WorkError."""
        self._own_palettes = store_palette(self.folders.home, name, palette)

    @cached_property
    def sketches(self) -> Sketches:
        sketches = Sketches(self.folders.home)
        if sketches.notice:
            self.complain(sketches.notice)
        return sketches

    def key_for(self, command: Command) -> str:
        """Its key, or the way to it on the gamepad if that is what the player holds."""
        if not self.using_pad:
            return self.keymap.label(command)
        return pad_labels([command.group]).get(command, f"{command.label} in the Start menu")

    @cached_property
    def guide(self) -> Guide:
        from game.modes.guide.book import Guide

        return Guide(self.folders.home, self.store)

    def write_sketches(self) -> None:
        try:
            self.sketches.write()
        except WorkError as error:
            self.complain(f"The cells stay only until you exit. {error}")

    def store(self, write: Callable[[], object]) -> None:
        """Does the writing on a worker. If it raises WorkError, the player is told."""
        self.writer.add(write)
        if self.blocking:
            self.writer.wait()
            self._report_writing()

    def _report_writing(self) -> None:
        try:
            self.writer.check()
        except WorkError as error:
            self.complain(f"Your progress is not saved. {error}")

    def _chosen_palette(self) -> Palette:
        palettes = self.palettes
        palette = palettes.get(self.settings.palette, palettes[DEFAULT_PALETTE])
        return palette.calmed() if self.settings.calm else palette

    def change_settings(self, **changes: Any) -> None:
        """The change holds from now on, and is remembered if the settings file can be written."""
        before, self.settings = self.settings, self.settings._replace(**changes)
        self.palette, self.keymap = self._chosen_palette(), Keymap(self.settings.keys)
        try:
            if self.settings != before:
                self._changed_settings |= changes
                write_settings(self.folders.home, self._changed_settings)
                self._changed_settings = {}
        except WorkError as error:
            self.complain(str(error))

    @property
    def today(self) -> date:
        return self._today or date.today()

    def new_seed(self) -> int:
        self._seed += 1
        return self._seed

    @property
    def blink(self) -> bool:
        """Whether a blinking cursor is lit. It is right after any input, and always in calm mode."""
        return self.settings.calm or int((self.clock - self.last_input) * BLINKS_A_SECOND) % 2 == 0

    def finished(self, job: Job[Any], seconds: float = 0) -> bool:
        """Whether the job has ended within that time. A blocking context waits until it has."""
        return job.wait(None if self.blocking else seconds)

    def tick(self, dt: float) -> None:
        self.clock += dt
        if self._failure and self._failure.over(self.clock):
            self._failure = None
        if self.notice and self.notice.over(self.clock):
            self.drop_notice()
        if error := self.continue_writer.take_error():
            self.complain(error)
        self._report_writing()

    @property
    def notices(self) -> list[Notice]:
        """Those to show: the latest, and before it a failure that has not had its time."""
        return list(dict.fromkeys(filter(None, (self._failure, self.notice))))

    def drop_notice(self) -> None:
        self.notice = self._failure

    def notify(self, text: str) -> None:
        self.notice = Notice(safe_line(text), False, self.clock)

    def show_notices(self, notices: Sequence[str]) -> None:
        """What a file's reader has to say, if anything."""
        if notices:
            self.notify(" ".join(notices))

    def announce_switch(self, name: str, on: bool) -> None:
        self.notify(f"{name} {'on' if on else 'off'}")
        self.sound("toggle")

    def complain(self, text: str) -> None:
        self.notice = self._failure = Notice(safe_line(text), True, self.clock)
        self.sound("error")

    def show_error(self, error: GameError) -> None:
        """A refusal of the player's input is about this screen, so it goes as any notice does."""
        earlier = self._failure
        self.complain(str(error))
        if isinstance(error, InputError):
            self._failure = earlier

    def sound(self, effect: Effect) -> None:
        if self.settings.sound:
            self.system.speaker.play(effect)

    def close(self) -> None:
        self.writer.wait()
        self.continue_writer.wait()
        if (error := self.continue_writer.take_error()) and sys.stderr:
            print(safe_line(error), file=sys.stderr)
