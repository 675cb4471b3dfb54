"""Paints walls, springs and zones, with the editor's cursor."""

from collections.abc import Sequence

from game.base.numbers import brief
from game.life.environment import OPEN
from game.life.geometry import Box, Point
from game.life.pattern import Pattern
from game.scenes.editor.cursor import CursorScene
from game.scenes.editor.marks import draw_frame, draw_veil
from game.scenes.environment.brushes import SIZES, Brush
from game.scenes.environment.settings import alter, alter_at_length
from game.scenes.environment.zones import ZoneMenu
from game.scenes.game.scene import GameScene
from game.sim.editing import NEAR
from game.sim.environment_edits import filling, painting, swept, tip
from game.ui.canvas import Canvas
from game.ui.pointer import Pointer
from game.ui.transitions import Pop, Push, Transition
from game.ui.viewport import Viewport
from game.ui.widgets.hints import Hint

QUICK_AREA = 1 << 18


class PainterScene(CursorScene):
    name = "painter"
    contexts: tuple[str, ...] = ("painter", "roaming", "cursor", "game", "files")

    def __init__(self, beneath: GameScene) -> None:
        super().__init__(beneath.stage)
        self._beneath = beneath
        if isinstance(beneath, CursorScene):
            self.cursor = beneath.cursor
        self.brush = self.stage.overlay(Brush)
        # The first corner of a rectangle.
        self._anchor: Point | None = None
        # The world as the gesture in hand has left it, once that has changed anything.
        self._painted: object = None
        # Where the last move that painted ended.
        self._swept_to: Point | None = None

    def stamp(self, pattern: Pattern) -> Transition:
        return Pop(self._beneath.stamp(pattern))

    # The brush

    def take(self, kind: int) -> None:
        self.brush.kind, self._swept_to = kind, None
        self.context.notify(self.brush.words(kind))
        self.context.sound("move")

    def resize(self, steps: int) -> None:
        self.brush.size = SIZES[min(max(SIZES.index(self.brush.size) + steps, 0), len(SIZES) - 1)]
        self.brush.boxes, self._anchor = False, None
        self.context.notify(f"Brush size {self.brush.size}")

    def box_brush(self) -> None:
        self.brush.boxes, self._anchor = not self.brush.boxes, None
        self.context.notify(
            "Rectangles: drag, or press Space at each corner" if self.brush.boxes else "Brush"
        )

    def zone_rules(self) -> Transition:
        return Push(ZoneMenu(self.stage, self.brush.kind))

    # Painting

    def _paint(self, cells: list[Point], kind: int, joined: bool) -> None:
        before = self.sim.world
        joined = joined and before is self._painted
        size = 1 if self.brush.boxes else self.brush.size
        alter(self.stage, painting(swept(cells, size, before.matrix), kind), joined)
        self._painted = self.sim.world if joined or self.sim.world is not before else None

    def stroke(self, cells: list[Point], joined: bool) -> None:
        self._swept_to = None
        self._paint(cells, self.brush.kind, joined)

    def sweep(self, dx: int, dy: int) -> None:
        start, going_on = self.cursor, self._swept_to == self.cursor
        self.move(dx, dy)
        if not self._anchor:
            self._paint([start, self.cursor], self.brush.kind, going_on)
            self._swept_to = self.cursor

    def toggle(self) -> Transition | None:
        self.context.sound("toggle")
        if self._anchor:
            return self._fill(self._anchor)
        if self.brush.boxes:
            self._anchor = self.cursor
        else:
            self.stroke([self.cursor], joined=False)
        self.stage.camera.reveal(self.cursor)
        return None

    def rub_out(self) -> None:
        self.context.sound("toggle")
        self._swept_to = None
        self._paint([self.cursor], OPEN, joined=False)

    def _fill(self, corner: Point) -> Transition | None:
        box, self._anchor = Box.spanning(self.inside(corner), self.cursor), None
        return alter_at_length(self.stage, filling(box, self.brush.kind), box.area > QUICK_AREA)

    def back(self) -> Transition | None:
        if self._anchor is None:
            return Pop()
        self._anchor = None
        return None

    def board_pointer(self, event: Pointer) -> Transition | None:
        cell, on_board = self.view.cell_at(event.position), self.view.area.collidepoint(event.position)
        pressed = event.kind == "press" and event.button == "left" and on_board
        if self._anchor and (on_board or event.button == "left"):
            self.cursor = cell
            dragged = event.kind == "release" and event.button == "left" and self.cursor != self._anchor
            return self._fill(self._anchor) if pressed or dragged else None
        if pressed and (self.brush.boxes or event.shift):
            self.cursor = cell
            self._anchor = self.cursor
            return None
        if event.kind == "move" and on_board and event.button is None:
            self.cursor = cell
        return super().board_pointer(event)

    # The picture

    @property
    def mode(self) -> str:
        shape = "box" if self.brush.boxes else f"{self.brush.size}×{self.brush.size}"
        if self._anchor:
            box = Box.spanning(self._anchor, self.cursor)
            shape = f"{brief(box.width, 7)}×{brief(box.height, 7)}"
        return f"{self.brush.name.upper()} {shape} {self.place_words}"

    def draw_marks(self, canvas: Canvas, view: Viewport) -> None:
        color = canvas.theme.bad if self.brush.kind == OPEN else canvas.theme.text
        if self._anchor:
            draw_frame(canvas, view, Box.spanning(self._anchor, self.cursor), color, 0.3)
        elif self.brush.size > 1 and not self.brush.boxes and NEAR.holds(*self.cursor):
            places = tip(self.brush.size).moved(*self.cursor)
            if seen := places.bounds and places.bounds.in_squares(view.zoom).overlap(view.squares):
                draw_veil(canvas, view, seen, places.window(seen, view.zoom), color, 0.3)

    def draw_world(self, canvas: Canvas) -> None:
        super().draw_world(canvas)
        self.draw_strip(canvas, self.brush.buttons(canvas))

    def hints(self) -> Sequence[str | Hint]:
        move = Hint("move_right", "Move", "←↑↓→")
        if self._anchor:
            return (move, Hint("toggle", "Fill"), Hint("back", "Cancel"))
        return (
            Hint("toggle", "Corner" if self.brush.boxes else "Paint"),
            Hint("brush_wall", "Ground", "1-0"),
            "brush_eraser",
            Hint("larger_brush", key="+-"),
            "box_brush",
            "zone_rules",
            Hint("back", "Done"),
            "undo",
            "help",
            move,
        )

    def state(self) -> dict[str, object]:
        return {**super().state(), "brush": self.brush.name.lower()}
