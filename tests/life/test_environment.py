import numpy as np
import pytest

from game.base.errors import InputError
from game.life.cells import Cells
from game.life.environment import ZONES, Environment, happens, parse_chance, percent, rolls
from game.life.matrix import INFINITE
from game.life.rules.notation import parse_rule
from tests.environments import mix, roll

KNOWN = {
    (0, 0, 0, 0): (872319956, 4190468195),
    (1988, 100, -63, 42): (258166438, 1403585136),
    (18446744073709551615, 1180591620717411303427, 4611686018427387904, -4611686018427387904): (
        2965537315,
        3026426679,
    ),
}


@pytest.mark.parametrize("throw", KNOWN)
def test_rolls_are_the_same_on_every_platform(throw):
    seed, generation, x, y = throw
    found = tuple(int(half[0]) for half in rolls(seed, generation, np.array([x]), np.array([y])))
    assert found == roll(*throw) == KNOWN[throw]


def test_the_mixer_is_splitmix64():
    assert mix(0x9E3779B97F4A7C15) == 0xE220A8397B1DCDAF


def test_chances_strike_as_often_as_they_say_and_independently():
    places = np.arange(-250, 250)
    (first, mutation), (later, _) = (rolls(1, at, places[None, :], places[:, None]) for at in (0, 1))
    hits = happens(100_000, first)
    assert hits.mean() == pytest.approx(0.1, abs=0.002)
    others = happens(100_000, mutation), happens(100_000, later), np.roll(hits, 1, 0), np.roll(hits, 1, 1)
    assert [(hits & other).mean() for other in others] == pytest.approx([0.01] * 4, abs=0.001)
    assert happens(1_000_000, first).all()
    assert not happens(0, first).any()


@pytest.mark.parametrize(
    "text", ["0.5%", " .5 % ", "0,5%", "0.005", "5e-3", "1/200", "1 in 200", "5 IN 1,000"]
)
def test_a_chance_is_read_as_people_write_it(text):
    assert percent(parse_chance(text, "It")) == "0.5%"


@pytest.mark.parametrize("text", ["", "5", "101%", "-1%", "nan", "1/0", "3/2", "1e-9", "often", "9" * 50])
def test_anything_else_is_refused_by_name(text):
    with pytest.raises(InputError, match="The chance of rain must be"):
        parse_chance(text, "The chance of rain")


@pytest.mark.parametrize(
    "environment",
    [Environment(Cells.from_picture(kind)) for kind in "123"]
    + [Environment(old_age=5), Environment(birth_chance=1)],
    ids=["wall", "spring", "zone", "old age", "chance"],
)
def test_factors_need_a_rule_whose_further_states_fade(environment):
    for text in "B3/S23", "345/2/4", "R2,C4,S1,B2":
        environment.check(parse_rule(text), INFINITE)
    for text in "WireWorld", "LifeHistory", "3D4,5/5":
        with pytest.raises(InputError, match=f"{text}, which is no plain rule of birth and survival"):
            environment.check(parse_rule(text), INFINITE)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("WireWorld", "no plain rule"),
        ("/2/3", "3 states"),
        ("W30", "one dimension"),
        ("B0/S", "no neighbors"),
    ],
)
def test_a_zone_refuses_a_rule_with_the_cause(text, cause):
    with pytest.raises(InputError, match=f"A zone cannot follow .*{cause}"):
        Environment().with_zone_rule(ZONES[0], parse_rule(text))
