"""The oracle for environmental factors, on dictionaries of cells, and a pattern that has them all."""

from game.life.cells import Cells
from game.life.environment import SPRING, WALL, ZONES, Environment
from game.life.geometry import Box
from game.life.matrix import SMALL
from game.life.pattern import Pattern
from tests.rule_oracles import RING, across_edges, as_cells, as_dict, soup

WORD = 2**64


def mix(word):
    word %= WORD
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB % WORD
    return word ^ word >> 31


def roll(seed, generation, x, y):
    """As docs/environments.md gives it: the roll for birth or death, and that for mutation."""
    key = mix(mix(seed + 0x9E3779B97F4A7C15) + generation)
    while generation := generation // WORD:
        key = mix(key + generation)
    return divmod(mix(key + x * 0x9E3779B97F4A7C15 + y * 0xC2B2AE3D27D4EB4F), 2**32)


def future(pattern, generations, laws, reach=1):
    """The states and ages by then. `laws[kind of ground]` is (birth, survival, neighbors)."""
    env, matrix, states = pattern.environment, pattern.matrix, pattern.rule.states
    ground, cells, ages = as_dict(env.ground), as_dict(pattern.cells), as_dict(env.ages)
    springs = {place: 1 for place, kind in ground.items() if kind == SPRING}
    cells = {place: state for place, state in cells.items() if ground.get(place) != WALL} | springs
    box, span = matrix.box, range(-reach, reach + 1)
    for generation in range(pattern.generation, pattern.generation + generations):
        places = {across_edges(matrix, x + dx, y + dy) for x, y in cells for dx in span for dy in span}
        if box:
            places = {(x, y) for x in range(box.left, box.right) for y in range(box.top, box.bottom)}
        after, older = {}, {}
        for x, y in places - {None}:
            state, kind = cells.get((x, y), 0), ground.get((x, y), 0)
            birth, survival, neighbors = laws.get(kind, laws[0])
            around = {
                (dx, dy): cells.get(across_edges(matrix, x + dx, y + dy)) for dx, dy in {*neighbors, *RING}
            }
            near = state == 1 or any(around[step] == 1 for step in RING)
            lives = sum(around[step] == 1 for step in neighbors) in (survival if state else birth)
            birth_or_death, mutation = roll(env.seed, generation, x, y) if env.has_chance else (0, 0)
            if near and mutation < env.mutation_chance * 2**32 // 10**6:
                lives = not lives
            if state == 0 and (near or box) and birth_or_death < env.birth_chance * 2**32 // 10**6:
                lives = True
            if state == 1 and birth_or_death < env.death_chance * 2**32 // 10**6:
                lives = False
            if state == 1 and ages.get((x, y), 0) + 1 >= env.old_age > 0:
                lives = False
            new = 1 if lives and state <= 1 else state and (state + 1) % states
            if new and kind not in (WALL, SPRING):
                after[x, y] = new
                if new == state == 1 and env.old_age:
                    older[x, y] = ages.get((x, y), 0) + 1
        cells, ages = after | springs, older
    return cells, ages


def painted(*patches):
    """Ground from pairs of a kind and a box. The later lies on top."""
    return as_cells({place: kind for kind, box in patches for place in soup(box, 0, share=1)})


GROUND = painted(
    (ZONES[0], Box(-9, -7, 8, 9)),
    (ZONES[1], Box(2, -7, 7, 6)),
    (WALL, Box(-3, 4, 10, 1)),
    (SPRING, Box(-1, -1, 3, 1)),
)
EVERY_FACTOR = Environment(
    GROUND, old_age=6, birth_chance=900, death_chance=20_000, mutation_chance=9000, seed=7
)
GARDEN = Pattern(
    Cells.from_points(soup(Box(-8, -6, 16, 10), 1)), matrix=SMALL, name="Garden", environment=EVERY_FACTOR
)
