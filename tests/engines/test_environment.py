from dataclasses import replace

import pytest

from game.base.errors import InputError, WorkError
from game.base.jobs import Task
from game.engines.choose import make_world
from game.engines.options import EngineOptions
from game.life.cells import NO_CELLS, Cells, Edit
from game.life.environment import CERTAIN, SPRING, WALL, ZONES, Environment
from game.life.geometry import Box
from game.life.matrix import INFINITE, Matrix
from game.life.matrix_notation import parse_suffix
from game.life.pattern import Pattern
from game.life.quadtree import Quadtree
from game.life.rules.notation import parse_rule
from tests.engines.worlds import Rocks, Wires
from tests.environments import EVERY_FACTOR, GARDEN, GROUND, future, painted
from tests.kernels import need_core
from tests.rule_oracles import RING, as_cells, as_dict, soup

LAWS = {0: ({3}, {2, 3}, RING), ZONES[0]: ({3, 4}, {2, 3}, RING), ZONES[1]: ({3}, {2}, RING)}
BLOCK = Cells.from_picture("** **")
FACTORS = {
    "ground": Environment(GROUND),
    "old age": Environment(old_age=4),
    "birth": Environment(birth_chance=30_000, seed=1),
    "death": Environment(death_chance=30_000, seed=2),
    "mutation": Environment(mutation_chance=30_000, seed=2**64 - 1),
    "all": EVERY_FACTOR,
}


def state_of(world):
    pattern = world.pattern()
    return as_dict(pattern.cells), as_dict(pattern.environment.ages)


def start(environment, matrix=INFINITE, rule="B3/S23", generation=0):
    cells = as_cells(soup(Box(-9, -7, 18, 14), 5, parse_rule(rule).states))
    return Pattern(cells, parse_rule(rule), matrix, generation, environment=environment)


@pytest.mark.parametrize("matrix", [INFINITE, Matrix(18, 14)], ids=["infinite", "bounded"])
@pytest.mark.parametrize("factor", FACTORS)
def test_each_factor_agrees_with_the_oracle(factor, matrix):
    pattern = start(FACTORS[factor], matrix)
    found = state_of(make_world(pattern).advanced(14))
    assert found == future(pattern, 14, LAWS)
    assert found[0] != as_dict(make_world(start(Environment(), matrix)).advanced(14).cells())


@pytest.mark.parametrize(
    "suffix", ["T18,14", "T18+3,14", "K18*,14", "K18,14*", "C18,14", "S18", "T0,14", "T70,14"]
)
@pytest.mark.parametrize("factor", ["ground", "all"])
def test_every_topology_agrees_with_the_oracle(factor, suffix):
    pattern = start(FACTORS[factor], parse_suffix(suffix))
    assert state_of(make_world(pattern).advanced(9)) == future(pattern, 9, LAWS)


def test_cells_fade_by_the_worlds_generations_rule_whatever_kills_them():
    pattern = start(EVERY_FACTOR, rule="345/2/4", generation=2**64 - 5)
    assert state_of(make_world(pattern).advanced(10)) == future(
        pattern, 10, LAWS | {0: ({2}, {3, 4, 5}, RING)}
    )


def test_a_zone_may_see_farther_than_the_world():
    wide = [(dx, dy) for dx in range(-2, 3) for dy in range(-2, 3) if dx or dy]
    pattern = start(EVERY_FACTOR.with_zone_rule(ZONES[0], parse_rule("R2,C0,M0,S5..9,B6..8,NM")))
    laws = LAWS | {ZONES[0]: (range(6, 9), range(5, 10), wide)}
    assert state_of(make_world(pattern).advanced(8)) == future(pattern, 8, laws, reach=2)


@pytest.mark.parametrize("factor", FACTORS)
def test_the_future_is_the_same_in_any_steps_and_after_rebuilding(factor):
    whole = stepped = make_world(start(FACTORS[factor], Matrix(18, 14).wrapped(True)))
    for step in (1, 7, 1, 30, 200, 61):
        stepped = make_world(stepped.advanced(step).pattern())
    assert stepped.pattern() == whole.advanced(300).pattern()


def test_a_cell_lives_exactly_as_long_as_old_age_allows():
    world = make_world(Pattern(BLOCK, environment=Environment(old_age=255)))
    assert (world.advanced(254).population, world.advanced(255).population) == (4, 0)


def test_a_world_that_repeats_leaps_ahead():
    for environment in (Environment(painted((SPRING, Box(0, 0, 3, 1))), old_age=age) for age in (0, 5)):
        world = make_world(Pattern(NO_CELLS, matrix=Matrix(9, 9), environment=environment))
        # Every period that so small a world has here divides this.
        assert state_of(world.advanced(200 + 720720 * 10**20)) == state_of(world.advanced(200 + 720720))


def test_chance_of_birth_fills_a_bounded_matrix_but_stays_near_life_in_an_infinite_one():
    certain = Environment(birth_chance=CERTAIN)
    assert (
        make_world(Pattern(NO_CELLS, matrix=Matrix(200, 90), environment=certain)).advanced(1).population
        == 18000
    )
    assert make_world(Pattern(BLOCK, environment=certain)).advanced(1).population == 16
    assert make_world(Pattern(NO_CELLS, environment=certain)).advanced(10**30).population == 0


def test_rare_births_come_after_any_number_of_empty_generations():
    pattern = Pattern(NO_CELLS, matrix=Matrix(4, 4), environment=Environment(birth_chance=15_000, seed=3))
    worlds = [make_world(pattern).advanced(generation) for generation in range(0, 40, 3)]
    assert [state_of(world) for world in worlds] == [future(pattern, n, LAWS) for n in range(0, 40, 3)]
    assert any(world.population for world in worlds)


def test_edits_spare_walls_and_springs_and_make_newborn_cells():
    ground = painted((WALL, Box(5, 5, 1, 1)), (SPRING, Box(9, 9, 1, 1)))
    world = make_world(Pattern(BLOCK, environment=Environment(ground, old_age=9))).advanced(3)
    edited = world.edited(Edit(Box(1, 1, 20, 20), write=Cells.from_points([(5, 5), (1, 1)])))
    assert state_of(edited) == (state_of(world)[0], {(0, 0): 3, (1, 0): 3, (0, 1): 3})
    assert set(state_of(world)[1].values()) == {3}


def test_settings_that_are_not_in_force_are_kept_by_the_ordinary_engine():
    idle = Environment(seed=9).with_zone_rule(ZONES[2], parse_rule("B36/S23"))
    plain, world = (make_world(Pattern(BLOCK, environment=env)) for env in (Environment(), idle))
    assert world.engine == plain.engine
    assert world.advanced(5).edited(Edit(erase=BLOCK)).pattern() == Pattern(
        NO_CELLS, generation=5, environment=idle
    )


def test_a_stop_in_mid_generation_leaves_a_world_with_the_right_future():
    class StopsItself(Task):
        polls = 0

        @property
        def stopped(self):
            self.polls += 1
            return self.polls > 4

    world = make_world(replace(GARDEN, matrix=Matrix(600, 600)))
    halted = world.advanced(10**9, StopsItself())
    assert halted.generation == 1
    assert halted.advanced(2).pattern() == world.advanced(3).pattern()


def test_the_memory_cap_holds():
    world = make_world(replace(GARDEN, matrix=Matrix(4000, 4000)), EngineOptions("auto", 2))
    with pytest.raises(WorkError, match="2 MB"):
        world.advanced(1)


@pytest.mark.parametrize(
    ("rule", "cause"),
    [("W30", "one dimension"), ("LifeHistory", "no plain rule"), ("B03/S23", "no neighbors")],
)
def test_rules_that_cannot_have_factors_are_refused_by_name(rule, cause):
    with pytest.raises(InputError, match=f"{rule}.*{cause}"):
        make_world(Pattern(BLOCK, parse_rule(rule), environment=EVERY_FACTOR))
    with pytest.raises(InputError, match=f"A zone.*{rule}.*{cause}"):
        EVERY_FACTOR.with_zone_rule(ZONES[0], parse_rule(rule))


@pytest.mark.parametrize("rule", [Wires(), Rocks()], ids=repr)
def test_factors_are_refused_where_extra_states_do_not_fade(rule):
    with pytest.raises(InputError, match=f"{rule.notation}.*no plain rule"):
        make_world(Pattern(BLOCK, rule, environment=EVERY_FACTOR))


def test_a_seed_alone_does_not_keep_an_edit_from_sharing_the_hashlife_store():
    need_core()
    seeded = Environment(seed=7)
    world = make_world(Pattern(Quadtree.of(BLOCK), environment=seeded))
    far = Quadtree.of(BLOCK).moved(1 << 100, 0)
    assert world.with_tree(far).pattern() == Pattern(far, environment=seeded)
