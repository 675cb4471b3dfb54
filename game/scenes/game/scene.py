"""What the screens of free play have in common."""

from abc import ABC, abstractmethod

from game.board.status import Field, draw_status, status_fields
from game.commands import table as cmd
from game.commands.command import Command, Group
from game.life.pattern import Pattern
from game.scenes.game.controls import Controls
from game.scenes.game.game import Game
from game.scenes.game.looks import Looks
from game.scenes.game.saving import ask_to_save, open_shell
from game.scenes.game.timing import Timing
from game.scenes.guide.watcher import open_guide
from game.scenes.opening import opening_bindings
from game.ui.canvas import Canvas, Pointer
from game.ui.scene import Push, Scene
from game.ui.transitions import Bindings, Transition

# Every screen of a game has these after "everywhere", so they take no key that the player has rebound.
LATER_GROUPS: tuple[Group, ...] = ("timing", "notes", "collecting")


class GameScene(Scene, ABC):
    def __init__(self, game: Game, controls: Controls) -> None:
        super().__init__(game.context)
        self.game, self.controls = game, controls
        self.sim, self.view = game.sim, game.view

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            **self.controls.bindings(),
            **Looks(self.context, self.sim).bindings(),
            **opening_bindings(self.context),
            **Timing(self.game).bindings(),
            cmd.NOTES: self.notes,
            cmd.UNDO: self.undo,
            cmd.REDO: self.redo,
            cmd.SAVE: lambda: ask_to_save(self.game),
            cmd.SHELL: lambda: open_shell(self.context, self.sim),
            cmd.LIBRARY: self.library,
            cmd.FIELD_GUIDE: lambda: open_guide(self.game),
        }

    def refuse(self, command: Command) -> None:
        """A flat game has every command, so this is a cube."""
        self.context.notify(f"{command.label} works only in a flat matrix, not in a cube")

    @property
    @abstractmethod
    def tag(self) -> str:
        """The words lit at the right of the status line."""

    @abstractmethod
    def stamp(self, pattern: Pattern) -> Transition | None:
        """Lets the player put a pattern's cells into this game."""

    @property
    def stamps_by_default(self) -> bool:
        """Whether Enter in the library stamps the pattern here, instead of playing it."""
        return self.name == "editor"

    @abstractmethod
    def board_pointer(self, event: Pointer) -> Transition | None:
        """Mouse input that no overlay has taken."""

    @abstractmethod
    def draw_board(self, canvas: Canvas) -> None: ...

    @property
    def rules_summary(self) -> str:
        return self.sim.world.rule.summary

    def undo(self) -> Transition | None:
        self.context.notify("Undone" if self.sim.undo() else "Nothing to undo")
        return None

    def redo(self) -> Transition | None:
        self.context.notify("Redone" if self.sim.redo() else "Nothing to redo")
        return None

    def library(self) -> Transition:
        from game.scenes.library import LibraryScene, StampTarget

        target = StampTarget(self.stamp, self.sim.world.rule, self.stamps_by_default)
        return Push(LibraryScene(self.context, target))

    def notes(self) -> Transition:
        from game.scenes.notes.editor import GameNotes

        return Push(GameNotes(self.context, self.sim))

    def pointer(self, event: Pointer) -> Transition | None:
        return None if self.game.overlay_takes(event) else self.board_pointer(event)

    def resized(self) -> None:
        self.game.camera.resized()

    def update(self, dt: float) -> Transition | None:
        self.game.update(dt)
        return None

    def frame_key(self) -> object:
        return self.game.frame_key()

    def status_fields(self) -> list[Field]:
        return status_fields(self.game)

    def draw(self, canvas: Canvas) -> None:
        self.draw_board(canvas)
        self.game.draw_overlays(canvas)
        fields, timeline = self.status_fields(), self.game.timeline
        draw_status(canvas, self.game, fields[:1] if timeline.on_status_line else fields, self.tag)
        timeline.draw_bar(canvas)
