"""Reads a level from its text file. docs/level-format.md describes the format."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from string import ascii_uppercase

import numpy as np
from numpy.typing import NDArray

from game.base.errors import InputError
from game.base.text import safe_line
from game.formats.errors import FormatError, errors_in
from game.life.cells import States
from game.life.geometry import Box
from game.life.rules.lifelike import LIFE
from game.life.rules.notation import parse_rule
from game.life.rules.rule import Rule
from game.life.rules.wireworld import WireWorldRule
from game.modes.puzzles.fields import Field, quoted, read_fields
from game.modes.puzzles.level import PORT_REACH, Area, Case, Level, Wanted, cells_of
from game.modes.puzzles.pieces import CUT, GLIDER, LIFE_PIECES, Layout, Piece, Placed
from game.modes.puzzles.puzzle import Change, Puzzle

LARGEST_FILE = 100_000
# What the smallest window has room for.
WIDEST, HIGHEST = 96, 60
MOST_KINDS, MOST_PORTS, MOST_CASES = 4, 5, 6
LONGEST = {"name": 30, "goal": 76, "tip": 110, "hint": 110, "lesson": 110}
MOST_PIECES = 99
MOST_GENERATIONS = 600
_NUMBER = r"[0-9]{1,4}"
_PLACE = re.compile(rf"({_NUMBER})[\s,]+({_NUMBER})((?:\s+(?:flip|(?:turn|phase)\s*{_NUMBER}))*)")


def read_level(data: bytes, level_id: str, source: str) -> Level:
    """Raises FormatError. `source` names the file in its message."""
    with errors_in(source):
        if len(data) > LARGEST_FILE:
            raise FormatError(f"a level file may have {LARGEST_FILE:,} bytes at most")
        return _Reader(read_fields(data)).level(level_id)


def parse_placed(text: str, pieces: Iterable[Piece]) -> Placed:
    """Such as `glider 12 5 turn 1 flip phase 2`. Raises InputError."""
    name, _, place = text.strip().lower().partition(" ")
    return _posed(_piece_named(name, pieces), place, f"{name} ")


def _piece_named(name: str, pieces: Iterable[Piece]) -> Piece:
    known = {piece.name: piece for piece in pieces}
    if piece := known.get(name) or known.get(name.removesuffix("s")):
        return piece
    raise InputError(f"There is no piece {quoted(name)} here, only {', '.join(known)}.")


def _posed(piece: Piece, text: str, example: str = "") -> Placed:
    match = _PLACE.fullmatch(text.strip().lower())
    if not match:
        raise InputError(f'{quoted(text)} is not a place. Write it like "{example}12 5 turn 1 flip phase 2".')
    pose = {word: int(number) for word, number in re.findall(r"(turn|phase)\s*([0-9]+)", match[3])}
    if pose.get("turn", 0) > 3:
        raise InputError(f'"turn" counts quarter turns, from 0 to 3, and not {pose["turn"]}.')
    placed = Placed(piece, int(match[1]) - 1, int(match[2]) - 1, flipped="flip" in match[3])
    return placed.turned(pose.get("turn", 0)).rephased(pose.get("phase", 0))


class _Reader:
    def __init__(self, fields: list[Field]) -> None:
        self.fields = fields
        self.rule = self._rule()
        self.pieces = self._pieces()
        self.marks = self._marks()
        self.box = Box(0, 0, self.marks.shape[1], self.marks.shape[0])

    def all(self, key: str) -> list[Field]:
        return [field for field in self.fields if field.key == key]

    def needed(self, key: str, example: str) -> Field:
        if found := self.all(key):
            return found[0]
        raise FormatError(f'the level has no "{key}" line, such as "{key}: {example}"')

    def level(self, level_id: str) -> Level:
        self.needed("goal", "Keep the ringed cell alive.")
        alive, period, ports = self._area("alive"), self._number("period", 0), self._ports()
        level = Level(
            id=level_id,
            chapter=self._number("chapter", 1),
            number=self._number("number", 0),
            name=self._sentence("name") or safe_line(level_id, LONGEST["name"]),
            goal=self._sentence("goal"),
            tip=self._sentence("tip"),
            hint=self._sentence("hint"),
            lesson=self._sentence("lesson"),
            rule=self.rule,
            drawn=self._drawn(),
            fixed=tuple(placed for _, placed in self._placed("fixed")),
            ports=ports,
            free=self._free(),
            tray=self._tray(),
            generations=self._generations(period),
            beat=self._number("beat", 30 if self.rule == LIFE else 12),
            alive=alive,
            empty=self._area("empty") & ~alive & ~self._area("keep"),
            keep=self._area("keep"),
            period=period,
            cases=self._cases(ports),
            solution=(),
        )
        if not (level.alive.any() or level.empty.any() or level.keep.any() or period or level.receivers):
            raise self.all("goal")[0].error(
                "nothing checks this goal: add alive, empty, keep, period or case"
            )
        return replace(level, solution=self._solution(Puzzle(level)))

    def _sentence(self, key: str) -> str:
        for field in self.all(key):
            if len(field.value) > LONGEST[key]:
                raise field.error(f"the {key} has {len(field.value)} characters, and room for {LONGEST[key]}")
            return safe_line(field.value)
        return ""

    def _number(self, key: str, default: int) -> int:
        for field in self.all(key):
            if not re.fullmatch(_NUMBER, field.value) or not 1 <= int(field.value) <= MOST_GENERATIONS:
                raise field.error(
                    f"{key} is a number from 1 to {MOST_GENERATIONS}, not {quoted(field.value)}"
                )
            return int(field.value)
        return default

    def _generations(self, period: int) -> int:
        if not period:
            self.needed("generations", "3")
        generations = self._number("generations", max(4, 2 * period))
        if generations < period:
            raise self.all("generations")[0].error(
                f"a period of {period} needs at least {period} generations"
            )
        return generations

    def _rule(self) -> Rule:
        for field in self.all("rule"):
            with field.blamed():
                rule = parse_rule(field.value)
            if rule not in (LIFE, WireWorldRule()):
                raise field.error(f"a level's rule is Life or WireWorld, not {quoted(field.value)}")
            return rule
        return LIFE

    def _pieces(self) -> list[Piece]:
        """The first is the one that `@` stands for."""
        pieces = list(LIFE_PIECES if self.rule == LIFE else (Piece("wire", "*", self.rule), CUT))
        for field in self.all("piece"):
            picture = " ".join(field.picture(".*", WIDEST, HIGHEST))
            if "*" not in picture or any(piece.name == field.name for piece in pieces):
                raise field.error("a piece needs at least one * in its picture, and a name of its own")
            pieces.append(Piece(safe_line(field.name, 12), picture, self.rule))
        return pieces

    def _marks(self) -> NDArray[np.str_]:
        board = self.needed("board", "20 x 12")
        if not board.value:
            marks = ".*+@" if self.rule == LIFE else f".*+@12{ascii_uppercase}"
            return np.array([list(row) for row in board.picture(marks, WIDEST, HIGHEST)])
        size = re.fullmatch(rf"({_NUMBER})\s*(?:x|X|×|by)\s*({_NUMBER})", board.value)
        if not size or not (0 < int(size[1]) <= WIDEST and 0 < int(size[2]) <= HIGHEST):
            raise board.error(f'give a size up to "{WIDEST} x {HIGHEST}", or a picture on the lines below')
        return np.full((int(size[2]), int(size[1])), ".")

    def _drawn(self) -> States:
        states = ~np.isin(self.marks, list(".+@")) * np.uint8(self.rule.drawing_state)
        for state in (1, 2):
            states[self.marks == str(state)] = state
        return states

    def _free(self) -> Area:
        """A level that marks no square as free leaves them all free."""
        if not self.all("free") and "+" not in self.marks:
            return np.ones(self.marks.shape, bool)
        return self._area("free") | np.isin(self.marks, ["+", "@"])

    def _area(self, key: str) -> Area:
        area = np.zeros(self.marks.shape, bool)
        for field in self.all(key):
            if not field.value:
                picture = np.array([list(row) for row in field.picture(".*+", WIDEST, HIGHEST)])
                if picture.shape != area.shape:
                    raise field.error(
                        f"the picture must be {self.box.width}x{self.box.height}, as the board is"
                    )
                area |= picture != "."
            for box in self._boxes(field):
                area[box.slices_in(self.box)] = True
        return area

    def _boxes(self, field: Field) -> Iterator[Box]:
        text = re.sub(r"[\s,;()]+", " ", field.value.lower()).strip()
        place = rf"({_NUMBER}) ({_NUMBER})(?: to ({_NUMBER}) ({_NUMBER}))?(?: |$)"
        if text == "all":
            yield self.box
        elif not re.fullmatch(f"(?:{place})*", text):
            raise field.error(f'{quoted(field.value)} is not an area. Write "3 4", "3 4 to 9 6" or "all"')
        for x, y, other_x, other_y in re.findall(place, text):
            box = Box.spanning((int(x) - 1, int(y) - 1), (int(other_x or x) - 1, int(other_y or y) - 1))
            yield self._on_board(box, field, "the area")

    def _on_board(self, box: Box, field: Field, subject: str) -> Box:
        if not self.box.covers(box):
            board = f"columns 1 to {self.box.width}, rows 1 to {self.box.height}"
            raise field.error(f"{subject} reaches off the board, which has {board}")
        return box

    def _placed(self, key: str) -> Iterator[tuple[Field, Placed]]:
        for field in self.all(key):
            # Each piece starts with its name, and a comma may also stand between two numbers.
            for text in filter(None, re.split(r"[,;]\s*(?![\s\d])", field.value)):
                with field.blamed():
                    placed = parse_placed(text, self.pieces)
                self._on_board(placed.box, field, f"the {placed.piece.name}")
                yield field, placed

    def _tray(self) -> dict[Piece, int]:
        tray: Counter[Piece] = Counter()
        first = self.needed("tray", "3 cells")
        for field in self.all("tray"):
            for text in filter(None, re.split(r"\s*(?:[,;]|\band\b)\s*", field.value.lower())):
                match = re.fullmatch(rf"(?:({_NUMBER})\s*(?:x |× ?)?)?([^\W\d][\w-]*)\.?", text)
                if not match:
                    raise field.error(f'{quoted(text)} is not a count and a piece, like "3 cells"')
                with field.blamed():
                    tray[_piece_named(match[2], self.pieces)] += int(match[1] or 1)
        if not 0 < tray.total() <= MOST_PIECES or len(+tray) > MOST_KINDS:
            raise first.error(f"a tray holds 1 to {MOST_PIECES} pieces, of {MOST_KINDS} kinds at most")
        return dict(+tray)

    def _ports(self) -> dict[str, Placed]:
        ports: dict[str, Placed] = {}
        for x, y in cells_of(np.isin(self.marks, list(ascii_uppercase))):
            if (letter := str(self.marks[y, x])) in ports:
                raise FormatError(f"port {letter} is drawn twice", self.all("board")[0].rows[y].line)
            ports[letter] = Placed(GLIDER, x, y)
        for field in self.all("port"):
            if self.rule != LIFE or not re.fullmatch("[a-z]", field.name):
                raise field.error("a port's name is one letter. In WireWorld, draw that letter on the board")
            with field.blamed():
                port = ports[field.name.upper()] = _posed(GLIDER, field.value)
            self._on_board(Box(*port.middle, 1, 1).grown(PORT_REACH), field, "the port")
        return ports

    def _cases(self, ports: Mapping[str, Placed]) -> tuple[Case, ...]:
        cases: list[Case] = []
        for field in self.all("case"):
            *before, after = re.split(r"[-–—=]*>|→", field.value.upper(), maxsplit=1)
            sent, wanted = _signals(field, "".join(before), ports), _signals(field, after, ports)
            cases.append(Case({letter: count.signals for letter, count in sent.items()}, wanted))
            senders = {letter for case in cases for letter in case.sent}
            receivers = {letter for case in cases for letter in case.wanted}
            if len(cases) > MOST_CASES or len(senders) + len(receivers) > MOST_PORTS:
                raise field.error(f"a level may have {MOST_CASES} cases, with {MOST_PORTS} ports in all")
            if self.rule == LIFE and senders & receivers:
                raise field.error(f"port {min(senders & receivers)} cannot both send gliders and catch them")
        return tuple(cases) or (Case({}, {}),)

    def _solution(self, puzzle: Puzzle) -> Layout:
        drawn = (Placed(self.pieces[0], *cell) for cell in cells_of(self.marks == "@"))
        layout: Layout = ()
        for field, placed in (
            *((self.all("board")[0], placed) for placed in drawn),
            *self._placed("solution"),
        ):
            try:
                layout = puzzle.after(layout, Change(put=(placed,)))
            except InputError as error:
                raise field.error(f"the solution's {quoted(str(placed))} is not allowed. {error}") from None
        return layout


def _signals(field: Field, text: str, ports: Mapping[str, Placed]) -> dict[str, Wanted]:
    count = rf"([A-Z])\s*=\s*({_NUMBER})(\+?)"
    if not re.fullmatch(rf"[\s,]*(?:{count}[\s,]*)*", text):
        raise field.error(f'{quoted(field.value)} is not a case. Write it like "A=1 B=0 -> X=1"')
    signals = {letter: Wanted(int(number), bool(plus)) for letter, number, plus in re.findall(count, text)}
    if twice := [letter for letter in signals if text.count(letter) > 1]:
        raise field.error(f"port {twice[0]} is named twice on one side of the arrow")
    if unknown := signals.keys() - ports.keys():
        why = ", since O in a picture is a cell. Use another letter" * (min(unknown) == "O")
        raise field.error(f"the board has no port {min(unknown)}{why}")
    return signals
