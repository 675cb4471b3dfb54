"""How an answer is shown on the grid: a few frames, all worked out from the cells."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from game.life.geometry import Box, Point, cells_around
from game.modes.classroom import Grid, neighbor_counts, neighbors_in_words, next_grid

# How long a frame stays: a number said aloud, and a picture to take in.
COUNT_SECONDS = 0.6
LOOK_SECONDS = 1.2
# A long run speeds up to take about this long, but no generation is a mere flicker.
RUN_SECONDS = 9
QUICKEST_GENERATION = 0.15


@dataclass(frozen=True)
class Frame:
    box: Box
    grid: Grid
    generation: int = 0
    # The cells that the words speak of, each with the character that stands in it.
    labels: Mapping[Point, str] = field(default_factory=dict)
    # Cells whose neighborhood is outlined.
    outlined: Grid = frozenset()
    numbers: Mapping[Point, int] = field(default_factory=dict)
    dying: Grid = frozenset()
    born: Grid = frozenset()
    surviving: Grid = frozenset()
    # Where the cells were when the run began.
    trace: Grid = frozenset()
    # What the counting has come to.
    note: str = ""
    seconds: float = LOOK_SECONDS

    @property
    def bare(self) -> "Frame":
        return Frame(self.box, self.grid, self.generation)


def _clockwise(cell: Point) -> list[Point]:
    """Its neighbors from the top left, as a finger would go around them."""
    x, y = cell
    steps = (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)
    return [(x + dx, y + dy) for dx, dy in steps]


def _tally(frame: Frame, cell: Point, counts: Callable[[Point], bool]) -> Iterator[Frame]:
    """Outlines a neighborhood, then numbers the cells in it that count, one at a time."""
    yield (frame := replace(frame, outlined=frame.outlined | {cell}, seconds=COUNT_SECONDS))
    for number, neighbor in enumerate(filter(counts, _clockwise(cell)), 1):
        yield (frame := replace(frame, numbers={**frame.numbers, neighbor: number}))


def touching(frame: Frame) -> Iterator[Frame]:
    """Counts the squares around each labeled cell."""
    for cell in frame.labels:
        yield from _tally(frame, cell, lambda neighbor: frame.box.holds(*neighbor))


def count(frame: Frame) -> Iterator[Frame]:
    """Counts the live neighbors of each labeled cell."""
    grid, totals = frame.grid, []
    for cell, label in sorted(frame.labels.items(), key=lambda pair: pair[1]):
        *counting, frame = _tally(frame, cell, grid.__contains__)
        yield from counting
        total = len(cells_around(cell) & grid)
        totals.append(f"{label}: {total}" if label.isalpha() else neighbors_in_words(total).capitalize())
        yield (frame := replace(frame, note="  ".join(totals), seconds=LOOK_SECONDS))


def _with_fates(frame: Frame, cells: Grid) -> Frame:
    now, after = frame.grid & cells, next_grid(frame.grid, frame.box) & cells
    return replace(frame, dying=now - after, born=after - now, surviving=now & after, seconds=LOOK_SECONDS)


def fates(frame: Frame) -> Iterator[Frame]:
    """Counts, and then marks what becomes of each labeled cell."""
    frames = [frame, *count(frame)]
    yield from frames[1:]
    yield _with_fates(frames[-1], frozenset(frame.labels))


def _census(frame: Frame, cells: Grid) -> Iterator[Frame]:
    counts = neighbor_counts(frame.grid, frame.box)
    yield (frame := replace(frame, numbers={cell: counts[cell] for cell in cells}, seconds=2 * LOOK_SECONDS))
    yield _with_fates(frame, cells)


def deaths(frame: Frame) -> Iterator[Frame]:
    """Gives every live cell its count, then marks which of them die."""
    return _census(frame, frame.grid)


def births(frame: Frame) -> Iterator[Frame]:
    """Gives the empty cells their counts, then marks the births."""
    return _census(frame, frozenset(neighbor_counts(frame.grid, frame.box)) - frame.grid)


def changes(frame: Frame) -> Iterator[Frame]:
    """Deaths and births together."""
    return _census(frame, frame.grid.union(neighbor_counts(frame.grid, frame.box)))


Showing = Callable[[Frame], Iterator[Frame]]
# By the name that a lesson file gives them.
SHOWINGS: dict[str, Showing] = {
    "touching": touching,
    "count": count,
    "fates": fates,
    "deaths": deaths,
    "births": births,
    "changes": changes,
}


def run(frame: Frame, generations: int, traced: bool) -> Iterator[Frame]:
    """Labels stay, since they name the shapes, and all other marks go."""
    seconds = min(LOOK_SECONDS, max(QUICKEST_GENERATION, RUN_SECONDS / generations))
    trace = frame.grid if traced else frozenset()
    frame = replace(frame.bare, labels=frame.labels, trace=trace, seconds=seconds)
    for _ in range(generations):
        grid = next_grid(frame.grid, frame.box)
        yield (frame := replace(frame, grid=grid, generation=frame.generation + 1))
