import re
from pathlib import Path

import pygame
import pytest

from game.app.gamepad import FULL_TILT
from game.base.assets import asset_path
from game.modes.lessons.lesson import THINKING_SECONDS
from game.modes.lessons.lesson_file import load_lessons
from tests import oracle
from tests.export.subjects import printed_cells, text_of

LESSONS = load_lessons(asset_path("lessons"))
SIZES = [(640, 480), (1280, 720), (1920, 1080)]
QUESTION = "How many of its 5 cells die in the next generation?"
ANSWER = "2 die of loneliness"


@pytest.fixture
def glider(player):
    """At the first question of the glider's lesson. Its answer is B."""
    return player.press("r s 7 pagedown")


def words(player):
    return " ".join(player.screen().split())


def wait(player, seconds):
    for _ in range(round(seconds * 10)):
        player.app.frame((), 0.1)
    return player


def lit_cells(player):
    view, pixels, box = player.top.view(), player.pixels(), player.top.course.frame.box
    cells = ((x, y) for x in range(box.width) for y in range(box.height))
    return {cell for cell in cells if pixels[view.face_of(cell).center].min() > 150}


def test_autoplay_alone_fills_half_an_hour_with_at_least_eight_lessons(player):
    player.press("r s return p")
    tenths, seen = 0, set()
    course = player.top.course
    while course.autoplay:
        player.app.frame((), 0.1)
        tenths += 1
        seen.add(course.slide)
    assert len(LESSONS) >= 8
    assert seen == {slide for lesson in course.lessons for slide in lesson.slides} | {course.slide}
    assert "The end" in player.screen()
    assert 30 <= tenths / 600 < 33
    assert f"{len(LESSONS)} lessons, {round(tenths / 600)} minutes" in player.press("escape").screen()


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.title)
def test_a_lesson_asks_shows_each_answer_on_the_grid_and_ends_by_explaining(lesson):
    assert len(lesson.questions) >= 3
    assert all(len(slide.film) > 1 for slide in lesson.slides if slide.question and not slide.asking)
    assert lesson.slides[-1].question is None


def test_the_teachers_plan_has_each_lesson_with_its_minutes():
    plan = (Path(__file__).parents[3] / "docs" / "classroom.md").read_text(encoding="utf-8")
    rows = [(str(n), lesson.title, str(round(lesson.seconds / 60))) for n, lesson in enumerate(LESSONS, 1)]
    assert re.findall(r"^\| (\d+) \| (.+?) \| (\d+) \|", plan, re.M) == rows
    parts = list(map(int, re.findall(r"^\*\*(\d+) minutes", plan, re.M)))
    assert (parts[0], sum(parts)) == (round(sum(lesson.seconds for lesson in LESSONS) / 60), 45)


def test_a_question_waits_for_the_class_and_the_words_wait_for_the_grid(glider):
    assert QUESTION in words(wait(glider, 120))
    assert ANSWER not in words(glider.press("pagedown"))
    assert ANSWER in words(wait(glider, 5))
    assert wait(glider, 120).slide == 3


def test_the_answer_is_played_on_the_grid_and_can_be_played_again(glider):
    start = lit_cells(glider.press("pagedown pagedown pagedown"))
    assert len(start) == 5
    assert lit_cells(wait(glider.press("pagedown"), 10)) == oracle.run(start, 4)
    assert lit_cells(glider.press("r")) == start
    assert wait(glider, 10).generation == 4


def test_a_clicker_goes_through_every_lesson_and_back(player):
    player.press("r f5 pagedown")
    onward = [(player.lesson, player.slide)]
    while not player.press("pagedown").top.course.finished:
        onward.append((player.lesson, player.slide))
    every = [(n, place + 1) for n, lesson in enumerate(LESSONS, 1) for place in range(len(lesson.slides))]
    assert list(dict.fromkeys(onward)) == every

    assert "The end" in player.press("pagedown pagedown").screen()
    assert player.notice.startswith("That was the last lesson")
    assert [(player.press("pageup").lesson, player.slide) for _ in every] == every[::-1]
    assert player.press("pageup").notice == "This is the start"


def test_the_mouse_does_all_of_it(player):
    player.click("Classroom").click("Start").click("The glider").click("Next ►")
    player.click("2 cells").click("Skip")
    assert "Right!" in player.screen()
    assert player.click("Next ►").slide == 4
    assert player.click("Answer ►").slide == 5
    assert player.click("◄ Back").slide == 4
    assert player.click("Autoplay").autoplay
    assert player.click("Try it").scene == "classroom"
    assert player.click("Go back").slide == 4


def test_a_gamepad_does_all_of_it(player):
    assert player.press("r").pad("RB").scene == "lessons"
    player.pad("↑ ↑ ↑ ↑ A A ↓ ↓ A A")
    assert (player.lesson, player.slide, "Right!" in player.screen()) == (7, 3, True)
    assert (player.pad("RB").slide, player.pad("LB").slide) == (4, 3)
    trigger = {"axis": pygame.CONTROLLER_AXIS_TRIGGERLEFT, "value": FULL_TILT, "instance_id": 0}
    assert player.send([pygame.Event(pygame.CONTROLLERAXISMOTION, trigger)]).pad("RB").answers
    assert player.pad("B Y").autoplay
    assert player.pad("X").population == 5


def test_a_wrong_guess_stands_above_the_right_answer(glider):
    assert "× None ✓ 2 cells" in words(glider.press("a pagedown"))
    assert "Right! ✓ 2 cells" in words(glider.press("pageup 2 pagedown"))


def test_a_key_for_an_answer_that_is_not_there_says_so(player):
    assert "no question" in player.press("r s 3 pagedown a").notice
    assert "only 2 answers" in player.press("pagedown c").notice
    assert player.slide == 3


@pytest.mark.parametrize(("keys", "score", "star"), [("bbcac", "5 of 5", True), ("bacab", "3 of 5", False)])
def test_the_end_counts_the_right_guesses_and_the_list_stars_a_clean_sheet(glider, keys, score, star):
    for key in keys:
        glider.press(key, "pagedown pagedown")
    assert f"{score} right" in glider.screen()
    assert ("★" in glider.press("escape").screen()) == star


def test_autoplay_leaves_time_to_think_and_stops_when_told(glider):
    assert wait(glider.press("p"), THINKING_SECONDS + 5).slide == 2
    assert wait(glider, 10).slide == 3
    assert wait(glider.press("p"), 120).slide == 3


def test_a_lesson_that_was_left_goes_on_and_another_starts_afresh(glider):
    assert glider.press("pagedown pagedown pagedown escape return").slide == 4
    assert glider.press("escape 6 escape 7").slide == 1


def test_trying_a_steps_cells_can_be_undone_and_leads_back_to_the_step(player):
    player.press("r space s 7 pagedown pagedown t")
    assert (player.scene, player.population) == ("classroom", 5)
    assert (player.press("s").lesson, player.slide) == (7, 3)
    assert player.press("escape escape ctrl+z").population == 1


@pytest.mark.parametrize(("key", "offer"), [("t", "Try"), ("w", "Worksheet")])
def test_the_gun_is_too_large_to_try_or_to_print(glider, key, offer):
    assert offer in glider.screen()
    assert offer not in glider.press("escape 0 pagedown").screen()
    assert (glider.press(key).scene, "too large" in glider.notice) == ("lesson", True)


def test_a_click_on_a_cell_says_why_and_n_shows_every_count(glider):
    glider.mouse("click", *glider.top.view().face_of((3, 2)).center)
    assert glider.notice.startswith("This live cell has 1 neighbor, so it dies")
    empty = glider.top.view().face_of((3, 3)).inflate(-8, -8)
    inside = slice(empty.left, empty.right), slice(empty.top, empty.bottom)
    assert not glider.pixels()[inside].any()
    assert glider.press("n").pixels()[inside].any()


def test_a_step_makes_a_worksheet_and_its_answers(glider, home):
    cells = lit_cells(glider)
    assert not glider.press("w s").answers
    glider.press("pagedown s")
    sheet, answers = ((home / "pictures" / f"worksheet{end}.pdf").read_bytes() for end in ("", " answers"))
    assert [grid.points() for grid in printed_cells(sheet, 7, 7)] == [cells, set()]
    assert "The glider Generation 0, with neighbor counts" in text_of(answers)
    assert glider.press("escape").scene == "lesson"


def test_the_worksheet_speaks_as_the_lessons_do(glider, home):
    glider.press("w s")
    text = text_of((home / "pictures" / "worksheet.pdf").read_bytes())
    assert [word for word in ("empty cell", "lives on", "dead", "B3") if word in text] == [
        "empty cell",
        "lives on",
    ]


def test_the_card_names_the_clickers_key_and_where_the_class_is(player):
    assert "New to Life? Press S, or F5 on a clicker." in words(player.press("r"))
    assert "New to Life?" in player.press("f5 escape").screen()
    assert "At lesson 7." in player.press("f5 7 pagedown escape escape").screen()
    assert player.click("Go on").press("pagedown").slide == 2
    assert "All done!" in player.press("escape 0", *["pagedown"] * 20, "escape escape").screen()


def test_the_cards_button_does_not_look_like_the_one_that_enter_presses(player):
    x, y = dict(player.press("r").texts())["Start"].midleft
    assert tuple(player.pixels()[x - 2, y]) != player.context.palette.theme.chosen
    assert player.press("return").scene == "compare"


def test_the_closing_slide_leads_to_the_grid_as_it_was(player):
    player.press("r space s 0", *["pagedown"] * 20).click("Try your own")
    assert (player.scene, player.population) == ("classroom", 1)


@pytest.mark.parametrize("size", SIZES)
def test_each_lesson_begins_with_its_title_in_large_letters(player, size):
    player.resize(*size).press("r s")
    for number, lesson in enumerate(LESSONS, 1):
        assert dict(player.press(str(number % 10)).texts())[lesson.title].height > size[1] / 8
        player.press("escape")


@pytest.mark.parametrize(
    ("keys", "known"), [("2 pagedown", 0), ("2 pagedown pagedown", 1), ("7 pagedown", 2)]
)
def test_a_rule_stays_in_sight_once_it_has_been_taught(player, keys, known):
    screen = player.press("r s", keys).screen()
    assert [rule in screen for rule in ("Lives on: 2 or 3", "Born: exactly 3")] == [known > 0, known > 1]


@pytest.mark.parametrize("calm", [False, True])
def test_an_oscillator_goes_on_while_its_answer_is_read_unless_it_is_calm(player, calm):
    player.context.change_settings(calm=calm)
    player.press("r s 6")
    while "Guess its period" not in words(player):
        player.press("pagedown")
    pulsar, seen = lit_cells(player), set()
    player.press("pagedown pagedown")
    for _ in range(5):
        assert lit_cells(wait(player, 1.3)) == oracle.run(pulsar, player.generation)
        assert "All 48 cells are back" in words(player)
        seen.add(player.generation)
    assert len(seen) == (1 if calm else 5)


@pytest.mark.parametrize("size", [*SIZES, (1024, 768)])
def test_every_steps_words_are_whole_and_a_fifteenth_of_the_window_high(player, size):
    player.resize(*size).press("r s 1")
    course = player.top.course
    while not course.finished:
        if not course.playing or not course.slide.question:
            texts = player.texts()
            large = " ".join(text for text, rect in texts if rect.height >= size[1] / 15)
            choices = course.slide.question.choices if course.slide.asking else ()
            assert [text for text in (course.slide.words, *choices) if text not in large] == []
            rules = [rect for text, rect in texts if text in course.rules]
            assert len(rules) == (0 if course.slide.heading else len(course.rules))
            assert all(len(rule.collidelistall([rect for _, rect in texts])) == 1 for rule in rules)
        player.press("pagedown")


@pytest.mark.parametrize("size", [*SIZES, (1024, 768), (3840, 2160)])
@pytest.mark.parametrize(
    ("keys", "caption"),
    [
        ("r", "Then press Done, or right-click."),
        ("r l 5", "After 4 generations it has the same shape in a new place. Which way does it go?"),
        ("r l 2 p", "On the right, click every cell that will be alive next. Then press Check."),
        ("r s", LESSONS[0].about),
    ],
    ids=["entry", "compare", "predict", "list"],
)
def test_the_other_captions_grow_with_the_window_too(player, size, keys, caption):
    player.context.change_settings(text_size="small")
    texts = player.resize(*size).press(keys).texts()
    assert caption in " ".join(text for text, rect in texts if rect.height >= size[1] / 15)
