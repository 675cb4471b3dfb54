import io
import random

import numpy as np
import pytest
from PIL import Image

from game.base.errors import InputError
from game.export.pdf.document import pdf_of
from game.export.pdf.page import Text
from game.export.pdf.paper import Paper
from game.export.pdf.raster import raster
from game.export.pdf.worksheet import Worksheet
from game.life.cells import NO_CELLS, Cells
from game.life.geometry import Box
from game.life.matrix import Matrix
from game.life.rules.notation import parse_rule
from tests import oracle
from tests.export.subjects import poppler, printed_cells, subject_of, text_of
from tests.shapes import GLIDER, R_PENTOMINO

CLASSROOM = Box(-7, -7, 15, 15)
PLACES = [(x, y) for y in range(-7, 8) for x in range(-7, 8)]
SOUP = set(random.Random(1).sample(PLACES, 70))


def test_a_worksheet_has_the_given_generation_beside_an_empty_grid():
    data = pdf_of(Worksheet(R_PENTOMINO, CLASSROOM, generation=3).page(Paper.LETTER))
    assert printed_cells(data, 15, 15) == [R_PENTOMINO.moved(7, 7), NO_CELLS]
    for words in ("Name", "Generation 3", "Generation 4", "2 or 3 live neighbors", "exactly 3 live"):
        assert words in text_of(data)


def test_a_worksheet_explains_the_rule_in_use():
    sheet = Worksheet.of(subject_of(GLIDER, "B236/S", Matrix(15, 15).wrapped(True)))
    text = text_of(pdf_of(sheet.page(Paper.A4)))
    for words in ("Every live cell dies", "2, 3 or 6 live neighbors is born", "edges are joined"):
        assert words in text


def test_a_worksheet_too_fine_for_a_pencil_is_refused():
    with pytest.raises(InputError, match="at most 40x40 cells, and this is 126x85"):
        Worksheet(GLIDER, Box.centered(126, 85))


@pytest.mark.parametrize(("rule", "birth"), [("B3/S23", (3,)), ("B36/S23", (3, 6))])
@pytest.mark.parametrize("wrap", [False, True])
def test_the_answer_sheet_has_the_next_generation_and_every_count(rule, birth, wrap):
    sheet = Worksheet.of(subject_of(Cells.from_points(SOUP), rule, Matrix(15, 15).wrapped(wrap)))
    page, edges = sheet.answer_page(Paper.A4), {"box": CLASSROOM, "wrap": wrap}
    after = oracle.step(SOUP, birth, **edges)
    # The characters in the cells would be read as holes.
    characters = [mark for mark in page.marks if isinstance(mark, Text) and len(mark.text) == 1]
    page.marks = [mark for mark in page.marks if mark not in characters]
    data = pdf_of(page)
    assert [grid.moved(-7, -7).points() for grid in printed_cells(data, 15, 15)] == [SOUP, after]
    assert f"Born, and marked with a +: {len(after - SOUP)}." in text_of(data)
    assert f"Died, and marked with a ×: {len(SOUP - after)}." in text_of(data)

    counts = {cell: n for n in range(1, 9) for cell in oracle.step(SOUP, (n,), (n,), **edges)}
    in_reading_order = sorted(characters, key=lambda mark: (mark.baseline, mark.x))
    written = "".join(mark.text for mark in in_reading_order)
    numbers = "".join(str(counts.get(cell, 0)) for cell in PLACES if cell in counts or cell in SOUP)
    signs = "".join("+" if cell in after else "×" for cell in PLACES if cell in after ^ SOUP)
    assert "".join(filter(str.isdigit, written)) == numbers
    assert "".join(sign for sign in written if sign in "+×") == signs


def test_a_rule_that_goes_by_more_than_the_count_gets_no_counts():
    page = Worksheet(GLIDER, CLASSROOM, rule=parse_rule("B2-a/S12")).answer_page(Paper.A4)
    assert not [mark for mark in page.marks if isinstance(mark, Text) and mark.text.isdigit()]


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize("make", [Worksheet.page, Worksheet.answer_page])
def test_the_preview_is_the_page_that_is_printed(make, paper):
    page = make(Worksheet(Cells.from_points(SOUP), CLASSROOM, "A soup"), paper)
    printed = Image.open(io.BytesIO(poppler("pdftoppm", pdf_of(page), "-gray", "-r", "192")))
    pictures = printed, Image.fromarray(raster(page))
    one, other = (np.array(picture.resize((80, 60), Image.Resampling.BOX), int) for picture in pictures)
    assert np.abs(one - other).max() < 32
