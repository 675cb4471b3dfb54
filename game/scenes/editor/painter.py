"""Paints walls, springs and zones, with the editor's cursor."""

from collections.abc import Callable
from functools import partial

from game.base.numbers import brief
from game.board.cells import draw_frame, draw_veil
from game.board.editing_aids import Button, Rows
from game.board.view import Viewport
from game.commands import table as cmd
from game.life.environment import OPEN, SPRING, WALL, ZONES
from game.life.geometry import Box, Point
from game.life.pattern import Pattern
from game.render import inks
from game.render.color import RGB, mix
from game.scenes.editor import pictures
from game.scenes.editor.cursor_scene import CursorScene
from game.scenes.game.controls import FlatControls
from game.scenes.game.environment import ZoneMenu, zone_name, zone_words
from game.scenes.game.game import Game
from game.scenes.game.scene import LATER_GROUPS
from game.sim.editing import NEAR
from game.sim.environment_edits import brush_shape, filling, painting, swept
from game.ui.canvas import Canvas, Pointer
from game.ui.hints import CANCEL, MOVE_CURSOR, Hint, Hints
from game.ui.scene import Push, Replace
from game.ui.transitions import Bindings, Pop, Transition

SIZES = (1, 3, 5, 9, 15, 25, 41)
NAMES = {OPEN: "Eraser", WALL: "Wall", SPRING: "Spring"}
# By kind of ground, in the order of the dock.
BRUSHES = {
    WALL: cmd.BRUSH_WALL,
    SPRING: cmd.BRUSH_SPRING,
    **dict(zip(ZONES, cmd.ZONE_BRUSHES, strict=True)),
    OPEN: cmd.BRUSH_ERASER,
}
# By name, so that a zone's picture follows its rule.
PICTURES = {
    "Wall": pictures.WALL,
    "Spring": pictures.SPRING,
    "Eraser": pictures.ERASER,
    "Fertile": pictures.SPROUT,
    "Harsh": pictures.CACTUS,
    "Frozen": pictures.SNOWFLAKE,
    "Maze": pictures.MAZE,
    "Coral": pictures.CORAL,
    "Seeds": pictures.SPARKS,
    "HighLife": pictures.REPLICATOR,
    "Day & Night": pictures.HALF_MOON,
}
# A zone's button is so many times as far from the background's color as its ground is.
ZONE_STRENGTH = 5

Stamp = Callable[[Pattern], Transition | None]


def environment_menu(game: Game, stamp: Stamp, cursor: Point | None = None) -> Transition:
    """For a screen that the painter can open over: play, or with its cursor the editor.

    The library then stamps through that screen.
    """
    return FlatControls(game).environment(paint=lambda: Replace(PainterScene(game, stamp, cursor)))


class PainterScene(CursorScene):
    name = "painter"
    groups = ("painter", "roaming", "cursor", "game", "files", "everywhere", *LATER_GROUPS)

    def __init__(self, game: Game, stamp: Stamp, start: Point | None) -> None:
        super().__init__(game)
        self._stamp_beneath, self._over_editor = stamp, start is not None
        self.cursor.cell = start or self.cursor.cell
        self.brush = game.brush
        # The world as the gesture in hand has left it, once that has changed anything.
        self._painted: object = None
        # Where the last move that painted ended.
        self._swept_to: Point | None = None

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            **cmd.SWEEP.to(self.sweep),
            **{command: partial(self.take, kind) for kind, command in BRUSHES.items()},
            cmd.LARGER_BRUSH: lambda: self.resize(1),
            cmd.SMALLER_BRUSH: lambda: self.resize(-1),
            cmd.BOX_BRUSH: self.box_brush,
            cmd.RUB_OUT: self.rub_out,
            cmd.ZONE_RULES: lambda: Push(ZoneMenu(self.game, self.brush.kind)),
            cmd.ENVIRONMENT: lambda: self.controls.environment(paint=Pop),
        }

    def stamp(self, pattern: Pattern) -> Transition:
        return Pop(self._stamp_beneath(pattern))

    def play(self) -> Transition:
        return Pop(super().play()) if self._over_editor else super().play()

    # The brush

    def _name(self, kind: int) -> str:
        return NAMES.get(kind) or zone_name(kind, self.sim.world.environment)

    def _words(self, kind: int) -> str:
        return zone_words(kind, self.sim.world.environment) if kind in ZONES else BRUSHES[kind].help

    def take(self, kind: int) -> None:
        self.brush.kind, self._swept_to = kind, None
        self.context.notify(self._words(kind))
        self.context.sound("move")

    def resize(self, steps: int) -> None:
        self.brush.size = SIZES[min(max(SIZES.index(self.brush.size) + steps, 0), len(SIZES) - 1)]
        self.brush.boxes, self.cursor.anchor = False, None
        self.context.notify(f"Brush size {self.brush.size}")

    def box_brush(self) -> None:
        self.brush.boxes, self.cursor.anchor = not self.brush.boxes, None
        self.context.notify(
            "Rectangles: drag, or press Space at each corner" if self.brush.boxes else "Brush"
        )

    # Painting

    def _paint(self, cells: list[Point], kind: int, joined: bool) -> None:
        before = self.sim.world
        joined = joined and before is self._painted
        size = 1 if self.brush.boxes else self.brush.size
        self.game.play(painting(swept(cells, size, before.matrix), kind), joined)
        self._painted = self.sim.world if joined or self.sim.world is not before else None

    def paint(self, cells: list[Point], joined: bool) -> None:
        self._swept_to = None
        self._paint(cells, self.brush.kind, joined)

    def sweep(self, dx: int, dy: int) -> None:
        start, going_on = self.cursor.cell, self._swept_to == self.cursor.cell
        self.move(dx, dy)
        if not self.cursor.anchor:
            self._paint([start, self.cursor.cell], self.brush.kind, going_on)
            self._swept_to = self.cursor.cell

    def toggle(self) -> Transition | None:
        self.context.sound("toggle")
        if self.cursor.anchor:
            return self._fill(self.cursor.anchor)
        if self.brush.boxes:
            self.cursor.anchor = self.cursor.cell
        else:
            self.paint([self.cursor.cell], joined=False)
        self.game.camera.reveal(self.cursor.cell)
        return None

    def rub_out(self) -> None:
        self.context.sound("toggle")
        self._swept_to = None
        self._paint([self.cursor.cell], OPEN, joined=False)

    def _fill(self, corner: Point) -> Transition | None:
        box, self.cursor.anchor = Box.spanning(self.cursor.nearest(corner), self.cursor.cell), None
        return self.game.alter(filling(box, self.brush.kind), box.area)

    def back(self) -> Transition | None:
        if self.cursor.anchor is None:
            return Pop()
        self.cursor.anchor = None
        return None

    def drawing_pointer(self, event: Pointer) -> Transition | None:
        cell, on_board = self.view.cell_at(event.position), self.view.area.collidepoint(event.position)
        pressed = event.clicks(self.view.area)
        if self.cursor.anchor and (on_board or event.button == "left"):
            self.cursor.cell = cell
            dragged = (
                event.kind == "release" and event.button == "left" and self.cursor.cell != self.cursor.anchor
            )
            return self._fill(self.cursor.anchor) if pressed or dragged else None
        if pressed and (self.brush.boxes or event.shift):
            self.cursor.cell = cell
            self.cursor.anchor = self.cursor.cell
            return None
        if event.kind == "move" and on_board and event.button is None:
            self.cursor.cell = cell
        self.stroke.pointer(event, self.view)
        return None

    # The picture

    @property
    def tag(self) -> str:
        shape = "box" if self.brush.boxes else f"{self.brush.size}×{self.brush.size}"
        if box := self.cursor.span:
            shape = f"{brief(box.width, 7)}×{brief(box.height, 7)}"
        return f"{self._name(self.brush.kind).upper()} {shape} {self.place_words}"

    def draw_marks(self, canvas: Canvas, view: Viewport) -> None:
        color = canvas.theme.bad if self.brush.kind == OPEN else canvas.theme.text
        if box := self.cursor.span:
            draw_frame(canvas, view, box, color, 0.3)
        elif self.brush.size > 1 and not self.brush.boxes and NEAR.holds(*self.cursor.cell):
            places = brush_shape(self.brush.size).moved(*self.cursor.cell)
            if seen := places.bounds and places.bounds.in_squares(view.zoom).overlap(view.squares):
                draw_veil(canvas, view, seen, places.window(seen, view.zoom), color, 0.3)

    def _ground_button(self, kind: int) -> Button:
        name, style = self._name(kind), self.game.style
        picture = PICTURES.get(name, pictures.ZONE)
        # Without its ampersand, Day & Night fits.
        words = name.replace(" & ", "")
        button = Button.giving(self.context, BRUSHES[kind], words, picture, kind == self.brush.kind)
        if kind == OPEN:
            return button
        color = style.colors[inks.BACKDROP[kind - 1]]
        if kind not in ZONES:
            return button._replace(swatch=style.background, ink=color)
        tip = f"{self._words(kind)} ({self.context.keymap.label(BRUSHES[kind])})"
        return button._replace(tip=tip, swatch=_strengthened(color, style.background))

    def buttons(self) -> Rows:
        giving, brush = partial(Button.giving, self.context), self.brush
        round_brush = Button(lambda: self.resize(0), "Paint with the round brush", "Brush", pictures.BRUSH)
        return [
            *([self._ground_button(kind)] for kind in BRUSHES),
            [giving(cmd.BOX_BRUSH, "Box", pictures.FILLED, brush.boxes)],
            [round_brush._replace(taken=not brush.boxes)],
            [giving(cmd.SMALLER_BRUSH, "Thin"), giving(cmd.LARGER_BRUSH, "Wide")],
        ]

    def hints(self) -> Hints:
        if self.cursor.anchor:
            return (MOVE_CURSOR, Hint(cmd.TOGGLE, "Fill"), CANCEL)
        return (
            Hint(cmd.TOGGLE, "Corner" if self.brush.boxes else "Paint"),
            Hint(cmd.BRUSH_WALL, "Ground", "1-0"),
            cmd.BRUSH_ERASER,
            Hint(cmd.LARGER_BRUSH, key="+-"),
            cmd.BOX_BRUSH,
            cmd.ZONE_RULES,
            Hint(cmd.BACK, "Done"),
            cmd.UNDO,
            cmd.HELP,
            MOVE_CURSOR,
        )

    def state(self) -> dict[str, object]:
        return {**super().state(), "brush": self._name(self.brush.kind).lower()}


def _strengthened(tint: RGB, background: RGB) -> RGB:
    """On the board a zone is faint, so that its cells stand out. Its button has the same hue in full."""
    red, green, blue = (min(max(level, 0), 255) for level in mix(background, tint, ZONE_STRENGTH))
    return red, green, blue
