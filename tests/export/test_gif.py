import io

import numpy as np
import pytest
from PIL import Image

from game.base.errors import StoppedError
from game.base.jobs import Task
from game.export import animation
from game.export.animation import plan_animation
from game.export.images import gif_picture
from game.life.cells import NO_CELLS, Cells
from game.life.geometry import Box
from game.life.matrix import SMALL, Matrix, Topology
from game.life.quadtree import Quadtree
from tests import oracle
from tests.export.subjects import FAR_APART, GUN, PENTADECATHLON, cells_in, frames_of, subject_of
from tests.kernels import need_core
from tests.shapes import GLIDER, R_PENTOMINO

WESTWARD_SHIP = Cells.from_picture(".*..* *.... *...* ****.")
LOOPS = {
    "block": (Cells.from_picture("** **"), {}, 1),
    "nothing": (NO_CELLS, {}, 1),
    "blinker": (Cells.from_picture("***"), {}, 2),
    "pentadecathlon": (PENTADECATHLON, {}, 15),
    "glider": (GLIDER, {}, 4),
    "glider in a matrix": (GLIDER, {"matrix": SMALL}, 4),
    "glider on a torus": (GLIDER, {"matrix": Matrix(12, 12, Topology.TORUS)}, 4),
    "glider with a history": (GLIDER, {"rule": "LifeHistory"}, 4),
    "westward ship": (WESTWARD_SHIP, {}, 4),
    "ship of three states": (Cells.from_array([[1, 1], [2, 2]]), {"rule": "B2/S/C3"}, 1),
    "gun": (GUN, {}, 30),
    "part of a gun": (GUN, {"selection": Box(0, 0, 20, 9)}, 30),
}


@pytest.mark.parametrize("name", LOOPS)
def test_it_loops_over_exactly_one_period(name):
    cells, setting, period = LOOPS[name]
    picture = gif_picture(subject_of(cells, **setting), Task())
    assert len(frames_of(picture.data)) == period
    assert Image.open(io.BytesIO(picture.data)).info["loop"] == 0
    assert period == 1 or picture.note == f"one period of {period} generations"


@pytest.mark.parametrize("coloring", ["birth", "age", "trails"])
@pytest.mark.parametrize("name", ["pentadecathlon", "glider", "westward ship", "gun"])
def test_the_frame_after_the_last_would_be_the_first(name, coloring):
    film = plan_animation(subject_of(LOOPS[name][0], coloring=coloring), Task())
    twice = film._replace(length=2 * film.length, shift=(2 * film.shift[0], 2 * film.shift[1]))
    frames = list(twice.frames(Task()))
    assert np.array_equal(frames[film.length], frames[0])
    assert not np.array_equal(frames[1], frames[0])


def test_each_frame_is_the_next_generation():
    frames = frames_of(gif_picture(subject_of(PENTADECATHLON), Task()).data)
    scale = frames[0].shape[1] // (16 + 6)
    for generation, frame in enumerate(frames):
        expected = Cells.from_points(oracle.run(PENTADECATHLON.points(), generation))
        assert cells_in(frame, scale) == expected.placed(0, 0)


def test_a_pattern_with_no_period_runs_a_stated_number_of_generations():
    picture = gif_picture(subject_of(R_PENTOMINO, matrix=Matrix(30, 30)), Task())
    assert (len(frames_of(picture.data)), picture.note) == (120, "120 generations")


def test_a_length_can_be_asked_for_and_the_ship_stays_in_the_picture():
    frames = frames_of(gif_picture(subject_of(GLIDER), Task(), generations=9).data)
    assert [cells_in(frame, 32).population for frame in frames] == [5] * 9


def test_a_vast_pattern_is_zoomed_out():
    picture = gif_picture(subject_of(FAR_APART), Task())
    assert max(Image.open(io.BytesIO(picture.data)).size) <= 1025
    assert "a dot is" in picture.note


def test_calm_mode_runs_at_half_speed():
    lively = subject_of(GLIDER)
    files = (
        gif_picture(one, Task()).data for one in (lively, lively._replace(palette=lively.palette.calmed()))
    )
    assert [Image.open(io.BytesIO(data)).info["duration"] for data in files] == [200, 400]


def test_it_can_be_stopped():
    task = Task()
    task.stop()
    with pytest.raises(StoppedError):
        gif_picture(subject_of(R_PENTOMINO), task)


def test_the_search_for_a_period_is_short_where_the_cells_are_far_apart(monkeypatch):
    steps, later = [], animation.later
    monkeypatch.setattr(animation, "later", lambda *call: steps.append(1) or later(*call))
    far = Quadtree.of(GLIDER).overwritten(Quadtree.of(Cells.from_picture("** **")).moved(-(2**200), 0))
    need_core()
    assert animation.find_period(subject_of(far).moment.world, None, Task()) is None
    assert 0 < len(steps) < 30
