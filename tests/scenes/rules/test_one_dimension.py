import json

import pytest

from game.cli.main import main
from game.life.cells import Cells
from tests.rule_oracles import wolfram_rows


@pytest.fixture
def picker(player):
    return player.press("o").click("One dimension")


def newest_row_is_in_view(player):
    box = player.board.view.box
    return box.top <= player.generation < box.bottom


def test_rule_30_grows_from_one_cell(picker):
    picker.press("return", *["space"] * 6)
    rows = wolfram_rows(30, [0] * 6 + [1] + [0] * 6, 6, wrap=False)
    assert (picker.rule, picker.matrix) == ("W30", "infinite")
    assert picker.points == Cells.from_array(rows, -6, 0).points()


def test_the_rule_is_picked_by_fame_number_and_case(picker):
    assert picker.press("down", "right").draft == "W90"
    assert picker.press("down", "left").draft == "W89"
    assert picker.press("t").type("110").press("return").draft == "W110"
    assert picker.click("The eight cases").press("space", "left", "space").draft == "W239"


@pytest.mark.parametrize("text", ["256", "-1", "x", "²"])
def test_a_bad_number_is_refused(picker, text):
    picker.press("t").type(text).press("return")
    assert "is not a whole number from 0 to 255" in picker.screen()
    assert picker.press("escape").draft == "W30"


@pytest.mark.parametrize("number", ["30", "45"])
def test_the_view_follows_the_history_down_and_back(picker, number):
    picker.press("t").type(number).press("return", "p", *["f"] * 6).frames(50)
    assert picker.generation > 2 * picker.board.view.box.height
    assert newest_row_is_in_view(picker)
    picker.board.sim.go_to(3)
    assert newest_row_is_in_view(picker.frames(2))


def test_the_view_stays_where_the_player_has_scrolled_back_to(picker):
    picker.press("p", *["f"] * 6).frames(40).press(*["up"] * 8)
    box = picker.board.view.box
    assert picker.frames(5).board.view.box == box


def test_a_random_row_differs_each_time(picker):
    first = picker.click("Start").press("p").points
    assert {y for _, y in first} == {0}
    assert picker.press("escape", "p").points != first


def test_a_drawn_row_of_an_odd_rule_is_saved_and_run_on(picker, home, capsys):
    picker.press("t").type("45").press("return").click("Start").click("Start").press("p")
    assert (picker.scene, picker.cursor) == ("editor", [0, 0])
    picker.press("space", "right", "space", "escape", "space", "s", "y").type("line").press("return")
    (saved,) = (home / "saves").glob("line.*")
    assert main(["run", str(saved), "-g", "9", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    rows = wolfram_rows(45, [1, 1] + [0] * 198, 10, wrap=True)
    assert (result["generation"], result["population"]) == (10, sum(map(sum, rows)))


def test_the_editor_opens_on_the_cell_that_released_replays_expect(player):
    assert player.press("o o return e").cursor == [0, 52]
