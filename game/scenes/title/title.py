"""The title: an animated logo, and the main menu between the two games' cards."""

from functools import partial

import numpy as np
from pygame import Rect

from game.board.cells import array_source, draw_cells
from game.board.view import Viewport
from game.commands import table as cmd
from game.life.cells import States
from game.life.geometry import Box
from game.life.rules.lifelike import LIFE
from game.render import inks
from game.render.color import RGB
from game.render.glyphs import glyph
from game.render.style import Lines, Style
from game.scenes.opening import opening_bindings
from game.scenes.title.cards import CARDS, Card, draw_card
from game.scenes.title.menus import DUEL, FIRST_PUZZLE, PUZZLES, SHORTCUTS, Destination, main_rows
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.font import columns
from game.ui.frames import draw_panel
from game.ui.hints import MOVE_IN_MENU, Hint, Hints
from game.ui.menu import MenuScene
from game.ui.scene import Push
from game.ui.transitions import Bindings, Quit, Transition

WORD = "VGALIFE"
# The name is this part of the window's width.
WIDTH_SHARE = 0.75
SECONDS_A_GENERATION = 0.1
GENERATIONS_A_PULSE = 90
RAINBOW = (inks.RED, inks.YELLOW, inks.GREEN, inks.CYAN, inks.BLUE, inks.MAGENTA)
STRIPE = 7
MOTTO = "John Conway's Game of Life"
ATTRACT_AFTER_SECONDS = 20
CARD_COLUMNS, CARD_LINES = 26, 10


def _lettering() -> States:
    pixels = np.hstack([shape for letter in WORD if (shape := glyph(letter)) is not None])
    rows, columns = pixels.any(axis=1), np.flatnonzero(pixels.any(axis=0))
    return pixels[rows, : columns[-1] + 1].repeat(2, axis=0).repeat(2, axis=1).astype(np.uint8)


class Logo:
    """The game's name in cells, which keeps seeding a real game of Life around it."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.generation = 0
        self._waited = 0.0
        self.resized()

    def resized(self) -> None:
        metrics, lettering = self.context.metrics, _lettering()
        height, width = lettering.shape
        self.size = max(1, min(int(metrics.width * WIDTH_SHARE / width), metrics.height // 4 // height))
        self.letters = np.zeros((metrics.height // self.size + 1, metrics.width // self.size + 1), np.uint8)
        top, left = self.letters.shape[0] // 10, (self.letters.shape[1] - width) // 2
        self.letters[top : top + height, left : left + width] = lettering
        self.rect = Rect(left * self.size, top * self.size, width * self.size, height * self.size)
        shifts = [(dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
        self._clearing = sum(np.roll(self.letters, shift, (0, 1)) for shift in shifts) > np.uint8(0)
        self.cells = self.letters.copy()
        # Generations since each cell was last alive.
        self._gone = np.full_like(self.letters, len(inks.TRAIL))

    def update(self, dt: float) -> None:
        self._waited += dt
        if self._waited < SECONDS_A_GENERATION * (3 if self.context.settings.calm else 1):
            return
        self._waited, self.generation = 0.0, self.generation + 1
        if self.generation % GENERATIONS_A_PULSE < GENERATIONS_A_PULSE // 3:
            self.cells |= self.letters
        self.cells = LIFE.step(np.pad(self.cells, 1, "wrap"), 0)
        self._gone = np.minimum(self._gone + np.uint8(4), len(inks.TRAIL)) * (1 - self.cells)

    def draw(self, canvas: Canvas) -> None:
        glowing = (self._gone < len(inks.TRAIL)) & ~self._clearing
        picture = (self._gone + np.uint8(inks.TRAIL.start)) * glowing
        ys, xs = np.nonzero(self.letters)
        picture[ys, xs] = np.array(RAINBOW)[(xs + ys - self.generation) // STRIPE % len(RAINBOW)]
        height, width = picture.shape
        view = Viewport.filling(Rect(0, 0, width * self.size, height * self.size), Box(0, 0, width, height))
        draw_cells(
            canvas, view, array_source(picture), Style(canvas.palette.colors(), Lines(smallest_cell=4))
        )


class TitleScene(MenuScene):
    name = "title"
    groups = ("menu", "files")
    see_through = False

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", main_rows(context), width=16)
        self.logo = Logo(context)
        # Where a gamepad is: on the left card, the menu or the right card.
        self._side = 0
        self._shown_at = context.clock

    def bindings(self) -> Bindings:
        return {**super().bindings(), **opening_bindings(self.context)}

    def revealed(self) -> None:
        self._shown_at = self.context.clock

    def back(self) -> Transition:
        return Quit()

    def unbound_key(self, key: str) -> Transition | None:
        shortcut = next((shortcut for shortcut in SHORTCUTS if shortcut.hot.lower() == key), None)
        return self._visit(shortcut) if shortcut else super().unbound_key(key)

    def _visit(self, destination: Destination) -> Transition:
        self.context.sound("choose")
        return destination.go(self.context)

    def turn(self, steps: int) -> None:
        """A gamepad has no Z or D, so it moves to the cards. The arrow keys stay as scripts know them."""
        super().turn(steps)
        if self.context.using_pad:
            self._side = min(max(self._side + steps, -1), 1)
        else:
            self.context.notify(f"{PUZZLES.hot} opens the puzzles, and {DUEL.hot} the duel")

    def move(self, steps: int, around: bool = False) -> None:
        self._side = 0
        super().move(steps, around)

    @property
    def _marked_card(self) -> Card | None:
        return CARDS[self._side > 0] if self._side and self.context.using_pad else None

    def choose(self) -> Transition | None:
        return self._visit(self._marked_card.destination) if self._marked_card else super().choose()

    def resized(self) -> None:
        self.logo.resized()

    def update(self, dt: float) -> Transition | None:
        self.logo.update(dt)
        idle = self.context.clock - max(self._shown_at, self.context.last_input)
        if idle <= ATTRACT_AFTER_SECONDS:
            return None
        from game.scenes.attract import AttractScene

        return Push(AttractScene(self.context))

    def frame_key(self) -> object:
        return self.logo.generation

    def hints(self) -> Hints:
        move = Hint(cmd.DOWN, "Move", "←↑↓→") if self.context.using_pad else MOVE_IN_MENU
        return (move, cmd.CHOOSE, cmd.OPEN_FILE, cmd.HELP, cmd.FULL_SCREEN, Hint(cmd.BACK, "Exit"))

    def draw(self, canvas: Canvas) -> None:
        self.logo.draw(canvas)
        if canvas.covered:
            canvas.busy = canvas.metrics.window
            return
        body, theme, line = canvas.metrics.body, canvas.theme, canvas.line
        motto_top = self.logo.rect.bottom + line // 2
        _draw_plate(canvas, MOTTO, motto_top, theme.accent)
        room = Rect(0, motto_top + line, body.width, body.bottom - motto_top - 5 * line // 2)
        panel = canvas.rect(self.width + 4, len(self.menu.rows) + 2, center=room.center)
        self.menu.draw(canvas, draw_panel(canvas, panel), self.click_row)
        if self._marked_card:
            canvas.tint(panel, theme.ground, 0.5)
        card = canvas.rect(CARD_COLUMNS, CARD_LINES, center=panel.center).clip(room)
        places = (
            card.move_to(right=panel.left - 2 * canvas.column),
            card.move_to(left=panel.right + 2 * canvas.column),
        )
        helps = [self._draw_card(canvas, *pair) for pair in zip(places, CARDS, strict=True)]
        help_top = max(panel.bottom, card.bottom) + line // 3
        _draw_plate(canvas, next(filter(None, helps), self.menu.row.help), help_top, theme.text)

    def _draw_card(self, canvas: Canvas, rect: Rect, card: Card) -> str:
        """Gives its line of help, if it is marked or pointed at."""
        new = card.destination is PUZZLES and not self.context.settings.tutorial_seen
        lit = canvas.zone(rect, partial(self._visit, card.destination)) or card is self._marked_card
        foot = draw_card(canvas, rect, card, self.logo.generation, lit)
        if not new:
            canvas.label(card.words, foot, canvas.theme.accent, "center")
            return card.destination.help * lit
        how = "Start here" if self.context.using_pad else f"Press {FIRST_PUZZLE.hot}"
        offered = canvas.zone(foot, partial(self._visit, FIRST_PUZZLE))
        canvas.fill(foot, canvas.theme.hot if offered else canvas.theme.good)
        canvas.label(f"{FIRST_PUZZLE.label} {how}", foot, canvas.theme.ground, "center")
        return FIRST_PUZZLE.help if offered else card.destination.help * lit


def _draw_plate(canvas: Canvas, text: str, top: int, color: RGB) -> None:
    """A centered line on a ground of its own, so that it can be read over the cells."""
    plate = canvas.rect(columns(text) + 2, 1, midtop=(canvas.metrics.window.centerx, top))
    canvas.fill(plate, canvas.theme.ground)
    canvas.label(text, plate, color, "center")
