import random

import pytest

from game.life.cells import Cells
from game.modes.classroom import BOX, PLACES, next_grid
from game.storage.sketches import Sketches
from tests import oracle

BLINKER = [(6, 7), (7, 7), (8, 7)]


@pytest.fixture
def teacher(player):
    return player.click("Classroom")


def point(player, verb, cell, grid=0):
    return player.mouse(verb, *player.top.views()[grid].face_of(cell).center)


def enter(player, cells, grid=0):
    for cell in cells:
        point(player, "click", cell, grid)
    return player


@pytest.mark.parametrize("seed", range(5))
def test_all_225_cells_follow_the_rule(seed):
    grid = frozenset(random.Random(seed).sample(PLACES, 90))
    assert next_grid(grid) == oracle.step(grid, box=BOX)


def test_a_left_click_toggles_and_a_click_outside_is_ignored(teacher):
    assert enter(teacher, [(0, 0), (14, 14), (3, 4), (0, 0)]).top.room.cells == {(14, 14), (3, 4)}
    for outside in [(-1, 3), (15, 3), (-1, -1)]:
        view = teacher.top.views()[0]
        teacher.mouse("click", *view.face_of(outside).clip(view.area.inflate(8, 8)).center)
    assert (teacher.scene, teacher.population) == ("classroom", 2)


def test_a_right_click_ends_entry_go_steps_once_a_click_and_exit_leaves(teacher):
    assert enter(teacher, BLINKER).mouse("rightclick", 5, 300).scene == "compare"
    assert enter(teacher, [(0, 0)]).population == 3
    teacher.press("d")
    for generation in (1, 2):
        pixels, (left, right) = teacher.click("Go", exactly=True).pixels(), teacher.top.views()
        lit = [{cell for cell in PLACES if pixels[view.face_of(cell).center].any()} for view in (left, right)]
        assert lit == [oracle.run(set(BLINKER), generation - 1), oracle.run(set(BLINKER), generation)]
    assert teacher.click("Exit").scene == "title"


def test_the_keyboard_does_all_of_it(teacher):
    teacher.press("left", "space", "right", "space", "right", "space", "return", "return")
    assert teacher.top.room.cells == {(7, 6), (7, 7), (7, 8)}
    assert teacher.press("g", "g", "backspace").generation == 2
    assert teacher.press("escape").top.room.cells == set(BLINKER)
    assert teacher.press("return", "p", "x").scene == "title"


@pytest.mark.parametrize(
    ("cell", "sentence"),
    [
        ((6, 7), "This live cell has 1 neighbor, so it dies"),
        ((7, 7), "This live cell has 2 neighbors, so it lives on"),
        ((7, 6), "This empty cell has 3 neighbors, so a new cell is born"),
        ((0, 0), "This empty cell has no neighbors, so it stays empty"),
    ],
    ids=["lonely", "survives", "born", "empty"],
)
def test_pointing_at_a_cell_says_why(teacher, cell, sentence):
    enter(teacher, BLINKER).press("return", "return")
    assert sentence in " ".join(point(teacher, "move", cell, grid=1).screen().split())


def test_a_prediction_is_marked_and_can_be_put_right(teacher):
    enter(enter(teacher, BLINKER).press("p"), [(7, 7), (7, 6), (8, 7)], grid=1).press("return")
    assert (teacher.right, teacher.missed, teacher.extra) == (2, 1, 1)
    assert "Every cell is right" in enter(teacher, [(8, 7), (7, 8)], grid=1).press("return").screen()
    assert teacher.press("return").generation == 1


def test_the_first_example_is_the_assignments_example(teacher):
    after = Cells.from_picture("....... ..*.**. .**.**. .**.*.. .***... ....... .......").moved(4, 4)
    assert teacher.press("l", "return", "return").top.room.cells == after.points()


def test_the_glider_example_tells_of_its_end_as_that_comes(teacher):
    def words_after(steps):
        return " ".join(teacher.press(*["g"] * steps).screen().split())

    assert "Which way does it go?" in " ".join(teacher.press("l 5").screen().split())
    assert "It goes down and to the right" in words_after(4)
    assert "What is left is a block" in words_after(35)
    assert "What is left is a block" in " ".join(teacher.press("g e return").screen().split())


@pytest.mark.parametrize(
    ("cells", "steps", "ending"),
    [
        (BLINKER, 2, "It now repeats every 2 generations."),
        (BLINKER[:2], 1, "No cell is left alive."),
        ([(1, 1), (2, 1), (1, 2)], 2, "Nothing changes any more."),
    ],
)
def test_the_end_of_a_pupils_own_run_is_told_when_it_comes(teacher, cells, steps, ending):
    enter(teacher, cells).press("return", *["g"] * (steps - 1))
    assert ending not in teacher.screen()
    assert ending in teacher.press("g").screen()


@pytest.mark.parametrize(
    ("keys", "state"),
    [
        ("l", ("menu", 0, 0)),
        ("l 1 return", ("compare", 1, 13)),
        ("l 2 p", ("predict", 0, 11)),
        ("l return n", ("compare", 0, 9)),
        ("l 2 ctrl+p", ("compare", 0, 11)),
        ("l 2 ctrl+p return", ("compare", 1, 8)),
        ("l 2 ctrl+p ctrl+p escape", ("classroom", 0, 11)),
        ("ctrl+p space", ("classroom", 0, 1)),
    ],
)
def test_released_keys_lead_where_they_did(teacher, keys, state):
    assert (teacher.press(keys).scene, teacher.generation, teacher.population) == state


def test_page_up_and_down_still_move_the_cursor_on_a_slant(teacher):
    assert teacher.press("pageup space pagedown pagedown space").top.room.cells == {(8, 6), (10, 8)}


@pytest.mark.parametrize(
    "keys", ["escape", "x", "return g g escape escape", "return g x", "p return return x", "return g p x"]
)
def test_the_cells_as_entered_are_there_on_coming_back(teacher, keys):
    assert enter(teacher, BLINKER).press(keys).scene == "title"
    assert teacher.press("r").top.room.cells == set(BLINKER)


def test_they_outlast_a_file_dropped_on_the_window(teacher, tmp_path):
    (tmp_path / "block.rle").write_text("2o$2o!")
    assert enter(teacher, BLINKER).drop(tmp_path / "block.rle").press("escape escape r").population == 3


@pytest.mark.parametrize(
    "keys", ["c", "l 3 escape", "return g g e", "p return return escape", "space", "l 3 x r", "c escape r"]
)
def test_whatever_replaces_the_cells_can_be_undone_and_redone(teacher, keys):
    replaced = enter(teacher, BLINKER).press(keys).top.room.cells
    assert replaced != set(BLINKER)
    assert teacher.press("ctrl+z").top.room.cells == set(BLINKER)
    assert teacher.press("ctrl+y").top.room.cells == replaced


def test_the_next_run_starts_empty_and_offers_the_last_cells(start):
    enter(start().press("r"), BLINKER)
    pupil = start().press("r")
    assert (pupil.population, pupil.notice) == (0, "Ctrl+Z brings back the cells that were here")
    assert pupil.press("ctrl+z").top.room.cells == set(BLINKER)


def test_with_no_user_folder_the_cells_last_until_exit(home, start):
    home.write_text("A file where the folder should be")
    teacher = enter(start().press("r"), BLINKER).press("escape")
    assert "The cells stay only until you exit" in teacher.notice
    assert teacher.press("r").population == 3


def test_another_pupils_clicks_do_not_push_a_grid_out(start):
    enter(start().press("r"), BLINKER)
    start().press("r", *["space"] * 301)
    assert start().press("r ctrl+z ctrl+z").top.room.cells == set(BLINKER)


def test_done_keeps_the_grid_through_a_power_cut(teacher, home):
    enter(teacher, BLINKER).press("return")
    assert Sketches(home).versions("Classroom") == [tuple(BLINKER), ()]


def test_a_prediction_waits_until_it_is_checked(teacher):
    enter(enter(teacher, BLINKER).press("p"), [(7, 6), (7, 7)], 1).press("escape p return")
    assert (teacher.right, teacher.missed) == (2, 1)
    assert teacher.press("escape p return").right == 0


@pytest.mark.parametrize(("keys", "deaths"), [("space", "× 1 dies "), ("space right space", "× 2 die ")])
def test_the_top_bar_counts_the_deaths_in_good_english(player, keys, deaths):
    assert deaths in player.press("r", keys, "return return").screen()
