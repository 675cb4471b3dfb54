import string

import numpy as np
import pytest

from game.render.glyphs import GLYPH_HEIGHT, GLYPH_WIDTH, glyph

LATIN_1 = [chr(code) for code in (*range(0x21, 0x7F), *range(0xA1, 0x100)) if code != 0xAD]
SYMBOLS = "─│┌┐└┘├┤┬┴┼═║╔╗╚╝╠╣╦╩╬←↑→↓▲▼◄►█▀▄▌▐░▒▓•…✓★■□○●—–‘’“”√∞♪"


def test_every_promised_character_has_a_shape_of_its_own():
    characters = [" ", *LATIN_1, *SYMBOLS]
    assert {glyph(character).shape for character in characters} == {(GLYPH_HEIGHT, GLYPH_WIDTH)}
    assert len({glyph(character).tobytes() for character in characters}) == len(characters)


def test_letters_and_digits_never_touch_the_next_one():
    assert not any(glyph(character)[:, -1].any() for character in string.ascii_letters + string.digits)


@pytest.mark.parametrize(("accented", "plain"), ["ÉE", "ée", "ñn", "ïı", "ČC", "őo", "йи", "ёe", "ώω"])
def test_an_accent_floats_above_its_letter(accented, plain):
    top = glyph(plain).any(axis=1).argmax()
    assert np.array_equal(glyph(accented)[top - 1 :], glyph(plain)[top - 1 :])
    assert glyph(accented)[: top - 1].any()


@pytest.mark.parametrize("line", ["─┌┐└┘│", "═╔╗╚╝║"])
def test_box_lines_meet(line):
    across, top_left, top_right, bottom_left, bottom_right, down = map(glyph, line)
    for edge in (top_left[:, -1], top_right[:, 0], bottom_left[:, -1], bottom_right[:, 0]):
        assert np.array_equal(edge, across[:, 0])
    for edge in (top_left[-1], top_right[-1], bottom_left[0], bottom_right[0]):
        assert np.array_equal(edge, down[0])


@pytest.mark.parametrize("character", ["生", "ש", "\n", "", "가", "\udc80"], ids=ascii)
def test_other_scripts_are_left_to_the_caller(character):
    assert glyph(character) is None


def test_russian_and_greek_are_complete():
    letters = [*range(ord("А"), ord("я") + 1), *range(ord("Α"), ord("ί") + 1), *range(ord("α"), ord("ώ") + 1)]
    assert [chr(code) for code in letters if chr(code).isalpha() and glyph(chr(code)) is None] == []
