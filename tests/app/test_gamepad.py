import ctypes
import time
from concurrent.futures import ThreadPoolExecutor

import pygame
import pytest
from pygame._sdl2 import controller

from game.app.gamepad import PAD_OPENED, look_for_gamepads
from game.ui.sdl import sdl_library
from tests.player import EMPTY, R_PENTOMINO


def test_a_pad_starts_paces_pauses_and_saves_a_game(player, home):
    delay = player.pad("A ↓ → A").delay
    assert (player.scene, player.population) == ("play", 5)
    assert player.pad("LB").delay == delay + 1
    assert player.pad("X X").frames(60).generation == 2
    player.pad("Select A A")
    assert len(list((home / "saves").glob("*.VGA"))) == 1
    assert player.pad("B B").scene == "title"


def test_a_pad_draws_in_the_editor_and_the_hints_name_its_buttons(player):
    assert player.open(EMPTY).pad("Y A → A ↓ A X").points == {(0, 0), (1, 0)}
    assert "A Toggle" in player.screen()
    assert "A Toggle" not in player.press("left").screen()


def test_start_reaches_every_other_command(player):
    player.open(R_PENTOMINO).pad("Start")
    while "changing" not in player.top.menu.row.label:
        player.pad("↓")
    assert player.pad("A").pacer


def test_a_held_stick_repeats_until_it_is_let_go(player):
    def tilt(value):
        return player.send([pygame.Event(pygame.CONTROLLERAXISMOTION, axis=0, value=value, instance_id=0)])

    player.open(EMPTY).press("e")
    for value in (9_000, 25_000, 19_000, 26_000):
        tilt(value)
    assert player.cursor == [1, 0]
    moved = player.frames(60).cursor
    assert moved[0] > 5
    assert tilt(0).frames(60).cursor == moved


def test_a_pad_that_sdl_has_no_map_of_works_too(player):
    hat = [
        pygame.Event(pygame.JOYHATMOTION, value=value, hat=0, instance_id=3) for value in ((-1, 1), (0, 0))
    ]
    press = [
        pygame.Event(kind, button=0, instance_id=3) for kind in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP)
    ]
    assert player.open(EMPTY).press("e").send(hat + press).points == {(-1, -1)}


@pytest.fixture
def sdl(player):
    """SDL, once it is watching for pads."""
    library = sdl_library()
    library.SDL_JoystickOpen.restype = ctypes.c_void_p
    library.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")
    look_for_gamepads()
    while not controller.get_init():
        time.sleep(0.01)
    return library


def play_until(player, kind):
    """Gives the game SDL's events until one of this kind has come."""
    events = []
    while kind not in [event.type for event in events]:
        time.sleep(0.01)
        events = pygame.event.get()
        player.send(events)
    return player


def test_a_pad_plugged_in_during_play_gives_each_press_once(player, sdl):
    player.open(R_PENTOMINO)
    index = sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)
    assert "Gamepad" in play_until(player, PAD_OPENED).notice
    joystick = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
    for down, kind in ((1, pygame.JOYBUTTONDOWN), (0, pygame.JOYBUTTONUP)):
        sdl.SDL_JoystickSetVirtualButton(joystick, pygame.CONTROLLER_BUTTON_X, down)
        play_until(player, kind)
    sdl.SDL_JoystickDetachVirtual(index)
    assert play_until(player, pygame.JOYDEVICEREMOVED).generation == 1


def test_frames_go_on_while_sdl_is_busy_with_a_new_pad(player, sdl):
    with ThreadPoolExecutor(1) as busy:
        busy.submit(sdl.SDL_LockJoysticks).result()
        index = busy.submit(sdl.SDL_JoystickAttachVirtual, 1, 6, 15, 0).result()
        assert player.open(R_PENTOMINO).send(pygame.event.get()).frames(60).generation > 0
        busy.submit(sdl.SDL_UnlockJoysticks)
    play_until(player, PAD_OPENED)
    sdl.SDL_JoystickDetachVirtual(index)
    play_until(player, pygame.JOYDEVICEREMOVED)
