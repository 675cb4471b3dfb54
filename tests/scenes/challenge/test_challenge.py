import pytest

from game.formats.reading import read_pattern
from game.modes.challenge.contest import Contest
from game.modes.challenge.daily import daily_contest
from game.modes.challenge.organism import FAMOUS, famous_name
from game.modes.challenge.scores import ScoreBook
from tests.kernels import need_core
from tests.scenes.challenge.moves import begin, click_cell, place


def test_the_rules_come_first_and_escape_leads_back(player):
    assert "Keep them close" in player.press("c").screen()
    player.press("return", "return")
    assert [player.scene, *(player.press("escape").scene for _ in range(2))] == [
        "challenge_placing",
        "challenge",
        "title",
    ]


def test_a_whole_game_with_arrows_and_enter(player):
    player.press("c", "return", "up", "right", "right", "return")
    player.press("return", "right", "return", "right", "return", "left", "down", "return")
    assert player.press("return").frames(240).scene == "challenge_initials"
    player.press("up", "right", "down", "return")
    assert (player.scene, player.lifespan, player.medal) == ("challenge_result", 9, "gold")
    assert player.press("down", "down", "return").scores == [["ZNU", 9]]


@pytest.mark.parametrize("size", [(640, 480), (1920, 1080)], ids=str)
def test_a_whole_game_by_mouse(player, size):
    player.resize(*size).click("Challenge").click("Play")
    player.mouse("click", *next(rect.center for text, rect in player.texts() if text == "3"))
    for cell in ((1, 1), (15, 15), (15, 15), (3, 1), (2, 3)):
        click_cell(player, *cell)
    assert player.cells == [[1, 1], [2, 3], [3, 1]]
    player.click("Go!").click("Skip").click("OK")
    assert (player.lifespan, player.medal) == (2, "par")
    assert player.click("Retry").scene == "challenge_placing"


def test_exactly_that_many_cells(player):
    begin(player, 2).press("return", "g")
    assert (player.scene, player.notice) == ("challenge_placing", "Place 1 more cell first.")
    player.press("right", "return", "right", "return")
    assert "All your cells are placed" in player.notice


def test_typed_coordinates_are_checked(player):
    begin(player, 12).type("3,14").press("return").type("3 14").press("return")
    assert "already a cell" in player.notice
    assert "outside" in player.type("16 1").press("return").notice
    player.type("5").press("return").type("66").press("backspace", "return")
    assert player.cells == [[3, 14], [5, 6]]


def test_a_lone_cell_gets_a_warning(player):
    assert "is alone" in place(player, "2o5$o!").screen()


def test_the_counter_speeds_up_and_stops_at_the_lifespan(player):
    place(player, FAMOUS["thunderbird"]).press("g")
    first, second = player.frames(180).generation, player.frames(180).generation
    assert 0 < first < second - first
    assert player.frames(270).generation == 243


def test_skip_sign_and_retry_from_the_last_placement(player):
    placed = place(player, FAMOUS["R-pentomino"]).cells
    assert "R-pentomino" in player.screen()
    player.press("return", "space").type("jc").press("return")
    assert (player.lifespan, player.medal) == (1103, "diamond")
    assert player.press("i").census["glider"] == 6
    assert player.press("escape", "r").cells == placed
    assert "Already no. 1 in the table: JC" in player.press("g", "space").screen()


def test_the_score_is_on_disk_before_the_initials_are_asked(player, home):
    assert place(player, FAMOUS["pi"]).press("g", "space").scene == "challenge_initials"
    assert ScoreBook(home).table(Contest(7)).best == 173


def test_a_score_can_be_copied_and_watched_again(player):
    place(player, FAMOUS["pi"]).press("g", "space", "return", "s", "c")
    assert famous_name(frozenset(read_pattern(player.context.system.copied.encode()).cells.points())) == "pi"
    assert player.press("return").scene == "challenge_watching"
    assert player.press("space", "return").scores == [["YOU", 173]]
    assert "No scores yet" in player.press("right", "return", "c", "down").screen()


def test_endless_growth_is_a_trophy(player):
    need_core()
    place(player, FAMOUS["ten-cell infinite growth"]).press("g", "space", "return")
    assert (player.fate, "Growth trophy!" in player.screen()) == ("grows", True)
    assert player.press("s").scores == [["YOU", None]]


def test_the_daily_cells_are_fixed(player):
    fixed = sorted(daily_contest(player.context.today).fixed)
    click_cell(begin(player, "d"), *fixed[0])
    assert (player.left, player.cells) == (4, [list(cell) for cell in fixed])
    assert "fixed" in player.notice


def test_cells_that_have_not_had_their_run_are_there_on_coming_back(player):
    placed = begin(player, 5).press("return right return").cells
    assert begin(player.press("escape escape"), 5).cells == placed


@pytest.mark.parametrize("keys", ["c", "g escape escape escape c return 5 return"], ids=["cleared", "tried"])
def test_an_emptied_box_can_be_refilled(player, keys):
    placed = place(player, "b2o$2o$bo!").cells
    assert (player.press(keys).cells, "Ctrl+Z brings" in player.notice) == ([], True)
    assert player.press("ctrl+z").cells == placed
    assert len(player.press("ctrl+z").cells) == 4


def test_the_next_run_starts_empty_and_offers_the_last_cells(start):
    placed = begin(start(), 5).press("return right return").cells
    player = begin(start(), 5)
    assert (player.cells, player.press("ctrl+z").cells) == ([], placed)


def test_undo_goes_on_to_the_placements_before(start):
    placed = begin(start(), 5).press("return right return").cells
    begin(start(), 5).press("return")
    assert begin(start(), 5).press("ctrl+z ctrl+z ctrl+z").cells == placed


def test_a_click_at_the_edge_of_a_row_keeps_its_cell_in_a_small_window(player):
    """Replay scripts count pixels, so the box must not shift by one."""
    player.resize(700, 500).press("c", "return", "return").mouse("click", 229, 219)
    assert player.cells == [[8, 6]]
