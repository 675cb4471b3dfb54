import numpy as np
import pytest

from game.life.cells import Cells
from game.life.rules.notation import NAMED_RULES, parse_rule
from game.life.rules.rule import ALIVE, DEAD, Rule, State

SCAR = State("scar", (90, 0, 0), alive=False)


class Recoloring(Rule):
    """Like a table from a file, it has a name that does not say what it does."""

    def __init__(self, name, table, legend=(DEAD, ALIVE, SCAR, ALIVE)):
        self.notation, self.outcomes, self.legend = name, bytes(table), legend

    @property
    def definition(self):
        return self.outcomes

    def step(self, blocks, generation):
        return np.frombuffer(self.outcomes, np.uint8)[blocks[..., 1:-1, 1:-1]]


def test_each_family_describes_its_states():
    names = [[state.name for state in parse_rule(text).legend] for text in ("B3/S23", "/2/3", "R2,C3,S1,B2")]
    assert names == [["dead", "alive"], ["dead", "alive", "fading"], ["dead", "alive", "fading"]]
    assert [state.alive for state in parse_rule("LifeHistory").legend] == [False, True] * 3 + [False]


def test_living_cells_follow_from_the_legend():
    rule = Recoloring("Scars", [0, 2, 2, 1])
    assert rule.living(np.arange(4, dtype=np.uint8)).tolist() == [0, 1, 0, 3]
    assert rule.alive(Cells.from_picture("123 2")) == Cells.from_picture("1.3")


def test_life_historys_shortcut_agrees_with_its_legend():
    rule, states = parse_rule("LifeHistory"), np.arange(7, dtype=np.uint8)
    assert np.array_equal(rule.living(states), Rule.living(rule, states))


@pytest.mark.parametrize("text", ["B3/S23", "345/2/4", "WireWorld"])
def test_without_marks_nothing_is_copied(text):
    cells = Cells.from_picture("11")
    assert parse_rule(text).alive(cells) is cells


def test_a_rule_is_its_content_and_not_its_name():
    rule, renamed = Recoloring("Scars", [0, 2, 2, 1]), Recoloring("Wounds", [0, 2, 2, 1])
    assert (rule, hash(rule)) == (renamed, hash(renamed))
    assert rule != Recoloring("Scars", [0, 2, 2, 3])
    assert rule != Recoloring("Scars", [0, 2, 2, 1], (DEAD, ALIVE, ALIVE, ALIVE))
    wireworld = parse_rule("WireWorld")
    assert wireworld != Recoloring("WireWorld", b"WireWorld", wireworld.legend)


def test_built_in_rules_equal_themselves_and_no_other():
    rules = {parse_rule(text) for named in NAMED_RULES for text in (named.name, named.notation)}
    assert len(rules) == len(NAMED_RULES)
