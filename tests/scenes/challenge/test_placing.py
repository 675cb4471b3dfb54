"""The ghost, dragging, and the row of tries."""

from itertools import pairwise

import pygame
import pytest

from game.modes.challenge.daily import daily_contest
from game.modes.challenge.organism import FAMOUS
from game.render import inks
from game.scenes.challenge.panel import halves
from tests import oracle
from tests.scenes.challenge.moves import (
    begin,
    click_cell,
    drag_cell,
    enter,
    pixel_of,
    place,
    points,
    to_verdict,
)

ROW = [[5, 5], [6, 5], [7, 5]]
BENT = [[5, 5], [6, 5], [6, 6]]


@pytest.fixture
def row(player):
    """Three in a row, with the cursor on the last."""
    return place(player, "3o!")


def pull(player, axis):
    return player.send(
        [
            pygame.Event(pygame.CONTROLLERAXISMOTION, axis=axis, value=tilt, instance_id=0)
            for tilt in (32767, 0)
        ]
    )


def test_the_ghost_is_the_next_generation(player):
    place(player, FAMOUS["acorn"])
    assert points(player.ghost) == oracle.step(points(player.cells))


def test_the_ghost_shows_births_and_deaths_until_it_is_switched_off(row):
    def colors():
        window = row.pixels()
        return [tuple(window[pixel_of(row, *cell)]) for cell in ((6, 5), (5, 5), (6, 4), (2, 2))]

    assert len(set(colors())) == 4
    lives, _, _, empty = colors()
    assert row.press("n").ghost is None
    assert colors() == [lives, lives, empty, empty]


def test_a_drag_moves_a_cell_and_a_click_still_takes_it_away(row):
    assert drag_cell(row, (7, 5), (6, 6)).cells == BENT
    assert click_cell(row, 6, 6).cells == BENT[:2]


def test_a_dragged_cell_stays_in_the_box_and_off_the_others(row):
    assert drag_cell(row, (7, 5), (5, 5)).cells == ROW
    assert drag_cell(row, (7, 5), (19, 9)).cells == [*ROW[:2], [15, 9]]
    assert (row.scene, row.dragging) == ("challenge_placing", False)


def test_a_cell_is_dragged_by_keys_and_the_ghost_keeps_up(row):
    assert row.press("d down left").dragging
    assert points(row.ghost) == oracle.step(points(BENT))
    assert (row.press("return").cells, row.dragging, row.scene) == (BENT, False, "challenge_placing")


def test_a_cell_is_dragged_by_gamepad(row):
    assert (row.pad("RB ↓ ← A").cells, row.dragging) == (BENT, False)


def test_a_carried_cell_hops_over_others_and_stops_at_the_edge(row):
    assert row.press("d left").cells == [[4, 5], *ROW[:2]]
    assert row.press("left " * 9).cells == [[1, 5], *ROW[:2]]


@pytest.mark.parametrize("keys", ["escape", "d ctrl+z"])
def test_a_whole_drag_is_taken_back_at_once(row, keys):
    assert (row.press("d down down right", keys).cells, row.scene) == (ROW, "challenge_placing")


def test_only_the_players_own_cells_can_be_dragged(player):
    before, fixed = begin(player, "d").cells, min(daily_contest(player.context.today).fixed)
    assert (drag_cell(player, fixed, (2, 2)).cells, "fixed" in player.notice) == (before, True)
    player.mouse("move", *pixel_of(player, 1, 1)).press("d")
    assert (player.dragging, player.notice) == (False, "There is no cell here to drag.")


@pytest.fixture
def tried(row):
    """The row has been run, and then the bent one."""
    return to_verdict(drag_cell(to_verdict(row).press("r"), (7, 5), (6, 6))).press("r")


def test_tries_are_listed_once_each_and_stay_for_the_visit(tried):
    assert to_verdict(tried).press("r").tries == [0, 1]
    assert tried.press("escape 4 return").tries == []
    assert tried.press("escape 3 return").tries == [0, 1]


def test_a_try_is_gone_back_to_by_keys_mouse_and_gamepad(tried):
    assert [tried.press(key).cells for key in "t]["] == [ROW, BENT, ROW]
    assert tried.click("►").cells == BENT
    assert tried.click("0", exactly=True).cells == ROW
    assert pull(tried, pygame.CONTROLLER_AXIS_TRIGGERRIGHT).cells == BENT
    assert pull(tried, pygame.CONTROLLER_AXIS_TRIGGERLEFT).cells == ROW


def test_going_back_to_a_try_loses_no_untried_cells(tried):
    untried = drag_cell(tried, (6, 6), (9, 9)).cells
    assert (tried.press("t").cells, "Ctrl+Z" in tried.notice) == (BENT, True)
    assert tried.press("ctrl+z").cells == untried


def test_a_run_that_was_left_early_gives_nothing_away(row):
    assert "No tries yet" in row.press("t").notice
    assert row.press("g escape").tries == [None]


def test_the_last_try_teaches_the_next(player):
    enter(begin(player, 6), [(1, 1), (8, 7), (9, 7), (7, 8), (8, 9), (8, 8)])
    assert "With this cell: 1,103\nWithout it:" in to_verdict(player).press("r").screen()
    assert "crossed cells" in player.press("left left").screen()
    assert "crossed cells" not in drag_cell(player, (1, 1), (10, 8)).screen()


@pytest.mark.parametrize("size", [(640, 480), (800, 600), (1280, 720), (1920, 1080)], ids=str)
def test_every_column_has_its_number_wherever_the_cursor_is(player, size):
    begin(player.resize(*size), 7)
    for _ in range(2):
        top = player.press("right").top.views()[0].area.top
        above = [(text, rect) for text, rect in player.texts() if text.isdecimal() and rect.bottom <= top]
        assert [text for text, _ in above] == [str(number) for number in range(1, 16)]
        assert all(one.right < other.left for (_, one), (_, other) in pairwise(above))


def test_the_numbers_are_as_large_as_other_text_at_1280x720(player):
    heights = {rect.height for text, rect in begin(player.resize(1280, 720), 7).texts() if text == "15"}
    assert heights == {player.context.metrics.line}


def test_far_lone_cells_do_not_shrink_a_trys_picture(start):
    def green_pixels(count, lone):
        player = start().resize(1280, 720)
        to_verdict(enter(begin(player, count), [(7, 8), (8, 8), (9, 8), *lone])).press("r")
        heading = next(rect for text, rect in player.texts() if text == "Try 1 of 1")
        panel = halves(player.context.metrics)[1]
        row = player.pixels()[panel.left :, heading.bottom : heading.bottom + 2 * heading.height]
        return (row == player.context.palette.colors()[inks.GREEN]).all(axis=2).sum()

    assert green_pixels(5, [(1, 1), (15, 15)]) == green_pixels(4, [(1, 1)]) > 3 * 10 * 10


def test_a_gamepad_is_told_its_own_buttons_and_can_undo(tried):
    untried = drag_cell(tried, (6, 6), (9, 9)).cells
    assert tried.pad("LT").notice.startswith("Undo in the Start menu")
    screen = tried.pad("LB").screen()
    assert ("◄ LT" in screen, "LB shows the next" in screen, "Or type" in screen) == (True, True, False)
    tried.pad("Start")
    for _ in tried.top.menu.rows:
        if "Undo" not in tried.top.menu.row.label:
            tried.pad("↓")
    assert tried.pad("A").cells == untried
