"""The rules of the Challenge, in moving pictures."""

import numpy as np
from pygame import Rect

from game.board.cells import array_source, draw_cells, draw_fitted
from game.board.view import Viewport
from game.commands import table as cmd
from game.life.cells import Cells, States
from game.life.geometry import Box
from game.life.rules.lifelike import LIFE
from game.modes.challenge.organism import COUNTS
from game.render import inks
from game.render.color import mix
from game.render.style import Lines, Style
from game.scenes.challenge.choosing import ChoosingScene
from game.scenes.rule_cases import BIRTH, CROWDED, JUST_RIGHT, LONELY, NINE, RULE_CASES, RuleCase
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.frames import draw_button, draw_page, slots, text_line
from game.ui.hints import Hints
from game.ui.scene import Replace, Scene
from game.ui.transitions import Bindings, Transition

# The cause and the effect.
CAPTIONS = {
    LONELY: ("0 or 1 neighbor", "Lonely: it dies"),
    JUST_RIGHT: ("2 or 3 neighbors", "It lives on"),
    CROWDED: ("4 or more", "Crowded: it dies"),
    BIRTH: ("Empty, with 3", "A cell is born"),
}
NEIGHBOR_INK, MIDDLE_INK, DOOMED_INK, THRIVING_INK = inks.BLUE, inks.YELLOW, inks.RED, inks.GREEN
GHOST_INK = inks.TRAIL[8]
SCATTERED = Cells.from_points([(-5, -3), (-3, -3), (-4, -1), (3, -2), (5, 2), (-1, 3), (1, 0)])
CLOSE = Cells.from_picture("*** *.* *.*").centered()
SHOWN = Box.centered(21, 13)
BEATS_A_SECOND = 3
# A film rests on its first picture for a few beats, and then starts again.
FILM_BEATS = 14
REST_BEATS = 4


def _film(cells: Cells) -> list[States]:
    frames = [cells.window(SHOWN)] * REST_BEATS
    while len(frames) < FILM_BEATS:
        frames.append(LIFE.step(np.pad(frames[-1], 1), 0))
    return frames


class RulesScene(Scene):
    name = "challenge_rules"
    groups = ("rules",)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.films = _film(SCATTERED), _film(CLOSE)
        self.started = context.clock

    def bindings(self) -> Bindings:
        return {**super().bindings(), cmd.RULES_READ: self.rules_read}

    def rules_read(self) -> Transition:
        self.context.sound("choose")
        return Replace(ChoosingScene(self.context))

    def frame_key(self) -> int:
        return int((self.context.clock - self.started) * BEATS_A_SECOND) % FILM_BEATS

    def hints(self) -> Hints:
        return (cmd.RULES_READ, cmd.BACK)

    def draw(self, canvas: Canvas) -> None:
        area, theme, line = draw_page(canvas, "The Challenge"), canvas.theme, canvas.line
        canvas.label("How long can it live?", text_line(canvas, area, 0, 2), theme.hot, "center", 2)
        words = f"Place fewer than {COUNTS.stop} cells, and score every generation until they settle."
        canvas.label(words, text_line(canvas, area, 2), theme.text, "center")
        top = area.top + 3 * line + line // 4
        cases = Rect(area.left, top, area.width, (area.bottom - top) * 5 // 12)
        for slot, case in zip(slots(cases, len(RULE_CASES)), RULE_CASES, strict=True):
            self._draw_case(canvas, slot, case)
        lower = Rect(area.left, cases.bottom, area.width * 3 // 8, area.bottom - cases.bottom)
        self._draw_film(canvas, lower, self.films[0], DOOMED_INK, "Scattered cells die at once")
        lower.left = lower.right
        self._draw_film(canvas, lower, self.films[1], THRIVING_INK, "Keep them close together!")
        button = canvas.rect(14, 3, center=((lower.right + area.right) // 2, lower.centery))
        draw_button(canvas, button, "Play", self.rules_read, marked=True, size=2)

    def _card(self, canvas: Canvas, rect: Rect) -> Rect:
        card = rect.inflate(-canvas.column, -canvas.column)
        canvas.fill(card, mix(canvas.theme.ground, canvas.theme.panel, 0.7))
        return card.inflate(-canvas.column, -canvas.column)

    def _draw_case(self, canvas: Canvas, rect: Rect, case: RuleCase) -> None:
        card, theme = self._card(canvas, rect), canvas.theme
        before, lives, (cause, effect) = case.states(), case.lives, CAPTIONS[case]
        size = min(card.height - 2 * canvas.line, (card.width - 3 * canvas.column) // 2) // 3
        top = card.top + (card.height - 2 * canvas.line - 3 * size) // 2
        lefts = card.centerx - 3 * size - 3 * canvas.column // 2, card.centerx + 3 * canvas.column // 2
        for left, middle, around in ((lefts[0], before[1, 1], before), (lefts[1], lives, before * 0)):
            picture = around * np.uint8(NEIGHBOR_INK)
            picture[1, 1] = middle * MIDDLE_INK
            view = Viewport.filling(Rect(left, top, 3 * size, 3 * size), NINE)
            style = Style(canvas.palette.colors(), Lines(mix(theme.ground, theme.text, 0.25)))
            # Neighbors are counted here, so a dead cell must look dead.
            with canvas.without_glow():
                draw_cells(canvas, view, array_source(picture), style)
            canvas.outline(Rect(left + size, top + size, size, size), theme.hot)
        canvas.label("→", Rect(card.left, top, card.width, 3 * size), theme.text, "center")
        canvas.label(cause, text_line(canvas, card, -2), theme.text, "center")
        canvas.label(effect, text_line(canvas, card, -1), theme.good if lives else theme.bad, "center")

    def _draw_film(self, canvas: Canvas, rect: Rect, film: list[States], ink: int, words: str) -> None:
        card = self._card(canvas, rect)
        screen = card.move_to(height=card.height - canvas.line - 2 * canvas.scale)
        colors = canvas.palette.colors()
        # The cells that it began with stay as ghosts, so that an empty picture still tells its story.
        picture = np.where(film[self.frame_key()], ink, film[0] * GHOST_INK).astype(np.uint8)
        draw_fitted(canvas, screen, SHOWN._replace(left=0, top=0), array_source(picture), Style(colors))
        color = canvas.theme.good if ink == THRIVING_INK else canvas.theme.bad
        canvas.label(words, text_line(canvas, card, -1), color, "center")
