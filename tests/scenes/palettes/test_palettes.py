import shutil
from pathlib import Path

import pytest

from game.life.cells import Cells
from game.life.matrix import SMALL
from game.life.pattern import Pattern
from game.render.color import contrast
from game.render.palette import builtin_palettes, read_palettes, store_palette
from game.storage.settings import read_settings
from tests.player import Player

BLOCK = Pattern(Cells.from_picture("** **"), matrix=SMALL)
GOLDEN = Path(__file__).parents[2] / "data" / "palettes" / "version-1.json"


def restarted(player):
    player.app.close()
    return Player().open(BLOCK)


def test_f5_goes_round_the_palettes_and_the_cells_follow(player):
    player.open(BLOCK)
    first, *others = builtin_palettes().values()
    for palette in (*others, first):
        assert palette.name in player.press("f5").notice
        assert player.color_at(0, 0) == palette.colors(0)[player.color]


def test_palette_coloring_and_calm_are_remembered(player):
    before = player.open(BLOCK).press("k", "f5", "f6").color_at(0, 0)
    again = restarted(player)
    assert again.context.palette == builtin_palettes()["VGA 256"].calmed()
    assert again.board.sim.coloring == "age"
    assert again.color_at(0, 0) == before


def test_by_age_a_still_life_changes_color(player):
    young = player.open(BLOCK).press("k").color_at(0, 0)
    assert player.frames(200).color_at(0, 0) != young


def test_the_picker_previews_without_changing_until_enter(player):
    player.open(BLOCK).press("ctrl+k", "down", "down", "down")
    amber = builtin_palettes()["Amber"]
    assert (player.pixels() == amber.births[0]).all(axis=2).any()
    assert player.context.palette.name == "EGA"
    player.press("return", "escape")
    assert (player.scene, player.context.palette) == ("play", amber)


def test_the_preview_runs_while_the_game_waits(player):
    before = player.open(BLOCK).press("ctrl+k").pixels()
    assert (player.frames(20).pixels() != before).any()
    assert player.generation == 0


def test_the_picker_works_by_mouse_from_the_title(player, home):
    player.click("More").click("Palettes").click("Paper").click("Birth").click("Off")
    settings = read_settings(home).value
    assert (settings.palette, settings.coloring, settings.calm) == ("Paper", "age", True)


def test_a_palette_made_by_keyboard_is_used_and_kept(player):
    player.open(BLOCK).press("ctrl+k", "e", "down", *["right"] * 9, "t").type("#f80").press("return")
    player.press("down", "left", "s").type("Sunset").press("return", "escape")
    assert player.color_at(0, 0) == (238, 136, 0)
    assert restarted(player).color_at(0, 0) == (238, 136, 0)
    assert builtin_palettes()["EGA"].births[9] == (85, 255, 85)


def test_dragging_a_bar_sets_that_channel(player):
    player.open(BLOCK).press("ctrl+k").click("Edit")
    row = next(rect for text, rect in player.texts() if text == "Red")
    player.mouse("drag", 30 * player.context.metrics.column, row.centery, 1279, row.centery)
    player.click("Save").click("OK")
    assert player.context.palettes["My EGA"].births[0] == (255, 107, 255)


def test_text_cannot_be_made_unreadable(player):
    player.open(BLOCK).press("ctrl+k", "e", "left", "t").type("fff").press("return", "s", "return")
    theme = player.context.palette.theme
    assert theme.ground == (255, 255, 255)
    for text in (theme.text, theme.dim, theme.hot):
        assert min(contrast(text, theme.ground), contrast(text, theme.panel)) >= 4.5


def test_leaving_with_changes_asks_first(player):
    player.open(BLOCK).press("ctrl+k", "e", "down", "down", "right", "escape")
    assert player.press("escape").scene == "palette editor"
    assert player.press("escape", "y").scene == "palettes"
    assert list(player.context.palettes) == list(builtin_palettes())


@pytest.mark.parametrize(
    ("key", "typed", "cause"),
    [("s", "amber", "Amber comes with the game"), ("s", " ", "Type a name"), ("t", "red", "is not a color")],
)
def test_a_bad_answer_is_explained(player, key, typed, cause):
    player.open(BLOCK).press("ctrl+k", "e", key).type(typed).press("return")
    assert cause in player.screen()


def test_replacing_and_deleting_ask_first(player, home):
    player.open(BLOCK).press("ctrl+k", "e", "s").type("Mine").press("return")
    player.press("home", "down", "e", "s").type("mine").press("return")
    assert "Replace your palette Mine?" in player.screen()
    assert player.press("y").context.palette.births == builtin_palettes()["VGA 256"].births
    assert list(read_palettes(player.press("d", "n").context.folders.home).value) == ["Mine"]
    player.press("d", "y")
    assert (read_palettes(home).value, player.context.palette.name) == ({}, "EGA")


def test_the_first_version_of_the_file_is_read_and_written_alike(home):
    home.mkdir()
    shutil.copy(GOLDEN, home / "palettes.json")
    sunset = read_palettes(home).value["Sunset é"]
    assert (sunset.births[0], sunset.theme.panel) == ((255, 136, 0), (0, 0, 112))
    store_palette(home, sunset.name, sunset)
    assert (home / "palettes.json").read_text("utf-8") == GOLDEN.read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"palettes": [{"name": "Half"}]}', "Half needs 15 colors"), ('{"palettes":\n["Half" 1]}', "line 2")],
)
def test_a_damaged_file_is_set_aside_with_its_cause(home, text, cause):
    home.mkdir()
    (home / "palettes.json").write_text(text)
    player = Player()
    assert "palettes.json is damaged" in player.notice
    assert cause in player.notice
    assert "Half" in (home / "palettes.json.damaged").read_text()
    player.close()
