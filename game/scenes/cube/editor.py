"""The cube's editor: one plane to draw on, a strip of all the planes, and the cube beside them."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from pygame import Rect

from game.base.errors import InputError
from game.base.numbers import counted
from game.formats.reading import read_pattern
from game.formats.writing import write_pattern
from game.life.cells import Edit, States
from game.life.cube import Place, cells_at, centered_in, extent_of, plane_box, stack_box, stacked, unstacked
from game.life.geometry import Box, Point, line
from game.life.matrix import Matrix, Topology
from game.life.pattern import Pattern
from game.life.placement import fits, misfit
from game.render import inks
from game.render.color import mix
from game.scenes.cube.scene import CubeScene
from game.scenes.game.stage import Stage
from game.sim.soup import soup
from game.ui.canvas import Canvas
from game.ui.pointer import Pointer
from game.ui.transitions import Push, Transition
from game.ui.widgets.hints import Hint
from game.ui.working import Working

SCATTERED = 0.25
SMALLEST_RULED_CELL = 4
# Inks that no cell has: for the cells of the plane in front and of the one behind.
IN_FRONT, BEHIND = 254, 255


class Layout(NamedTuple):
    title: Rect
    plane: Rect
    strip: Rect
    cube: Rect
    # Pixels to a cell of the plane.
    cell: int


class CubeEditor(CubeScene):
    name = "editor"
    contexts = ("planes", "cube", "cursor", "game", "files")

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.sim.interrupt()
        middle, counts = self.side // 2, self._counts()
        nearest = min(range(self.side), key=lambda z: (not counts[z], abs(z - middle)))
        self.cursor: Place = middle, middle, nearest
        # While the mouse is down on the plane: whether it draws, or erases.
        self._drawing: bool | None = None
        self._sliding = False

    def _counts(self) -> list[int]:
        """The live cells of each plane."""
        planes = self.sim.world.window(stack_box(self.side)).reshape(self.side, -1)
        return [int(np.count_nonzero(plane)) for plane in planes]

    def _alive(self, x: int, y: int) -> bool:
        return bool(self.sim.world.window(plane_box(self.side, self.cursor[2]))[y, x])

    def _paint(self, points: list[Point], alive: bool, joined: bool = False) -> None:
        inside = ((x, y, self.cursor[2]) for x, y in points if min(x, y) >= 0 and max(x, y) < self.side)
        cells = cells_at(inside, self.side)
        self.sim.edit(Edit(write=cells) if alive else Edit(erase=cells), joined)

    def move(self, dx: int, dy: int) -> None:
        x, y, z = self.cursor
        self.cursor = (x + dx) % self.side, (y + dy) % self.side, z
        self.sim.whiten(cells_at([self.cursor], self.side).points())

    def step_plane(self, dz: int) -> None:
        self._show_plane((self.cursor[2] + dz) % self.side)
        self.context.sound("move")

    def _show_plane(self, z: int) -> None:
        self.cursor = *self.cursor[:2], z

    def toggle(self) -> None:
        self._paint([self.cursor[:2]], not self._alive(*self.cursor[:2]))
        self.context.sound("toggle")

    def clear_plane(self) -> None:
        self.sim.edit(Edit(plane_box(self.side, self.cursor[2])))
        self.context.notify("Cleared this plane")

    def clear_cube(self) -> None:
        self.sim.edit(Edit(stack_box(self.side)))
        self.context.notify("Cleared the cube")

    def scatter_plane(self) -> None:
        box = plane_box(self.side, self.cursor[2])
        self.sim.edit(Edit(box, write=soup(box, self.context.new_seed(), SCATTERED)))

    def copy_plane(self) -> None:
        cells = self.sim.world.cells(plane_box(self.side, self.cursor[2]))
        if cells.bounds is None:
            raise InputError("This plane has no cells to copy.")
        # In a torus of the plane's size the cells keep their places, and are pasted just where they were.
        matrix, box = Matrix(self.side, self.side, Topology.TORUS), plane_box(self.side, self.cursor[2])
        plane = Pattern(cells.moved(0, -(self.side // 2) - box.top), matrix=matrix)
        self.context.system.copy(write_pattern(plane, ".rle").decode())
        self.context.notify("Copied this plane")

    def paste_plane(self) -> Transition:
        data = self.context.system.clipboard().encode(errors="replace")
        if not data.strip():
            raise InputError("There is no text on the clipboard.")
        read = partial(read_pattern, data, "The clipboard", memory_mb=self.context.options.memory_mb)
        return Push(Working(self.context, "Pasting", read, self.stamp))

    def stamp(self, pattern: Pattern) -> Transition | None:
        """Around the cursor, and from this plane back. A whole plane of this size keeps its place."""
        block = self._block_of(pattern)
        x, y, z = self.cursor
        x, y = x - block.shape[2] // 2, y - block.shape[1] // 2
        if pattern.matrix.box == Box.centered(self.side, self.side) and (bounds := pattern.cells.bounds):
            x, y = bounds.left + self.side // 2, bounds.top + self.side // 2
        states = np.pad(block, [(0, self.side - length) for length in block.shape])
        self.sim.edit(Edit(write=stacked(np.roll(states, (z, y, x), (0, 1, 2)))))
        self.context.notify(f"Added {counted(int(np.count_nonzero(block)), 'cell')}")
        self.context.pass_on(pattern.notices)
        return None

    def _block_of(self, pattern: Pattern) -> States:
        """Its live cells as [z, y, x]. Raises InputError if they do not fit."""
        bounds = pattern.cells.bounds
        if pattern.matrix.depth:
            states = centered_in(unstacked(pattern.spelled(), pattern.matrix.depth), self.side)
            return extent_of(states).cut(states)
        if bounds is None:
            raise InputError("The pattern has no cells.")
        if not fits(bounds, plane := Matrix(self.side, self.side)):
            raise InputError(f"The pattern {misfit(bounds, plane)}.")
        return np.minimum(pattern.rule.living(pattern.cells.window(bounds)), 1)[None]

    def board_pointer(self, event: Pointer) -> Transition | None:
        layout = self._layout()
        on_plane, on_strip = (rect.collidepoint(event.position) for rect in (layout.plane, layout.strip))
        x, y = (
            (at - edge) // layout.cell for at, edge in zip(event.position, layout.plane.topleft, strict=True)
        )
        if event.kind in ("press", "release"):
            pressed = event.kind == "press" and event.button == "left"
            self._drawing = not self._alive(x, y) if pressed and on_plane else None
            self._sliding = pressed and on_strip
        if event.kind == "wheel" and (on_plane or on_strip):
            self.step_plane(event.delta[1])
        elif self._sliding and event.button:
            z = (event.position[0] - layout.strip.left) * self.side // layout.strip.width
            self._show_plane(self._inside(z))
        elif self._drawing is not None and event.button:
            dragged = event.kind == "move"
            self._paint(line(self.cursor[:2], (x, y)) if dragged else [(x, y)], self._drawing, dragged)
            self.cursor = self._inside(x), self._inside(y), self.cursor[2]
        else:
            super().board_pointer(event)
        return None

    def _inside(self, at: int) -> int:
        return min(max(at, 0), self.side - 1)

    def _layout(self) -> Layout:
        area, metrics = self.view.area, self.context.metrics
        room = min(area.width // 2 - 2 * metrics.column, area.height - 7 * metrics.line // 2)
        cell = max(1, room // self.side)
        plane = Rect(0, 0, cell * self.side, cell * self.side)
        plane.center = area.left + area.width // 4, area.centery - metrics.line // 4
        title = Rect(area.left, plane.top - 5 * metrics.line // 4, area.width // 2, metrics.line)
        strip = Rect(plane.left, plane.bottom + metrics.line // 3, plane.width, 5 * metrics.line // 4)
        return Layout(title, plane, strip, Rect(area.centerx, area.top, area.width // 2, area.height), cell)

    @property
    def mode(self) -> str:
        return "EDIT {},{},{}".format(*self.cursor)

    def frame_key(self) -> object:
        return super().frame_key(), self.context.blink

    def draw_world(self, canvas: Canvas) -> None:
        layout, counts, z = self._layout(), self._counts(), self.cursor[2]
        canvas.fill(self.view.area, canvas.theme.ground)
        self.draw_cube(canvas, layout.cube, self.cursor)
        words = f"Plane z={z}: {counts[z]:,} cell{'s' * (counts[z] != 1)}"
        canvas.label(words, layout.title, canvas.theme.hot, "center")
        self._draw_plane(canvas, layout)
        self._draw_strip(canvas, layout, counts)

    def _draw_plane(self, canvas: Canvas, layout: Layout) -> None:
        """The planes on either side show faintly, since their cells are neighbors too."""
        (x, y, z), side, cell = self.cursor, self.side, layout.cell
        colors = list(self.stage.colors)
        ground, ink = colors[inks.DEAD], colors[inks.WHITE]
        colors[IN_FRONT], colors[BEHIND] = mix(ground, ink, 0.22), mix(ground, ink, 0.12)
        picture = self.sim.picture(stack_box(side)).reshape(side, side, side)[z]
        for ghost, dz in ((IN_FRONT, -1), (BEHIND, 1)):
            picture[self.sim.world.window(plane_box(side, (z + dz) % side)) > picture] = ghost
        canvas.cells(picture, colors, layout.plane.topleft, cell)
        if cell >= SMALLEST_RULED_CELL:
            canvas.lattice(layout.plane, cell, mix(ground, ink, 0.17) if self.table.walls else ground)
        canvas.outline(layout.plane.inflate(2 * canvas.scale, 2 * canvas.scale), canvas.theme.frame)
        margin = 2 * canvas.scale * (1 + self.context.blink)
        square = Rect(layout.plane.left + x * cell, layout.plane.top + y * cell, cell, cell)
        ring, rim = square.inflate(margin, margin), canvas.scale
        # A dark rim on both sides of the ring shows it among live cells.
        canvas.outline(ring.inflate(2 * rim, 2 * rim), ground, 3 * rim if cell >= 6 * rim else rim)
        canvas.outline(ring, canvas.theme.hot if self.context.blink else ink)

    def _draw_strip(self, canvas: Canvas, layout: Layout, counts: list[int]) -> None:
        """A bar for each plane, from the front to the back, as high as it has cells."""
        strip, theme, most = layout.strip, canvas.theme, max(*counts, 1)
        for z, count in enumerate(counts):
            width = layout.cell - (layout.cell >= SMALLEST_RULED_CELL)
            slot, shown = (
                Rect(strip.left + z * layout.cell, strip.top, width, strip.height),
                z == self.cursor[2],
            )
            canvas.fill(
                slot, mix(theme.ground, theme.hot, 0.45) if shown else mix(theme.ground, theme.text, 0.14)
            )
            height = -(-strip.height * count // most)
            canvas.fill(
                Rect(slot.left, slot.bottom - height, width, height), theme.hot if shown else theme.dim
            )

    def hints(self) -> Sequence[str | Hint]:
        return (
            Hint("move_right", "Move", "←↑↓→"),
            "toggle",
            Hint("plane_back", "Plane", "PgUp PgDn"),
            Hint("back", "Play"),
            "undo",
            "help",
            "scatter_plane",
            "save",
            "command_menu",
        )

    def state(self) -> dict[str, object]:
        return {"cursor": list(self.cursor[:2]), "plane": self.cursor[2]}
