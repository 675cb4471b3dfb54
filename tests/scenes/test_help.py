import pytest

from tests.screens import visit


def all_pages(player):
    return "\n".join(player.press("down").screen() for _ in range(player.top.pages))


def test_one_line_tells_all_eight_directions(player):
    words = all_pages(visit(player, "editor_help"))
    assert "Shift+Arrows\nSelect a block" in words
    assert "Ctrl+Arrows\nMove ten cells" in words
    assert "up and left" not in words


def test_a_direction_that_was_rebound_is_told_by_itself(player):
    player.context.change_settings(keys={"move_up": ["f3"]})
    assert "F3\nMove up" in all_pages(visit(player, "editor_help"))


@pytest.mark.parametrize(
    "screen",
    [
        "title",
        "play",
        "editor",
        "painter",
        "cube",
        "cube_editor",
        "library",
        "browser",
        "name",
        "classroom_compare",
    ],
)
@pytest.mark.parametrize("size", [(640, 480), (1920, 1080)])
def test_no_line_of_help_is_cut_short(player, screen, size):
    words = all_pages(visit(player, screen).resize(*size).press("f1"))
    assert [line for line in words.splitlines() if line.endswith("…")] == []


def test_help_starts_with_the_gamepad_while_one_is_in_use(player):
    assert "Gamepad\nA\nToggle the cell" in visit(player, "editor").pad("Y").screen()


def test_help_names_no_key_that_does_something_else_on_that_screen(player):
    assert "\nF10\nList every command" in player.press("h").screen()


def test_the_commands_of_some_rules_are_on_the_menus_second_page(player):
    player.open("x = 3, y = 1, rule = B2/S34H\n3o!").press("e tab").type("sixth")
    assert not player.top.menu.rows
    assert player.click("2 more on page 2").press("return").scene == "editor"
    assert player.notice.startswith("Turned")
    assert player.press("tab f4 f4 end").top.menu.row.label.startswith("Exit")
    assert "on page 2" not in player.open("3o!").press("tab").type("sixth").screen()
    assert "Turn a sixth" not in player.open("3o!").press("e tab f4").screen()
