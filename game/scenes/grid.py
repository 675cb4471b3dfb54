"""The screen for any `GridMode`: its grid with a cursor. A mode's own screens add to it."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from game.board.cells import draw_grid
from game.board.cursor import Cursor, draw_cursor
from game.board.view import Viewport
from game.commands import table as cmd
from game.commands.command import Group
from game.life.geometry import Point
from game.modes.mode import Session
from game.ui.canvas import Canvas, Pointer
from game.ui.context import Context
from game.ui.frames import draw_page
from game.ui.hints import MOVE_CURSOR, Hints
from game.ui.scene import Scene
from game.ui.transitions import Bindings, Transition

Played = TypeVar("Played", bound=Session[Any, Any, Any])


class GridScene(Scene, Generic[Played]):
    name = "grid"
    groups: tuple[Group, ...] = ("moves", "cursor")

    def __init__(self, context: Context, session: Played, cursor: Cursor | None = None) -> None:
        super().__init__(context)
        self.session = session
        self.cursor = cursor or Cursor.within(session.mode.box)

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            **cmd.MOVE.to(self.move),
            cmd.TOGGLE: self.toggle,
            cmd.UNDO_MOVE: self.undo,
            cmd.REDO_MOVE: self.redo,
        }

    @property
    def rules_summary(self) -> str:
        return self.session.mode.rules_summary

    def views(self) -> Sequence[Viewport]:
        """Each shows the whole grid. Moves are made in the last."""
        metrics = self.context.metrics
        return (Viewport.filling(metrics.body.inflate(-metrics.line, -metrics.line), self.session.mode.box),)

    def move(self, dx: int, dy: int) -> None:
        self.cursor.move(dx, dy)

    def toggle(self) -> Transition | None:
        self.session.click(self.cursor.cell)
        self.context.sound("toggle")
        return None

    def undo(self) -> None:
        self.report_undo(self.session.undo(), "Undone", "Nothing to undo")

    def redo(self) -> None:
        self.report_undo(self.session.redo(), "Redone", "Nothing to redo")

    def report_undo(self, moved: bool, done: str, refused: str) -> None:
        """Answers an undo or a redo."""
        self.context.notify(done if moved else refused)

    def cell_under(self, pixel: Point) -> Point | None:
        return next((view.cell_at(pixel) for view in self.views() if view.area.collidepoint(pixel)), None)

    def pointer(self, event: Pointer) -> Transition | None:
        self.cursor.cell = self.cell_under(event.position) or self.cursor.cell
        return self.toggle() if event.clicks(self.views()[-1].area) else None

    def frame_key(self) -> object:
        return None

    def hints(self) -> Hints:
        return MOVE_CURSOR, cmd.TOGGLE, cmd.UNDO_MOVE, cmd.HELP, cmd.BACK

    def draw(self, canvas: Canvas) -> None:
        mode, position, view = self.session.mode, self.session.position, self.views()[-1]
        draw_page(canvas, mode.title(position), mode.summary(position))
        draw_grid(canvas, view, (self.session.cells, canvas.theme.text))
        draw_cursor(canvas, view, self.cursor.cell, lit=True)
