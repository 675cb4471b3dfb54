"""WireWorld through the command line, with Golly as a peer."""

import json

import pytest

from game.formats.reading import read_pattern
from game.life.cells import Cells
from game.life.geometry import Box
from tests import golly
from tests.command import vgalife
from tests.rule_oracles import soup

# A loop of eight cells with one electron, and a wire that leads off it.
CLOCK = "x = 8, y = 3, rule = WireWorld\n.BAC$C3.4C$.3C!\n"
CLOCK_AT_3 = Cells.from_picture(".333 3...2133 .331")


def cells_in(path):
    return read_pattern(path.read_bytes(), path.name).to_cells().placed(0, 0)


def test_run_counts_the_wire_as_population():
    report = vgalife("run", "-", "-g", "1e12", "--json", stdin=CLOCK).json
    assert (report["rule"], report["population"], report["generation"]) == ("WireWorld", 11, 10**12)


def test_show_prints_every_cell_that_is_not_empty():
    shown = vgalife("run", "-", "--show", stdin=CLOCK)
    assert ".***....\n*...****\n.***....\n" in shown.out


def test_the_judge_finds_a_clocks_period():
    verdict = json.loads(vgalife("judge", "-", "--json", stdin=CLOCK).out)
    assert (verdict["fate"], verdict["period"]) == ("oscillates", 8)


@pytest.mark.parametrize("suffix", ["", ":P90,70", ":T90,70", ":K90*,70"])
def test_soups_match_golly(tmp_path, suffix):
    states = soup(Box(0, 0, 90, 70), seed=3, states=4, share=0.6)
    rows = ("".join(".ABC"[states.get((x, y), 0)] for x in range(90)) for y in range(70))
    start, end = tmp_path / "start.rle", tmp_path / "end.rle"
    start.write_text(f"x = 90, y = 70, rule = WireWorld{suffix}\n" + "$\n".join(rows) + "!\n")
    assert vgalife("run", start, "-g", 100, "-o", end).status == 0
    assert cells_in(end) == golly.run(start, 100, "RuleLoader") != golly.run(start, 99, "RuleLoader")


@pytest.mark.parametrize("name", ["clocks.mcl", "gate-XOR.mcl", "NylesHeise.mcl", "primes.mc"])
def test_gollys_own_circuits_match(tmp_path, name):
    path, end = golly.patterns_folder() / "WireWorld" / name, tmp_path / "end.rle"
    generation = vgalife("run", path, "-g", 60, "-o", end, "--json").json["generation"]
    assert cells_in(end) == golly.run(path, generation, "RuleLoader")


@pytest.mark.parametrize("matrix", [[], ["--matrix", "12x9", "--wrap"]], ids=["infinite", "torus"])
@pytest.mark.parametrize("extension", [".rle", ".mc", ".vga"])
def test_a_file_keeps_the_rule_and_every_state(tmp_path, extension, matrix):
    saved, end = tmp_path / f"saved{extension}", tmp_path / "end.rle"
    assert vgalife("run", "-", "-g", 1, "-o", saved, *matrix, stdin=CLOCK).status == 0
    assert vgalife("run", saved, "-g", 2, "-o", end, "--json").json["rule"] == "WireWorld"
    assert cells_in(end) == CLOCK_AT_3


@pytest.mark.parametrize("extension", [".rle", ".mc"])
def test_golly_reads_our_files(tmp_path, extension):
    saved = tmp_path / f"saved{extension}"
    assert vgalife("run", "-", "-o", saved, stdin=CLOCK).status == 0
    assert golly.run(saved, 3, "RuleLoader") == CLOCK_AT_3


@pytest.mark.parametrize("extension", [".cells", ".lif", ".life", ".txt"])
def test_a_two_state_format_refuses(tmp_path, extension):
    out = tmp_path / f"out{extension}"
    assert (
        "cannot hold the 4 states of the rule WireWorld"
        in vgalife("run", "-", "-o", out, stdin=CLOCK).refusal()
    )
    assert not out.exists()


def test_the_rule_option_keeps_state_numbers(tmp_path):
    out, fading = tmp_path / "out.rle", CLOCK.replace("WireWorld", "345/2/4")
    assert vgalife("run", "-", "--rule", "wireworld", "-g", 3, "-o", out, stdin=fading).status == 0
    assert cells_in(out) == CLOCK_AT_3
    assert "state 3, which does not exist" in vgalife("run", "-", "--rule", "Life", stdin=CLOCK).refusal()


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        (["--old-age", 5], "Environmental factors cannot be used with the rule WireWorld"),
        (["--birth-chance", "1%"], "Environmental factors cannot be used with the rule WireWorld"),
        (["--matrix", "9x9x9"], "is flat"),
    ],
)
def test_what_wires_cannot_have_is_refused(option, cause):
    assert cause in vgalife("run", "-", *option, stdin=CLOCK).refusal()
