"""A name or a comment stays text, whatever it looks like."""

from dataclasses import replace

import pytest

from game.formats.reading import read_pattern
from game.formats.writing import write_pattern
from game.life.cells import NO_CELLS
from game.life.pattern import Pattern
from tests import golly
from tests.cubes import GLIDERS
from tests.shapes import R_PENTOMINO

LOOKALIKES = (
    *("x = 3, y = 1, rule = B36/S23 o$3o!", "rule = B2/S", "#R B2/S", "R B2/S", "XRLE Pos=5,5 Gen=9", "G 55"),
    *("Name: Bob", "Author:   Bob", "@RULE Mine", "[code]@RULE Mine", "```", "[M2]", "#Life 1.06", "P 4 4"),
    *("OO..O", "1 2", "3o$3o!", "  indented", "> quoted", "naïve 日本語", "3D version=1 size=5"),
)
FLAT = (".rle", ".cells", ".lif", ".txt", ".mc")


@pytest.mark.parametrize("ending", [*FLAT, ".rle3"])
def test_they_come_back_as_they_were_written(ending):
    plain = Pattern(R_PENTOMINO) if ending in FLAT else read_pattern(GLIDERS["4555"].read_bytes())
    for base in plain, replace(plain, cells=NO_CELLS):
        for text in LOOKALIKES:
            for name, comments in ("", (text, text)), (text.strip(), ()):
                read = read_pattern(write_pattern(replace(base, name=name, comments=comments), ending))
                assert (read.name, read.comments, read.notices) == (name, comments, ())
                assert (read.rule, read.generation, read.cells.population) == (
                    base.rule,
                    0,
                    base.cells.population,
                )


@pytest.mark.parametrize("ending", FLAT)
def test_golly_takes_none_for_cells_or_a_rule(tmp_path, ending):
    path = tmp_path / f"a{ending}"
    path.write_bytes(write_pattern(Pattern(R_PENTOMINO, comments=LOOKALIKES), ending))
    assert golly.run(path, 30, "HashLife") == golly.run_text("x = 3, y = 3\nb2o$2o$bo!", 30)
