"""What a player drew goes only by an action that says so and can be undone."""

import errno
import json
import os
from pathlib import Path

import pygame
import pytest

from game.life.matrix import SMALL
from tests.command import vgalife
from tests.cubes import GLIDERS
from tests.games import kept_game, unfinished
from tests.player import EMPTY, GLIDER, R_PENTOMINO

SCRIPTS = Path(__file__).parents[2] / "data" / "lost-work"
LINE = {(0, 0), (1, 0), (2, 0)}
CLOSING_THE_WINDOW = [pygame.Event(pygame.WINDOWCLOSE), pygame.Event(pygame.QUIT)]


def states(script, *arguments, stdin=""):
    status, out, err = vgalife("replay", script, *arguments, stdin=stdin)
    assert (status, err) == (0, "")
    return [(state["generation"], state["population"]) for state in map(json.loads, out.splitlines())]


def draw_line(player):
    return player.press("e space right space right space escape")


def rewound(player):
    """With a line drawn at generation 10, played on to 12, and back at the start."""
    draw_line(player.open(EMPTY).press("g").type("10").press("return"))
    return player.press("space space home")


def test_moving_the_cursor_after_a_rewind_keeps_the_later_edits():
    drawn, returned = states(SCRIPTS / "cursor-after-rewind.replay", "-", stdin="b2o$2o$bo!")
    assert drawn == returned
    assert drawn[0] == 100


def test_the_cubes_cursor_keeps_them_too(player):
    drawn = player.open(GLIDERS["4555"].read_text()).press("space space e ctrl+a space escape").points
    sweep = ["left left up up", *["right right right right down left left left left"] * 5]
    player.press("home e", *sweep, "escape")
    assert player.board.sim.history.timeline.keyframes[0].cell_colors.color_cells().blocks.max() == 15
    assert player.press("end").points == drawn


def test_library_patterns_do_not_push_a_drawing_out():
    states(SCRIPTS / "library-pushes-out.replay")
    states(SCRIPTS / "library-pushes-out.replay")
    games = unfinished().values()
    assert [game.pattern.cells.bounds.height for game in games if game.pattern.matrix == SMALL] == [1, 1]
    assert len(games) == 22


def test_a_rewound_game_is_saved_and_kept_whole(home):
    drawn, continued = states(SCRIPTS / "rewind-then-save.replay")
    assert drawn == (3, 54)
    assert continued[0] > 3
    script = "key g\ntype 3\nkey return\nstate\nkey end\nstate"
    assert states("-", home / "continue.VGA", stdin=script) == [drawn, continued]
    assert states("-", home / "saves/art.VGA", stdin=f"frames 60\n{script}") == [drawn, continued]


def test_a_game_that_is_opened_runs_up_to_its_later_edits_and_says_why_it_stops(player):
    assert not rewound(player).press("escape c").paused
    assert "End goes there, and Enter plays on without them" in player.frames(100).notice
    assert (player.frames(100).generation, player.paused) == (9, True)
    assert (player.press("end").generation, player.points) == (12, LINE)


def test_it_plays_on_without_them_when_asked_to(player):
    assert rewound(player).press("escape c").frames(100).press("return").frames(40).generation == 14


@pytest.mark.parametrize(
    "keys", ["space " * 10, "return", "c return", "e up up space escape", "f4 i", "r 6 u"]
)
def test_leaving_later_edits_behind_says_so_and_is_undone_for_good(player, keys):
    assert "without your later edits. Ctrl+Z" in rewound(player).press(keys).frames(100).notice
    assert player.press("ctrl+z").frames(200).press("end").points == LINE


@pytest.mark.parametrize("keys", ["return", "e up up space escape"])
def test_edits_that_were_left_behind_outlast_the_undo(player, keys):
    rewound(player).press(keys).frames(100).press("escape")
    player.context.continue_writer.wait()
    ((name, game),) = unfinished().items()
    assert name.endswith(", left behind")
    assert player.open(game).press("end").points == LINE


def test_edits_that_were_brought_back_leave_no_copy(player):
    rewound(player).press("return").frames(100).press("ctrl+z ctrl+q").app.close()
    assert (unfinished(), kept_game().edited_later) == ({}, True)


def test_cells_that_were_only_turned_white_are_no_later_edits(player):
    player.open(R_PENTOMINO).frames(30).press("e left left up right right down down escape").frames(30)
    assert len(player.board.sim.history.timeline.keyframes) == 2
    assert "edits" not in player.press("home escape c").frames(60).notice
    assert (player.generation, player.paused) == (7, False)
    player.press("ctrl+q").app.close()
    assert unfinished() == {}


def test_an_edit_is_kept_within_seconds(player):
    draw_line(player.open(EMPTY)).press("return").frames(301)
    assert kept_game().pattern.cells.points() == LINE


def test_rewinding_and_playing_with_no_later_edits_says_nothing(player):
    assert "edits" not in player.open(R_PENTOMINO).frames(60).press("home return").frames(12).notice


@pytest.fixture
def full_disk(monkeypatch):
    """Every write fails but those to the memory stick. Calling it frees the disk."""
    replace = os.replace

    def fail(draft, target):
        if Path(target).parent.name != "stick":
            raise OSError(errno.ENOSPC, "")
        replace(draft, target)

    monkeypatch.setattr(os, "replace", fail)
    return lambda: monkeypatch.setattr(os, "replace", replace)


@pytest.fixture
def glider_file(tmp_path):
    (tmp_path / "glider.rle").write_text(GLIDER)
    return tmp_path / "glider.rle"


WAYS_OUT = {
    "drop": lambda player, file: player.drop(file),
    "browser": lambda player, file: player.press("ctrl+o").type(str(file)).press("return"),
    "paste": lambda player, file: player.context.system.copy(GLIDER) or player.press("ctrl+v"),
    "library": lambda player, file: player.press("ctrl+l right return"),
    "new game": lambda player, file: player.press("escape return"),
    "ctrl+q": lambda player, file: player.press("ctrl+q"),
    "escape": lambda player, file: player.press("escape escape escape"),
    "close": lambda player, file: player.send(CLOSING_THE_WINDOW),
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_on_a_full_disk_it_asks_before_the_drawing_goes(player, full_disk, glider_file, way):
    WAYS_OUT[way](draw_line(player.open(EMPTY)), glider_file)
    assert player.scene == "unkept"
    assert "full" in player.screen()
    way_back = {"library": "escape", "prompt": "c", "title": "p c", "play": ""}
    assert player.press(way_back[player.press("return").scene]).points == LINE
    full_disk()
    assert player.drop(glider_file).population == 5
    player.context.continue_writer.wait()
    assert kept_game().pattern.cells.points() == LINE


def test_yes_goes_on_and_is_not_asked_for_twice(player, full_disk, glider_file):
    assert draw_line(player.open(EMPTY)).drop(glider_file).press("y").population == 5
    assert player.press("ctrl+q").scene == "exit"


@pytest.mark.parametrize(
    ("name", "keys", "scene"),
    [("line", "", "exit"), ("line", "e up space", "unkept"), ("line.rle", "", "unkept")],
)
def test_a_drawing_saved_whole_elsewhere_needs_no_question(player, full_disk, tmp_path, name, keys, scene):
    draw_line(player.open(EMPTY)).press("s y").type(str(tmp_path / "stick" / name)).press("return")
    assert player.press(keys, "ctrl+q").scene == scene


def test_an_untouched_game_needs_no_question(player, full_disk, glider_file):
    assert player.open(R_PENTOMINO).frames(30).drop(glider_file).population == 5


@pytest.mark.parametrize(
    "events", [[pygame.Event(pygame.QUIT)], CLOSING_THE_WINDOW * 2], ids=["signal", "twice"]
)
def test_a_signal_or_a_second_close_is_not_held_up(player, full_disk, events):
    assert draw_line(player.open(EMPTY)).send(events).scene == "exit"


def test_closing_the_window_during_another_question_asks_its_own(player, full_disk):
    assert draw_line(player.open(EMPTY)).press("escape return").send(CLOSING_THE_WINDOW).scene == "unkept"
    assert "Exit and lose it?" in player.screen()
