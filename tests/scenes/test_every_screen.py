"""What holds on every screen, at every size."""

from itertools import combinations

import pygame
import pytest

from game.ui.metrics import Metrics
from tests.player import R_PENTOMINO
from tests.screens import ROUTES, visit

LOOKS = [(640, 480, "normal"), (1280, 720, "normal"), (1920, 1080, "normal"), (1920, 1080, "large")]


def hint_line(player):
    bar = player.context.metrics.hint_bar
    return [(text, rect) for text, rect in player.texts() if text and bar.collidepoint(rect.center)]


def notice_rect(player):
    return next(rect for text, rect in player.texts() if text == player.notice)


@pytest.mark.parametrize("screen", ROUTES)
def test_all_text_is_in_the_window_and_the_hints_end_with_the_way_back(player, screen):
    visit(player, screen)
    for *size, text_size in LOOKS:
        player.context.change_settings(text_size=text_size)
        player.resize(*size)
        window, hints = Metrics.of(size, text_size).window, hint_line(player)
        assert [text for text, rect in player.texts() if text.strip() and not window.contains(rect)] == []
        assert hints[-2][0] == "Esc"
        assert not any(one.colliderect(other) for (_, one), (_, other) in combinations(hints, 2))


@pytest.mark.parametrize(("size", "pause", "back"), [((640, 480), "‖", "◄"), ((1920, 1080), "Pause", "Back")])
def test_pause_the_menu_and_the_way_back_can_be_clicked_in_play(player, size, pause, back):
    player.open(R_PENTOMINO).resize(*size)
    assert player.click(pause).paused
    assert player.click("Tab").scene == "commands"
    assert player.press("escape").click(back).scene == "prompt"


@pytest.mark.parametrize(
    "screen",
    ["title", "play", "editor", "save", "challenge_choosing", "challenge_placing", "classroom_entry"],
)
def test_a_key_that_does_nothing_says_so(player, screen):
    assert visit(player, screen).press("ctrl+f9").notice == "Ctrl+F9 does nothing here. H shows the keys."


def test_a_stray_key_leaves_an_error_to_be_read(player):
    assert visit(player, "challenge_placing").press("g j").notice == "Place 5 more cells first."


@pytest.mark.parametrize("size", [(640, 480), (1280, 720), (1920, 1080)])
def test_a_notice_keeps_off_the_challenges_box(player, size):
    visit(player.resize(*size), "challenge_placing").press("g")
    assert not notice_rect(player).colliderect(player.top.views()[0].area)


def test_a_notice_keeps_off_the_classrooms_grid(player):
    visit(player, "classroom_entry").press("c")
    assert not notice_rect(player).colliderect(player.top.views()[0].area)


def test_a_notice_keeps_off_the_editors_cursor(player):
    visit(player, "editor").press(*["down"] * 40, "j")
    assert not notice_rect(player).inflate(20, 20).collidepoint(player.pixel_of(*player.cursor))


@pytest.mark.parametrize("steps", [0, 2, 3])
def test_the_challenges_column_numbers_stand_apart_and_include_the_cursors(player, steps):
    visit(player, "challenge_placing").press("right left", *["right"] * steps)
    grid = player.top.views()[0].area
    above = {text: rect for text, rect in player.texts() if text.isdecimal() and rect.bottom <= grid.top}
    assert str(8 + steps) in above
    gap = player.context.metrics.column // 2
    assert not any(
        one.inflate(2 * gap, 0).colliderect(other) for one, other in combinations(above.values(), 2)
    )


def test_no_page_of_a_menu_ends_with_a_heading(player):
    headings = {row.label for row in visit(player, "keys").top.menu.rows if not hasattr(row, "action")}
    for _ in range(8):
        body = player.context.metrics.body
        assert [text for text, rect in player.texts() if text and body.contains(rect)][-1] not in headings
        player.press("pagedown")


def test_the_command_menu_finds_a_command_by_its_key(player):
    assert visit(player, "commands").type("f8").top.menu.row.label == "Save an animation that loops (GIF)"


def test_a_pad_plays_the_whole_challenge(player):
    assert player.pad("↓ ↓ A A ↑ → → → A").left == 5
    player.pad("A ↑ A → A ← ↓ ↓ A ↑ ← A A").frames(5).pad("A").frames(120).pad("↑ A")
    assert (player.scene, player.lifespan) == ("challenge_result", 1103)
    assert player.pad("Y").scores == [["ZOU", 1103]]


def test_a_pads_first_button_is_the_classrooms_go(player):
    assert visit(player, "classroom_compare").pad("A A").generation == 2
    assert "A Go" in player.screen()


@pytest.mark.parametrize(
    ("screen", "words", "keys"), [("keys", " Keys ", "down return"), ("classroom_entry", "Done", "l")]
)
def test_a_dialog_dims_the_words_beneath_it(player, screen, words, keys):
    word = next(rect for text, rect in visit(player, screen).texts() if text == words)
    area = slice(word.left, word.right), slice(word.top, word.bottom)
    bright = player.pixels()[area].max()
    assert player.press(keys).pixels()[area].max() < bright / 2


@pytest.mark.parametrize(
    ("screen", "key", "answer"),
    [
        ("browser", "f5", "The list is up to date"),
        ("palettes", "return", "Palette: EGA"),
        ("challenge_placing", "c", "The box is clear"),
        ("classroom_entry", "c", "The grid is clear"),
    ],
)
def test_a_command_with_nothing_to_change_still_answers(player, screen, key, answer):
    assert visit(player, screen).press(key).notice == answer


def test_a_census_of_no_objects_says_why(player):
    assert (
        "No objects yet, only 6 changing cells" in visit(player, "census").press("right").frames(2).screen()
    )


def test_one_dimension_is_not_called_undecided(player):
    assert "Undecided" not in visit(player, "one_dimension_play").screen()


def test_the_classrooms_grid_lines_grow_with_the_text(player):
    (view,) = visit(player, "classroom_entry").top.views()
    row = player.pixels()[view.area.left : view.area.left + view.size, view.area.top + view.size // 2]
    assert row.any(axis=1).sum() == player.context.metrics.scale == 2


def french_row(player, *characters):
    """Presses keys of the top row, without Shift."""
    for character in characters:
        place = pygame.KSCAN_1 + "&é\"'(-è_çà".index(character)
        fields = {"key": ord(character), "mod": 0, "unicode": character, "scancode": place}
        player.send([pygame.Event(pygame.KEYDOWN, fields), pygame.Event(pygame.KEYUP, fields)])
    return player


def test_french_digits_need_no_shift_where_the_key_has_no_other_meaning(player):
    french_row(visit(player, "challenge_placing"), "&", "é").press("space")
    assert french_row(player, "-").press("return").cells == [[12, 6]]
    delay = player.open(R_PENTOMINO).delay
    assert french_row(player, "-").delay == delay + 1
