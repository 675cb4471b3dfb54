import pygame
import pytest

from game.ui.keyboard import key_events
from game.ui.sdl import sdl_library
from tests.app.places import PLACES
from tests.player import R_PENTOMINO

TEXT_FIELDS = {
    *("CommandMenu", "NumbersDialog", "NameQuestion", "GenerationQuestion", "LibraryScene", "BrowserScene"),
    *("TypedRule", "Ask", "InitialsScene", "StatePicker", "StepQuestion", "NotesEditor"),
}


def from_the_system(player, *events):
    return player.send(player.app.text_input.translated(list(events)))


def composing(text):
    return pygame.Event(pygame.TEXTEDITING, text=text, start=0, length=0)


@pytest.mark.parametrize("scene", PLACES)
def test_the_input_method_is_on_in_text_fields_alone(player, scene):
    PLACES[scene].reach(player).send([])
    assert sdl_library().SDL_IsTextInputActive() == (scene in TEXT_FIELDS)


def test_it_goes_off_again_with_the_field(player):
    player.open(R_PENTOMINO).press("g").press("escape")
    assert not sdl_library().SDL_IsTextInputActive()


def test_its_candidates_are_shown_at_the_caret(player, monkeypatch):
    places = []
    monkeypatch.setattr(pygame.key, "set_text_input_rect", places.append)
    player.open(R_PENTOMINO).press("s y").type("abc").app.show()
    typed = next(rect for text, rect in player.texts() if text == "abc")
    assert pygame.Rect(places[-1]).collidepoint(typed.midright)
    assert sdl_library().SDL_GetHintBoolean(b"SDL_IME_SHOW_UI", False)


def test_what_it_composes_is_shown_and_has_the_keys_until_it_is_text(player):
    from_the_system(player.open(R_PENTOMINO).press("s y"), composing("sheng"))
    assert "sheng" in player.screen()
    from_the_system(player, *key_events("return"), pygame.Event(pygame.TEXTINPUT, text="生"))
    assert (player.top.field.text, "sheng" in player.screen()) == ("生", False)
    assert "生.VGA" in from_the_system(player, *key_events("return")).notice


def test_escape_ends_a_composition_before_it_ends_the_field(player):
    from_the_system(player.open(R_PENTOMINO).press("g"), composing("s"), *key_events("escape"))
    assert (player.scene, from_the_system(player, *key_events("escape")).scene) == ("goto", "play")


def bare_keys(*keys, mod=0):
    """As pygame gives them while text input is off: the key's own character whatever Shift says, no text."""
    fields = [{"key": ord(key), "unicode": key, "mod": mod, "scancode": ord(key)} for key in keys]
    return [pygame.Event(kind, each) for each in fields for kind in (pygame.KEYDOWN, pygame.KEYUP)]


def test_keys_keep_their_characters_where_the_system_sends_none(start, monkeypatch):
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "cocoa")
    player = start().open(R_PENTOMINO)
    from_the_system(
        player, *bare_keys("g", "2"), *bare_keys("6", mod=pygame.KMOD_LSHIFT), *bare_keys("4", "\r")
    )
    assert player.generation == 16
