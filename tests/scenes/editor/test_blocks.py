import pytest

from game.formats.reading import read_pattern
from game.life.cells import Cells
from game.life.geometry import Box, line
from game.life.matrix import SMALL, Matrix, Topology
from game.life.pattern import Pattern
from game.render import inks
from tests.player import EMPTY, GLIDER

ELL = {(0, 0), (0, 1), (0, 2), (1, 2)}
FAR = 2**100


def editing(player, points, matrix=SMALL):
    return player.open(Pattern(Cells.from_points(points), matrix=matrix)).press("e")


def moved(points, dx, dy):
    return {(x + dx, y + dy) for x, y in points}


def go(player, x, y):
    return player.press("g").type(f"{x}, {y}").press("return")


def test_long_moves_and_go_to(player):
    assert editing(player, ELL).press("ctrl+right", "ctrl+kp7", "ctrl+up").cursor == [0, -20]
    assert go(player, -12, "2^4").cursor == [-12, 16]
    assert go(player, 500, 0).cursor == [62, 0]
    assert "outside the matrix" in player.notice
    assert go(player, "ten", 0).scene == "numbers"
    assert 'X must be a whole number, such as 12 or 2^30, not "ten"' in player.notice


@pytest.mark.parametrize(
    ("keys", "box"),
    [
        ("shift+right shift+right shift+down", [0, 0, 3, 2]),
        ("shift+kp7 shift+home", [-2, -2, 3, 3]),
        ("shift+right shift+end shift+pageup shift+kp3", [0, 0, 3, 2]),
        ("shift+right down shift+down", [1, 1, 1, 2]),
        ("ctrl+shift+left", [-10, 0, 11, 1]),
        ("2 space kp3 kp3 space left", [0, 0, 3, 3]),
        ("ctrl+a", [0, 0, 2, 3]),
        ("ctrl+a ctrl+a", list(SMALL.box)),
        ("ctrl+a ctrl+a ctrl+shift+a", [0, 0, 2, 3]),
    ],
)
def test_selecting_by_key(player, keys, box):
    assert editing(player, ELL).press(keys).selection == box


def test_a_shift_drag_in_play_selects_and_escape_goes_up_by_steps(player):
    editing(player, ELL).press("escape").mouse("shiftdrag", *player.pixel_of(4, 5), *player.pixel_of(-1, 0))
    assert (player.scene, player.board.selection, player.points) == ("editor", Box(-1, 0, 6, 6), ELL)
    assert player.press("d", "right", "escape").ghost is None
    assert (player.selection, player.points) == ([-1, 0, 6, 6], ELL)
    assert (player.press("escape").scene, player.selection) == ("editor", None)
    assert player.press("escape").scene == "play"


def test_cut_and_paste_go_through_the_clipboard_as_rle(player):
    editing(player, ELL).press("ctrl+a", "ctrl+x")
    assert (player.context.system.clipboard(), player.population) == (
        "x = 2, y = 3, rule = B3/S23\no$o$2o!\n",
        0,
    )
    assert player.press("ctrl+v", "ctrl+right", ">", "x").population == 0
    assert player.press("return").points == {(9, -1), (10, -1), (11, -1), (11, 0)}
    assert (player.press("ctrl+z").points, player.press("ctrl+z").points) == (set(), ELL)


@pytest.mark.parametrize("text", [GLIDER, "!Name: g\r\n.O.\r\n..O\r\nOOO\r\n", "xq4_153"])
def test_any_pattern_text_pastes_where_the_mouse_clicks(player, text):
    player.open(EMPTY).press("e").context.system.copy(text)
    dead = player.color_at(20, 11)
    player.press("ctrl+v").mouse("move", *player.pixel_of(20, 10))
    cells = moved(read_pattern(text.encode()).to_cells().centered().points(), 20, 10)
    assert player.color_at(*max(cells)) != dead
    assert player.mouse("click", *player.pixel_of(20, 10)).points == cells
    assert player.ghost is None


def test_a_paste_of_several_patterns_says_which_it_took(player):
    player.open(EMPTY).press("e").context.system.copy("3o!\n2o$2o!")
    assert "Only the first, on line 1" in player.press("ctrl+v").notice
    assert player.press("return").population == 3


@pytest.mark.parametrize(
    ("text", "words"), [("", "no text"), ("Dear Sam,", "The clipboard"), ("3b!", "no cells")]
)
def test_other_text_does_not_paste(player, text, words):
    editing(player, ELL).context.system.copy(text)
    assert (player.press("ctrl+v").ghost, player.scene) == (None, "editor")
    assert words in player.notice


@pytest.mark.parametrize(
    ("keys", "row"), [("", {-1, 0, 1}), ("z", {-1, 1}), ("z z", {0, 1})], ids=["add", "replace", "toggle"]
)
def test_paste_modes(player, keys, row):
    editing(player, [(-1, 0), (0, 0)]).context.system.copy("obo!")
    assert player.press("ctrl+v", keys, "return").points == {(x, 0) for x in row}


def test_a_ghost_stops_at_the_edge_can_be_stamped_again_and_is_never_clipped(player):
    player.open(EMPTY).press("e").context.system.copy("5o!")
    player.press("ctrl+v", "shift+return", *["ctrl+right"] * 7, "return")
    assert player.points == {(x, 0) for x in (*range(-2, 3), *range(58, 63))}
    player.context.system.copy("100o!")
    assert player.press("ctrl+v", "<", "return").population == 10
    assert "does not fit" in player.notice
    assert player.press("<", "up", "return").population == 110


def test_a_selection_turns_in_place_and_leaves_the_rest(player):
    editing(player, ELL | {(9, 9)}).press("shift+kp3", "shift+kp3")
    assert player.press(">").points == {(0, 0), (1, 0), (2, 0), (0, 1), (9, 9)}
    assert player.press("y").points == {(0, 2), (1, 2), (2, 2), (0, 1), (9, 9)}
    assert player.press("ctrl+z", "<").points == ELL | {(9, 9)}


def test_moved_cells_keep_their_colors(player):
    editing(player, ELL).press("down", "ctrl+left", "c", "c")
    white, born = player.board.style.colors[inks.WHITE], player.color_at(1, 2)
    player.press("t").type("20 -10").press("return")
    assert player.points == moved(ELL, 20, -10)
    assert (player.color_at(20, -9), player.color_at(21, -8)) == (white, born)


def test_a_selection_is_dragged_by_mouse_over_other_cells_as_one_step(player):
    editing(player, ELL | {(5, 1)}).press("shift+kp3", "shift+down")
    player.mouse("drag", *player.pixel_of(1, 1), *player.pixel_of(11, 1))
    assert (player.points, player.selection) == (moved(ELL, 10, 0) | {(5, 1)}, [10, 0, 2, 3])
    assert player.press("ctrl+z").points == ELL | {(5, 1)}


def test_translating_wraps_on_a_torus_and_is_refused_at_a_dead_edge(player):
    editing(player, ELL, Matrix(10, 10, Topology.TORUS)).press("t").type("4,3").press("return")
    assert player.points == {(4, 3), (4, 4), (4, -5), (-5, -5)}
    assert editing(player, ELL, Matrix(10, 10)).press("t").type("4,3").press("return").points == ELL
    assert "over the edge" in player.notice


def test_replicating(player):
    editing(player, ELL).press("ctrl+r").type("40x2 1 0").press("return")
    assert "Only 21 x 2" in player.notice
    player.press("home").type("3").press("return")
    assert player.points == {cell for x in (0, 3, 6) for y in (0, 3) for cell in moved(ELL, x, y)}
    assert player.press("ctrl+z").points == ELL


SOLID = {(x, y) for x in range(6) for y in range(4)}
SHAPES = {
    "3": set(line((0, 0), (5, 3))),
    "4": SOLID - {(x, y) for x in range(1, 5) for y in (1, 2)},
    "5": SOLID,
}


@pytest.mark.parametrize("tool", SHAPES)
def test_shapes_by_key_by_drag_and_by_two_clicks(player, tool):
    player.open(EMPTY).press("e", tool, "space", "kp3 kp3 kp3 right right")
    assert (player.population, player.press("space").points) == (0, SHAPES[tool])
    start, end = player.pixel_of(0, 0), player.pixel_of(5, 3)
    assert player.press("ctrl+z").population == 0
    assert player.mouse("drag", *start, *end).points == SHAPES[tool]
    assert player.press("ctrl+z").mouse("click", *start).mouse("click", *end).points == SHAPES[tool]


def test_tools_and_block_commands_can_be_clicked(player):
    assert "LINE" in editing(player, ELL).click("Line").screen()
    assert player.click("ols").click("Flip left to right").points == {(1, 0), (1, 1), (1, 2), (0, 2)}


def test_fill_invert_and_clear(player):
    editing(player, [(-9, -9)]).press(*["ctrl+shift+kp3"] * 4, "u").type("20%").press("return")
    inside = player.population - 1
    assert 0.16 < inside / 41**2 < 0.24
    assert player.press("ctrl+i").population == 41**2 - inside + 1
    assert player.press("shift+delete").population == 41**2 - inside
    assert player.press("ctrl+z", "delete").points == {(-9, -9)}
    assert player.press("escape", "delete", "n").population == 1
    assert player.press("delete", "y").population == 0


def test_a_block_is_saved_and_restored_at_the_cursor(player):
    editing(player, ELL | {(9, 9)}).press("shift+kp3", "shift+down", "ctrl+shift+s").type("ell").press(
        "return"
    )
    assert (player.context.folders.saves / "ell.rle").read_text().endswith("o$o$2o!\n")
    go(player, -20, -20).press("ctrl+shift+o").type("ell.rle").press("return", "return")
    assert player.points == ELL | {(9, 9)} | moved(ELL, -21, -21)


def test_states_are_chosen_shown_and_copied(player):
    player.open("x = 0, y = 0, rule = 345/2/4\n!").press(
        "e", "space", "right", ".", "space", "right", ",", ","
    )
    assert "State 3" in player.screen()
    player.press("space", "ctrl+a", "ctrl+c", "x", "left", "/")
    assert "State 2" in player.screen()
    assert player.context.system.clipboard().endswith("ABC!\n")
    assert player.board.sim.world.window(Box(0, 0, 3, 1)).tolist() == [[3, 2, 1]]


def test_editing_2_to_the_100_cells_out(player):
    go(player.open(GLIDER).press("e", "ctrl+c"), "2^100", "-2^100").press(
        "space", "ctrl+down", "ctrl+v", "return"
    )
    assert (player.cursor, player.population) == ([FAR, 10 - FAR], 11)
    assert (
        player.mouse("drag", *player.pixel_of(FAR + 5, -FAR), *player.pixel_of(FAR + 9, -FAR)).population
        == 16
    )
    player.press("ctrl+a", "ctrl+f", ">", "x", "ctrl+x")
    assert (player.population, "macrocell" in player.notice) == (0, True)
    assert player.press("ctrl+v", "return").population == 16
    player.press("ctrl+a", "u", "return")
    assert "too many to fill" in player.notice
    assert player.press("escape", "ctrl+a", "ctrl+i").population == Box(*player.selection).area - 16
    assert player.pixels().any()


def test_a_million_by_a_million_gliders(player):
    player.open(GLIDER).press("e", "ctrl+r").type("1e6 1e6 5 5").press("return")
    assert player.population == 5 * 10**12
    assert player.press("ctrl+z").population == 5


def test_small_cells_get_a_magnifier_and_the_mouse_does_not_draw_blind(player):
    player.open(GLIDER).press("e", *["["] * 7)
    assert (player.board.view.size, player.board.view.zoom) == (1, 0)
    before = player.pixels()
    assert (player.press("ctrl+a", "delete", "escape").pixels() != before)[1000:, 40:280].any(
        axis=2
    ).sum() > 100
    assert player.mouse("drag", 200, 100, 230, 100).population == 31
    assert player.press(*["["] * 6).mouse("drag", 200, 300, 230, 300).population == 31
    assert "zoom in" in player.notice


def test_edits_far_out_share_one_hashlife_store(player, monkeypatch):
    go(player.open(GLIDER).press("e"), "2^100", 0).press("space")
    opened = []
    monkeypatch.setattr("game.engines.hashlife.HashStore", lambda *given: opened.append(given))
    assert (player.press("right", "space", "right", "space").population, opened) == (8, [])


@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["lf", "crlf"])
def test_a_copied_block_keeps_its_empty_margins(player, line_end):
    go(editing(player, ELL | {(17, 0)}), -4, -1).press("ctrl+shift+right", *["shift+down"] * 4, "ctrl+c")
    system = player.context.system
    system.copy(system.clipboard().replace("\n", line_end))
    assert go(player, 21, 1).press("ctrl+v").ghost == [16, -1, 11, 5]
    assert player.press("z", "return").points == ELL | moved(ELL, 20, 0)
    system.copy("3o!")
    assert player.press("ctrl+v").ghost[2:] == [3, 1]
