"""One try at a level: every generation of every case, and where, when and why it went wrong."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from game.base.jobs import Task
from game.base.numbers import counted
from game.life.cells import States
from game.life.geometry import Point
from game.life.rules.wireworld import HEAD
from game.modes.classroom import neighbors, neighbors_in_words
from game.modes.puzzles.level import Case, Level, cells_of
from game.modes.puzzles.pieces import Layout, Placed
from game.modes.puzzles.trial import Broken, Trial

# A machine is wrecked if it stays out of shape for this many generations. A reflector takes 43 to recover.
RECOVERY = 45
# A wreck is shown this many generations after it began, when it can be seen.
WRECK_SHOWN_AFTER = 4


class Frame(NamedTuple):
    states: States
    # The signals that each port has got so far.
    got: Mapping[str, int]


class Failure(NamedTuple):
    generation: int
    # What to point at.
    cells: Sequence[Point]
    words: str


class Run(NamedTuple):
    """One case. Its frames end where it failed, if it did."""

    frames: Sequence[Frame]
    failure: Failure | None


class Attempt(NamedTuple):
    runs: Sequence[Run]

    @property
    def won(self) -> bool:
        return not any(run.failure for run in self.runs)


def attempt(level: Level, layout: Layout, task: Task) -> Attempt:
    return Attempt([_run(level, layout, case, task) for case in level.cases])


def first_frames(level: Level, layout: Layout, case: Case) -> tuple[States, States]:
    """Generations 0 and 1."""
    trial = Trial(level, case, level.board(layout)[None])
    first = trial.boards[0].copy()
    trial.step()
    return first, trial.boards[0]


def arrivals(level: Level, layout: Layout, case: Case) -> dict[Point, int]:
    """The generation in which each wire first becomes a head."""
    heads = np.array([frame.states == HEAD for frame in film(level, layout, case, Task())[0]])
    first = heads.argmax(axis=0)
    return {(x, y): int(first[y, x]) for x, y in cells_of(np.asarray(heads.any(axis=0)))}


def film(level: Level, layout: Layout, case: Case, task: Task) -> tuple[list[Frame], int, Broken | None]:
    """Every frame, even past a failure, then the generation of the first goal that was broken, and that."""
    trial = Trial(level, case, level.board(layout)[None])
    frames, when, broken = [], 0, None
    while True:
        frames.append(Frame(trial.boards[0].copy(), {port: int(got[0]) for port, got in trial.got.items()}))
        if trial.over[0]:
            return frames, when, broken
        task.check()
        trial.step()
        if not broken:
            when, broken = trial.generation, next(trial.broken(), None)


def _run(level: Level, layout: Layout, case: Case, task: Task) -> Run:
    frames, when, broken = film(level, layout, case, task)
    if not broken:
        return Run(frames, None)
    # A wrecked machine is the cause of whatever goes wrong after it.
    wrecks = filter(None, (_wreck(placed, frames) for placed in (*layout, *level.fixed)))
    failures = [_failure(level, case, frames[: when + 1], broken), *wrecks]
    failure = min(failures, key=lambda failure: failure.generation)
    return Run(frames[: failure.generation + 1], failure)


def _wreck(placed: Placed, frames: Sequence[Frame]) -> Failure | None:
    if not placed.piece.takes and not placed.piece.beat:
        return None

    def missing(generation: int) -> list[Point]:
        states, (height, width) = frames[generation].states, frames[0].states.shape
        cells = placed.rephased(generation).cells
        return [(x, y) for x, y in cells if 0 <= x < width and 0 <= y < height and not states[y, x]]

    last = len(frames) - 1
    whole = next((generation for generation in range(last, 0, -1) if not missing(generation)), 0)
    settled = np.array_equal(frames[last].states, frames[last - 1].states)
    if whole == last or (last - whole < RECOVERY and not settled):
        return None
    shown = min(last, whole + WRECK_SHOWN_AFTER)
    return Failure(shown, sorted(missing(whole + 1)), f"The {placed.piece.name} is wrecked.")


def _failure(level: Level, case: Case, frames: Sequence[Frame], broken: Broken) -> Failure:
    now = len(frames) - 1
    if broken.port:
        return _port_failure(level, case, frames, broken)
    if broken.area is None or broken.cells is None:
        again = "It holds still" if now == 1 else f"It is back after only {now} generations"
        words = "Nothing is alive." if broken.fault == "extinct" else f"{again}."
        return Failure(now, cells_of(frames[now].states), words)
    cells = [cell for cell, wrong in zip(cells_of(broken.area), broken.cells[0], strict=True) if wrong]
    if not level.counted:
        return Failure(now, cells, _in_general(broken, len(cells)))
    # A cell that is missing went wrong when it was last alive, if it ever was.
    x, y = cells[0]
    if broken.fault in ("missing", "differs") and not frames[now].states[y, x]:
        now = next((at + 1 for at in range(now, -1, -1) if frames[at].states[y, x]), now)
    words = _by_neighbors(frames[now - 1].states, frames[now].states, cells[0])
    lead = {
        "changed": "The green changed",
        "differs": "It did not come back" if level.period > 1 else "It did not hold still",
        "missing": "A ring is empty",
        "left over": "This should be empty",
    }[broken.fault]
    return Failure(now, cells if now == len(frames) - 1 else cells[:1], f"{lead}. {words}")


def _in_general(broken: Broken, count: int) -> str:
    cells = "This cell is" if count == 1 else f"{count} cells are"
    return {
        "changed": "Something broke into the green.",
        "differs": f"It has not come back: {cells.lower()} different.",
        "missing": f"{cells} missing.",
        "left over": f"{cells} left over.",
    }[broken.fault]


def _by_neighbors(before: States, after: States, cell: Point) -> str:
    x, y = cell
    count = neighbors(frozenset(cells_of(before)), cell)
    had = f"had {neighbors_in_words(count)}"
    if after[y, x]:
        return f"This cell {had}, so it lived on." if before[y, x] else f"This square {had}: a cell was born."
    if before[y, x]:
        return f"This cell {had}. Too {'few' if count < 2 else 'many'}: it died."
    return f"This square {had}. A birth needs exactly 3."


def _port_failure(level: Level, case: Case, frames: Sequence[Frame], broken: Broken) -> Failure:
    now, letter, box = len(frames) - 1, broken.port, level.port_box(broken.port)
    port = [(x, y) for x in range(box.left, box.right) for y in range(box.top, box.bottom)]
    got, wanted, signal = frames[now].got[letter], case.wanted[letter], "pulse" if level.wired else "glider"
    arrived = counted(got, signal) if got else f"no {signal}"
    if broken.fault == "surplus":
        should = f"only {wanted}" if wanted.signals else "none"
        return Failure(now, port, f"{letter} got {arrived}, and should get {should}.")
    words = f"{letter} got {arrived}, and needs {wanted}."
    if level.wired and not (frames[now].states == HEAD).any():
        last = next((at for at in range(now, -1, -1) if (frames[at].states == HEAD).any()), None)
        if last is not None and all(frame.got[letter] == got for frame in frames[max(0, last - 1) :]):
            return Failure(last, cells_of(frames[last].states == HEAD), f"The last pulse ends here. {words}")
    return Failure(now, port, words)
