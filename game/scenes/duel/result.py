"""The end of a duel: who won and why, over the last position, and the way to the next."""

from collections.abc import Callable

from game.commands import table as cmd
from game.modes.duel.match import Match
from game.modes.duel.opponents import LADDER, Opponent
from game.modes.duel.record import Tally
from game.modes.duel.rules import MOST_MOVES, Side
from game.scenes.duel.faces import idle_tick
from game.ui import confetti
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.frames import draw_panel, text_line
from game.ui.hints import MOVE_IN_MENU, Hint, Hints
from game.ui.menu import Item, MenuScene
from game.ui.stars import draw_stars
from game.ui.transitions import Bindings, Pop, Transition

WIDTH = 34
# Seconds until the first star lights up, and the next.
STAR_EVERY = 0.7


class DuelResult(MenuScene):
    name = "duel_result"
    groups = ("rematch", "menu")

    def __init__(
        self, context: Context, match: Match, tally: Tally, duel_with: Callable[[Opponent | None], Transition]
    ) -> None:
        """`duel_with` is applied once this scene has gone."""
        self.match, self.tally, self._duel_with = match, tally, duel_with
        self.rival = match.players[Side.SQUARE]
        result = match.position.result
        self.winner = result.winner if result else None
        self.wiped_out = bool(result and result.wiped_out)
        self.beaten = self.rival if self.winner is Side.ROUND else None
        self.seconds = 0.0
        rows = [Item("Rematch", self.rematch, hot="R"), Item("Back to the ladder", self.back)]
        if self.beaten in LADDER[:-1]:
            above = LADDER[LADDER.index(self.beaten) + 1]
            rows.insert(0, Item(f"Next: {above.name}", lambda: Pop(duel_with(above))))
        super().__init__(context, "", rows, WIDTH)

    def bindings(self) -> Bindings:
        return {**super().bindings(), cmd.REMATCH: self.rematch}

    def rematch(self) -> Transition:
        return Pop(self._duel_with(self.rival))

    def back(self) -> Transition:
        return Pop(Pop())

    @property
    def _celebrating(self) -> bool:
        return self.winner is not None and not self.match.players[self.winner]

    @property
    def _stars(self) -> int:
        """Those that have lit up so far: one for the win, and one for doing without help."""
        return min(int(self.seconds / STAR_EVERY), 2 - self.match.helped) if self.beaten else 0

    def entered(self) -> None:
        self.context.sound("win" if self._celebrating else "verdict" if self.winner is None else "lose")

    def update(self, dt: float) -> None:
        stars = self._stars
        self.seconds += dt
        if self._stars > stars:
            self.context.sound("star")

    def frame_key(self) -> object:
        # The faces beneath go on fidgeting.
        return min(self.seconds, confetti.SECONDS), idle_tick(self.context.clock, self.context.settings.calm)

    def hints(self) -> Hints:
        return MOVE_IN_MENU, cmd.CHOOSE, cmd.REMATCH, Hint(cmd.BACK, "Ladder")

    def state(self) -> dict[str, object]:
        return {"winner": None if self.winner is None else self.match.name(self.winner), "stars": self._stars}

    def _headline(self) -> str:
        if self.winner is None:
            return "A DRAW"
        if self.beaten is LADDER[-1]:
            return "CHAMPION!"
        name = self.match.name(self.winner).upper()
        return f"{name} WIN!" if self._celebrating else f"{name} WINS"

    def _reason(self) -> str:
        position = self.match.position
        if not self.wiped_out:
            return f"{max(position.field.counts)} to {min(position.field.counts)} after {MOST_MOVES} moves"
        dead = "Both sides" if self.winner is None else f"Every {self.winner.other.sign}"
        return f"{dead} died out in move {len(position.moves)}"

    def draw(self, canvas: Canvas) -> None:
        theme, body, rows = canvas.theme, canvas.metrics.body, len(self.menu.rows)
        star_lines = 3 if self.beaten else 0
        panel = canvas.rect(WIDTH + 4, 6.5 + star_lines + rows, center=body.center)
        room = draw_panel(canvas, panel)
        canvas.label(self._headline(), text_line(canvas, room, 0, 2), theme.hot, "center", 2)
        canvas.label(self._reason(), text_line(canvas, room, 2), align="center")
        if self.beaten:
            draw_stars(canvas, text_line(canvas, room, 3, 2), self._stars, 2, "center")
            words = "For both stars: no tip, no undo" if self.match.helped else "All by yourself!"
            canvas.label(words, text_line(canvas, room, 5), theme.accent, "center")
        score = score_line(self.tally, self.rival)
        canvas.label(score, text_line(canvas, room, 3 + star_lines), theme.dim, "center")
        self.menu.draw(canvas, text_line(canvas, room, -rows, rows), self.click_row)
        if self._celebrating:
            confetti.draw_confetti(canvas, body, self.seconds)


def score_line(tally: Tally, rival: Opponent | None) -> str:
    words = ("Won", "lost") if rival else ("Rounds", "Squares")
    return f"{words[0]} {tally.wins}, {words[1]} {tally.losses}, drawn {tally.draws}"
