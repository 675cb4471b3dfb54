import re
import sys

import pytest

from game.base.jobs import Task
from game.export.pdf.page import printable
from game.export.pdf.paper import Paper, local_paper
from game.export.pdf.sheets import chart_pdf
from game.life.cells import NO_CELLS
from game.life.geometry import Box
from game.life.matrix import Matrix
from tests.export.subjects import FAR_APART, GUN, poppler, printed_cells, subject_of, text_of
from tests.shapes import GLIDER, R_PENTOMINO


def chart(cells, paper=Paper.A4, **setting):
    return chart_pdf(subject_of(cells, **setting), paper, Task()).data


def test_the_page_shows_the_matrix_in_black_whatever_the_palette():
    data = chart(R_PENTOMINO, matrix=Matrix(20, 12), palette="Amber", coloring="age")
    assert printed_cells(data, 20, 12) == [R_PENTOMINO.moved(10, 6)]


def test_a_selection_is_printed_alone():
    box = Box(8, 0, 12, 9)
    assert printed_cells(chart(GUN, selection=box), 12, 9) == [GUN.within(box).moved(-8, 0)]


def test_the_page_names_the_pattern_its_rule_and_generation():
    text = text_of(chart(GLIDER, name="Flèche (a\\b)", rule="B36/S23"))
    assert "Flèche (a\\b) Generation 0 · Population 5 · Rule B36/S23" in text


def test_another_script_is_boxed_on_the_page_and_kept_in_the_title():
    data = chart(GLIDER, name="Glider 滑翔机")
    assert "Glider □□□" in text_of(data)
    assert "Glider 滑翔机" in poppler("pdfinfo", data).decode()


def test_text_gets_the_nearest_characters_that_the_font_has():
    assert printable("e\u0301 ﬁ ệ Ａ\tz") == "é fi e A z"


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize("cells", [GLIDER, GUN, NO_CELLS, FAR_APART], ids=["tall", "wide", "empty", "vast"])
def test_any_pattern_makes_one_page_of_the_chosen_paper(cells, paper):
    data = chart(cells, paper, name="long " * 100)
    assert re.search(rf"Pages: +1\n.*\({paper.value}\)", poppler("pdfinfo", data).decode(), re.I | re.S)
    assert poppler("pdftoppm", data, "-r", "20")


def test_the_index_points_at_every_object():
    data = chart(FAR_APART)
    index = data[int(data.split()[-2]) :]
    offsets = re.findall(rb"(\d{10}) 00000 n \n", index)
    assert index.startswith(b"xref\n0 %d\n" % (len(offsets) + 1))
    assert all(data.startswith(b"%d 0 obj" % number, int(at)) for number, at in enumerate(offsets, 1))


@pytest.mark.parametrize(
    ("environment", "paper"),
    [
        ({"LANG": "en_US.UTF-8"}, Paper.LETTER),
        ({"LANG": "fr_CA"}, Paper.LETTER),
        ({"LANG": "en_GB.UTF-8"}, Paper.A4),
        ({"LANG": "C.UTF-8"}, Paper.A4),
        ({"LANG": "en_US.UTF-8", "LC_PAPER": "de_DE.UTF-8", "LC_ALL": ""}, Paper.A4),
    ],
)
def test_the_paper_follows_the_locale(environment, paper):
    assert local_paper(environment) is paper


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have a locale outside the environment")
def test_with_an_empty_environment_the_paper_is_a4():
    assert local_paper({}) is Paper.A4
