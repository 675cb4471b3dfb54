"""A lifespan the slow way, on sets, sharing nothing with the judge.

It runs until there is one body of ash and some ships far from it, runs those backward,
and finds the last generation in which they differ from what really happened.
"""

from tests import oracle

COMMON_PERIOD = 60
SHIP_MOVES = [
    (0, 0),
    *((x * 15, y * 15) for x in (1, -1) for y in (1, -1)),
    (30, 0),
    (-30, 0),
    (0, 30),
    (0, -30),
]


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def clumps(cells):
    left = set(cells)
    while left:
        clump, edge = set(), [left.pop()]
        while edge:
            clump.add(cell := edge.pop())
            near = {(cell[0] + dx, cell[1] + dy) for dx in range(-2, 3) for dy in range(-2, 3)} & left
            left -= near
            edge += near
        yield clump


def lifespan(cells, last):
    """The lifespan and the population then, or None if the organism is not quiet well before `last`."""
    history = [set(cells)]
    for _ in range(last + COMMON_PERIOD):
        history.append(oracle.step(history[-1]))
    bodies = {move: set() for move in SHIP_MOVES}
    for clump in clumps(history[last]):
        move = next((move for move in SHIP_MOVES if moved(clump, *move) <= history[-1]), None)
        if move is None:
            return None
        bodies[move] |= clump
    phases_by_move = {move: [body] for move, body in bodies.items() if body}
    for phases in phases_by_move.values():
        while len(phases) < COMMON_PERIOD:
            phases.append(oracle.step(phases[-1]))
    for generation in range(last + COMMON_PERIOD, -1, -1):
        periods, phase = divmod(generation - last, COMMON_PERIOD)
        told = set().union(
            *(moved(phases[phase], dx * periods, dy * periods) for (dx, dy), phases in phases_by_move.items())
        )
        if told != history[generation]:
            return (
                (generation + 1, len(history[generation + 1])) if generation < last - COMMON_PERIOD else None
            )
    return 0, len(cells)


def organism(random):
    """Up to 14 cells, close enough together to do something."""
    side = random.randint(4, 7)
    return set(random.sample([(x, y) for x in range(side) for y in range(side)], random.randint(5, 14)))
