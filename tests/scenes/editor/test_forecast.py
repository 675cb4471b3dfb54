"""What the editor foretells while a ghost is held."""

import threading

from game.sim.lookahead import Lookahead
from tests import oracle
from tests.player import GLIDER
from tests.scenes.editor.moves import EATER, GUN, ghost_points, go, paste, points_of


def aiming(player, world, ghost, x, y):
    return go(paste(player.open(world).press("e"), ghost), x, y).frames(8)


def test_it_tells_when_they_meet_and_pictures_the_way_and_what_is_left(player):
    screen = aiming(player, GLIDER, "bo$o$3o!", 20, 0).screen()
    one, other = points_of(GLIDER), ghost_points(player)
    met = next(
        n for n in range(99) if oracle.run(one | other, n) != oracle.run(one, n) | oracle.run(other, n)
    )
    assert f"meets other cells at generation {met}." in screen
    outlook = player.top.forecast.outlook
    ash = oracle.run(one | other, 400) & oracle.run(one | other, 440)
    assert outlook.ending.points() >= ash != set()
    assert outlook.ending.population == len(oracle.run(one | other, 400))
    assert outlook.trail.points() >= oracle.run(one | other, met)
    spot = min(oracle.run(one, 12))
    lit = player.color_at(*spot)
    assert player.press("?").color_at(*spot) != lit
    assert "meets" not in player.frames(8).screen()
    assert (player.points, player.generation) == (one, 0)


def test_an_eater_on_a_guns_stream_and_one_beside_it(player):
    screen = aiming(player, GUN, EATER, 34, 20).screen()
    assert "meets other cells" in screen
    assert "oscillates with period 30" in screen
    assert len(oracle.run(points_of(GUN) | ghost_points(player), 300)) < 70
    screen = go(player, 60, 20).frames(8).screen()
    assert "meets nothing in 2,000 generations" in screen
    assert "grows forever" in screen


def test_it_goes_by_the_paste_mode(player):
    assert "stands still" in aiming(player, "2o$2o!", "2o$2o!", 1, 1).screen()
    assert "dies out" in player.press("z z").frames(8).screen()


def test_the_cursor_never_waits_and_no_stale_forecast_shows(player, monkeypatch):
    aiming(player, GLIDER, "bo$o$3o!", 20, 0)
    tasks, begun, release = [], threading.Event(), threading.Event()

    def stuck(ahead, task):
        tasks.append(task)
        begun.set()
        release.wait()
        task.check()

    monkeypatch.setattr(Lookahead, "trail", stuck)
    player.context.blocking = False
    assert "meets" not in player.press("right").screen()
    player.frames(8)
    assert begun.wait(30)
    assert player.press("right").frames(20).cursor == [22, 0]
    assert [task.stopped for task in tasks] == [True]
    monkeypatch.undo()
    release.set()
    player.top.forecast._job.wait()
    player.context.blocking = True
    assert "It all" in player.frames(2).screen()


def test_the_longest_usual_verdict_keeps_to_one_line_of_the_smallest_window(player):
    aiming(player.resize(640, 480), "2o$2o!", "b2o$2o$bo!", 900, 0)
    (line,) = (rect for text, rect in player.texts() if text.endswith("spaceships at generation 1,103."))
    assert player.board.view.area.contains(line)
    assert "It all settles into ash and spaceships at generation 1,103." in player.screen()
