import pytest

from game.base.jobs import Task
from game.engines.choose import make_world
from game.engines.options import DEFAULT_OPTIONS
from game.judge.identity import identity_of
from game.judge.known import titles
from game.judge.names import name_of, object_of
from game.library import catalog
from game.library.shapes import name_by_shape
from game.life.cells import Cells
from game.life.rules.notation import parse_rule_and_matrix
from game.modes.identify import Question, answer
from tests.kernels import need_core

# What these grow into has another name, or several.
SEEDS = ("10-cell infinite growth", "5x5 infinite growth", "One-cell-thick infinite growth")
NEVER_REGULAR = ("Max", "Langton's ant")


def rule_of(notation):
    return parse_rule_and_matrix(notation)[0]


def test_every_listed_code_is_the_one_that_its_own_cells_get():
    for notation, names in titles().items():
        rule = rule_of(notation)
        assert rule.notation == notation
        assert len(set(names.values())) == len(names)
        codes = [code for code in names if code.startswith("x")]
        assert [object_of(code, rule).apgcode for code in codes] == codes


@pytest.mark.parametrize("classic", catalog.classics(), ids=lambda classic: classic.name)
def test_everything_in_the_library_is_known_by_name(classic):
    pattern = classic.pattern
    xs, ys, states = pattern.to_cells().coordinates()
    assert name_by_shape([Cells.from_coordinates(9 - ys, xs, states)], pattern.rule) == classic.name
    chaotic = classic.kind == "Methuselahs" or classic.pictured_at or "replicator" in classic.name
    if chaotic or classic.name in (*SEEDS, *NEVER_REGULAR):
        return
    if classic.kind in ("Guns", "Puffers"):
        need_core()
    # The census and the pointer go by the table of names, and so does a machine that has been running.
    identity = identity_of(pattern, Task())
    if identity.machine or [number for _, number in identity.verdict.census] == [1]:
        code = identity.machine.key if identity.machine else identity.apgcode
        line = f'assets/library/names.toml needs {code} = "{classic.name}" under {pattern.rule.notation}'
        assert classic.name.lower() in (name_of(code, pattern.rule) or ""), line
    else:
        assert all(count.object_type.title for count in identity.verdict.census)
        later = make_world(pattern).advanced(5)
        assert answer(Question(later), DEFAULT_OPTIONS, Task()).title == classic.name


@pytest.mark.parametrize(
    ("code", "rule", "name"),
    [
        ("xq7_3nw17862z6952", "B3/S23", "loafer"),
        ("xq7_3nw17862z6952", "LifeHistory", "loafer"),
        ("xq4_153", "B36/S23", "glider"),
        ("xs4_33", "23/3/4", "block"),
        ("xs4_33", "B2/S", None),
        ("xs4_33", "B2/S23H", None),
        ("xp2_7", "B3/S1", None),
        ("xq1_69", "B2/S", "seeds moon"),
        ("xq1_69", "B3/S23", None),
        ("p30_36a85893", "B36/S23", None),
        ("ov_p120", "B3/S23", None),
    ],
)
def test_a_name_is_right_for_the_rule(code, rule, name):
    assert name_of(code, rule_of(rule)) == name
