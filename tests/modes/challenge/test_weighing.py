import random
from datetime import date
from itertools import combinations, product

import pytest

from game.base.errors import StoppedError
from game.base.jobs import Task
from game.judge.judge import judge
from game.judge.verdict import Fate, Verdict
from game.life.cells import Cells
from game.modes.challenge.daily import daily_contest
from game.modes.challenge.organism import FAMOUS, pattern_of
from game.modes.challenge.weighing import weigh
from tests import oracle
from tests.judge.shapes import cells
from tests.kernels import need_core

NONE = frozenset()


def drawn(picture):
    """All the cells, and those of them that are drawn as x."""
    return tuple(frozenset(Cells.from_picture(picture.replace("x", mark)).points()) for mark in "*.")


def lifespan(organism):
    return judge(pattern_of(frozenset(organism))).lifespan


@pytest.mark.parametrize("name", ["blinker", "glider", "T-tetromino", "R-pentomino", "pi", "diehard"])
def test_a_famous_pattern_earns_a_star(name):
    assert weigh(frozenset(cells(FAMOUS[name]).points()), NONE, Task()).star


@pytest.mark.parametrize(
    "picture",
    [
        "x..x..x..x..x ............. ............. x.....**....x .....**...... ......*...... x...........x",
        "***...x",
        "x..x ...x",
        "x",
    ],
    ids=["R-pentomino with nine", "blinker with one", "all die at once", "one cell"],
)
def test_cells_that_only_die_made_no_difference(picture):
    organism, rest = drawn(picture)
    weighing = weigh(organism, NONE, Task())
    assert (weighing.idle, weighing.star) == (organism - rest, False)


@pytest.mark.parametrize(
    "picture",
    [
        "**.x .*.x *... *... *...",
        "*x.. .... .**. ..** .x..",
        "*............. **............ .**........... .*............ "
        + ".............. " * 6
        + "............x. ............xx ......xxx...x.",
    ],
    ids=["touching", "until the last generation", "two clumps that meet"],
)
def test_cells_that_are_idle_only_together_are_caught(picture):
    organism, rest = drawn(picture)
    assert all(lifespan(organism - {cell}) != lifespan(organism) for cell in organism)
    assert weigh(organism, NONE, Task()).idle == organism - rest


def test_of_two_cells_that_stand_in_for_each_other_only_one_is_idle():
    organism, _ = drawn("***.....*** .*.......*.")
    idle = weigh(frozenset((x + 9 * (x > 5), y) for x, y in organism), NONE, Task()).idle
    assert len(idle) == 4


def test_random_organisms_against_every_set_of_their_cells():
    chance, stars = random.Random(1), []
    while len(stars) < 25:
        organism = frozenset(chance.sample(list(product(range(5), repeat=2)), 7))
        if not 2 <= (life := lifespan(organism)) <= 32:
            continue
        weighing, end = weigh(organism, NONE, Task()), oracle.run(organism, life)
        core = organism - weighing.idle
        assert lifespan(core) == life
        assert all(lifespan(core - {cell}) != life for cell in core)
        if weighing.star:
            parts = (set(part) for size in range(1, 7) for part in combinations(organism, size))
            assert not any(oracle.run(part, life) == end and lifespan(part) == life for part in parts)
        stars.append(weighing.star)
    assert set(stars) == {True, False}


def test_fixed_cells_are_never_blamed():
    fixed, corners = daily_contest(date(2030, 1, 2)).fixed, frozenset(product((1, 15), repeat=2))
    assert weigh(fixed | corners, fixed, Task()).idle == corners
    organism, rest = drawn(".**...x **..... .*.....")
    assert weigh(organism, organism - rest, Task()).star


def test_endless_growth_is_weighed_too():
    need_core()
    grower = frozenset(cells(FAMOUS["ten-cell infinite growth"]).points())
    assert weigh(grower, NONE, Task()).star
    assert weigh(grower | {(14, 14)}, NONE, Task()).idle == {(14, 14)}


def test_an_undecided_fate_earns_no_star(monkeypatch):
    monkeypatch.setattr("game.modes.challenge.weighing.judge", lambda *_, **__: Verdict(Fate.UNDECIDED))
    weighing = weigh(drawn("***")[0], NONE, Task())
    assert (weighing.star, "undecided" in weighing.sentence) == (False, True)


def test_it_can_be_stopped():
    task = Task()
    task.stop()
    with pytest.raises(StoppedError):
        weigh(drawn("***")[0], NONE, task)
