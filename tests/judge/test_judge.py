import random

import pytest

from game.base.errors import StoppedError
from game.base.jobs import Task
from game.engines.choose import make_world
from game.engines.options import EngineOptions
from game.formats.reading import read_pattern
from game.judge.cycles import CubeSpaceship
from game.judge.judge import judge
from game.judge.recording import Recording
from game.judge.verdict import Fate, Limits, speed
from game.life.cells import NO_CELLS, Cells, Edit
from game.life.matrix import INFINITE, LARGE, SMALL
from game.life.pattern import Pattern
from game.life.rules.notation import parse_rule_and_matrix
from tests.judge import brute_force
from tests.judge.circuits import CIRCUIT, HEAD, TAIL, WIRE, wire_loop
from tests.judge.shapes import BLOCK, GLIDER, GUN, LIFESPANS, LWSS, R_PENTOMINO, SHUTTLE, cells, together
from tests.kernels import need_core


def judged(pattern_cells, rule="B3/S23", **options):
    parsed, matrix = parse_rule_and_matrix(rule)
    return judge(Pattern(pattern_cells, parsed, *([matrix] if matrix else [])), **options)


@pytest.mark.parametrize("row", LIFESPANS, ids=lambda row: row["name"])
def test_known_lifespans(row):
    if int(row["lifespan"]) > 2000:
        need_core()
    verdict = judge(read_pattern(row["rle"].encode()))
    assert (verdict.lifespan, verdict.population) == (int(row["lifespan"]), int(row["population"]))


def test_the_r_pentomino_on_numpy_alone():
    verdict = judged(R_PENTOMINO, options=EngineOptions("numpy"))
    assert (verdict.fate, verdict.lifespan) == (Fate.SETTLES, 1103)
    assert verdict.counts == {
        "block": 8,
        "glider": 6,
        "beehive": 4,
        "blinker": 4,
        "boat": 1,
        "loaf": 1,
        "ship": 1,
    }


def test_random_organisms_agree_with_brute_force():
    chance, compared = random.Random(1987), 0
    while compared < 25:
        organism = brute_force.organism(chance)
        if expected := brute_force.lifespan(organism, 240):
            verdict = judged(Cells.from_points(organism))
            assert (verdict.lifespan, verdict.population) == expected, sorted(organism)
            compared += 1


@pytest.mark.parametrize(
    ("start", "fate", "lifespan", "period"),
    [
        (NO_CELLS, Fate.DIES, 0, None),
        (cells("o!"), Fate.DIES, 1, None),
        (BLOCK, Fate.STILL, 0, 1),
        (cells("2o$o!"), Fate.STILL, 1, 1),
        (cells("10o!"), Fate.OSCILLATES, 2, 15),
        (SHUTTLE, Fate.OSCILLATES, 0, 30),
        (together(GLIDER, GLIDER.moved(9, 9)), Fate.SPACESHIP, 0, 4),
        (together(GLIDER, LWSS.moved(-20, 0)), Fate.SETTLES, 0, 4),
    ],
)
def test_fates(start, fate, lifespan, period):
    verdict = judged(start)
    assert (verdict.fate, verdict.lifespan, verdict.period) == (fate, lifespan, period)


def test_speed_and_direction():
    assert judged(GLIDER).outcome == "flies southeast at c/4"
    assert judged(LWSS).outcome == "flies west at c/2"
    assert [speed((0, -2), 5), speed((1, 2), 6), speed((3, 0), 3)] == ["2c/5", "(2,1)c/6", "c"]
    in_cubes = [
        CubeSpaceship(Fate.SPACESHIP, period=4, cube_shift=by) for by in ((1, 0, -1), (0, 2, 1), (4, 0, 0))
    ]
    assert [ship.speed for ship in in_cubes] == ["c/4", "(2,1,0)c/4", "c/1"]


@pytest.mark.parametrize("distance", [100, 10**6, 10**15])
def test_a_glider_that_will_hit_something_has_not_escaped(distance):
    near = brute_force.lifespan(together(GLIDER, BLOCK.moved(10, 11)).points(), 400)
    verdict = judged(together(GLIDER, BLOCK.moved(10 + distance, 11 + distance)))
    assert (verdict.lifespan, verdict.population) == (near[0] + 4 * distance, near[1])


def test_every_lane_past_a_blinker_and_a_block():
    starts = [together(GLIDER, target.moved(9, y)) for y in range(3, 16) for target in (BLOCK, cells("3o!"))]
    known = {start: found[0] for start in starts if (found := brute_force.lifespan(start.points(), 200))}
    assert len(known) >= 15
    assert {start: judged(start).lifespan for start in known} == known


def test_a_fast_ship_catches_a_slow_one():
    flipped = Cells.from_points((-x, y) for x, y in LWSS.points())
    assert judged(together(GLIDER, flipped.moved(-1000, 1000))).lifespan > 3900


def test_a_ship_with_a_long_tail_of_sparks_leaves_ash_behind():
    schick_engine = cells("bo2bo$o$o3bo$4o9b2o$6b3o5b2o$6b2ob2o6b3o$6b3o5b2o$4o9b2o$o3bo$o$bo2bo!")
    verdict = judged(together(schick_engine, BLOCK.moved(60, 0)))
    assert (verdict.fate, verdict.lifespan, verdict.period, len(verdict.census)) == (Fate.SETTLES, 0, 12, 2)


def test_ash_of_many_periods_with_a_ship():
    tumbler, figure_eight = (
        cells("bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!"),
        cells("3o$3o$3o$3b3o$3b3o$3b3o!"),
    )
    verdict = judged(together(SHUTTLE, tumbler.moved(0, 30), figure_eight.moved(0, 60), GLIDER.moved(50, 0)))
    assert (verdict.fate, verdict.lifespan, verdict.period) == (Fate.SETTLES, 0, 840)
    assert set(verdict.counts) == {"cis-queen bee shuttle", "tumbler", "figure eight", "glider"}


@pytest.mark.parametrize(
    "start",
    [GUN, cells("6bo$4bob2o$4bobo$4bo$2bo$obo!"), cells("3obo$o$3b2o$b2obo$obobo!")],
    ids=["gun", "ten cells", "five by five"],
)
def test_endless_growth(start):
    need_core()
    verdict = judged(start)
    assert (verdict.fate, verdict.lifespan) == (Fate.GROWS, None)


def test_a_gun_that_fires_at_a_far_eater_only_seems_to_grow():
    need_core()
    verdict = judged(together(GUN, cells("2o$obo$2bo$2b2o!").moved(2034, 2020)))
    assert (verdict.fate, verdict.period) == (Fate.OSCILLATES, 30)
    assert verdict.lifespan > 7900


def test_spreading_chaos_is_undecided_at_a_stated_limit():
    verdict = judged(cells("2o$o2bo$bo!"), "B2/S", limits=Limits(population=3000))
    assert verdict.fate is Fate.UNDECIDED
    assert "3,000 live cells" in verdict.reason


def test_a_replicators_lulls_do_not_use_up_the_judges_work():
    need_core()
    verdict = judged(cells("2b3o$bo2bo$o3bo$o2bo$3o!"), "B36/S23", limits=Limits(12_000, work=400_000_000))
    assert "limit of 12,000 generations" in verdict.reason


def test_a_long_cycle_is_found_among_populations_that_recur_by_chance():
    need_core()
    start = together(GLIDER, cells("o!").moved(20, 0))
    verdict = judged(start, "B3/S23:K67*,61", limits=Limits(work=500_000_000))
    assert (verdict.fate, verdict.lifespan, verdict.counts) == (Fate.SPACESHIP, 1, {"glider": 1})


def test_a_glider_that_winds_along_a_tube_keeps_its_own_period():
    verdict = judged(GLIDER, "B3/S23:T0,10")
    assert (verdict.outcome, verdict.period) == ("flies southeast at c/4", 4)
    assert judged(together(GLIDER, BLOCK.moved(-20, 0)), "B3/S23:T0,10").period == 4


def test_going_back_and_forth_in_time_keeps_one_working_copy_of_a_matrix():
    need_core()
    recording = Recording(Pattern(GLIDER, matrix=LARGE), EngineOptions(), Task())
    worlds = [recording.at(generation) for generation in (80, 40, 20, 10)]
    assert [len(world._stores) for world in worlds] == [0, 0, 0, 1]


@pytest.mark.parametrize("generations", [0, 600])
def test_the_limit_on_generations(generations):
    verdict = judged(R_PENTOMINO, limits=Limits(generations))
    assert (verdict.fate, verdict.lifespan) == (Fate.UNDECIDED, None)
    assert f"limit of {generations} generations" in verdict.reason


def test_walls_are_declined_but_life_history_is_life():
    refusal = (
        "The judge follows only circuits, Generations and two-state rules, and LifeHistory has 7 states."
    )
    assert judged(Cells.from_points([(0, 0)], 6), "LifeHistory").reason == refusal
    marked = R_PENTOMINO.edited(Edit(write=Cells.from_points([(5, 5)], 4)))
    assert judged(marked, "LifeHistory").lifespan == 1103


@pytest.mark.parametrize("matrix", [INFINITE, LARGE, LARGE.wrapped(True)], ids=["infinite", "walls", "torus"])
@pytest.mark.parametrize(("width", "period"), [(3, 8), (6, 14), (59, 120), (66, 134)])
def test_a_wire_loop_has_its_true_period_although_its_population_never_changes(width, period, matrix):
    verdict = judge(Pattern(wire_loop(width), CIRCUIT, matrix), limits=Limits(period))
    assert (verdict.fate, verdict.lifespan, verdict.period) == (Fate.OSCILLATES, 0, period)
    assert (verdict.population, verdict.census) == (period, ())
    assert verdict.reason == "Only Generations and two-state rules have a census."


def test_two_wire_loops_repeat_together_or_are_undecided():
    loops = Pattern(wire_loop(4).edited(Edit(write=wire_loop(6, top=9))), CIRCUIT)
    assert judge(loops).period == 70
    assert judge(loops, limits=Limits(69)).reason.startswith("Under Circuit the whole world must repeat")


def test_a_wire_is_still_only_once_its_electron_has_run_off_the_end():
    verdict = judge(Pattern(Cells.from_array([[TAIL, HEAD, *[WIRE] * 200]]), CIRCUIT, generation=7))
    assert (verdict.fate, verdict.lifespan, verdict.period) == (Fate.STILL, 7 + 202, 1)


def first_repeat(world):
    """The first generation of the cycle, and its length, by remembering every generation."""
    seen = {}
    while (key := (world.cells(), world.generation % world.rule.phases)) not in seen:
        seen[key] = world.generation
        world = world.advanced(1)
    return seen[key], world.generation - seen[key]


@pytest.mark.parametrize("grid", ["P9,8", "T9,8", "T8+3,7", "K8*,9", "K8,8*+1", "C8,9", "S8"])
@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B013/S0123", "B3/S2-i34q"])
def test_bounded_matrices_agree_with_remembering_everything(rule, grid):
    parsed, matrix = parse_rule_and_matrix(f"{rule}:{grid}")
    chance = random.Random(grid)
    pattern = Pattern(
        Cells.from_points((chance.randrange(-3, 3), chance.randrange(-3, 3)) for _ in range(16)),
        parsed,
        matrix,
    )
    start, cycle = first_repeat(make_world(pattern))
    verdict = judge(pattern)
    if verdict.fate is Fate.DIES:
        assert (verdict.lifespan, cycle) == (start, parsed.phases)
    elif verdict.fate in (Fate.STILL, Fate.OSCILLATES):
        assert (verdict.lifespan, verdict.period) == (start, cycle)
    else:
        assert (verdict.lifespan, cycle % verdict.period) == (start, 0)


def test_a_glider_ends_at_a_wall_and_circles_a_torus():
    assert judge(Pattern(GLIDER, matrix=SMALL)).counts == {"block": 1}
    circling = judge(Pattern(GLIDER, matrix=LARGE.wrapped(True)))
    assert (circling.outcome, circling.lifespan, circling.counts) == (
        "flies southeast at c/4",
        0,
        {"glider": 1},
    )


def test_a_ship_circles_past_ash():
    verdict = judged(together(GLIDER, BLOCK.moved(-15, 5)), "B3/S23:T40,40")
    assert (verdict.fate, verdict.lifespan, verdict.counts) == (Fate.SETTLES, 0, {"block": 1, "glider": 1})


def test_an_endless_strip():
    verdict = judged(together(LWSS, cells("2o$o!").moved(20, 0)), "B3/S23:P0,20")
    assert (verdict.fate, verdict.lifespan) == (Fate.SETTLES, 1)
    assert judged(together(GLIDER, BLOCK.moved(-20, 0)), "B3/S23:T0,10").counts == {"block": 1, "glider": 1}


def test_the_lifespan_counts_on_from_the_patterns_generation():
    assert judge(Pattern(cells("2o$o!"), generation=10**30 + 1)).lifespan == 10**30 + 2


def test_a_stopped_task_ends_the_run():
    task = Task()
    task.stop()
    with pytest.raises(StoppedError):
        judge(Pattern(R_PENTOMINO), task)


def test_progress_only_rises():
    reports = []

    class Watched(Task):
        progress = property(lambda self: 0.0, lambda self, share: reports.append((self, share)))

    task = Watched()
    judge(Pattern(R_PENTOMINO), task, Limits(generations=600))
    assert [share for source, share in reports if source is task] == [0, 0.2, 0.4, 0.6, 0.8, 1]


@pytest.mark.parametrize("work", [1_600_000, 20_000_000])
def test_the_limit_on_work_can_be_the_same_with_and_without_the_core(work):
    limits = Limits(work=work, numpy_costs_more=False)
    best, plain = (
        judged(R_PENTOMINO, limits=limits, options=EngineOptions(engine=engine))
        for engine in ("auto", "numpy")
    )
    assert (best.fate, best.reason, best.counts) == (plain.fate, plain.reason, plain.counts)
    assert best.fate is (Fate.UNDECIDED if work < 2_000_000 else Fate.SETTLES)
