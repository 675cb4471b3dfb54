"""The Duel's first screen: the opponents on a staircase, each with the player's record against it."""

from functools import partial

from pygame import Rect

from game.board.sides import draw_shape
from game.commands import table as cmd
from game.modes.duel.opponents import LADDER, Opponent
from game.modes.duel.record import Record, Tally
from game.modes.duel.rules import Duel, Side
from game.scenes.duel.faces import draw_face, idle_tick
from game.scenes.duel.playing import DuelScene
from game.scenes.duel.portraits import SIZE, Mood
from game.scenes.duel.result import score_line
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.frames import button_rect, draw_button, draw_page, slots, text_line
from game.ui.hints import Hint, Hints
from game.ui.menu import Item, MenuScene
from game.ui.scene import Push
from game.ui.stars import draw_stars
from game.ui.transitions import Bindings, Transition

# None, at the foot of the stairs, is a second person.
RIVALS = (None, *LADDER)
TWO_PLAYERS = "Two players"
ABOUT_TWO = "Take turns with a friend at this keyboard, mouse or gamepad."
CARD_LINES = 5
# The marked face grins for so many ticks, and rests as long.
GRIN_TICKS = 8
LOGO = """
    oo..o.o.###.#..
    o.o.o.o.#...#..
    o.o.o.o.##..#..
    o.o.o.o.#...#..
    oo..ooo.###.###
"""


class LadderScene(MenuScene):
    name = "duel_ladder"
    see_through = False

    def __init__(self, context: Context) -> None:
        rows = [Item(rival.name if rival else TWO_PLAYERS, partial(self._play, rival)) for rival in RIVALS]
        super().__init__(context, "Duel", rows)
        context.writer.wait()
        self.record = Record(context.folders.home)
        self._tallies_when_marked: list[Tally] = []
        self._mark_next()

    @property
    def rules_summary(self) -> str:
        return Duel.rules_summary

    def bindings(self) -> Bindings:
        # Up is up the stairs.
        return {
            **super().bindings(),
            **dict.fromkeys((cmd.RIGHT, cmd.UP), lambda: self.move(1, around=True)),
            **dict.fromkeys((cmd.LEFT, cmd.DOWN), lambda: self.move(-1, around=True)),
        }

    def entered(self) -> None:
        if self.record.notice:
            self.context.complain(self.record.notice)

    def revealed(self) -> None:
        if self._tallies != self._tallies_when_marked:
            self._mark_next()

    @property
    def _tallies(self) -> list[Tally]:
        return [self.record.tally(rival) for rival in RIVALS]

    def _mark_next(self) -> None:
        self.menu.mark(RIVALS.index(self.record.next_rival))
        self._tallies_when_marked = self._tallies

    def _play(self, rival: Opponent | None) -> Transition:
        return Push(DuelScene(self.context, self.record, rival))

    @property
    def _tick(self) -> int:
        return idle_tick(self.context.clock, self.context.settings.calm)

    def frame_key(self) -> object:
        return self._tick

    @property
    def _action(self) -> str:
        return "Resume" if self.record.tally(RIVALS[self.menu.index]).unfinished else "Play"

    def hints(self) -> Hints:
        return Hint(cmd.RIGHT, "Opponent", "←→"), Hint(cmd.CHOOSE, self._action), cmd.HELP, cmd.BACK

    def state(self) -> dict[str, object]:
        return {"rival": self.menu.row.label, "wins": [self.record.tally(rival).wins for rival in LADDER]}

    def draw(self, canvas: Canvas) -> None:
        beaten = sum(self.record.tally(rival).wins > 0 for rival in LADDER)
        page = draw_page(canvas, self.title, f"{beaten} of {len(LADDER)} beaten")
        card = text_line(canvas, page, -CARD_LINES, CARD_LINES)
        stairs = page.move_to(height=card.top - page.top - canvas.line // 4)
        grain = SIZE * canvas.scale
        face = min(stairs.width // len(RIVALS), stairs.height // 3) // grain * grain
        lowest = 5 * canvas.line // 2
        rise = (stairs.height - face - lowest - canvas.line // 2) // len(LADDER)
        _draw_logo(canvas, Rect(stairs.topleft, (stairs.width * 2 // 5, 7 * rise // 2)))
        for index, slot in enumerate(slots(stairs, len(RIVALS))):
            step = slot.move_to(height=lowest + index * rise, bottom=slot.bottom).inflate(
                -2 * canvas.scale, 0
            )
            self._draw_step(canvas, index, step, step.move_to(height=face, bottom=step.top))
        self._draw_card(canvas, card)

    def _draw_step(self, canvas: Canvas, index: int, step: Rect, face: Rect) -> None:
        theme, rival, marked = canvas.theme, RIVALS[index], index == self.menu.index
        tally = self.record.tally(rival)
        canvas.zone(step.union(face), partial(self.click_row, index, 1), partial(self.menu.mark, index))
        canvas.fill(step, theme.chosen if marked else theme.panel)
        canvas.fill(step.move_to(height=2 * canvas.scale), theme.hot if marked else theme.frame)
        mood: Mood = "sad" if rival and tally.wins else "calm"
        if marked:
            mood = "glad" if self._tick // GRIN_TICKS % 2 else "calm"
        if rival:
            draw_face(canvas, face, rival, mood, self._tick)
        else:
            for side, half in zip(Side, slots(face, 2), strict=True):
                draw_face(canvas, half, side, mood, self._tick + 2 * side)
        words = step.move(0, canvas.line // 3)
        text, lit = (theme.chosen_text, theme.chosen_text) if marked else (theme.text, theme.hot)
        canvas.label(self.menu.rows[index].label, text_line(canvas, words, 0), text, "center")
        foot = text_line(canvas, words, 1).inflate(-canvas.column, 0)
        if rival:
            draw_stars(canvas, foot, tally.stars, 2, "center")
        if tally.unfinished:
            canvas.label("‖", foot, lit, "right" if rival else "center")

    def _draw_card(self, canvas: Canvas, card: Rect) -> None:
        theme, rival = canvas.theme, RIVALS[self.menu.index]
        tally = self.record.tally(rival)
        canvas.plate(card, theme.panel, theme.frame)
        room = card.inflate(-2 * canvas.column, -canvas.line)
        button = button_rect(canvas, 12 * canvas.column, midright=room.midright)
        draw_button(canvas, button, self._action, self.choose, marked=True)
        room.width -= button.width + canvas.column
        heading = text_line(canvas, room, 0)
        taken = canvas.label(self.menu.row.label, heading, theme.hot).width + 2 * canvas.column
        if rival:
            canvas.text(f"“{rival.talk.greeting}”", (heading.left + taken, heading.top), theme.accent)
        canvas.paragraph(rival.about if rival else ABOUT_TWO, text_line(canvas, room, 1, 2))
        score = score_line(tally, rival) if tally.played else "No duel finished yet"
        if tally.unfinished:
            score += f". One waits at move {len(tally.unfinished.moves) + 1}"
        canvas.label(f"{score}.", text_line(canvas, room, 3), theme.dim)


def _draw_logo(canvas: Canvas, room: Rect) -> None:
    rows = LOGO.split()
    size = min(room.width // (len(rows[0]) + 1), room.height // len(rows))
    left, top = room.left + canvas.column, room.top + canvas.line // 4
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark != ".":
                draw_shape(canvas, Rect(left + x * size, top + y * size, size, size), Side(mark == "#"))
