import pytest

from game.base.jobs import Task
from game.engines.choose import make_world
from game.judge.apgcode import SYMMETRIES, oriented
from game.judge.clusters import cells_of, points_of
from game.library import catalog
from game.life.cells import NO_CELLS, Cells, Edit
from game.life.geometry import Box
from game.life.pattern import Pattern
from game.modes.sandbox.finds import QUIET_SECONDS, Collection, look
from game.sim.soup import soup

VIEW = Box.centered(200, 120)
MACHINES = [classic.name for kind in ("Guns", "Puffers") for classic in catalog.of_kind(kind)]


def classic(name):
    return catalog.named(name).pattern.to_cells()


def finds_in(cells, untouched=NO_CELLS):
    return look(make_world(Pattern(cells)), make_world(Pattern(untouched)), VIEW, Task())


def names_in(cells, untouched=NO_CELLS):
    return sorted(find.name for find in finds_in(cells, untouched))


@pytest.mark.parametrize(
    ("name", "habit"),
    [
        ("Block", "It rests"),
        ("Blinker", "It blinks"),
        ("Pulsar", "It pulses"),
        ("Pentadecathlon", "It pulses"),
        ("Kok's galaxy", "It pulses"),
        ("Glider", "It flies"),
        ("Heavyweight spaceship", "It flies"),
        ("Copperhead", "It flies"),
    ],
)
@pytest.mark.parametrize("generation", [0, 1, 3])
def test_a_known_thing_is_named_in_any_phase(name, habit, generation):
    cells = make_world(Pattern(classic(name))).advanced(generation).cells()
    assert [(find.name, find.habit) for find in finds_in(cells)] == [(name, habit)]


@pytest.mark.parametrize("name", MACHINES)
def test_every_gun_and_puffer_of_the_library_is_named_when_turned(name):
    assert name in names_in(cells_of(oriented(points_of(classic(name)), SYMMETRIES[5])).moved(7, -3))


def test_a_gun_that_something_touches_is_not_named():
    gun = classic("Gosper glider gun")
    x, y = min(gun.points())
    assert "Gosper glider gun" not in names_in(gun.edited(Edit(write=Cells.from_points([(x - 1, y)]))))


def test_what_would_be_there_anyway_is_not_named():
    pulsar, glider = classic("Pulsar"), classic("Glider").moved(40, 0)
    assert names_in(pulsar.edited(Edit(write=glider)), untouched=pulsar) == ["Glider"]


def test_noise_holds_no_gun():
    for density in (0.2, 1):
        assert not [find for find in finds_in(soup(Box.centered(70, 70), 1, density)) if find.machine]


def test_a_name_follows_its_ship():
    world = make_world(Pattern(classic("Glider")))
    (find,) = finds_in(world.cells())
    later = world.advanced(40)
    assert find.stands_in(later)
    assert find.box(40).covers(later.bounds)


def test_a_still_life_is_named_once_and_a_glider_again_after_another_throw_and_a_rest():
    (block,), (glider,), told = finds_in(classic("Block")), finds_in(classic("Glider")), Collection()
    assert told.tell(block, 0, edits=1)
    assert not told.tell(block, 100, edits=2)
    assert told.tell(glider, 0, edits=1)
    assert not told.tell(glider, QUIET_SECONDS / 2, edits=2)
    assert not told.tell(glider, QUIET_SECONDS, edits=1)
    assert told.tell(glider, QUIET_SECONDS, edits=3)
