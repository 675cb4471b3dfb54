"""Runs many boards of a level side by side, and holds them to its goals. Play and proof both use it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from game.life.cells import States
from game.life.rules.wireworld import HEAD
from game.modes.puzzles.level import Area, Case, Level, cells_of
from game.modes.puzzles.pieces import is_glider

# Life goes on for this many cells beyond the board, and what gets farther is wiped. So gliders fly off.
MARGIN = 6
WIPE_EVERY = 4
# A board that has stopped changing is judged at once, but not before a person has seen it hold.
SHORTEST_RUN = 6

Fault = Literal["changed", "early", "differs", "extinct", "surplus", "short", "missing", "left over"]
Flags = NDArray[np.bool_]


class Broken(NamedTuple):
    """A goal, and the boards that break it."""

    fault: Fault
    boards: Flags
    # Where it is broken, as [board, cell] for the cells of the area in reading order.
    area: Area | None = None
    cells: Flags | None = None
    port: str = ""


def margin_of(level: Level) -> int:
    return 1 if level.wired else min(MARGIN, level.generations + 3)


class Trial:
    def __init__(self, level: Level, case: Case, boards: States) -> None:
        """`boards` is [board, y, x]."""
        self.level, self.case = level, case
        self._margin = margin = margin_of(level)
        self._worlds = np.pad(boards, ((0, 0), (margin, margin), (margin, margin)))
        self.generation = 0
        # By port, the signals that each board's has got.
        self.got = {letter: np.zeros(len(boards), int) for letter in level.receivers}
        # Which boards have ended: they have had their generations, or can never change again.
        self.over: Flags = np.zeros(len(boards), bool)
        self._last_sending = (max(case.sent.values(), default=0) - 1) * level.beat
        self._send()
        self._first = self.boards.copy()

    @property
    def boards(self) -> States:
        return self._worlds[:, self._margin : -self._margin, self._margin : -self._margin]

    def drop(self, boards: Flags) -> None:
        """Stops running these."""
        if boards.any():
            self._worlds, self._first, self.over = (
                self._worlds[~boards],
                self._first[~boards],
                self.over[~boards],
            )
            self.got = {letter: got[~boards] for letter, got in self.got.items()}

    def step(self) -> None:
        before, self._worlds = self._worlds, self._stepped()
        self.generation += 1
        if not self.level.wired and self.generation % WIPE_EVERY == 0:
            self._wipe_leavers()
        for letter, got in self.got.items():
            got += self._receive(letter)
        self._send()
        if self.generation == self.level.generations:
            self.over[:] = True
        elif self.generation > max(self._last_sending, SHORTEST_RUN - 1):
            self.over = ~np.any((self._worlds != before).reshape(len(before), -1), axis=1)

    def _stepped(self) -> States:
        """All rows are stepped as one long line, which is several times as fast. Only the rims go wrong."""
        cells, width = self._worlds.ravel(), self._worlds.shape[2]
        lines = sliding_window_view(cells, cells.size - 2 * width)[::width]
        stepped = np.empty_like(self._worlds)
        stepped.ravel()[width + 1 : -width - 1] = self.level.rule.step(lines, self.generation)[0]
        stepped[:, 0] = stepped[:, -1] = stepped[:, :, 0] = stepped[:, :, -1] = 0
        return stepped

    def _wipe_leavers(self) -> None:
        """Wipes each one whole, since half a glider would turn into a block for the next to hit."""
        upright, sideways = self._worlds, self._worlds.swapaxes(1, 2)
        for worlds in (upright, upright[:, ::-1], sideways, sideways[:, ::-1]):
            boards, columns = np.nonzero(worlds[:, 1] | worlds[:, 2])
            around = (columns[:, None] + np.arange(2 - MARGIN, MARGIN - 1)).clip(0, worlds.shape[2] - 1)
            worlds[boards[:, None], : self._margin, around] = 0

    def _receive(self, letter: str) -> Flags:
        """A glider is swallowed. An electron runs on."""
        x, y = self.level.ports[letter].middle
        if self.level.wired:
            return np.asarray(self.boards[:, y, x] == HEAD)
        around = self.level.port_box(letter).grown(1).slices_in(self.level.box.grown(self._margin))
        windows = self._worlds[:, *around]
        caught: Flags = windows.sum(axis=(1, 2)) == 5
        for board in np.flatnonzero(caught):
            caught[board] = is_glider(frozenset(cells_of(windows[board, 1:-1, 1:-1])))
        windows[caught] = 0
        return caught

    def _send(self) -> None:
        signal, waiting = divmod(self.generation, self.level.beat)
        for letter, signals in self.case.sent.items():
            port = self.level.ports[letter]
            if signal < signals and not waiting:
                for x, y in [port.middle] if self.level.wired else port.cells:
                    self.boards[:, y, x] = HEAD if self.level.wired else 1

    def broken(self) -> Iterator[Broken]:
        """The goals that some board breaks in this generation, the most telling first."""
        goals = *self._standing_goals(), *(self._final_goals() if self.over.any() else ())
        return (goal for goal in goals if goal.boards.any())

    def _standing_goals(self) -> Iterator[Broken]:
        level, boards = self.level, self.boards
        if level.keep.any():
            yield _broken("changed", level.keep, boards[:, level.keep] != level.given[level.keep])
        if self.generation <= level.period:
            differences = (boards != self._first).reshape(len(boards), -1)
            yield Broken("extinct", np.count_nonzero(self._first, axis=(1, 2)) == 0)
            if self.generation < level.period:
                yield Broken("early", np.asarray(~differences.any(axis=1)))
            else:
                yield _broken("differs", np.ones_like(level.keep), differences)
        for letter, wanted in self.case.wanted.items():
            if not wanted.or_more:
                yield Broken("surplus", self.got[letter] > wanted.signals, port=letter)

    def _final_goals(self) -> Iterator[Broken]:
        level, over = self.level, self.over[:, None]
        yield Broken("early", self.over & (self.generation < level.period))
        for letter, wanted in self.case.wanted.items():
            yield Broken("short", self.over & (self.got[letter] < wanted.signals), port=letter)
        yield _broken("missing", level.alive, over & (self.boards[:, level.alive] == 0))
        yield _broken("left over", level.empty, over & (self.boards[:, level.empty] != 0))


def _broken(fault: Fault, area: Area, cells: Flags) -> Broken:
    return Broken(fault, np.asarray(cells.any(axis=1)), area, cells)


def winners(level: Level, boards: States) -> NDArray[np.intp]:
    """Which of the [board, y, x] meet every goal in every case."""
    hopeful = np.arange(len(boards))
    for case in level.cases:
        trial, running, won = Trial(level, case, boards[hopeful]), hopeful, np.ones(len(boards), bool)
        while len(running):
            trial.step()
            for goal in trial.broken():
                won[running[goal.boards]] = False
            ended = trial.over | ~won[running]
            trial.drop(ended)
            running = running[~ended]
        hopeful = hopeful[won[hopeful]]
    return hopeful
