import numpy as np
import pytest

from game.app.script import button_event
from game.modes.puzzles.campaign import built_in_levels
from tests.levels import DIODE, FRIENDS, YARD, click, dropped, pixel, walk, watch

PAD_WAYS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


@pytest.fixture
def playing(player, tmp_path):
    return lambda text: dropped(player, tmp_path, text)


def enter(player, level):
    player.press("z", str(level.chapter), "home")
    while player.level != level.id:
        player.press("right")
    return player.press("return")


def lay_out(player, level, press):
    """Puts the solution down with the keys, or with what stands for them."""
    for placed in level.solution:
        hand = player.top.hand
        if not placed.piece.single:
            press("e")
        while hand.kind is not placed.piece:
            press("e")
        if not placed.piece.single:
            held = hand.carried
            for key, presses in (
                ("t", (placed.turns - held.turns) % 4),
                ("f", placed.flipped != held.flipped),
                ("p", (placed.phase - held.phase) % len(placed.piece.phases)),
            ):
                for _ in range(presses):
                    press(key)
        walk(player, placed.middle, press)
        press("space")
    assert player.pieces == list(map(str, level.solution))
    press("return")


@pytest.mark.parametrize("level", built_in_levels(), ids=lambda level: level.id)
def test_every_level_fits_the_screen_and_is_won_by_keyboard(player, level):
    enter(player, level)
    assert level.goal in player.screen()
    assert "…" not in player.screen() + player.press("i").screen() + player.press("i").screen()
    lay_out(player, level, player.press)
    assert (watch(player).scene, player.stars) == ("puzzle_won", 3)
    assert "…" not in player.screen()


@pytest.mark.parametrize("chapter", range(1, 6))
def test_a_chapters_last_level_is_won_by_gamepad(player, chapter):
    level = [level for level in built_in_levels() if level.chapter == chapter][-1]
    buttons = PAD_WAYS | {"e": "Select", "t": "X", "f": "RB", "p": "LB", "space": "A", "return": "Y"}
    player.pad("←", "A", *["RB"] * (chapter - 1))
    while player.level != level.id:
        player.pad("→")
    lay_out(player.pad("A"), level, lambda key: player.pad(buttons[key]))
    assert watch(player).scene == "puzzle_won"
    assert player.pad("A").scene == "puzzle_map"


def test_a_newcomer_wins_the_first_level_by_mouse(player):
    player.click("New here?")
    assert (player.scene, player.level) == ("puzzle", built_in_levels()[0].id)
    for placed in player.top.level.solution:
        click(player, placed.x + 1, placed.y + 1)
    assert "Perfect!" in watch(player.click("Go!")).screen()
    assert player.click("Next").level == built_in_levels()[1].id
    assert "New here?" not in player.click("Map").click("Back").screen()


def test_a_failed_run_stops_and_says_why_and_retry_keeps_the_pieces(playing):
    player = watch(click(playing(FRIENDS), 2, 2).press("return"))
    assert "A ring is empty. This cell had 1 neighbor." in player.screen()
    assert player.frames(200).generation == 1
    assert (player.press("return").generation, player.failure, player.pieces) == (0, "", ["cell 2 2"])


def test_more_pieces_earn_fewer_stars_and_the_best_can_be_recalled(playing):
    player = click(click(playing(FRIENDS), 2, 2), 4, 4)
    assert watch(player.press("return")).stars == 3
    assert watch(click(player.press("a"), 3, 2).press("return")).stars == 2
    assert player.press("a", "b").pieces == ["cell 2 2", "cell 4 4"]
    assert len(player.press("b").pieces) == 3
    assert "★ 3/3" in player.press("escape").screen()


def test_step_rewind_and_the_timeline(playing):
    player = playing(YARD)
    assert player.press(". . . ,").generation == 2
    assert player.click("Step ►").click("Step ►").click("◄ Back").generation == 3
    track = player.top._screen.track
    assert player.mouse("drag", *track.midleft, *track.center).generation == 100
    assert player.press("escape").generation == 0
    paused = player.press("return").frames(60).press("return").generation
    assert player.frames(60).generation == paused > 0


def test_a_win_that_is_stepped_through_counts(playing):
    player = click(click(playing(FRIENDS), 2, 2), 4, 4).press(".")
    assert player.frames(60).scene == "puzzle_won"


def test_the_ghost_shows_a_birth_before_it_happens(playing):
    player = click(click(playing(FRIENDS), 2, 2), 3, 2)
    born, stays_empty = pixel(player, 2, 3), pixel(player, 3, 4)
    assert not np.array_equal(player.pixels()[born], player.pixels()[stays_empty])
    assert np.array_equal(player.press("g").pixels()[born], player.pixels()[stays_empty])


def test_hints_come_in_two_steps(playing):
    player = playing(FRIENDS)
    board = player.top.views()[0].area

    def seen():
        return player.pixels()[board.left : board.right, board.top : board.bottom]

    plain = seen()
    assert "Two will do." in player.press("i").screen()
    assert np.array_equal(seen(), plain)
    assert "Hint 2" in player.press("i").screen()
    assert not np.array_equal(seen(), plain)


def test_a_cell_is_placed_dragged_and_taken_back(playing):
    player = click(playing(FRIENDS), 2, 2)
    assert player.mouse("drag", *pixel(player, 2, 2), *pixel(player, 4, 3)).pieces == ["cell 4 3"]
    assert click(player, 4, 3).pieces == []
    assert player.press("ctrl+z").pieces == ["cell 4 3"]
    assert player.press("ctrl+z").pieces == ["cell 2 2"]
    assert player.press("ctrl+y", "c").pieces == []


def test_with_an_empty_tray_a_click_moves_the_last_cell(playing):
    player = playing(FRIENDS.replace("4 cells", "2 cells"))
    assert click(click(click(player, 2, 2), 3, 2), 4, 4).pieces == ["cell 2 2", "cell 4 4"]
    assert click(player, 1, 1).pieces == ["cell 2 2", "cell 4 4"]


@pytest.mark.parametrize(("cell", "words"), [((1, 1), "lit squares"), ((3, 3), "in the cell's way")])
def test_a_refusal_says_why(playing, cell, words):
    player = click(playing(FRIENDS), *cell)
    assert (player.pieces, words in player.screen()) == ([], True)


def test_a_piece_is_dragged_from_the_tray_posed_by_its_buttons_and_dragged_back(playing):
    player = playing(YARD)
    tile = list(player.top._screen.tiles.values())[2].center
    assert player.mouse("drag", *tile, *pixel(player, 30, 20)).pieces == ["glider 30 20"]
    for button in ("Turn", "Flip", "Phase"):
        player.click(button, exactly=True)
    assert player.press("shift+left").pieces == ["glider 29 20 turn 1 flip phase 1"]
    assert (
        player.mouse("drag", *pixel(player, 29, 21), *pixel(player, 40, 31))
        .pieces[0]
        .startswith("glider 40 30")
    )
    assert player.mouse("wheel", *pixel(player, 40, 30), -1).pieces == ["glider 40 30 turn 2 flip phase 1"]
    assert player.mouse("drag", *pixel(player, 40, 30), *tile).pieces == []


def test_turning_acts_on_the_piece_at_the_cursor_and_elsewhere_on_the_next(playing):
    player = click(playing(YARD).press("e", "t"), 10, 30).press("t")
    assert player.pieces == ["eater 10 30 turn 2"]
    assert click(player, 30, 30, "move").press("f").pieces == ["eater 10 30 turn 2"]
    assert click(player, 30, 30).pieces[1] == "eater 30 30 turn 1 flip"


def test_a_phase_goes_both_ways_and_never_moves_a_gun_off_its_lane(playing):
    player = click(playing(YARD.replace("2 gliders", "gun")).press("e", "e"), 30, 36)
    assert player.press("p", "p", "shift+p").pieces == ["gun 30 36 phase 1"]
    seen = {player.press("p").pieces[0].partition(" phase")[0] for _ in range(30)}
    assert seen == {"gun 30 36"}


def test_numbers_show_when_each_wire_lights(playing, monkeypatch):
    player, digits = click(playing(DIODE), 5, 2).press("n"), {}
    monkeypatch.setattr(
        "game.scenes.puzzles.labels.draw_digit",
        lambda _, __, cell, digit, *___, **____: digits.update({cell: digit}),
    )
    player.pixels()
    assert digits == {(x, 1): x for x in range(5)}


def test_a_clicked_piece_stays_in_place_and_is_the_one_that_the_buttons_turn(playing):
    player = click(click(playing(YARD).press("e"), 10, 30), 30, 30)
    click(click(player, 10, 30), 59, 30, "move").click("Turn", exactly=True)
    assert player.pieces == ["eater 30 30", "eater 10 30 turn 1"]


def test_a_piece_comes_out_of_the_tray_as_it_is_shown_there(playing):
    player = playing(YARD).press("e", "t")
    tile = list(player.top._screen.tiles.values())[1].center
    assert player.mouse("drag", *tile, *pixel(player, 30, 20)).pieces == ["eater 30 20 turn 1"]


def test_go_puts_down_a_first_piece_only_if_it_was_aimed(playing):
    player = playing(YARD)
    assert player.press("return").pieces == []
    assert click(player.press("r"), 18, 24, "move").press("return").pieces == ["reflector 18 24"]


def test_the_first_click_after_a_failure_already_places(playing):
    player = watch(click(playing(FRIENDS), 2, 2).press("return"))
    assert (click(player, 4, 4).pieces, player.generation) == (["cell 2 2", "cell 4 4"], 0)


def test_the_wheel_and_the_arrows_step_a_paused_run(playing):
    player = click(playing(YARD), 18, 24).press(".").mouse("wheel", 400, 300, -3)
    assert (player.press("left").generation, player.pieces) == (3, ["reflector 18 24"])


def test_a_drag_that_the_help_cut_short_does_not_go_on(playing):
    player = playing(DIODE)
    player.send([button_event(pixel(player, 5, 2), 1, down=True)]).press("h")
    player.send([button_event((9, 9), 1, down=False)]).press("escape")
    assert click(player, 9, 2, "move").top.hand.layout == ()


def test_the_gamepads_buttons_fit_the_tray(playing):
    player = playing(FRIENDS).pad("Select", "A")
    assert ("Two will do." in player.screen(), "X Undo" in player.screen(), len(player.pieces)) == (
        True,
        True,
        1,
    )
    assert player.pad("X").pieces == []
    assert "Select Piece" in playing(YARD).pad("→").screen()


def test_a_lifted_piece_goes_back_on_escape_and_down_on_go(playing):
    player = click(playing(YARD), 19, 24).press("space", "left", "escape")
    assert (player.scene, player.pieces) == ("puzzle", ["reflector 19 24"])
    assert watch(player.press("space", "left", "return")).scene == "puzzle_won"


def test_a_piece_at_the_edge_snaps_onto_the_board_and_one_far_off_stays_in_hand(playing):
    player = click(playing(YARD), 60, 20)
    assert (player.pieces, "does not fit on the board" in player.screen()) == ([], True)
    assert click(player, 53, 20).pieces == ["reflector 52 20"]


def test_a_stroke_of_wire_is_one_undo_step(playing):
    player = playing(DIODE)
    assert len(player.mouse("drag", *pixel(player, 1, 2), *pixel(player, 13, 2)).pieces) == 5
    assert len(player.mouse("rightdrag", *pixel(player, 6, 2), *pixel(player, 8, 2)).pieces) == 2
    assert len(player.mouse("drag", *pixel(player, 5, 2), *pixel(player, 6, 1)).pieces) == 3
    assert player.press("ctrl+z ctrl+z ctrl+z").pieces == []


def test_the_case_that_fails_is_shown_first(playing):
    player = playing(DIODE)
    player.mouse("drag", *pixel(player, 1, 2), *pixel(player, 13, 2))
    assert player.press("return").frames(100).failure == "A got 1 pulse, and should get none."
    assert "✗" in player.screen()
    assert player.press("v", *["."] * 30).frames(100).scene == "puzzle"
    assert (player.failure, "✓" in player.screen()) == ("", True)


def test_the_pieces_are_copied_as_lines_that_a_level_file_takes(playing):
    player = click(playing(YARD), 20, 26).press("t", "ctrl+c")
    copied = player.context.system.copied
    text = YARD.replace("solution: reflector 18 24\n", copied)
    assert list(map(str, playing(text).top.level.solution)) == ["reflector 20 26 turn 1"]


def test_the_window_does_not_wait_for_a_long_run(playing, monkeypatch):
    player = playing(YARD.replace("200", "600"))
    monkeypatch.setattr("game.scenes.puzzles.playback.INSTANT_SECONDS", 0)
    player.context.blocking = False
    player.press("return").top.playback._job.wait()
    assert player.frames(30).generation > 0
