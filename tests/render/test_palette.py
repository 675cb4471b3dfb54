import math
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pytest

from game.base.errors import InputError
from game.life.rules.notation import parse_rule
from game.render import inks
from game.render.color import contrast, linear, luminance, parse_color
from game.render.palette import BACKGROUNDS, DEFAULT_PALETTE, builtin_palettes, palette_from_fields

NAMES = ["EGA", "VGA 256", "CGA", "Amber", "Green", "Paper", "Color-blind safe"]
LIVE = [*inks.BIRTH, *inks.DENSITY, *inks.AGE, inks.WALL, inks.SPRING]
# How linear red, green and blue look without the L or the M cones.
DICHROMATS = [
    [[0.112, 0.888, 0], [0.112, 0.888, 0], [0.004, -0.004, 1]],
    [[0.293, 0.707, 0], [0.293, 0.707, 0], [-0.022, 0.022, 1]],
]


@pytest.fixture(params=NAMES)
def palette(request):
    return builtin_palettes()[request.param]


def test_the_default_is_white_on_black_and_comes_first():
    assert list(builtin_palettes()) == NAMES
    default = builtin_palettes()[DEFAULT_PALETTE]
    assert default.colors(0)[inks.DEAD] == default.theme.ground == (0, 0, 0)
    assert default.colors(0)[inks.WHITE] == default.theme.text == (255, 255, 255)
    assert min(contrast(color, (0, 0, 0)) for color in default.births) >= 4.5


def test_no_cell_vanishes_on_any_background(palette):
    for variant in (palette, palette.calmed()):
        for background in range(BACKGROUNDS):
            colors = variant.colors(background)
            assert len(colors) == inks.FIRST_STATE
            assert min(contrast(colors[ink], colors[0]) for ink in LIVE) >= 3
            marked = variant.colors(background, parse_rule("LifeHistory").legend)[inks.FIRST_STATE + 1 :]
            fading = variant.colors(background, parse_rule("/2/256").legend)[inks.FIRST_STATE + 2 :]
            wires = variant.colors(background, parse_rule("WireWorld").legend)[inks.FIRST_STATE + 1 :]
            assert min(contrast(color, colors[0]) for color in (*marked[::2], *wires)) >= 3
            assert min(contrast(color, colors[0]) for color in (*marked, *fading)) >= 1.25


def test_each_next_color_and_background_looks_different(palette):
    for colors in (palette.backgrounds, palette.births):
        assert min(math.dist(*pair) for pair in pairwise((*colors, colors[0]))) >= 25


def test_text_can_be_read(palette):
    theme = palette.theme
    for text in (theme.text, theme.dim, theme.accent, theme.hot, theme.good, theme.bad):
        assert min(contrast(text, theme.ground), contrast(text, theme.panel)) >= 4.5
    assert contrast(theme.chosen_text, theme.chosen) >= 4.5
    assert contrast(theme.frame, theme.panel) >= 3


def test_calm_cuts_the_flash_of_a_birth_and_of_a_new_background(palette):
    def flashes(variant):
        ground, *births = (luminance(color) for color in variant.colors(0)[:16])
        grounds = [luminance(variant.colors(background)[0]) for background in range(BACKGROUNDS)]
        return max(abs(birth - ground) for birth in births), max(grounds) - min(grounds)

    for calm, loud in zip(flashes(palette.calmed()), flashes(palette), strict=True):
        assert calm < 0.8 * loud


@pytest.mark.parametrize("eye", DICHROMATS, ids=["protan", "deutan"])
def test_color_blind_players_can_tell_the_births_apart(eye):
    def least_difference(name):
        light = [[linear(channel) for channel in color] for color in set(builtin_palettes()[name].births)]
        seen = 255 * np.clip(np.array(light) @ np.array(eye).T, 0, 1) ** (1 / 2.2)
        return min(math.dist(*pair) for pair in combinations(seen, 2))

    assert least_difference("Color-blind safe") >= 40 > least_difference("EGA")


def test_a_palette_of_one_color_still_shows_its_cells(palette):
    gray = (119, 119, 119)
    colors = replace(palette, births=(gray,) * 15, backgrounds=(gray,) * 16, ages=(gray,) * 5).colors(0)
    assert min(contrast(colors[ink], gray) for ink in LIVE) >= 3


def test_a_palette_survives_being_written_down(palette):
    assert palette_from_fields(palette.fields()) == palette


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"name": " "}, "no name"),
        ({"births": ["#fff"]}, "15 colors"),
        ({"trails": ["#fff", "#fff", 7]}, "7 is not a color"),
        ({"theme": {}}, "needs a theme"),
    ],
)
def test_a_broken_palette_is_refused_with_its_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        palette_from_fields(builtin_palettes()["EGA"].fields() | change)


@pytest.mark.parametrize("text", ["#ff8800", "FF8800", " #f80 "])
def test_colors_are_read_as_people_type_them(text):
    assert parse_color(text) == (255, 136, 0)
