import pytest

from game.life.cells import Cells
from game.render.palette import builtin_palettes, store_palette
from tests import oracle
from tests.command import vgalife
from tests.export.subjects import cells_in, durations_of, frames_of, poppler
from tests.shapes import R_PENTOMINO

GLIDER = "bo$2bo$3o!"


def test_a_png_shows_the_last_generation(tmp_path):
    assert vgalife("run", "-", "-g", 20, "-o", tmp_path / "r.PNG", stdin="b2o$2o$bo!").status == 0
    expected = Cells.from_points(oracle.run(R_PENTOMINO.points(), 20)).placed(0, 0)
    assert cells_in(frames_of((tmp_path / "r.PNG").read_bytes())[0], 32) == expected


@pytest.mark.parametrize(
    ("options", "frames", "note"),
    [((), 4, "one period of 4 generations"), (("--frames", 7), 7, "7 generations")],
)
def test_a_gif_says_how_long_it_is(tmp_path, options, frames, note):
    assert f"g.gif ({note})" in vgalife("run", "-", "-o", tmp_path / "g.gif", *options, stdin=GLIDER).out
    assert len(frames_of((tmp_path / "g.gif").read_bytes())) == frames


def test_a_pdf_is_named_for_its_file(tmp_path):
    (tmp_path / "flyer.rle").write_text(GLIDER)
    vgalife("run", tmp_path / "flyer.rle", "-g", "1,000", "-o", tmp_path / "g.pdf", "--paper", "Letter")
    data = (tmp_path / "g.pdf").read_bytes()
    assert poppler("pdftotext", data).split()[:3] == [b"flyer", b"Generation", b"1,000"]
    assert b"(letter)" in poppler("pdfinfo", data)


def test_a_worksheet(tmp_path):
    vgalife("run", "-", "--matrix", "15x15", "--worksheet", "-o", tmp_path / "w.pdf", stdin=GLIDER)
    assert b"Generation 1: fill it in" in poppler("pdftotext", (tmp_path / "w.pdf").read_bytes())


@pytest.mark.parametrize(("typed", "name"), [("vga", "VGA 256"), ("PAPER", "Paper"), ("mine", "Amber")])
def test_a_palette_is_found_as_it_is_typed(tmp_path, home, typed, name):
    store_palette(home, "Mine", builtin_palettes()["Amber"])
    vgalife("run", "-", "-o", tmp_path / "g.png", "--palette", typed, stdin=GLIDER)
    assert (
        tuple(frames_of((tmp_path / "g.png").read_bytes())[0][0, 0]) == builtin_palettes()[name].colors(0)[0]
    )


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("g.png", ("--palette", "mauve"), '"mauve" is not the name of a palette. Use EGA, VGA 256'),
        ("g.png", ("--frames", "5"), "--frames needs -o with a name that ends in .gif"),
        ("g.gif", ("--frames", "0"), "--frames must be from 1 to 10,000"),
        ("g.pdf", ("--worksheet", "--rule", "B2/S/C3"), "needs a rule with two states"),
    ],
)
def test_an_option_that_cannot_be_met_is_refused(tmp_path, name, options, cause):
    assert cause in vgalife("run", "-", "-o", tmp_path / name, *options, stdin=GLIDER).refusal()
    assert not (tmp_path / name).exists()


@pytest.mark.parametrize(("speed", "size"), [(1, 1), (30, 7), (50, 64)])
def test_a_gif_takes_a_speed_and_a_cell_size(tmp_path, speed, size):
    options = "--frames", speed, "--speed", speed, "--cell-size", size
    assert (
        vgalife(
            "run", "-", "-o", tmp_path / "g.gif", *options, stdin="x = 3, y = 1, rule = B3/S23:T9,6\n3o!"
        ).status
        == 0
    )
    data = (tmp_path / "g.gif").read_bytes()
    assert sum(durations_of(data)) == 1000
    assert frames_of(data)[0].shape[:2] == (6 * size, 9 * size)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("g.gif", ("--speed", 51), "--speed must be from 1 to 50"),
        ("g.gif", ("--speed", "fast"), "--speed must be a whole number"),
        ("g.gif", ("--cell-size", 0), "--cell-size must be from 1 to 64"),
        ("g.gif", ("--cell-size", 64, "--matrix", "200x200", "--frames", 2), "cell size of 20 or less"),
        ("g.png", ("--cell-size", 4), "--cell-size needs -o with a name that ends in .gif"),
    ],
)
def test_a_bad_speed_or_cell_size_is_refused(tmp_path, name, options, cause):
    assert cause in vgalife("run", "-", "-o", tmp_path / name, *options, stdin=GLIDER).refusal()
    assert not (tmp_path / name).exists()
