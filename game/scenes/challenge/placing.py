"""Placing the cells: by cursor, by mouse, or by typing each one's coordinates."""

from collections.abc import Sequence
from contextlib import suppress

from pygame import Rect

from game.base.errors import InputError
from game.base.numbers import counted
from game.board.cells import draw_grid
from game.board.cursor import draw_cursor
from game.board.view import Viewport
from game.commands import table as cmd
from game.life.geometry import Point
from game.modes.challenge.contest import Placement, parse_cell
from game.modes.challenge.organism import BOX, SIDE, famous_name, loners
from game.modes.challenge.scores import ScoreBook
from game.render import inks
from game.render.color import RGB, mix
from game.render.style import Lines
from game.scenes.challenge.panel import Column, draw_goals, halves
from game.scenes.challenge.result import ResultScene
from game.scenes.challenge.scores import ScoresScene
from game.scenes.challenge.watching import Run, WatchingScene
from game.scenes.grid import GridScene
from game.ui.canvas import Canvas, Pointer
from game.ui.context import Context
from game.ui.frames import draw_button, draw_page
from game.ui.hints import MOVE_CURSOR, Hint, Hints
from game.ui.scene import Push
from game.ui.transitions import Bindings, Perform, Pop, Transition

LONGEST_ENTRY = 7
ALONE_TIP = "A cell marked ! is alone, and will die at once. Keep your cells close together."
FIXED_TIP = "The cells marked ■ are fixed today. Alone they die out: put yours close to them."


class PlacingScene(GridScene[Placement]):
    name = "challenge_placing"
    groups = ("placing", "contest", "cursor")

    def __init__(self, context: Context, placement: Placement) -> None:
        super().__init__(context, placement)
        # The Go button takes the cursor when the last cell is placed, or from the right edge of the box.
        self.on_go = False
        # The coordinates being typed.
        self.entry = ""
        self.best = 0
        self.revealed()

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            cmd.LAUNCH: self.launch,
            cmd.TAKE_BACK: self.take_back,
            cmd.UNDO_PLACING: self.undo,
            cmd.CLEAR_CELLS: self.clear_cells,
            cmd.HIGH_SCORES: lambda: Push(ScoresScene(self.context, self.session.contest)),
        }

    def entered(self) -> None:
        if self.session.earlier and not self.session.position:
            self.context.notify("Ctrl+Z brings back the cells that were here")

    def revealed(self) -> None:
        self.best = ScoreBook(self.context.folders.home).table(self.session.contest).best or 0

    def move(self, dx: int, dy: int) -> None:
        at_edge = self.cursor.cell[0] == SIDE
        super().move(0 if self.on_go and at_edge else dx, dy)
        self.on_go, self.entry = at_edge and dx > 0 and not self.session.left, ""
        self.context.sound("move")

    def toggle(self) -> Transition | None:
        if len(self.entry.split()) == 1:
            self._separate()
        elif self.entry:
            entry, self.entry = self.entry, ""
            self.session.add(cell := parse_cell(entry))
            self._changed(cell)
        elif self.on_go:
            return self.launch()
        else:
            self.session.click(self.cursor.cell)
            self._changed(self.cursor.cell)
        return None

    def _changed(self, cell: Point) -> None:
        self.cursor.cell, self.on_go = cell, not self.session.left
        self.context.notice = None
        self.context.sound("toggle")

    def _separate(self) -> None:
        if self.entry and " " not in self.entry:
            self.entry += " "

    def unbound_key(self, key: str) -> Transition | None:
        if key in (",", ";"):
            self._separate()
        elif key.isdecimal() and len(self.entry) < LONGEST_ENTRY:
            self.entry, self.on_go = self.entry + key, False
            with suppress(InputError):
                cell = parse_cell(self.entry)
                self.cursor.cell = cell if BOX.holds(*cell) else self.cursor.cell
        else:
            return super().unbound_key(key)
        return None

    def take_back(self) -> None:
        if self.entry:
            self.entry = self.entry[:-1]
        elif self.session.position:
            last = self.session.position[-1]
            self.session.click(last)
            self._changed(last)
        else:
            self.context.notify("You have placed no cells yet")

    def undo(self) -> None:
        placement = self.session
        if self.entry or placement.position or not placement.earlier:
            self.take_back()
            return
        placement.fill(placement.earlier.pop())
        self._changed(self.cursor.cell)

    def clear_cells(self) -> None:
        way_back = ". Ctrl+Z brings the cells back" if self.session.position else ""
        self.session.clear()
        self.entry = ""
        self._changed(BOX.center)
        self.context.notify(f"The box is clear{way_back}")

    def launch(self) -> Transition:
        if left := self.session.left:
            raise InputError(f"Place {counted(left, 'more cell')} first.")
        self.on_go, self.entry, self.session.tried = False, "", self.session.cells
        self.context.sound("choose")
        run = Run(self.context, self.session.contest, self.session.cells)
        return Push(WatchingScene(run, ResultScene))

    def back(self) -> Transition | None:
        typing, self.entry = self.entry, ""
        return None if typing else Pop()

    def pointer(self, event: Pointer) -> None:
        cell = self.cell_under(event.position)
        if cell and event.kind == "press":
            self.entry = ""
            self.session.click(cell)
            self._changed(cell)
        elif cell and event.kind == "move" and cell != self.cursor.cell:
            self.cursor.cell, self.on_go = cell, False

    def views(self) -> Sequence[Viewport]:
        """The box's numbers stand above it and at its left."""
        metrics = self.context.metrics
        board = halves(metrics)[0]
        room = board.inflate(-5 * metrics.column, -3 * metrics.line // 2)
        room.center = board.centerx + metrics.column, board.centery + metrics.line // 2
        return (Viewport.filling(room, BOX),)

    def frame_key(self) -> object:
        return self.context.blink

    def hints(self) -> Hints:
        enter = Hint(cmd.TOGGLE, "Go!" if self.on_go else "Place", "Enter")
        launch = [] if self.on_go else [cmd.LAUNCH]
        return (MOVE_CURSOR, enter, *launch, cmd.CLEAR_CELLS, cmd.HIGH_SCORES, cmd.TAKE_BACK, cmd.BACK)

    def state(self) -> dict[str, object]:
        return {
            "cursor": list(self.cursor.cell),
            "cells": sorted(map(list, self.session.cells)),
            "left": self.session.left,
        }

    def draw(self, canvas: Canvas) -> None:
        best = f"Best {self.best:,}" if self.best else ""
        draw_page(canvas, self.session.mode.title(self.session.position), best)
        (view,) = self.views()
        self._draw_box(canvas, view)
        self._draw_numbers(canvas, view)
        self._draw_panel(canvas)

    def _draw_box(self, canvas: Canvas, view: Viewport) -> None:
        theme, colors, fixed = canvas.theme, canvas.palette.colors(), self.session.contest.fixed
        ground, alone = colors[inks.DEAD], self._loners() - fixed
        x, y = self.cursor.cell
        crosshair = [cell for at in range(1, SIDE + 1) for cell in ((x, at), (at, y))]
        draw_grid(
            canvas,
            view,
            (crosshair, mix(ground, theme.frame, 0.12)),
            (self.session.cells, colors[inks.GREEN]),
            (fixed, colors[inks.BLUE]),
            (alone, colors[inks.RED]),
            ground=ground,
            lines=Lines(mix(ground, theme.frame, 0.35), margin=canvas.scale),
        )
        for cell in fixed | alone:
            canvas.label("■" if cell in fixed else "!", view.face_of(cell), ground, "center")
        if not self.on_go:
            draw_cursor(canvas, view, self.cursor.cell, self.context.blink)

    def _draw_numbers(self, canvas: Canvas, view: Viewport) -> None:
        theme, grid, (x, y) = canvas.theme, view.area, self.cursor.cell
        numbered = self._numbered_columns(view.size >= 3 * canvas.column)
        for number in range(1, SIDE + 1):
            place = view.face_of((number, number))
            above = canvas.rect(2, 1, midbottom=(place.centerx, grid.top))
            beside = Rect(grid.left - 3 * canvas.column, place.top, 5 * canvas.column // 2, view.size)
            heading = str(number) if number in numbered else "·"
            canvas.label(heading, above, theme.hot if number == x else theme.dim, "center")
            canvas.label(str(number), beside, theme.hot if number == y else theme.dim, "right")

    def _numbered_columns(self, roomy: bool) -> set[int]:
        """Where two-digit numbers would run together, every other one is shown, the cursor's among them."""
        here = self.cursor.cell[0]
        step = here % 2 if here >= 10 else 1
        return {number for number in range(1, SIDE + 1) if roomy or number < 10 or number % 2 == step}

    def _loners(self) -> frozenset[Point]:
        organism = self.session.cells
        return loners(organism) if len(organism) > 1 else frozenset()

    def _draw_panel(self, canvas: Canvas) -> None:
        theme, placement = canvas.theme, self.session
        column = Column(canvas, 14, 4)
        canvas.label(placement.mode.summary(placement.position), column.take(2), theme.hot, "center", 2)
        own, pips = placement.contest.cells - len(placement.contest.fixed), column.take()
        for index in range(own):
            pip = Rect(0, 0, 3 * canvas.column // 2, 3 * canvas.column // 2)
            pip.center = pips.centerx + (2 * index + 1 - own) * canvas.column, pips.centery
            canvas.fill(pip, theme.good if index < placement.left else theme.ground)
        column.gap()
        words, color = self._tip(canvas)
        canvas.paragraph(words, column.take(3), color, "center")
        column.gap()
        line = column.take()
        prompt = canvas.label("Or type x y ", line, theme.dim)
        field = Rect(prompt.right, line.top, line.right - prompt.right, line.height)
        canvas.fill(field, theme.ground)
        if self.entry:
            canvas.label(f" {self.entry}{'_' if self.context.blink else ''}", field)
        else:
            canvas.label(" {} {}".format(*self.cursor.cell), field, mix(theme.ground, theme.dim, 0.6))
        column.gap()
        draw_goals(canvas, placement.contest.goals, self.best, column.take(4), theme.panel)
        column.gap()
        face = None if placement.left or self.on_go else mix(theme.panel, theme.good, 0.5)
        button = column.take(3).inflate(-8 * canvas.column, -canvas.line // 2)
        draw_button(canvas, button, "Go!", lambda: Perform(cmd.LAUNCH), self.on_go, face, size=2)

    def _tip(self, canvas: Canvas) -> tuple[str, RGB]:
        placement, theme = self.session, canvas.theme
        if not placement.left and (name := famous_name(placement.cells)):
            return f"★ A famous pattern:\n{name}", theme.accent
        if self._loners():
            return ALONE_TIP, theme.bad
        if not placement.left:
            return "Take a cell away to move it, or let them live.", theme.text
        if placement.contest.fixed:
            return FIXED_TIP, theme.text
        return "Keep your cells close: scattered ones die in two generations.", theme.text
