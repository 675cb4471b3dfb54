"""Rules of many named and colored states: picking one, and seeing which is where."""

import math
from itertools import combinations

import numpy as np
import pytest

from game.engines.options import EngineOptions
from game.life.blocks import uniform_table
from game.life.cells import Cells
from game.life.geometry import Box
from game.life.pattern import Pattern
from game.life.rules.notation import parse_rule
from game.render import inks
from game.render.color import contrast
from game.render.palette import BACKGROUNDS, builtin_palettes
from tests.kernels import need_core
from tests.painted_rules import painted_rule, rule_text
from tests.shapes import carpet

NAMES = "@NAMES\n12 sheath\n120 signal 12\n200 {0} \x1b[2J" + "very " * 7 + "long\n"
ROW = Cells.from_array([[12, 0, 200, 7]], -2)


@pytest.fixture
def editor(player):
    return player.open(Pattern(ROW, painted_rule(256, sections=NAMES))).press("return e")


def drawn(player):
    """The state that the pencil puts in an empty cell."""
    player.mouse("click", *player.pixel_of(0, 5))
    return player.board.sim.world.cells().coordinates()[2][-1]


@pytest.mark.parametrize(
    ("text", "state"), [("255", 255), ("12", 12), ("007", 7), ("SHEA", 12), ("sig 12", 120)]
)
def test_a_state_is_found_by_its_number_or_name(editor, text, state):
    assert editor.press("f").type(text).press("return").scene == "editor"
    assert drawn(editor) == state


def test_the_list_is_walked_by_keys_and_starts_at_the_pencils_state(editor):
    assert drawn(editor.press("f end left return f left return")) == 253


@pytest.mark.parametrize("size", [(640, 480), (1280, 720)])
def test_any_state_is_reached_by_mouse(editor, size):
    editor.resize(*size).click("State 1", exactly=True).mouse("wheel", 300, 200, -100)
    assert drawn(editor.click("254", exactly=True)) == 254


def test_a_search_that_finds_nothing_changes_nothing(editor):
    assert editor.press("f").type("256").press("return").notice == "No state has that number or name"
    assert drawn(editor.press("escape")) == 1


def test_the_dock_has_a_swatch_for_each_state_of_the_page(editor):
    editor.press("f").type("30").press("return").pixels()
    dock = editor.board.dock
    buttons = [zone.rect for zone in editor.app._canvas.zones if dock.contains(zone.rect)]
    swatches = [button for button in buttons if button.width < dock.width // 4]
    assert len(swatches) == 25
    assert drawn(editor.mouse("click", *swatches[-1].center)) == 50


@pytest.mark.parametrize("key", ["f", "tab"])
def test_the_state_label_does_not_peek_out_from_under_a_panel(editor, key):
    assert "Cursor on" not in editor.press(key).screen()
    assert "Cursor on" in editor.press("escape").screen()


def test_the_state_under_the_cursor_or_the_mouse_is_shown_and_picked_up(editor):
    assert "Cursor on\n12 sheath" in editor.press("left left").screen()
    assert editor.press("/").notice == "State 12: sheath"
    assert "Mouse on\n7\n" in editor.mouse("move", *editor.pixel_of(1, 0)).screen()
    assert editor.mouse("rightclick", *editor.pixel_of(1, 0)).notice == "State 7"
    editor.mouse("rightdrag", *editor.pixel_of(-2, 0), 900, 500)
    assert drawn(editor) == 7


def test_the_state_is_kept_from_one_visit_to_the_next(editor):
    assert drawn(editor.press(". . escape e")) == 3


@pytest.mark.parametrize("keys", ["/", "/ f"])
def test_a_name_stays_text_and_fits(editor, keys):
    texts = editor.resize(640, 480).press(keys).texts()
    assert any("200 {0}" in text and text.endswith("…") for text, _ in texts)
    assert all(text.isprintable() and rect.right <= 640 for text, rect in texts)


def test_a_long_rule_name_is_cut_to_fit_the_status_line(player, tmp_path):
    name = "Turmite_" + "1202822111" * 4
    (tmp_path / f"{name}.rule").write_text(rule_text(9).replace("Painted", name))
    player.drop(tmp_path / f"{name}.rule").resize(640, 480)
    (tmp_path / "far.rle").write_text(
        f"#CXRLE Pos=-9000,-9000 Gen=123456789\nx = 1, y = 1, rule = {name}\nH!"
    )
    texts = player.drop(tmp_path / "far.rle").press("return e").texts()
    status = sorted((rect.left, rect.right, text) for text, rect in texts if rect.top == 0 and text)
    assert any(text.startswith("Turmite_1") and text.endswith("…") for *_, text in status)
    assert all(one[1] <= other[0] for one, other in combinations(status, 2))


@pytest.mark.parametrize("palette", builtin_palettes().values(), ids=builtin_palettes())
def test_no_state_is_lost_on_any_background(palette):
    grays = painted_rule(256, sections="@COLORS\n0 0 0 255 255 255\n")
    for rule in grays, parse_rule("LifeSuper"):
        for background in range(BACKGROUNDS):
            colors = palette.colors(background, rule.legend)
            assert min(contrast(color, colors[0]) for color in colors[inks.FIRST_STATE + 1 :]) >= 1.25


def test_light_colors_stay_apart_on_paper():
    rule = painted_rule(4, sections="@COLORS\n1 255 255 255\n2 200 200 200\n3 150 150 150\n")
    colors = builtin_palettes()["Paper"].colors(0, rule.legend)[inks.FIRST_STATE :]
    assert min(math.dist(*pair) for pair in combinations(colors, 2)) > 40


@pytest.mark.parametrize("palette", ["EGA", "Paper"])
def test_trails_are_fainter_than_live_cells(palette):
    colors = builtin_palettes()[palette].colors(0, parse_rule("LifeSuper").legend)[inks.FIRST_STATE :]
    assert all(
        contrast(colors[live + 1], colors[0]) < contrast(colors[live], colors[0]) for live in (7, 9, 11, 23)
    )


@pytest.mark.parametrize("zoom", [1, 3, 5])
@pytest.mark.parametrize("engine", ["numpy", "hash"])
def test_zoomed_out_the_states_keep_their_colors(start, zoom, engine):
    if engine == "hash":
        need_core()
    player = start(options=EngineOptions(engine=engine))
    stripes = Cells.from_array(np.tile(np.repeat([9, 0, 250], 128), (128, 1)))
    view = player.open(Pattern(stripes, painted_rule(256))).press("return").board.view
    view.size, view.zoom, view.x, view.y = 1, zoom, 0, 0
    style = player.board.style
    assert [player.color_at(x, 64) for x in (64, 192, 320)] == [
        style.state_color(9),
        style.background,
        style.state_color(250),
    ]


@pytest.mark.parametrize("zoom", [1, 4, 60])
def test_a_huge_pattern_keeps_its_colors_too(player, zoom):
    need_core()
    huge = carpet(70).mapped(uniform_table(9))
    player.open(Pattern(huge, painted_rule(20))).press("return")
    box = Box(*huge.bounds[:2], 1, 1).in_squares(zoom).grown(20)
    states = player.board.layers(box, zoom).states
    assert states.any()
    assert (
        not player.open(Pattern(ROW, painted_rule(256)))
        .board.layers(box.moved(1 << 80, 0), zoom)
        .states.any()
    )
    assert np.array_equal(states, 9 * (huge.window(box, zoom) != 0))
