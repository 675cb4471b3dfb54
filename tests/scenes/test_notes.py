"""Reading and editing a pattern's name and comments."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.scenes.notes.text_page import TextPage
from game.storage.games import load_game
from game.ui.font import columns
from tests.library.folders import BLINKER, fill
from tests.player import GLIDER

WORDS = [f"w{number}" for number in range(900)]
LONG = "".join(f"#C {' '.join(WORDS[at : at + 45])}\n" for at in range(0, 900, 45)) + BLINKER


def all_words(player):
    seen = set()
    for _ in range(9):
        seen |= set(player.screen().split())
        player.press("pagedown")
    return seen


def test_play_the_editor_and_the_browser_show_every_word(player, home):
    assert all_words(player.open(LONG).press("ctrl+n")) >= set(WORDS)
    assert all_words(player.press("escape e ctrl+n")) >= set(WORDS)
    fill(home / "saves", {"long.rle": LONG})
    assert all_words(player.press("escape ctrl+o").click("all comments")) >= set(WORDS)
    assert "w0 " in player.press("home").screen()
    assert "w0 " not in player.mouse("wheel", 300, 300, -1).screen()
    assert player.press("e escape").scene == "browser"


def test_the_library_shows_them_too(player):
    assert "Found by Bill Gosper" in player.press("l ctrl+n").screen()
    assert player.scene == "notes"


def test_the_browser_cuts_between_sentences(player, home):
    fill(home / "saves", {"a.rle": "#C It is short. " + "And then it goes on " * 30 + "\n3o$o!"})
    screen = player.press("ctrl+o").screen()
    assert "It is short." in screen
    assert "And then" not in screen


@pytest.mark.parametrize("ending", ["VGA", "rle", "cells", "mc", "lif", "txt"])
def test_what_is_typed_is_saved(player, home, ending):
    player.open(BLINKER.replace("B36", "B3")).press("ctrl+n e").type("Señor Blink").press(
        "return end return return"
    )
    player.type("x = 1, y = 1, rule = B2/S").press("escape")
    assert "Señor Blink" in player.screen()
    player.press("escape s y").type(f"out.{ending}").press("return")
    pattern = load_game(home / "saves" / f"out.{ending}").pattern
    assert (pattern.name, pattern.rule.notation) == ("Señor Blink", "B3/S23")
    assert pattern.comments == ("It blinks.", "", "x = 1, y = 1, rule = B2/S")


def test_the_caret_moves_by_keys_and_mouse_and_typing_can_be_undone(player):
    player.context.system.copy("one two\r\nthree\x1b\r\nfour")
    sim = player.open(GLIDER).press("ctrl+n e tab ctrl+v up").type("X").board.sim
    assert sim.comments == ("one two", "threXe?", "four")
    player.press("home backspace").click("four").type("-")
    assert sim.comments == ("one twothreXe?", "fo-ur")
    assert player.press("ctrl+a delete").board.sim.comments == ()
    assert player.press("ctrl+z ctrl+z").board.sim.comments == ("one twothreXe?", "four")


def test_closing_the_game_in_mid_sentence_loses_nothing(start):
    start().open(GLIDER).press("ctrl+n e tab").type("half a th").press("ctrl+q")
    assert start().context.continue_writer.last_game().pattern.comments == ("half a th",)


def test_a_name_that_no_file_could_hold_is_refused(player):
    player.context.system.copy("n" * 1001)
    assert player.open(BLINKER).press("ctrl+n e ctrl+v").notice == "A name can have 1,000 characters."
    assert player.board.sim.name == "Blinker"


@given(st.text("ab 語\n", max_size=60), st.integers(2, 9))
def test_rows_hold_every_character_and_fit(text, width):
    page = TextPage(text)
    page.width, page.height = width, 99
    rows = [text[start:end] for start, end in page.rows]
    assert "".join(rows) == text.replace("\n", "")
    assert all(columns(row.removesuffix(" ")) <= width for row in rows)
