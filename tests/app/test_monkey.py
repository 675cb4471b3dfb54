"""Random input on every screen and every kind of game ends in no crash and no hang.

To search further, set VGALIFE_MONKEY to a seed; one that starts with "live" does not wait for the workers.
"""

import os
import pkgutil
import shutil
from importlib import import_module

import pytest

import game.scenes
from game.ui.scene import Scene
from tests.app.monkey import Monkey, fence_in
from tests.app.places import GAMES, PLACES, Place

SEED = os.environ.get("VGALIFE_MONKEY", "")
MOVES_A_SCENE = 180
MOVES_A_GAME = 300
# A monkey that has wandered this long is put back, since it seldom finds the way itself.
MOVES_A_VISIT = 60
MOVES_AFTER_LEAVING = 12
# These are never shown as they are.
UNSHOWN = {
    *("Scene", "TypingScene", "PickerScene", "GameScene", "CursorScene", "RoomScene", "PlayScene"),
    *("PreviewPage", "PreviewMenu", "BoxMenu", "GridScene", "FactorMenu", "PageScene"),
}


@pytest.fixture(autouse=True)
def fence(tmp_path, monkeypatch):
    fence_in(tmp_path, monkeypatch)
    # A GIF of the usual length costs as much as a hundred other moves.
    monkeypatch.setattr("game.export.animation.USUAL_LENGTH", 3)
    monkeypatch.setattr("game.export.animation.LONGEST_PERIOD", 16)


@pytest.fixture
def visit(start, home):
    """Lets a monkey loose at a place, as a new player in a small window."""
    players = []

    def loose(place, seed, moves):
        if players:
            players.pop().app.close()
            shutil.rmtree(home, ignore_errors=True)
        players.append(player := place.reach(start().resize(640, 480)))
        if SEED.startswith("live"):
            player.context.blocking = False
            for scene in player.app.stack:
                if scene.name in ("play", "sandbox"):
                    scene.sim.blocking = False
        monkey = Monkey(player, f"{SEED} {place} {seed}")
        made = monkey.play(moves, above=len(player.app.stack) - 1)
        monkey.play(min(moves - made, MOVES_AFTER_LEAVING))
        return monkey

    return loose


def harass(visit, place, moves):
    """Gives the number of moves that each class of scene has had."""
    visits = visit(place, 0, MOVES_A_VISIT).visits
    while visits.total() < moves:
        visits += visit(place, visits.total(), MOVES_A_VISIT).visits
    return visits


def descendants(kind):
    return {kind}.union(*map(descendants, kind.__subclasses__()))


def test_there_is_a_way_to_every_scene():
    for module in pkgutil.walk_packages(game.scenes.__path__, "game.scenes."):
        import_module(module.name)
    scenes = {kind.__name__ for kind in descendants(Scene) if kind.__module__.startswith("game.")}
    assert sorted((scenes - UNSHOWN) ^ set(PLACES)) == [], "Give a new scene its keys in tests/app/places.py."


@pytest.mark.parametrize("scene", PLACES)
def test_a_scene_takes_any_input(visit, scene):
    assert type(visit(PLACES[scene], 0, 0).player.top).__name__ == scene
    assert harass(visit, PLACES[scene], MOVES_A_SCENE)[scene] > 0


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("keys", ["", "e"], ids=["play", "editor"])
def test_a_game_takes_any_input(visit, name, keys):
    place = Place(keys, name)
    scene = visit(place, 0, 0).player.top
    assert scene.name == ("editor" if keys else "play")
    assert harass(visit, place, MOVES_A_GAME)[type(scene).__name__] > 0


def test_the_same_seed_makes_the_same_moves(visit):
    def outcome():
        monkey = visit(Place("e", "small"), 1, 150)
        return monkey.visits, monkey.trail, monkey.app.state()

    assert outcome() == outcome()
