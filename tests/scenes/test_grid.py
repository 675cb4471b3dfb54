"""A new mode needs its own class and one row of the title's menu, and gets no more than its moves."""

import pytest

from game.base.errors import InputError
from game.base.jobs import Task
from game.board.board import KEEP_INTERVAL
from game.life.geometry import Box
from game.modes.mode import GridMode, Session
from game.scenes.grid import GridScene
from game.scenes.title import menus
from game.scenes.title.menus import Destination
from tests import oracle
from tests.games import kept_game
from tests.player import R_PENTOMINO
from tests.screens import visit


class StillLife(GridMode):
    """Make a still life of four cells."""

    box = Box(0, 0, 5, 5)
    rules_summary = "Place four cells that stay as they are."

    def start(self):
        return frozenset()

    def cells(self, position):
        return position

    def click(self, position, cell):
        return cell

    def after(self, position, move):
        if len(position ^ {move}) > 4:
            raise InputError("Four cells are enough.")
        return position ^ {move}

    def outcome(self, position, task):
        return oracle.step(position) == position if len(position) == 4 else None

    def title(self, position):
        return "Still life"

    def summary(self, position):
        return "You win" if self.outcome(position, Task()) else "Not yet"


def test_a_mode_is_its_own_class_and_one_row(start, monkeypatch):
    row = Destination("Quiet", "Q", "", lambda context: GridScene(context, Session(StillLife())))
    monkeypatch.setattr(menus, "MORE", (*menus.MORE, row))
    player = start().press("o q space right space down space")
    assert "Not yet" in player.screen()
    (view,) = player.top.views()
    assert "You win" in player.mouse("click", *view.face_of((2, 3)).center).screen()
    assert player.pixels()[view.face_of((2, 3)).center].any()
    assert player.press("left space").notice == "Four cells are enough."
    assert "Not yet" in player.press("ctrl+z").screen()
    assert player.press("r").notice.startswith("R does nothing here")
    assert StillLife.rules_summary in player.press("h").screen()


@pytest.mark.parametrize("screen", ["challenge_watching", "challenge_result", "classroom_compare"])
def test_only_free_play_is_kept_for_continue(player, screen):
    player.open(R_PENTOMINO).press("space space escape escape")
    visit(player, screen).frames(60).app.frame((), KEEP_INTERVAL + 1)
    player.app.close()
    assert (kept_game().pattern.generation, kept_game().pattern.matrix) == (2, R_PENTOMINO.matrix)
