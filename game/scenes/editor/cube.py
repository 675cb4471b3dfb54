"""The cube's editor: one plane to draw on, a strip of all the planes, and the cube beside them."""

from functools import partial
from typing import NamedTuple

import numpy as np
from pygame import Rect

from game.base.errors import InputError
from game.base.numbers import counted
from game.board.cells import draw_cells
from game.board.cursor import Cursor, Stroke, draw_cursor
from game.board.editing_aids import Button, draw_dock
from game.board.view import Viewport
from game.commands import table as cmd
from game.formats.reading import read_pattern
from game.formats.writing import write_pattern
from game.life.cells import States
from game.life.conversion import fits, misfit
from game.life.cube import Place, centered_in, extent_of, plane_box, stack_box, stacked, unstacked
from game.life.geometry import Box, Point
from game.life.layers import Layers
from game.life.matrix import Matrix, Topology
from game.life.pattern import Pattern
from game.render.color import mix
from game.render.style import Lines
from game.scenes.editor import pictures
from game.scenes.editor.tools import Pencil
from game.scenes.game.controls import CubeControls
from game.scenes.game.game import Game
from game.scenes.game.scene import LATER_GROUPS, GameScene
from game.sim.editing import Change
from game.sim.soup import soup
from game.ui.canvas import Canvas, Pointer
from game.ui.dialogs import ProgressDialog
from game.ui.hints import MOVE_CURSOR, Hint, Hints
from game.ui.scene import Push
from game.ui.transitions import Bindings, Pop, Transition

# The share of a plane's cells that scattering brings to life.
SCATTERED = 0.25
SMALLEST_RULED_CELL = 4
BUTTONS = (
    (cmd.PLANE_BACK, "Behind", pictures.BEHIND),
    (cmd.PLANE_FRONT, "Front", pictures.IN_FRONT),
    (cmd.SCATTER_PLANE, "Dice", pictures.DICE),
    (cmd.CLEAR_PLANE, "Clear", pictures.ERASER),
    (cmd.COPY_PLANE, "Copy", pictures.COPY),
    (cmd.PASTE_PLANE, "Paste", pictures.PASTE),
)


class Layout(NamedTuple):
    title: Rect
    plane: Viewport
    strip: Rect
    cube: Rect
    dock: Rect


class CubeEditor(GameScene):
    name = "editor"
    groups = ("planes", "cube", "cursor", "game", "files", "everywhere", *LATER_GROUPS)

    def __init__(self, game: Game) -> None:
        super().__init__(game, CubeControls(game))
        self.sim.interrupt()
        self.side = self.sim.world.matrix.depth
        middle, counts = self.side // 2, self._counts()
        self.z = min(range(self.side), key=lambda z: (not counts[z], abs(z - middle)))
        # The cursor and the plane's view count from the plane's corner.
        self.square = Box(0, 0, self.side, self.side)
        self.cursor = Cursor.within(self.square)
        self.pencil = Pencil(game)
        self.stroke = Stroke(self.context, self.cursor, self._paint)
        self._sliding = False

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            **cmd.MOVE.to(self.move),
            cmd.TOGGLE: self.toggle,
            cmd.PLANE_BACK: lambda: self.step_plane(1),
            cmd.PLANE_FRONT: lambda: self.step_plane(-1),
            cmd.COPY_PLANE: self.copy_plane,
            cmd.PASTE_PLANE: self.paste_plane,
            cmd.SCATTER_PLANE: self.scatter_plane,
            cmd.CLEAR_PLANE: self.clear_plane,
            cmd.CLEAR_CUBE: self.clear_cube,
        }

    @property
    def plane(self) -> Box:
        """Where the world keeps the plane being edited."""
        return plane_box(self.side, self.z)

    @property
    def place(self) -> Place:
        return *self.cursor.cell, self.z

    def _in_world(self, cells: list[Point]) -> list[Point]:
        return [(self.plane.left + x, self.plane.top + y) for x, y in cells]

    def _paint(self, cells: list[Point], joined: bool = False) -> None:
        self.pencil.draw(self._in_world(cells), joined)

    def _counts(self) -> list[int]:
        """The live cells of each plane."""
        planes = self.sim.world.window(stack_box(self.side)).reshape(self.side, -1)
        return [int(np.count_nonzero(plane)) for plane in planes]

    def play(self) -> Transition:
        self.sim.paused = False
        return Pop()

    def move(self, dx: int, dy: int) -> None:
        x, y = self.cursor.cell
        self.cursor.cell = (x + dx) % self.side, (y + dy) % self.side
        self.sim.whiten(self._in_world([self.cursor.cell]))

    def step_plane(self, dz: int) -> None:
        self.z = (self.z + dz) % self.side
        self.context.sound("move")

    def toggle(self) -> None:
        self._paint([self.cursor.cell])
        self.context.sound("toggle")

    def clear_plane(self) -> None:
        self.game.play(Change(self.plane))
        self.context.notify("Cleared this plane")

    def clear_cube(self) -> None:
        self.game.play(Change(stack_box(self.side)))
        self.context.notify("Cleared the cube")

    def scatter_plane(self) -> None:
        self.game.play(Change(self.plane, write=soup(self.plane, self.context.new_seed(), SCATTERED)))

    def copy_plane(self) -> None:
        cells = self.sim.world.cells(self.plane)
        if cells.bounds is None:
            raise InputError("This plane has no cells to copy.")
        # In a torus of the plane's size the cells keep their places, and are pasted just where they were.
        matrix = Matrix(self.side, self.side, Topology.TORUS)
        plane = Pattern(cells.moved(0, -(self.side // 2) - self.plane.top), matrix=matrix)
        self.context.system.copy(write_pattern(plane, ".rle").decode())
        self.context.notify("Copied this plane")

    def paste_plane(self) -> Transition:
        data = self.context.system.pasted().encode(errors="replace")
        read = partial(read_pattern, data, "The clipboard", memory_mb=self.context.options.memory_mb)
        return Push(ProgressDialog(self.context, "Pasting", read, self.stamp))

    def stamp(self, pattern: Pattern) -> None:
        """Around the cursor, and from this plane back. A whole plane of this size keeps its place."""
        block = self._block_of(pattern)
        x, y, z = self.place
        x, y = x - block.shape[2] // 2, y - block.shape[1] // 2
        if pattern.matrix.box == Box.centered(self.side, self.side) and (bounds := pattern.cells.bounds):
            x, y = bounds.left + self.side // 2, bounds.top + self.side // 2
        states = np.pad(block, [(0, self.side - length) for length in block.shape])
        self.game.play(Change(write=stacked(np.roll(states, (z, y, x), (0, 1, 2)))))
        self.context.notify(f"Added {counted(int(np.count_nonzero(block)), 'cell')}")
        self.context.show_notices(pattern.notices)

    def _block_of(self, pattern: Pattern) -> States:
        """Its live cells as [z, y, x]. Raises InputError if they do not fit."""
        bounds = pattern.cells.bounds
        if pattern.matrix.depth:
            states = centered_in(unstacked(pattern.to_cells(), pattern.matrix.depth), self.side)
            return extent_of(states).cut(states)
        if bounds is None:
            raise InputError("The pattern has no cells.")
        if not fits(bounds, plane := Matrix(self.side, self.side)):
            raise InputError(f"The pattern {misfit(bounds, plane)}.")
        return np.minimum(pattern.rule.living(pattern.cells.window(bounds)), 1)[None]

    def board_pointer(self, event: Pointer) -> None:
        layout = self._layout()
        strip, plane = layout.strip, layout.plane
        if event.kind in ("press", "release"):
            self._sliding = event.clicks(strip)
        if event.kind == "wheel" and any(rect.collidepoint(event.position) for rect in (plane.area, strip)):
            self.step_plane(event.delta[1])
        elif self._sliding and event.button:
            self.z = min(max((event.position[0] - strip.left) // plane.size, 0), self.side - 1)
        else:
            self.stroke.pointer(event, plane)
            if not (self.stroke.active and event.button):
                self.controls.pointer(event)

    def _layout(self) -> Layout:
        area, metrics = self.view.area, self.context.metrics
        room = min(area.width // 2 - 2 * metrics.column, area.height - 7 * metrics.line // 2)
        cell = max(1, room // self.side)
        plane = Rect(0, 0, cell * self.side, cell * self.side)
        plane.center = area.left + area.width // 4, area.centery - metrics.line // 4
        title = Rect(area.left, plane.top - 5 * metrics.line // 4, area.width // 2, metrics.line)
        strip = Rect(plane.left, plane.bottom + metrics.line // 3, plane.width, 5 * metrics.line // 4)
        # At the right, since replays click on the plane where it is.
        dock = metrics.dock.move_to(right=area.right)
        cube = Rect(area.centerx, area.top, dock.left - area.centerx, area.height)
        return Layout(title, Viewport.filling(plane, self.square), strip, cube, dock)

    @property
    def tag(self) -> str:
        return "EDIT {},{},{}".format(*self.place)

    def frame_key(self) -> object:
        return super().frame_key(), self.context.blink

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        rows = [[Button.giving(self.context, *button)] for button in BUTTONS]
        draw_dock(canvas, self.context, self._layout().dock, self.play, rows)

    def draw_board(self, canvas: Canvas) -> None:
        layout, counts, z = self._layout(), self._counts(), self.z
        canvas.fill(self.view.area, canvas.theme.ground)
        self.game.turntable.show(canvas, layout.cube, self.place)
        canvas.label(f"Plane z={z}: {counted(counts[z], 'cell')}", layout.title, canvas.theme.hot, "center")
        self._draw_plane(canvas, layout.plane)
        self._draw_strip(canvas, layout, counts)

    def _plane_layers(self, squares: Box, zoom: int) -> Layers:
        """The planes in front and behind show faintly, since their cells are neighbors too."""
        front, behind = (
            self.sim.world.window(plane_box(self.side, (self.z + dz) % self.side)) for dz in (-1, 1)
        )
        layers = self.sim.history.now.layers(self.plane, 0, self.sim.coloring)
        return layers._replace(backdrop=np.where(front, front, 2 * behind))

    def _draw_plane(self, canvas: Canvas, view: Viewport) -> None:
        style = self.game.style
        lines = Lines(style.shade(0.17) if self.game.turntable.walls else None, SMALLEST_RULED_CELL)
        style = style.with_backdrop(style.shade(0.22), style.shade(0.12))._replace(lines=lines)
        draw_cells(canvas, view, self._plane_layers, style)
        canvas.outline(canvas.grown(view.area, 1), canvas.theme.frame)
        draw_cursor(canvas, view, self.cursor.cell, self.context.blink)

    def _draw_strip(self, canvas: Canvas, layout: Layout, counts: list[int]) -> None:
        """A bar for each plane, from the front to the back, as high as it has cells."""
        strip, theme, most = layout.strip, canvas.theme, max(*counts, 1)
        lit, unlit = mix(theme.ground, theme.hot, 0.45), mix(theme.ground, theme.text, 0.14)
        pitch = layout.plane.size
        width = pitch - (pitch >= SMALLEST_RULED_CELL)
        for z, count in enumerate(counts):
            slot, marked = Rect(strip.left + z * pitch, strip.top, width, strip.height), z == self.z
            bar = slot.move_to(height=-(-strip.height * count // most), bottom=slot.bottom)
            canvas.fill(slot, lit if marked else unlit)
            canvas.fill(bar, theme.hot if marked else theme.dim)

    def hints(self) -> Hints:
        return (
            MOVE_CURSOR,
            cmd.TOGGLE,
            Hint(cmd.PLANE_BACK, "Plane", "PgUp PgDn"),
            Hint(cmd.BACK, "Play"),
            cmd.UNDO,
            cmd.HELP,
            cmd.SCATTER_PLANE,
            cmd.SAVE,
            cmd.COMMAND_MENU,
        )

    def state(self) -> dict[str, object]:
        return {"cursor": list(self.cursor.cell), "plane": self.z}
