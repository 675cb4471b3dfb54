import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygame import Color

from game.render.color_names import color_name, name_in_turn

COLORS = st.tuples(*[st.integers(0, 255)] * 3)
X11_NAMES = (
    "black, white, gray, red, dark red, green, dark green, blue, navy blue, yellow, "
    "cyan, teal, magenta, olive, purple, sky blue, steel blue, hot pink, spring green"
)


@pytest.mark.parametrize("name", X11_NAMES.split(", "))
def test_names_agree_with_those_of_x11(name):
    assert color_name(tuple(Color(name))[:3]) == name


def test_of_two_shades_with_one_name_the_second_says_how_it_differs():
    ring = [(255, 0, 0), (0, 0, 255), (0, 0, 230), (0, 0, 200), (0, 0, 200), (8, 0, 200), (0, 0, 255)]
    assert [name_in_turn(ring, place) for place in range(len(ring))] == [
        "red",
        "blue",
        "blue, but darker",
        "blue, but darker still",
        "blue again",
        "blue, but redder",
        "blue, but lighter",
    ]


@given(COLORS, st.lists(st.tuples(*[st.integers(0, 3)] * 3), min_size=3, max_size=16, unique=True))
def test_neighbors_never_share_a_name_however_close_they_are(base, nudges):
    ring = [tuple(level ^ nudge for level, nudge in zip(base, three, strict=True)) for three in nudges]
    names = [name_in_turn(ring, place) for place in range(len(ring))]
    assert all(name != names[place - 1] for place, name in enumerate(names))
