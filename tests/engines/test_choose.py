import pytest

from game.base.errors import InputError
from game.engines import choose
from game.engines.choose import make_world
from game.engines.options import EngineOptions
from game.life.matrix import INFINITE, SMALL, Matrix, Topology
from game.life.pattern import Pattern
from game.life.rules.notation import parse_rule
from game.native.library import kernels
from tests.kernels import need_core
from tests.shapes import R_PENTOMINO


def world_of(engine, notation="B3/S23", matrix=INFINITE):
    return make_world(Pattern(R_PENTOMINO, parse_rule(notation), matrix), EngineOptions(engine))


@pytest.mark.parametrize("engine", ["auto", "tiles", "hash"])
def test_any_native_engine_runs_a_bounded_matrix(engine):
    need_core()
    world = world_of(engine, matrix=SMALL).advanced(300)
    assert world.engine == f"matrix/{kernels()[0]}"
    assert world.cells() == world_of("numpy", matrix=SMALL).advanced(300).cells()


def test_tiles_run_the_infinite_matrix():
    need_core()
    assert world_of("tiles", "B36/S23").engine == f"tiles/{kernels()[0]}"


@pytest.mark.parametrize(
    ("notation", "matrix"),
    [
        ("B2/S/C3", INFINITE),
        ("B2/S/C3", SMALL),
        ("B3/S23", Matrix(40, 0, Topology.TORUS)),
        ("B2-a/S12", SMALL),
    ],
)
def test_auto_leaves_the_rest_to_numpy(notation, matrix):
    assert world_of("auto", notation, matrix).engine.endswith("/numpy")


@pytest.mark.parametrize("engine", ["tiles", "hash"])
def test_an_engine_names_the_rule_that_it_cannot_run(engine):
    need_core()
    with pytest.raises(InputError, match=f"{engine} engine cannot run the rule /2/3"):
        world_of(engine, "B2/S/C3")


@pytest.mark.parametrize("matrix", [INFINITE, SMALL])
def test_numpy_never_asks_for_the_core(matrix, monkeypatch):
    monkeypatch.setattr(choose, "kernels", pytest.fail)
    assert world_of("numpy", matrix=matrix).advanced(5).engine.endswith("/numpy")


def test_without_the_core_auto_is_numpy_and_the_others_say_why(monkeypatch):
    monkeypatch.setattr(choose, "kernels", tuple)
    assert world_of("auto").engine.endswith("/numpy")
    with pytest.raises(InputError, match="C core"):
        world_of("tiles")
