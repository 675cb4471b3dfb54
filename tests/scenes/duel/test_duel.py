import threading

import numpy as np
import pygame
import pytest

from game.app.script import drag_events
from game.board.sides import side_color
from game.modes.duel.opponents import BLIP, LADDER
from game.modes.duel.record import Record, Tally
from game.modes.duel.rules import Side
from game.render.color import contrast
from game.render.palette import builtin_palettes
from game.scenes.duel import bout
from game.scenes.duel.captions import LESSONS
from tests.duels import position_of


def at_ladder(player):
    return player.press("d")


@pytest.fixture
def ladder(player):
    return at_ladder(player)


def wait_for(player, phase="choosing"):
    """Or for the result."""
    for _ in range(100):
        if player.scene != "duel" or player.phase == phase:
            return player
        player.app.frame((), 0.1)
    raise AssertionError(f"{phase} never came")


def pixel_of(player, cell):
    return player.top.views()[0].face_of(cell).center


def play_out(player, move):
    while wait_for(player).scene == "duel":
        move()
    return player


def win_by_mouse(player):
    return play_out(player, lambda: player.mouse("click", *pixel_of(player, player.top.session.tip())))


def set_up(player, picture, moves=0):
    player.top.session.position = position_of(picture, moves)
    player.top.bout.begin_turn()
    return player


def test_enter_starts_against_the_first_opponent_and_escape_leads_back(ladder):
    assert (ladder.scene, ladder.rival) == ("duel_ladder", "Blip")
    assert (ladder.press("return").scene, ladder.counts) == ("duel", [29, 29])
    assert ladder.press("escape").scene == "duel_ladder"
    assert ladder.press("escape").scene == "title"


def test_the_mouse_alone_wins_both_stars_and_goes_on_to_the_next(ladder, home):
    win_by_mouse(ladder.click("Play")).frames(100)
    assert (ladder.scene, ladder.winner) == ("duel_result", "You")
    assert ladder.stars == 2
    assert BLIP.talk.lost.split()[0] in ladder.screen()
    assert Record(home).tally(BLIP) == Tally(wins=1, unaided_wins=1)
    assert (ladder.click("Next: Chomp").scene, ladder.rival) == ("duel", "Chomp")
    assert (ladder.click("Ladder").rival, ladder.wins) == ("Chomp", [1, 0, 0, 0, 0])


def test_the_pad_alone_wins_with_tips_which_cost_a_star(ladder, home):
    assert "press A" in ladder.pad("A Y").screen()
    play_out(ladder, lambda: ladder.pad("Y A")).frames(100)
    assert ladder.stars == 1
    assert Record(home).tally(BLIP) == Tally(wins=1)
    assert (ladder.pad("X").scene, ladder.rival, ladder.moves) == ("duel", "Blip", 0)


def test_rematch_is_one_key_and_the_other_side_begins(ladder, home):
    first = ladder.press("end return").top.session.position.field
    play_out(ladder, lambda: ladder.mouse("click", *pixel_of(ladder, min(ladder.top.session.cells))))
    assert "DEEP CELL WINS" in ladder.screen()
    assert (ladder.press("r").rival, ladder.phase) == ("Deep Cell", "thinking")
    assert ladder.top.session.position.field != first
    assert Record(home).tally(LADDER[-1]) == Tally(losses=1)


def test_the_computers_move_is_shown_before_its_generation_passes(ladder):
    wait_for(ladder.press("return t space"), "aiming")
    assert ladder.moves == 1
    assert "Blip adds" in ladder.screen() or "Blip removes" in ladder.screen()
    aimed = ladder.top.bout.turn.cell
    assert wait_for(ladder).top.session.position.moves[1] == aimed


def test_pointing_tells_what_the_move_does_and_lights_only_what_it_changes(ladder):
    set_up(ladder.press("return"), "......... ooo...### ......... ......... ......... .......## .......##")
    assert "must touch a live one" in ladder.mouse("move", *pixel_of(ladder, (14, 10))).screen()
    plain = ladder.pixels()
    screen = ladder.mouse("move", *pixel_of(ladder, (6, 1))).screen()
    assert "Remove a ■ here: ■ -3. That is 3 better for you." in screen
    assert "next 4 (-3)" in screen
    lit, cells = ladder.pixels(), [(x, y) for x in range(10) for y in (0, 1, 2, 5, 6)]
    changed = {cell for cell in cells if (plain[pixel_of(ladder, cell)] != lit[pixel_of(ladder, cell)]).any()}
    assert changed == {(7, 0), (7, 1), (7, 2)}


def test_an_illegal_move_is_refused(ladder):
    set_up(ladder.press("return"), "oo.## oo.##").press("space")
    assert (ladder.notice, ladder.moves) == ("A new cell must touch a live one.", 0)


def test_a_double_click_on_the_ladder_makes_no_move(ladder):
    place = next(rect.center for text, rect in ladder.texts() if text == "Moss")
    ladder.mouse("click", *place)
    ladder.send([event for event in drag_events(*place, *place) if event.type != pygame.MOUSEMOTION])
    assert (ladder.rival, ladder.moves, ladder.notice) == ("Moss", 0, "")


def test_a_capture_moves_on_the_board_and_is_heard(ladder, monkeypatch):
    heard = []
    monkeypatch.setattr(ladder.context.system.speaker, "play", heard.append)
    set_up(ladder.press("return"), "......## .o#...## ........").mouse("click", *pixel_of(ladder, (0, 1)))
    face = wait_for(ladder, "passing").top.views()[0].face_of((1, 2))
    pictures = {
        ladder.frames(6).pixels()[face.left : face.right, face.top : face.bottom].tobytes() for _ in range(5)
    }
    assert len(pictures) == 5
    assert "capture" in heard


def test_two_players_take_turns_and_the_cells_are_counted_at_the_end(ladder):
    assert "► Rounds ◄" in ladder.press("left return").screen()
    set_up(ladder, "oo...##..## oo...##..##", 58).mouse("click", *pixel_of(ladder, (0, 0)))
    assert "► Squares ◄" in wait_for(ladder).screen()
    wait_for(ladder.mouse("click", *pixel_of(ladder, (0, 0))))
    assert ladder.winner == "Squares"
    assert "8 to 4 after 60 moves" in ladder.screen()


def test_undo_takes_back_the_reply_too_and_redo_restores_both(ladder):
    assert ladder.press("return ctrl+z").notice == "Nothing to undo"
    counts = wait_for(ladder.mouse("click", *pixel_of(ladder, ladder.top.marked))).counts
    assert not ladder.top.session.helped
    assert (ladder.press("ctrl+z").moves, ladder.counts, ladder.top.session.helped) == (0, [29, 29], True)
    assert (ladder.press("ctrl+y").moves, ladder.counts, ladder.phase) == (2, counts, "choosing")


def test_the_pad_reaches_undo_through_the_menu(ladder):
    wait_for(ladder.pad("A Y A")).pad("Start")
    for _ in ladder.top.menu.rows:
        if not ladder.top.menu.row.label.startswith("Undo"):
            ladder.pad("↓")
    assert (ladder.pad("A").scene, ladder.moves) == ("duel", 0)


def test_giving_up_asks_and_counts_as_a_loss(ladder, home):
    assert ladder.press("return t space r n").moves == 1
    assert (ladder.press("r y").scene, ladder.moves) == ("duel", 0)
    assert Record(home).tally(BLIP) == Tally(losses=1)


def test_a_duel_is_on_disk_after_each_move_and_goes_on_as_it_would_have(start, home):
    player = at_ladder(start()).press("right return t space")
    stored = (home / "duel" / "record.json").read_bytes()
    expected = wait_for(player).top.session.position
    player = start()
    (home / "duel" / "record.json").write_bytes(stored)
    assert "One waits at move 2" in at_ladder(player).screen()
    assert wait_for(player.press("return")).top.session.position == expected
    assert not list(home.glob("continue*"))


def test_a_damaged_record_is_reported_and_play_goes_on(player, home):
    (home / "duel").mkdir(parents=True)
    (home / "duel" / "record.json").write_text("{")
    assert "damaged" in at_ladder(player).notice
    assert wait_for(player.press("return t space")).moves == 2


def test_the_first_duel_teaches_and_later_ones_do_not(ladder):
    assert "You are ●" in ladder.press("return").screen()
    assert "The lit cells" in ladder.mouse("move", *pixel_of(ladder, ladder.top.marked)).screen()
    assert LESSONS[0].watching in ladder.press("space").screen()
    assert LESSONS[1].choosing in wait_for(ladder).screen()
    win_by_mouse(ladder).press("return")
    assert "You are" not in ladder.screen()


def test_lessons_that_a_short_duel_left_out_come_in_the_next(ladder):
    wait_for(wait_for(ladder.press("return", "t", "space")).press("t", "space"))
    assert LESSONS[2].choosing[:20] in wait_for(ladder.press("r", "y")).screen()
    for _ in LESSONS:
        play_out(ladder, lambda: ladder.press("t", "space")).press("r")
    assert not ladder.top.teaching


def test_tapping_hurries_the_answer_and_plays_no_move(ladder):
    ladder.press("return", "t", "space")
    assert ladder.press("space").frames(36).phase == "choosing"
    ladder.press("t", "space")
    for _ in range(15):
        ladder.press("space").frames(12)
    assert (ladder.moves, ladder.phase) == (4, "choosing")
    assert ladder.frames(30).press("t", "space").moves == 5


def test_frames_go_on_while_the_computer_thinks_and_leaving_stops_it(ladder, monkeypatch):
    stopped = threading.Event()

    def think_until_stopped(position, manner, seed, task):
        while not task.stopped:
            stopped.wait(0.001)
        stopped.set()

    monkeypatch.setattr(bout, "choose_move", think_until_stopped)
    ladder.press("return t space").context.blocking = False
    assert "Blip is thinking" in ladder.frames(300).screen()
    ladder.press("escape")
    assert stopped.wait(30)


def test_calm_mode_holds_still_while_the_player_chooses(ladder):
    ladder.context.change_settings(calm=True)
    before = ladder.press("return").pixels()
    assert np.array_equal(before, ladder.frames(20).pixels())
    ladder.app.show()
    assert not ladder.frames(20).app.show()


@pytest.mark.parametrize("palette", builtin_palettes())
@pytest.mark.parametrize("calm", [False, True])
def test_both_sides_stand_out_and_differ_in_every_palette(player, palette, calm):
    player.context.change_settings(palette=palette, calm=calm)
    canvas = player.app._blank_canvas()
    colors = [side_color(canvas, side) for side in Side]
    assert min(contrast(color, canvas.theme.ground) for color in colors) >= 3
    assert np.linalg.norm(np.subtract(*colors)) > 120


@pytest.mark.parametrize("size", [(640, 480), (1280, 720)])
def test_no_words_are_cut_short(ladder, size):
    ladder.resize(*size).press("home")
    for _ in range(len(LADDER) + 1):
        assert "…" not in ladder.press("right").screen()
    scene = ladder.press("right return").top
    for number in range(len(LESSONS)):
        assert "…" not in set_up(ladder, "oo.## oo.##", 2 * number).screen()
        assert len(LESSONS[number].watching) <= 80
    for talk in (opponent.talk for opponent in LADDER):
        for words in (talk.greeting, *talk.boasts, *talk.groans, talk.won, talk.lost, talk.drawn):
            scene.bout.words[Side.SQUARE] = words
            assert words in ladder.screen().replace("\n", " ")
