"""The ladder's record: for each rival, the duels won and lost, and the one that was left halfway."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from game.base.errors import InputError, WorkError
from game.life.geometry import Point
from game.modes.duel.match import Match
from game.modes.duel.opponents import LADDER, Opponent
from game.modes.duel.rules import MOST_MOVES, Duel, Side
from game.storage.documents import Fields, read_document, whole_number, write_document
from game.storage.files import locked

VERSION = 1
FOLDER = "duel"
# The second is a copy, which stands in when the first is damaged.
FILE_NAMES = ("record.json", "record-copy.json")
TWO_PLAYERS = "two_players"
COUNTS = ("wins", "losses", "draws", "unaided_wins")
MOST_DUELS = 10**9


class Unfinished(NamedTuple):
    seed: int
    first: Side
    moves: tuple[Point, ...]
    helped: bool

    def resumed(self, rival: Opponent | None) -> Match:
        """Raises InputError if the moves do not lead to a duel that is still open."""
        match = Match(Duel(self.seed, self.first), (None, rival), self.moves, self.helped)
        if match.position.result:
            raise InputError("The duel is over.")
        return match


class Tally(NamedTuple):
    """From the round side, which is the player's."""

    wins: int = 0
    losses: int = 0
    draws: int = 0
    # Those with no tip and no undo.
    unaided_wins: int = 0
    unfinished: Unfinished | None = None

    @property
    def played(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def stars(self) -> int:
        return bool(self.wins) + bool(self.unaided_wins)

    def ended(self, winner: Side | None, helped: bool) -> Tally:
        won = winner is Side.ROUND
        return Tally(
            self.wins + won,
            self.losses + (winner is Side.SQUARE),
            self.draws + (winner is None),
            self.unaided_wins + (won and not helped),
        )


Change = Callable[[Tally], Tally]
Write = Callable[[], None]


class Record:
    """A change shows here at once, and gives the writing to be done on a worker.

    That makes the same change to the file as it is by then, so two copies of the game lose nothing.
    """

    def __init__(self, home: Path) -> None:
        self._folder = home / FOLDER
        # The notice is for the player, if a file could not be used.
        self._tallies, self.notice = self._read()
        # These two belong to the worker.
        self._unwritten: list[tuple[str, Change]] = []
        self._failing = False

    def tally(self, rival: Opponent | None) -> Tally:
        return self._tallies.get(_key(rival), Tally())

    @property
    def next_rival(self) -> Opponent | None:
        """The one that was played last. Once that one is beaten, the lowest that is not."""
        last = next(reversed(self._tallies), LADDER[0].key)
        rival = next((opponent for opponent in LADDER if opponent.key == last), None)
        if rival is None or self.tally(rival).unfinished or not self.tally(rival).wins:
            return rival
        return next((opponent for opponent in LADDER if not self.tally(opponent).wins), rival)

    def new_match(self, rival: Opponent | None, seed: int) -> Match:
        """The sides take turns to move first."""
        return Match(Duel(seed, Side(self.tally(rival).played % 2)), (None, rival))

    def note(self, match: Match) -> Write:
        """Keeps the duel as it stands, or counts it if it is over."""
        position, helped = match.position, match.helped
        if result := position.result:
            return self._change(match, lambda tally: tally.ended(result.winner, helped))
        unfinished = Unfinished(match.duel.seed, match.duel.first, position.moves, helped)
        return self._change(match, lambda tally: tally._replace(unfinished=unfinished))

    def give_up(self, match: Match) -> Write:
        """Of two players, the one whose move it is gives up."""
        winner = Side.SQUARE if any(match.players) else match.position.mover.other
        return self._change(match, lambda tally: tally.ended(winner, helped=True))

    def _change(self, match: Match, change: Change) -> Write:
        key = _key(match.players[Side.SQUARE])
        _apply(self._tallies, key, change)
        return lambda: self._write(key, change)

    def _write(self, key: str, change: Change) -> None:
        """What cannot be written goes with the next change. Only the first failure in a row is raised."""
        self._unwritten.append((key, change))
        told, self._failing = self._failing, True
        try:
            self._write_changes()
            self._failing = False
        except WorkError:
            if not told:
                raise

    def _write_changes(self) -> None:
        with locked(self._folder):
            tallies, _ = self._read()
            for key, change in self._unwritten:
                _apply(tallies, key, change)
            fields = {"rivals": {key: _fields(tally) for key, tally in tallies.items()}}
            for name in FILE_NAMES:
                write_document(self._folder / name, fields, VERSION)
                # Once the first file has them, they must not be counted again.
                self._unwritten.clear()

    def _read(self) -> tuple[dict[str, Tally], str | None]:
        tallies, notice = read_document(self._folder / FILE_NAMES[0], _parse, VERSION)
        if tallies:
            return tallies, notice
        tallies, copy_notice = read_document(self._folder / FILE_NAMES[1], _parse, VERSION)
        if tallies and notice:
            notice += " Your record was read from its copy."
        return tallies, notice or copy_notice


def _apply(tallies: dict[str, Tally], key: str, change: Change) -> None:
    """The rival moves to the end, so the order tells who was played last."""
    tallies[key] = change(tallies.pop(key, Tally()))


def _key(rival: Opponent | None) -> str:
    return rival.key if rival else TWO_PLAYERS


def _fields(tally: Tally) -> Fields:
    fields: Fields = dict(zip(COUNTS, tally, strict=False))
    if duel := tally.unfinished:
        moves = " ".join(f"{x},{y}" for x, y in duel.moves)
        fields["unfinished"] = duel._asdict() | {"first": duel.first.name.lower(), "moves": moves}
    return fields


def _parse(fields: Fields) -> dict[str, Tally]:
    return {key: _tally(entry) for key, entry in fields.get("rivals", {}).items()}


def _tally(fields: Fields) -> Tally:
    wins, losses, draws, unaided_wins = (whole_number(fields.get(name, 0), MOST_DUELS) for name in COUNTS)
    duel = fields.get("unfinished")
    return Tally(wins, losses, draws, unaided_wins, _unfinished(duel) if duel else None)


def _unfinished(fields: Fields) -> Unfinished:
    moves = tuple((int(x), int(y)) for x, y in (move.split(",") for move in fields["moves"].split()))
    whole_number(len(moves), MOST_MOVES)
    return Unfinished(
        whole_number(fields["seed"], 2**128), Side[fields["first"].upper()], moves, bool(fields["helped"])
    )
