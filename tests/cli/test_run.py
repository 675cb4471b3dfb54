import re
from dataclasses import replace

import pytest

from game.base.numbers import from_digits
from game.engines.bits import BitWorld
from game.formats.reading import read_pattern
from game.life.cells import Cells
from game.life.geometry import Box
from game.life.pattern import Pattern
from game.life.saved_game import SavedGame
from game.storage.games import load_game, save_game
from tests.command import vgalife
from tests.formats.cases import BAD_NAMES, case_path
from tests.formats.vga.test_saves import GOLDEN
from tests.kernels import need_core

GLIDER = "bo$2bo$3o!"
R_PENTOMINO = "b2o$2o$bo!"
PI = "3o$obo$obo!"


def run(*arguments, stdin=GLIDER):
    return vgalife("run", "-", *arguments, stdin=stdin)


def shown(text):
    return [block.split() for block in re.findall(r"(?m)(?:^[.*]+\n)+", text)]


def test_json_has_the_fields_of_the_contract():
    result = run("-g", "1,103", "--json", "--engine", "numpy", stdin=R_PENTOMINO).json
    assert result.pop("engine").endswith("/numpy")
    assert result.pop("seconds") > 0
    assert result == {
        "generation": 1103,
        "population": 116,
        "width": 501,
        "height": 525,
        "rule": "B3/S23",
        "matrix": "infinite",
        "edges": None,
        "name": "",
    }


@pytest.mark.parametrize(("matrix", "population"), [("small", 109), ("Medium", 110), ("large", 110)])
def test_known_answers_in_the_classic_matrices(matrix, population):
    assert run("--matrix", matrix, "-g", 1103, "--json", stdin=R_PENTOMINO).json["population"] == population
    assert run("--matrix", matrix, "-g", 173, "--json", stdin=PI).json["population"] == 55


def test_the_classroom_example_is_one_correct_step():
    start = "0 0 0 0 0 0 0\n0 0 1 0 1 0 0\n0 0 1 1 1 1 0\n" + "0 0 1 0 0 0 0\n" * 3 + "0 0 0 0 0 0 0\n"
    first, second = shown(run("--matrix", "15x15", "-g", 1, "--show", stdin=start).out)
    assert len(first) == len(second) == len(second[0]) == 15
    assert [row[5:9] for row in first[5:10]] == ["*.*.", "****", "*...", "*...", "*..."]
    assert [row[4:9] for row in second[5:10]] == [".*.**", "**.**", "**.*.", "***..", "....."]
    assert "".join(second).count("*") == 13


def test_show_follows_the_cells_on_the_infinite_matrix():
    generations = [[".*.", "..*", "***"], ["*.*", ".**", ".*."]]
    assert shown(run("-g", 1, "--show").out) == generations
    assert run("-g", 1, "--show", "--json").json["shown"] == generations


def test_the_summary_is_for_people():
    lines = run(
        "-g", "2^10", "--matrix", "small", "--wrap", stdin=f"#N Fl\x1b[2Jyer\n{GLIDER}"
    ).out.splitlines()
    assert lines[:-1] == [
        "Name        Fl?[2Jyer",
        "Generation  1,024",
        "Population  5",
        "Size        3 x 3",
        "Rule        B3/S23",
        "Matrix      small (126 x 85), torus",
    ]


def test_a_generation_of_any_size_is_printed():
    out = run("-g", 2, "--json", stdin=f"#CXRLE Gen=1{'0' * 5000}\n{GLIDER}").out
    assert from_digits(re.search(r'"generation": (\d+)', out)[1]) == 10**5000 + 2


def test_matrix_centers_the_live_cells_whatever_the_header_says(tmp_path):
    run("--matrix", "8x7", "-o", tmp_path / "a.rle", stdin="x = 30, y = 30, rule = B3/S23:T40,40\n$2b4o$2bo!")
    pattern = read_pattern((tmp_path / "a.rle").read_bytes())
    assert (pattern.cells.bounds, pattern.matrix.wraps) == (Box(-2, -1, 4, 2), False)


@pytest.mark.parametrize(
    ("options", "stdin", "expected"),
    [
        (["--wrap"], "x = 3, y = 3, rule = B3/S23:P9,8\n3o!", ("B3/S23", "9x8", "torus", 3)),
        (["--wrap"], "x = 3, y = 3, rule = B3/S23:K9*,8\n3o!", ("B3/S23", "9x8", "Klein bottle", 3)),
        (["--matrix", "infinite"], "x = 3, y = 3, rule = B2/S:T9,8\n3o!", ("B2/S", "infinite", None, 3)),
        (["--rule", "23/36"], "x = 3, y = 3, rule = B2/S:T9,8\n3o!", ("B36/S23", "9x8", "torus", 3)),
        (["--rule", "b3s23:T6,5"], GLIDER, ("B3/S23", "6x5", "torus", 5)),
        (["--rule", "Life"], "x = 3, y = 3, rule = Odd\n3o!", ("B3/S23", "infinite", None, 3)),
        (["--rule", "Life"], "x = 3, y = 3, rule = LifeHistory\nABCDEF!", ("B3/S23", "infinite", None, 3)),
    ],
)
def test_options_change_rule_and_matrix(options, stdin, expected):
    result = run(*options, "--json", stdin=stdin).json
    assert tuple(result[key] for key in ("rule", "matrix", "edges", "population")) == expected


@pytest.mark.parametrize("name", ["a.rle", "a.CELLS", "a.Lif", "a.txt", "a.VGA", "new folder/ż.vga"])
def test_a_run_goes_on_from_its_output(name, tmp_path):
    assert run("-g", 40, "-o", tmp_path / name, stdin=f"#N Mine\n{R_PENTOMINO}").status == 0
    resumed = vgalife("run", tmp_path / name, "-g", 9, "--show", "--json").json
    assert resumed["name"] == "Mine"
    assert resumed["shown"][-1] == shown(run("-g", 49, "--show", stdin=R_PENTOMINO).out)[-1]


def test_a_saved_game_keeps_its_colors_and_settings(tmp_path):
    block = Cells.from_picture("** **")
    game = SavedGame(Pattern(block), Cells.from_points(block.points(), 4), delay=3, background=2, pacer=True)
    save_game(tmp_path / "a.vga", replace(game, auto=False))
    vgalife("run", tmp_path / "a.vga", "-g", 30, "--matrix", "small", "-o", tmp_path / "a.vga")
    after = load_game(tmp_path / "a.vga")
    assert (after.pattern.generation, after.delay, after.background, after.pacer) == (30, 3, 2, True)
    assert after.colors == game.colors.centered()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-g", "-1"], "whole number"),
        (["-g", "ten"], "whole number"),
        (["-g", "9^9^9"], "whole number"),
        (["-g", "9^99999999999"], "too large"),
        (["-g"], "expected one argument"),
        (["--matrix", "2x9"], "standard input is 3 x 3 cells and does not fit in the 2x9 matrix"),
        (["--matrix", "20000x9"], "16,384"),
        (["--matrix", "huge"], "unknown"),
        (["--wrap"], "infinite"),
        (["--rule", "B9/S"], "at most 8"),
        (["--engine", "steam"], "numpy"),
        (["--memory", "0"], "megabytes"),
        (["--memory", "lots"], "megabytes"),
        (["--colour\x1b\n"], "Unrecognized"),
        (["-g", "2^99", "-o", "a.doc"], r"\.doc is unknown. Use one of \.vga"),
        (["-g", "2^99", "-o", "a"], "no extension"),
        (["-g", "2^99", "-o", "."], "a folder"),
        (["-g", "2^99", "-o", "a.cells", "--rule", "B2/S"], "cannot hold the rule B2/S"),
    ],
)
def test_bad_usage_is_one_message_and_writes_nothing(options, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = run(*options)
    assert re.search(cause, outcome.refusal())
    assert (outcome.out, outcome.err.strip().isprintable(), list(tmp_path.iterdir())) == ("", True, [])


def test_states_that_the_other_rule_lacks_are_refused():
    assert "state 2" in run("--rule", "B3/S23", stdin="x = 2, y = 1, rule = /2/3\nAB!").refusal()


def test_show_refuses_a_picture_of_empty_space():
    assert "16,384" in run("--show", stdin="3o900000000b3o!").refusal()


def test_two_blinkers_far_apart_just_run():
    result = run("-g", 101, "--json", stdin="3o900000000b3o!").json
    assert (result["population"], result["width"], result["height"]) == (6, 900_000_004, 3)


@pytest.mark.parametrize("name", [*BAD_NAMES, "missing.rle", ""])
def test_a_bad_file_is_named_and_leaves_the_output_alone(name, tmp_path):
    (old := tmp_path / "old.rle").write_text(GLIDER)
    assert str(case_path(name)) in vgalife("run", case_path(name), "-o", old).refusal()
    assert old.read_text() == GLIDER


def test_a_place_that_cannot_be_written_fails_before_the_work(tmp_path):
    (tmp_path / "file").touch()
    assert "not a folder" in run("-g", "2^99", "-o", tmp_path / "file" / "a.rle").refusal(1)


@pytest.mark.parametrize("generations", [20_000, 2**100, 2**1000], ids=["20000", "2^100", "2^1000"])
@pytest.mark.parametrize("name", ["out.rle", "out.vga", "out.png", "out.pdf"])
def test_a_jump_is_the_same_work_for_every_kind_of_output(tmp_path, monkeypatch, name, generations):
    need_core()
    jumps, advanced = [], BitWorld.advanced
    monkeypatch.setattr(BitWorld, "advanced", lambda *call: jumps.append(call[1]) or advanced(*call))
    result = vgalife(
        "run", "-", "--matrix", "large", "--wrap", "-g", generations, "-o", tmp_path / name, stdin=GLIDER
    )
    assert (result.status, jumps) == (0, [generations])


def test_a_pattern_that_fills_a_large_matrix_is_not_stopped_for_its_colors(tmp_path, monkeypatch):
    need_core()
    jumps, advanced = [], BitWorld.advanced
    monkeypatch.setattr(BitWorld, "advanced", lambda *call: jumps.append(call[1]) or advanced(*call))
    run("--rule", "B1/S1", "--matrix", "1400x1400", "-g", 6400, "-o", tmp_path / "out.vga", "--json")
    assert (sum(jumps), len(jumps) < 5) == (6400, True)


def test_a_short_run_is_colored_in_rings(tmp_path):
    run("-g", 1103, "-o", tmp_path / "out.vga", "--json", stdin=R_PENTOMINO)
    assert len(set(load_game(tmp_path / "out.vga").colors.coordinates()[2].tolist())) > 5


def test_a_rewound_game_is_converted_whole_and_runs_on_without_its_later_edits(tmp_path):
    rewound, out = GOLDEN / "rewound.VGA", tmp_path / "out.vga"
    assert vgalife("run", rewound, "-o", out).err == ""
    assert load_game(out) == load_game(rewound)
    status, _, warning = vgalife("run", rewound, "-g", 20, "-o", out)
    assert (status, "without the edits after that" in warning) == (0, True)
    assert (
        load_game(out).pattern.cells.population
        == vgalife("run", rewound, "-g", 20, "--json").json["population"]
    )


@pytest.mark.parametrize(
    "options", [("--rule", "B36/S23"), ("--matrix", "large"), ("--wrap",), ("--old-age", "9")]
)
def test_a_rewound_game_under_other_laws_starts_anew(tmp_path, options):
    status, _, warning = vgalife("run", GOLDEN / "rewound.VGA", *options, "-o", tmp_path / "out.vga")
    assert (status, "without the edits after that" in warning) == (0, True)
    assert len(load_game(tmp_path / "out.vga").frames) == 1
