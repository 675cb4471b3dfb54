import pytest

from game.base.errors import InputError
from game.modes.lessons.lesson_file import load_lessons, read_lesson

HEAD = 'title = "T"\nabout = "A"\n[[step]]\nsay = "S"\n'
ROW = f'{HEAD}cells = "***"\n'
ASK = 'ask = "Q?"\nchoices = ["a", "b"]\n'


def test_a_question_makes_a_slide_that_asks_and_one_that_shows_the_answer():
    text = f'{ROW}size = [5, 3]\n{ASK}right = "b"\nplay = 1'
    card, asking, answering = read_lesson(text.encode(), "own").slides
    assert (card.heading, card.words) == ("T", "A")
    assert (asking.words, asking.question.right, answering.words) == ("Q?", 1, "S")
    assert [frame.grid for frame in asking.film] == [{(1, 1), (2, 1), (3, 1)}]
    assert answering.film[-1].grid == {(2, 0), (2, 1), (2, 2)}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title = ", "not TOML"),
        ('title = "T"\nabout = "A"', '"step" is missing'),
        (HEAD, 'step 1.*"cells" is missing'),
        (f'{HEAD}cells = "** *"', "rows of one length"),
        (f'{ROW}[[step]]\nsai = "S"', 'step 2.*"sai" is not one of the fields'),
        (f"{ROW}size = [5]", "two whole numbers"),
        (f"{ROW}size = [61, 5]", "limit is 60"),
        (f"{ROW}size = [5, 5]\nat = [3, 0]", "reach off the 5x5 grid"),
        (f'{ROW}play = "2"', "a whole number"),
        (f"{ROW}play = 0", "from 1 to 200"),
        (f"{ROW}loop = true", '"play" is missing'),
        (f'{HEAD}cells = "*****"\nsize = [15, 15]\nplay = 1\nloop = true', "come back within 200"),
        (f'{ROW}show = "all"', "one of touching"),
        (f"{ROW}{ASK}", '"right" is missing'),
        (f'{ROW}{ASK}right = "c"', "one of the choices"),
        (f'{ROW}ask = "Q?"\nchoices = ["a"]\nright = "a"', "two or three"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_step(text, message):
    with pytest.raises(InputError, match=f"own.toml.*{message}"):
        read_lesson(text.encode(), "own.toml")


def test_an_installation_without_lessons_says_so(tmp_path):
    with pytest.raises(InputError, match="no lessons"):
        load_lessons(tmp_path)
