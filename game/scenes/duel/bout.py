"""A match in time: the computer thinks, shows its move, and each turn is played out. It draws nothing."""

from collections.abc import Callable
from typing import Literal

from game.base.jobs import Job
from game.life.geometry import Point
from game.modes.duel.changes import Turn
from game.modes.duel.match import Match
from game.modes.duel.rules import Side
from game.modes.duel.thinking import choose_move
from game.scenes.duel.faces import idle_tick
from game.scenes.duel.portraits import Mood
from game.ui.context import Context
from game.ui.sound import Effect

# A person is choosing, or the computer thinks and then aims. A cell is touched, and a generation passes.
Phase = Literal["choosing", "thinking", "aiming", "touching", "passing", "over"]
SECONDS: dict[Phase, float] = {"thinking": 0.45, "aiming": 0.9, "touching": 0.25, "passing": 0.65}
# Times the usual pace.
HURRY = 6
# A move with this profit draws a remark.
NOTABLE_PROFIT = 3
# A side that has this many times the other's cells is glad.
CLEAR_LEAD = 1.5


class Bout:
    def __init__(
        self,
        context: Context,
        match: Match,
        on_move: Callable[[], None] = lambda: None,
        sound: Callable[[Effect], None] = lambda _: None,
    ) -> None:
        self.context, self.match = context, match
        self._on_move, self._sound = on_move, sound
        self.phase: Phase = "choosing"
        # Since the phase began.
        self.seconds = 0.0
        # The one on the screen. The match is a move ahead of it while a turn is played out.
        self.position = match.position
        # The move that is being aimed or played out.
        self.turn: Turn | None = None
        # What each side has said last.
        self.words = [opponent.talk.greeting if opponent else "" for opponent in match.players]
        self._thought: Job[Point] | None = None
        self._hurrying = False
        self.begin_turn()

    @property
    def share(self) -> float:
        """How much of the phase has passed. One that waits for a person is always at its end."""
        return min(1.0, self.seconds / SECONDS[self.phase]) if self.phase in SECONDS else 1.0

    @property
    def tick(self) -> int:
        return idle_tick(self.context.clock, self.context.settings.calm)

    @property
    def key(self) -> object:
        """Changes when the picture does."""
        return self.phase, self.share, self.tick

    def mood(self, side: Side) -> Mood:
        field, mover, _ = self.position
        if result := self.position.result:
            return "calm" if result.winner is None else "glad" if result.winner is side else "sad"
        if self.phase == "thinking" and side is mover:
            return "thinking"
        own, other = len(field[side]), len(field[side.other])
        return "glad" if own >= CLEAR_LEAD * other else "sad" if other >= CLEAR_LEAD * own else "calm"

    def begin_turn(self) -> None:
        """From the match's position as it now is, which undo may have changed."""
        self.close()
        self.position, self.turn = self.match.position, None
        position, seed = self.position, self.match.duel.seed
        if position.result:
            self._enter("over")
        elif opponent := self.match.computer:
            self._thought = Job(lambda task: choose_move(position, opponent.manner, seed, task))
            self._enter("thinking")
        else:
            self._enter("choosing")

    def play(self, cell: Point) -> None:
        """Raises InputError if the move is not legal."""
        self.match.click(cell)
        self.turn = Turn.of(self.position, cell)
        self._enter("touching")
        self._sound("toggle")
        self._on_move()

    def hurry(self) -> None:
        """Speeds all up until a person is to move, except what shows how the duel ends."""
        self._hurrying = self.phase != "choosing"

    def update(self, dt: float) -> None:
        self._hurrying &= self.phase != "choosing" and not self.match.position.result
        self.seconds += dt * (HURRY if self._hurrying else 1)
        if self.share < 1:
            return
        if self._thought and self.context.finished(self._thought):
            self.turn, self._thought = Turn.of(self.position, self._thought.result()), None
            self._enter("aiming")
            self._sound("move")
        elif self.turn and self.phase == "aiming":
            self.play(self.turn.cell)
        elif self.turn and self.phase == "touching":
            self._enter("passing")
            if self.turn.captures:
                self._sound("capture")
        elif self.turn and self.phase == "passing":
            self._remark(self.turn)
            self.begin_turn()

    def close(self) -> None:
        if self._thought:
            self._thought.stop()
            self._thought = None

    def _enter(self, phase: Phase) -> None:
        self.phase, self.seconds = phase, 0.0

    def _remark(self, turn: Turn) -> None:
        result, exchanges = self.match.position.result, len(self.match.position.moves) // 2
        for side, opponent in zip(Side, self.match.players, strict=True):
            if opponent is None:
                continue
            talk = opponent.talk
            if result:
                self.words[side] = {side: talk.won, side.other: talk.lost, None: talk.drawn}[result.winner]
            elif turn.profit >= NOTABLE_PROFIT and (side is turn.mover) == (turn.after.lead(side) > 0):
                lines = talk.boasts if side is turn.mover else talk.groans
                self.words[side] = lines[exchanges % len(lines)]
            elif side is not turn.mover and exchanges > 1:
                self.words[side] = ""
