"""`vgalife run -o -`."""

import pytest

from tests.command import vgalife
from tests.cubes import GLIDERS

ACORN = "#N Acorn\n#C It grows.\nx = 7, y = 3\nbo$3bo$2o2b3o!"


@pytest.mark.parametrize(("text", "ending"), [(ACORN, "rle"), (GLIDERS["4555"].read_text(), "rle3")])
def test_it_prints_what_the_file_would_hold_and_nothing_else(tmp_path, text, ending):
    vgalife("run", "-", "-g", 50, "-o", tmp_path / f"a.{ending}", stdin=text)
    assert vgalife("run", "-", "-g", 50, "-o", "-", stdin=text) == (
        0,
        (tmp_path / f"a.{ending}").read_text(),
        "",
    )


def test_two_runs_in_a_pipe_add_up():
    half = vgalife("run", "-", "-g", 30, "-o", "-", stdin=ACORN).out
    assert vgalife("run", "-", "-g", 30, "-o", "-", stdin=half) == vgalife(
        "run", "-", "-g", 60, "-o", "-", stdin=ACORN
    )


def test_a_warning_goes_to_standard_error():
    outcome = vgalife("run", "-", "--old-age", 5, "-o", "-", stdin=ACORN)
    assert outcome.out == vgalife("run", "-", "-o", "-", stdin=ACORN).out
    assert "cannot hold the environment" in outcome.err


@pytest.mark.parametrize("flag", ["--json", "--show"])
def test_other_output_is_refused(flag):
    outcome = vgalife("run", "-", "-o", "-", flag, stdin=ACORN)
    assert (f"-o - and {flag}" in outcome.refusal(), outcome.out) == (True, "")


def test_an_apgcode_in_layers_takes_its_rule_from_the_option():
    assert "rule = /2/3\nBA$BA!" in vgalife("run", "-", "--rule", "/2/3", "-o", "-", stdin=b"xq1_03_3\n").out
