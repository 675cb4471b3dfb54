from game.life.pattern import Pattern
from tests.judge.shapes import BLOCK, GLIDER, R_PENTOMINO, cells, together

TRAFFIC_LIGHT = Pattern(cells("3o$bo!"))


def test_the_fate_is_shown_ahead_of_the_display(player):
    player.open(Pattern(R_PENTOMINO)).frames(30)
    assert player.generation < 1103
    assert "Settles at 1,103" in player.screen()
    assert "1,103" not in player.notice


def test_the_fate_is_announced_when_it_arrives_and_play_goes_on(player):
    player.open(TRAFFIC_LIGHT)
    for _ in range(900):
        if "From generation 9 it oscillates with period 2" in player.frames(1).notice:
            break
    else:
        raise AssertionError("no announcement")
    announced = player.generation
    assert announced >= 9
    assert player.frames(60).generation > announced


def test_an_edit_is_judged_again_and_so_is_its_undoing(player):
    player.open(Pattern(BLOCK)).press("return").frames(30)
    assert "Still" in player.screen()
    for cell in ((0, 0), (1, 0)):
        player.mouse("click", *player.pixel_of(*cell))
    assert "Dies at 1" in player.frames(30).screen()
    assert "Still at 1" in player.press("ctrl+z").frames(30).screen()


def test_the_census_at_the_end_and_now(player):
    player.open(Pattern(together(TRAFFIC_LIGHT.cells, BLOCK.moved(30, 0)))).press("i")
    assert (player.scene, player.lifespan, player.census) == ("census", 9, {"blinker": 4, "block": 1})
    assert player.click("Now").census == {"block": 1}
    assert "4 changing cells" in player.screen()
    assert player.press("i").scene == "play"


def test_the_census_says_why_there_is_none(player):
    assert "two-state" in player.open("x = 2, y = 1, rule = WireWorld\n2A!").press("i").screen()


def test_pointing_at_an_object_names_it(player):
    player.open(Pattern(together(BLOCK, GLIDER.moved(10, 0)))).press("return")
    assert "glider" in player.mouse("move", *player.pixel_of(11, 2)).frames(10).screen()
    assert "glider" not in player.mouse("move", *player.pixel_of(5, 8)).frames(10).screen()
