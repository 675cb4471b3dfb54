import pytest

from tests.player import R_PENTOMINO

SIZES = [(640, 480), (1280, 720), (1920, 1080), (1000, 900)]


def share_filled(player):
    view = player.board.view
    filled = view.rect_of(player.board.sim.world.matrix.box).clip(view.area)
    return filled.width * filled.height / (view.area.width * view.area.height)


@pytest.mark.parametrize("size", SIZES)
def test_one_key_opens_a_running_world_that_fills_the_window_with_a_toy_in_hand(player, size):
    player.resize(*size).press("s").frames(30)
    assert (player.scene, player.toy, player.generation) == ("sandbox", "slingshot", 10)
    assert player.board.sim.coloring == "trails"
    assert share_filled(player) > 0.97


def test_an_untouched_garden_is_laid_out_anew_for_another_window_and_a_touched_one_is_kept(player):
    assert share_filled(player.press("s").resize(700, 900).frames(30)) > 0.97
    matrix = player.press("space").matrix
    assert player.resize(1280, 720).frames(30).matrix == matrix
    assert player.press("escape").scene == "title"


def test_it_shows_no_rule_and_invites_the_first_throw(player):
    assert "B3/S23" not in player.press("s").screen()
    assert "Pull back, and let go!" in player.screen()
    assert "Pull back" not in player.mouse("drag", 700, 350, 650, 400).screen()


def test_a_toy_sets_a_paused_world_going(player):
    assert not player.press("s return").mouse("click", 700, 350).paused


def test_the_garden_itself_is_never_named(player):
    assert "found" not in player.press("s").frames(200).app.state()
    assert player.press("space").frames(40).found == ["Glider"]


def test_a_find_is_named_where_it_is_and_the_name_goes_again(player):
    x, y = player.press("s delete 3 z z").pixel_of(-20, 10)
    player.mouse("click", x, y).frames(40)
    tag = next(rect for text, rect in player.texts() if text == "Pulsar!")
    assert abs(tag.right - x) < 100
    assert 0 < y - tag.bottom < 100
    assert "Pulsar!" not in player.frames(240).screen()


def test_a_gun_is_named_and_then_its_gliders(player):
    assert player.press("s delete 3 space").frames(30).found[0] == "Gosper glider gun"
    assert "Glider" in player.frames(400).found


def test_what_a_spray_leaves_is_named(player):
    player.press("s delete 2").mouse("drag", 400, 350, 900, 350).frames(600)
    assert len(player.found) >= 3


def test_what_is_drawn_in_the_editor_is_named_in_play(player):
    player.open(R_PENTOMINO).mouse("drag", *player.pixel_of(30, 20), *player.pixel_of(32, 20))
    assert player.press("escape").frames(40).found == ["Blinker"]


def test_wiping_can_be_undone_and_an_empty_world_can_be_planted(player):
    garden = player.press("s").frames(9).points
    assert player.click("Wipe", exactly=True).population == 0
    assert player.click("Undo", exactly=True).points == garden
    assert player.press("delete").click("Plant").population > 200
    assert "found" not in player.frames(90).app.state()


def test_a_game_that_could_not_be_kept_is_not_lost_to_it_without_a_question(player, home):
    (home / "continue.VGA").mkdir(parents=True)
    assert player.open(R_PENTOMINO).press("2 space escape escape escape s").scene == "unkept"


def test_choosing_a_color_puts_the_rainbow_away_and_auto_color_brings_it_back(player):
    def colors():
        return {player.color_at(*cell) for cell in sorted(player.points)[::10]}

    player.press("s delete c delete 4")
    assert len(colors()) == 1
    player.press("a")
    assert len(colors()) > 8


def test_a_saved_or_continued_sandbox_opens_as_one_and_survives_a_new_window_size(start, home):
    points = start().press("s space").frames(30).press("s y").type("mine").press("return").points
    for come_back in (lambda it: it.press("p c"), lambda it: it.drop(home / "saves" / "mine.VGA")):
        player = come_back(start())
        assert (player.scene, player.toy, player.points) == ("sandbox", "slingshot", points)
        assert player.press("return").resize(900, 700).frames(30).points == points


def test_whoever_leaves_by_mistake_finds_their_world_again_until_the_next_run(start):
    player = start().press("s delete space").frames(30)
    points = player.points
    assert player.press("escape s").points == points
    assert player.notice.startswith("Your world, as you left it.")
    assert start().press("s").population > 200


def test_the_view_stays_on_the_world(player):
    player.press("s").mouse("wheel", 700, 350, -1).mouse("rightdrag", 700, 350, 200, 100)
    assert share_filled(player) > 0.97
    size = player.board.view.size
    player.mouse("wheel", 1270, 50, 1).mouse("rightdrag", 1200, 100, 200, 600)
    assert player.board.view.size > size
    assert share_filled(player) == 1


def test_the_pace_ends_at_a_generation_a_frame(player):
    assert (player.press("s", *["f"] * 9).delay, player.step) == (0, 1)


def test_a_click_lists_the_finds_or_asks_for_the_ending(player):
    assert player.press("s space").frames(40).click("Found").notice == "Found: Glider"
    assert player.click("Ending?").scene == "census"
