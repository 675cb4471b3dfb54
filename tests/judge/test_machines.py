import pytest

from game.base.jobs import Task
from game.engines.choose import make_world
from game.engines.options import EngineOptions
from game.judge.facts import figures_of
from game.judge.identity import identity_of
from game.library import catalog
from game.life.cells import Cells
from game.life.matrix import INFINITE
from game.life.pattern import Pattern
from tests import oracle, rule_oracles
from tests.judge.shapes import GUN, cells, together
from tests.judge.test_generations import deciding, pattern_of
from tests.kernels import need_core


def machine_of(start):
    return identity_of(Pattern(start) if isinstance(start, Cells) else start, Task()).machine


def of(name):
    return catalog.named(name).pattern.cells


@pytest.mark.parametrize(
    ("name", "period", "speed"),
    [
        ("Gosper glider gun", 30, None),
        ("Period-22 glider gun", 22, None),
        # The populations of these four repeat in half the time.
        ("B-52 bomber", 104, None),
        ("Double-barreled Simkin gun", 120, None),
        ("Block-laying switch engine", 288, "c/12"),
        ("One-cell-thick infinite growth", 288, "c/12"),
        ("Glider-producing switch engine", 384, "c/12"),
        ("Puffer 1", 128, "c/2"),
        ("Blinker puffer 1", 8, "c/2"),
        ("Space rake", 20, "c/2"),
        ("Backrake 1", 8, "c/2"),
        ("Move puffer", 170, "13c/170"),
    ],
)
def test_the_true_period_is_as_published(name, period, speed):
    need_core()
    identity = identity_of(catalog.named(name).pattern, Task())
    assert identity.machine.period == period
    assert {fact.label: fact.value for fact in figures_of(identity)}.get("Speed") == speed


@pytest.mark.parametrize("name", ["Gosper glider gun", "Bi-gun", "B-52 bomber", "Double-barreled Simkin gun"])
def test_a_gun_is_first_whole_again_after_its_period(name):
    start, period = of(name).points(), machine_of(of(name)).period
    later, whole = oracle.run(start, period), []
    start = later
    for generation in range(1, period + 1):
        later = oracle.step(later)
        whole += [generation] * (start <= later)
    assert whole == [period]


def test_it_is_the_same_on_numpy_alone():
    assert identity_of(Pattern(GUN), Task(), options=EngineOptions(engine="numpy")).machine == machine_of(GUN)


@pytest.mark.parametrize("bystander", ["Pulsar", "Figure eight", "Twin bees shuttle", "Loafer"])
def test_what_only_stands_by_has_no_say(bystander):
    need_core()
    assert machine_of(together(GUN, of(bystander).placed(-70, -40))).period == 30


def test_two_guns_repeat_together():
    need_core()
    machine = machine_of(
        together(GUN, of("Simkin glider gun").placed(0, -100), of("New gun 1").placed(-200, 0))
    )
    assert ([engine.period for engine in machine.engines], machine.period) == ([30, 46, 120], 2760)


def test_a_machine_has_one_key_in_any_phase_and_orientation_and_among_ash():
    later = make_world(Pattern(GUN)).advanced(77).cells()
    turned = Cells.from_points(
        (-y, x) for x, y in together(later, cells("2o$o$3bo$2b2o!").moved(0, -20)).points()
    )
    assert machine_of(turned).key == machine_of(GUN).key


def test_a_generations_puffer_is_first_back_at_its_front_after_its_period():
    pattern = pattern_of("3.A$2.A.2A$4.AB$A$2.B.A$2.B.2A!", "/2/3")
    (engine,) = machine_of(pattern).engines
    assert engine == (8, (0, 8))
    now, fronts = rule_oracles.as_dict(make_world(pattern).advanced(60).cells()), []
    for _ in range(9):
        nose = max(y for _, y in now)
        fronts.append({(x, y - nose): state for (x, y), state in now.items() if y > nose - 20})
        now = rule_oracles.run(now, 1, INFINITE, deciding(pattern.rule))
    assert fronts.index(fronts[0], 1) == 8
