"""Placing the cells: by cursor, by mouse, or by typing each one's coordinates."""

from collections.abc import Sequence
from contextlib import suppress

from pygame import Rect

from game.base.errors import InputError
from game.base.numbers import counted
from game.life.geometry import Point
from game.modes.challenge.contest import Placement, parse_cell
from game.modes.challenge.famous import famous_name
from game.modes.challenge.organism import BOX, SIDE, loners
from game.modes.challenge.scores import ScoreBook
from game.render import inks
from game.render.color import RGB, mix
from game.scenes.challenge.layout import Column, halves
from game.scenes.challenge.medal_art import draw_goals
from game.scenes.challenge.result import ResultScene
from game.scenes.challenge.run import Run
from game.scenes.challenge.scores import ScoresScene
from game.scenes.challenge.watching import WatchingScene
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.pointer import Pointer
from game.ui.scene import Scene
from game.ui.transitions import Perform, Pop, Push, Transition
from game.ui.widgets.frames import draw_button, draw_page
from game.ui.widgets.hints import Hint

OWN_INK, FIXED_INK, LONER_INK = inks.GREEN, inks.BLUE, inks.RED
LONGEST_ENTRY = 7


class PlacingScene(Scene):
    name = "challenge_placing"
    contexts: tuple[str, ...] = ("placing", "contest", "cursor")

    def __init__(self, context: Context, placement: Placement) -> None:
        super().__init__(context)
        self.placement = placement
        self.cursor = BOX.center
        # The Go button takes the cursor when the last cell is placed, or from the right edge of the box.
        self.on_go = False
        # The coordinates being typed.
        self.entry = ""
        self.best = 0
        self.revealed()

    def entered(self) -> None:
        if self.placement.earlier and not self.placement.placed:
            self.context.notify("Ctrl+Z brings back the cells that were here")

    def revealed(self) -> None:
        self.best = ScoreBook(self.context.folders.home).table(self.placement.contest).best or 0

    def move(self, dx: int, dy: int) -> None:
        x, y = self.cursor[0] + dx, self.cursor[1] + dy
        if self.on_go and self.cursor[0] == SIDE and dx < 0:
            x = SIDE
        self.on_go, self.entry = x > SIDE and not self.placement.left, ""
        self.cursor = min(max(x, 1), SIDE), min(max(y, 1), SIDE)
        self.context.sound("move")

    def toggle(self) -> Transition | None:
        if len(self.entry.split()) == 1:
            self._separate()
        elif self.entry:
            entry, self.entry = self.entry, ""
            self.placement.add(cell := parse_cell(entry))
            self._changed(cell)
        elif self.on_go:
            return self.launch()
        else:
            self.placement.toggle(self.cursor)
            self._changed(self.cursor)
        return None

    def _changed(self, cell: Point) -> None:
        self.cursor, self.on_go = cell, not self.placement.left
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
                self.cursor = cell if BOX.holds(*cell) else self.cursor
        else:
            return super().unbound_key(key)
        return None

    def take_back(self) -> None:
        if self.entry:
            self.entry = self.entry[:-1]
        elif self.placement.placed:
            self._changed(self.placement.placed.pop())
        else:
            self.context.notify("You have placed no cells yet")

    def undo_placing(self) -> None:
        placement = self.placement
        if self.entry or placement.placed or not placement.earlier:
            self.take_back()
            return
        placement.fill(placement.earlier.pop())
        self._changed(self.cursor)

    def clear_cells(self) -> None:
        way_back = ". Ctrl+Z brings the cells back" if self.placement.placed else ""
        self.placement.clear()
        self.entry = ""
        self._changed(BOX.center)
        self.context.notify(f"The box is clear{way_back}")

    def launch(self) -> Transition:
        if left := self.placement.left:
            raise InputError(f"Place {counted(left, 'more cell')} first.")
        self.on_go, self.entry, self.placement.tried = False, "", self.placement.organism
        self.context.sound("choose")
        return Push(
            WatchingScene(Run(self.context, self.placement.contest, self.placement.organism), ResultScene)
        )

    def high_scores(self) -> Transition:
        return Push(ScoresScene(self.context, self.placement.contest))

    def back(self) -> Transition | None:
        typing, self.entry = self.entry, ""
        return None if typing else Pop()

    def pointer(self, event: Pointer) -> Transition | None:
        grid = self.grid()
        if not grid.collidepoint(event.position):
            return None
        size = grid.width // SIDE
        cell = (event.position[0] - grid.left) // size + 1, (event.position[1] - grid.top) // size + 1
        if event.kind == "press":
            self.entry = ""
            self.placement.toggle(cell)
            self._changed(cell)
        elif event.kind == "move" and cell != self.cursor:
            self.cursor, self.on_go = cell, False
        return None

    def grid(self) -> Rect:
        """The box in window pixels. Its numbers stand above it and at its left."""
        metrics = self.context.metrics
        board = halves(metrics)[0]
        size = min(board.width - 5 * metrics.column, board.height - 3 * metrics.line // 2) // SIDE
        grid = Rect(0, 0, SIDE * size, SIDE * size)
        grid.center = board.centerx + metrics.column, board.centery + metrics.line // 2
        return grid

    def frame_key(self) -> object:
        return self.context.blink

    def hints(self) -> Sequence[str | Hint]:
        keys: list[str | Hint] = [Hint("toggle", "Go!" if self.on_go else "Place", "Enter")]
        keys += [] if self.on_go else ["launch"]
        return (Hint("move_right", "Move", "←↑↓→"), *keys, "clear_cells", "high_scores", "take_back", "back")

    def state(self) -> dict[str, object]:
        return {
            "cursor": list(self.cursor),
            "cells": sorted(map(list, self.placement.organism)),
            "left": self.placement.left,
        }

    def draw(self, canvas: Canvas) -> None:
        draw_page(
            canvas,
            f"The Challenge: {self.placement.contest.title}",
            f"Best {self.best:,}" if self.best else "",
        )
        self._draw_grid(canvas)
        self._draw_panel(canvas)

    def _draw_grid(self, canvas: Canvas) -> None:
        grid, theme, colors = self.grid(), canvas.theme, self.context.palette.colors(0)
        size, placement = grid.width // SIDE, self.placement

        def square(cell: Point) -> Rect:
            return Rect(grid.left + (cell[0] - 1) * size, grid.top + (cell[1] - 1) * size, size - 1, size - 1)

        here = square(self.cursor)
        canvas.in_use.append(grid)
        canvas.fill(grid, colors[0])
        for band in (
            Rect(grid.left, here.top, grid.width, size),
            Rect(here.left, grid.top, size, grid.height),
        ):
            canvas.fill(band, mix(colors[0], theme.frame, 0.12))
        canvas.lattice(grid, size, mix(colors[0], theme.frame, 0.35))
        canvas.outline(grid.inflate(2 * canvas.scale, 2 * canvas.scale), theme.frame)
        numbered = self._numbered_columns(size >= 3 * canvas.column)
        for number in range(1, SIDE + 1):
            place = square((number, number))
            above = Rect(
                place.centerx - canvas.column, grid.top - canvas.line, 2 * canvas.column, canvas.line
            )
            beside = Rect(grid.left - 3 * canvas.column, place.top, 5 * canvas.column // 2, size)
            if number in numbered:
                lit = number == self.cursor[0]
                canvas.label(str(number), above, theme.hot if lit else theme.dim, "center")
            else:
                canvas.label("·", above, theme.dim, "center")
            canvas.label(str(number), beside, theme.hot if number == self.cursor[1] else theme.dim, "right")
        alone = self._loners()
        for cell in placement.organism:
            ink = FIXED_INK if cell in placement.contest.fixed else LONER_INK if cell in alone else OWN_INK
            face = square(cell).inflate(-2 * canvas.scale, -2 * canvas.scale)
            canvas.fill(face, colors[ink])
            if ink != OWN_INK:
                canvas.label("■" if ink == FIXED_INK else "!", face, colors[0], "center")
        if not self.on_go:
            color = theme.hot if self.context.blink else mix(theme.hot, colors[0], 0.5)
            canvas.outline(here.inflate(2 * canvas.scale, 2 * canvas.scale), color, 2 * canvas.scale)

    def _numbered_columns(self, roomy: bool) -> set[int]:
        """Where two-digit numbers would run together, every other one is shown, the cursor's among them."""
        here = self.cursor[0]
        step = here % 2 if here >= 10 else 1
        return {number for number in range(1, SIDE + 1) if roomy or number < 10 or number % 2 == step}

    def _loners(self) -> frozenset[Point]:
        organism = self.placement.organism
        return loners(organism) if len(organism) > 1 else frozenset()

    def _draw_panel(self, canvas: Canvas) -> None:
        theme, placement = canvas.theme, self.placement
        column = Column(canvas, halves(canvas.metrics)[1], 14, 4)
        canvas.label(
            f"{placement.left} to place" if placement.left else "Ready!",
            column.take(2),
            theme.hot,
            "center",
            2,
        )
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
        typed = (
            f" {self.entry}{'_' if self.context.blink else ''}"
            if self.entry
            else " {} {}".format(*self.cursor)
        )
        canvas.label(typed, field, theme.text if self.entry else mix(theme.ground, theme.dim, 0.6))
        column.gap()
        draw_goals(canvas, self.context, placement.contest.goals, self.best, column.take(4), theme.panel)
        column.gap()
        face = None if placement.left or self.on_go else mix(theme.panel, theme.good, 0.5)
        button = column.take(3).inflate(-8 * canvas.column, -canvas.line // 2)
        draw_button(canvas, button, "Go!", lambda: Perform("launch"), self.on_go, face, size=2)

    def _tip(self, canvas: Canvas) -> tuple[str, RGB]:
        placement, theme = self.placement, canvas.theme
        if not placement.left and (name := famous_name(placement.organism)):
            return f"★ A famous pattern:\n{name}", theme.accent
        if self._loners():
            return (
                "A cell marked ! is alone, and will die at once. Keep your cells close together.",
                theme.bad,
            )
        if not placement.left:
            return "Take a cell away to move it, or let them live.", theme.text
        if placement.contest.fixed:
            return (
                "The cells marked ■ are fixed today. Alone they die out: put yours close to them.",
                theme.text,
            )
        return "Keep your cells close: scattered ones die in two generations.", theme.text
