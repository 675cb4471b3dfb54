import sys

import pytest

from game.life.geometry import Box
from game.ui.system import System
from tests import oracle
from tests.export.subjects import cells_in, durations_of, frames_of, poppler, text_of
from tests.player import GLIDER, R_PENTOMINO

needs_a_shell = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for lp is a shell script")


@pytest.fixture
def lp(player, tmp_path, monkeypatch):
    """Gives the game the real system, in which the only program is the `lp` that the test installs."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))
    player.context.system = System()

    def install(script):
        (folder / "lp").write_text(f"#!/bin/sh\n{script}\n")
        (folder / "lp").chmod(0o755)

    return install


def only_file(home):
    (path,) = (home / "pictures").iterdir()
    return path


def test_one_key_saves_a_png_and_says_where(player, home):
    player.open(GLIDER).press("f7")
    assert str(only_file(home)) in player.notice
    assert cells_in(frames_of(only_file(home).read_bytes())[0], 32).population == 5


def test_one_key_saves_a_gif_and_leaves_the_game_alone(player, home):
    player.open(GLIDER).press("f8")
    assert "one period of 4 generations" in player.notice
    assert "for speed and cell size: Ctrl+Shift+P, then S" in player.notice
    assert len(frames_of(only_file(home).read_bytes())) == 4
    assert (player.scene, player.generation) == ("play", 0)


def test_nothing_is_overwritten_and_no_name_leaves_the_folder(player, home):
    player.open("#N ../p2.5: a/b\n" + GLIDER).press("f7", "f7", "f7")
    names = {path.name for path in (home / "pictures").iterdir()}
    assert names == {"p2.5 a b gen 0.png", "p2.5 a b gen 0 (2).png", "p2.5 a b gen 0 (3).png"}


def test_a_folder_that_cannot_be_written_is_reported(player, home):
    home.mkdir(exist_ok=True)
    (home / "pictures").write_text("a file")
    assert "Cannot write" in player.open(GLIDER).press("f7").notice
    assert player.scene == "play"


def test_a_replay_saves_the_page_but_does_not_print(player, home):
    assert "A replay does not print" in player.open(R_PENTOMINO).press("ctrl+p").notice
    assert b"126x85 cells" in poppler("pdftotext", only_file(home).read_bytes())


def test_the_selection_is_what_is_printed(player, home):
    player.open(R_PENTOMINO).press("e").board.selection = Box(-2, -2, 6, 5)
    player.press("ctrl+p")
    assert b"6x5 cells selected" in poppler("pdftotext", only_file(home).read_bytes())


@needs_a_shell
def test_the_page_is_handed_to_the_system(player, home, lp, tmp_path):
    lp(f'echo "$1" > "{tmp_path}/printed"')
    assert "Sent to the printer" in player.open(GLIDER).press("ctrl+p").notice
    assert (tmp_path / "printed").read_text().strip() == str(only_file(home))


@needs_a_shell
def test_without_a_printer_the_player_is_told_so_and_where_the_page_is(player, home, lp):
    assert "There is no printer" in player.open(GLIDER).press("ctrl+p").notice
    assert str(only_file(home)) in player.notice
    lp("echo 'lp: No default destination.' >&2; exit 1")
    assert "No printer took the page (lp: No default destination)" in player.press("ctrl+p").notice


def test_the_menu_makes_a_worksheet_on_the_chosen_paper_by_mouse(player, home):
    player.context.change_settings(paper="A4")
    player.open(R_PENTOMINO).press("ctrl+shift+p").click("A4").click("This generation").click("Save a PDF")
    data = only_file(home).read_bytes()
    assert b"fill it in" in poppler("pdftotext", data)
    assert b"(letter)" in poppler("pdfinfo", data)
    assert (player.scene, player.context.settings.paper) == ("play", "Letter")


def shows_a_page(player):
    return (player.pixels() > 240).all(axis=2).mean() > 0.2


def test_the_menu_shows_the_worksheet_once_that_form_is_chosen(player):
    assert not shows_a_page(player.open(R_PENTOMINO).press("ctrl+shift+p"))
    assert shows_a_page(player.click("This generation"))
    assert not shows_a_page(player.press("left"))


def test_a_games_worksheet_has_an_answer_sheet(player, home):
    after = oracle.step(player.open(R_PENTOMINO).points)
    assert player.press("ctrl+shift+p w pagedown s").scene == "worksheet"
    assert f"Generation 1 has {len(after)} live cells" in text_of(only_file(home).read_bytes())
    assert (player.press("escape escape").scene, player.generation) == ("play", 0)


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        ("o60$o!", "at most 40x40 cells"),
        ("x = 1, y = 1, rule = W30\no!", "no answer sheet"),
        ("x = 3, y = 1, rule = B013/S23\n3o!", "no answer sheet"),
    ],
)
def test_a_game_that_makes_no_worksheet_with_answers_says_why(player, game, reason):
    player.open(game).press("ctrl+shift+p").click("This generation").pixels()
    assert reason in player.press("w").notice
    assert player.scene == "export"


@needs_a_shell
def test_the_classroom_prints_nothing_that_has_not_been_seen(player, lp, tmp_path):
    printed = tmp_path / "printed"
    lp(f'echo "${{1##*/}}" >> "{printed}"')
    assert shows_a_page(player.press("r l 2 ctrl+p"))
    assert not shows_a_page(player.click("Not now"))
    assert shows_a_page(player.press("w pagedown"))
    assert not printed.exists()
    assert "Sent to the printer" in player.press("ctrl+p").notice
    assert "Sent to the printer" in player.press("escape ctrl+p ctrl+p").notice
    assert printed.read_text().splitlines() == ["worksheet answers.pdf", "worksheet (2).pdf"]


def test_the_menu_sets_a_gifs_speed_and_cell_size_for_later_ones_too(start, home):
    player = start().open(GLIDER).press("ctrl+shift+p").click("speed and cell size")
    assert player.press("right right down right right right return").scene == "play"
    data = only_file(home).read_bytes()
    assert (durations_of(data), cells_in(frames_of(data)[0], 3).population) == ([500] * 4, 5)
    only_file(home).unlink()
    start().open(GLIDER).press("f8")
    assert only_file(home).read_bytes() == data
