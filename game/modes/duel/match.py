"""A duel being played: who sits where, the moves so far, and whether the player has had help."""

from collections.abc import Iterable
from itertools import accumulate

from game.base.jobs import Task
from game.life.geometry import Point
from game.modes.duel.opponents import Opponent
from game.modes.duel.rules import Duel, Position, Result, Side
from game.modes.duel.thinking import Manner, choose_move
from game.modes.mode import Session

# By side. None is a person.
Players = tuple[Opponent | None, Opponent | None]

# How far ahead a person is shown, and how far a tip looks.
FORESIGHT = 4


class Match(Session[Position, Point, Result]):
    def __init__(
        self, duel: Duel, players: Players, moves: Iterable[Point] = (), helped: bool = False
    ) -> None:
        """Raises InputError if one of the moves is not legal."""
        super().__init__(duel, accumulate(moves, duel.after, initial=duel.start()))
        self.duel, self.players = duel, players
        # Whether a tip was taken or a move taken back.
        self.helped = helped

    @property
    def computer(self) -> Opponent | None:
        """The opponent whose move it is."""
        return self.players[self.position.mover]

    def name(self, side: Side) -> str:
        if opponent := self.players[side]:
            return opponent.name
        return "You" if any(self.players) else ("Rounds", "Squares")[side]

    def tip(self, foresight: int = FORESIGHT) -> Point:
        """It weighs each move once, which is quick enough for a frame."""
        return choose_move(self.position, Manner(foresight=foresight), self.duel.seed, Task())

    def undo(self) -> bool:
        """Back to the last move that a person made."""
        first_own = 1 if self.players[self.duel.first] else 0
        if self.position.result or len(self.position.moves) <= first_own:
            return False
        while super().undo() and self.computer:
            pass
        self.helped = True
        return True

    def redo(self) -> bool:
        redone = super().redo()
        if redone and self.computer:
            super().redo()
        return redone
