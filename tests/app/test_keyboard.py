import pygame
import pytest

from tests.player import EMPTY, R_PENTOMINO


def key(kind, code, unicode="", mod=0, scancode=0):
    return pygame.Event(kind, key=code, unicode=unicode, mod=mod, scancode=scancode)


def stroke(*details, **more):
    return [key(pygame.KEYDOWN, *details, **more), key(pygame.KEYUP, *details, **more)]


@pytest.mark.parametrize(
    "events",
    [
        pytest.param(stroke(pygame.K_p, "P", pygame.KMOD_CAPS), id="Caps Lock"),
        pytest.param(stroke(pygame.K_p, "P", pygame.KMOD_LSHIFT), id="Shift"),
        pytest.param(stroke(pygame.K_p, "p", scancode=pygame.KSCAN_R), id="Dvorak"),
        pytest.param(stroke(ord("з"), "з", scancode=pygame.KSCAN_P), id="Russian"),
        pytest.param(stroke(ord("π"), "Π", pygame.KMOD_CAPS | pygame.KMOD_NUM, pygame.KSCAN_P), id="Greek"),
    ],
)
def test_p_is_the_pacer_on_any_keyboard(player, events):
    assert player.open(R_PENTOMINO).send(events).pacer


@pytest.mark.parametrize(
    "mod", [pygame.KMOD_MODE, pygame.KMOD_LCTRL | pygame.KMOD_RALT], ids=["X11", "Windows"]
)
def test_a_bracket_typed_with_altgr_zooms(player, mod):
    size = player.open(R_PENTOMINO).board.view.size
    assert player.send(stroke(pygame.K_9, "]", mod, pygame.KSCAN_9)).board.view.size > size


def test_a_held_key_repeats_a_move_but_not_a_toggle(player):
    player.open(EMPTY).press("e")
    for code in (pygame.K_RIGHT, pygame.K_SPACE):
        for _ in range(4):
            player.send([key(pygame.KEYDOWN, code)])
        player.send([key(pygame.KEYUP, code)])
    assert player.points == {(4, 0)}


def test_repeats_that_piled_up_in_a_slow_frame_are_dropped(player):
    held = [key(pygame.KEYDOWN, pygame.K_RIGHT)] * 9 + [key(pygame.KEYUP, pygame.K_RIGHT)]
    assert player.open(EMPTY).press("e").send(held + held).cursor == [2, 0]


def test_the_key_that_opens_a_text_field_is_not_typed_into_it(player):
    assert player.open(R_PENTOMINO).press("s", "y").top.field.text == "Life"


@pytest.mark.parametrize("alt", [pygame.KMOD_LALT, pygame.KMOD_RALT])
def test_either_alt_with_enter_fills_the_screen(player, alt):
    player.open(R_PENTOMINO).send(stroke(pygame.K_RETURN, "\r", alt))
    assert (player.context.settings.full_screen, player.paused) == (True, False)


@pytest.mark.parametrize(
    ("code", "text"), [(pygame.K_ESCAPE, "\x1b"), (pygame.K_TAB, "\t"), (pygame.K_5, "5")]
)
def test_the_right_alt_of_a_keyboard_without_altgr_is_alt(player, code, text):
    player.open(R_PENTOMINO).send(stroke(code, text, pygame.KMOD_RALT))
    assert (player.scene, player.notice) == ("play", "")


def test_a_space_typed_with_altgr_still_down_is_a_space(player):
    down, up = stroke(pygame.K_SPACE, " ", pygame.KMOD_RALT)
    player.open(R_PENTOMINO).press("s y a").send([down, pygame.Event(pygame.TEXTINPUT, text=" "), up])
    assert player.top.field.text == "a "
