import io
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from game.engines.choose import make_world
from game.formats.errors import FormatError
from game.formats.vga.envelope import numbers, unwrap, wrap
from game.formats.vga.saves import read_game, read_label, write_game
from game.life.cells import NO_CELLS, Cells
from game.life.environment import SPRING, WALL, Environment
from game.life.geometry import Box
from game.life.matrix import INFINITE, Matrix
from game.life.pattern import Pattern
from game.life.saved_game import SavedGame
from game.render import inks
from game.sim.simulation import Simulation
from game.storage.games import load_game
from tests.command import vgalife
from tests.environments import GARDEN, GROUND, painted
from tests.games import picture, played

GOLDEN = Path(__file__).parents[1] / "data" / "saves" / "garden.VGA"
BLOCK = "2o$2o!"


def garden():
    return played(Simulation(SavedGame(GARDEN, delay=0), blocking=True), 20).saved()


def saved(pattern):
    return write_game(SavedGame(pattern))


def test_the_golden_file_still_opens_and_is_still_written():
    game = load_game(GOLDEN)
    assert game == garden()
    assert game.pattern.environment.ages.population
    assert unwrap(write_game(game)) == unwrap(GOLDEN.read_bytes())


def test_a_restored_game_has_the_future_of_one_that_never_stopped(tmp_path):
    report = vgalife("run", GOLDEN, "-g", 80, "-o", tmp_path / "on.vga", "--json").json
    assert load_game(tmp_path / "on.vga").pattern == replace(
        make_world(GARDEN).advanced(100).pattern(), name="Garden"
    )
    assert report["environment"] == (
        "walls, springs, zone B34/S23, zone B3/S2, old age 6, birth 0.09%, death 2%, mutation 0.9%, seed 7"
    )


def test_a_setting_out_of_range_in_a_file_is_damage():
    body = unwrap(saved(replace(GARDEN, environment=Environment(old_age=200))))
    with pytest.raises(FormatError, match=r"damaged.*old age"):
        read_game(wrap(body.replace(numbers(200), numbers(300))))


def test_a_game_of_walls_alone_is_not_blank():
    walls = Environment(painted((WALL, Box(0, 0, 3, 1))))
    assert not read_label(saved(Pattern(NO_CELLS, environment=walls))).blank


def test_options_set_the_factors_and_are_saved(tmp_path):
    flags = ["--old-age", 9, "--birth-chance", "1%", "--death-chance", "1/50", "--mutation-chance", "0.03"]
    assert vgalife("run", "-", *flags, "--seed", 5, "-o", tmp_path / "a.vga", stdin=BLOCK).status == 0
    assert load_game(tmp_path / "a.vga").pattern.environment == Environment(
        old_age=9, birth_chance=10_000, death_chance=20_000, mutation_chance=30_000, seed=5
    )
    assert vgalife("run", "-", "--old-age", 9, "-g", 9, "--json", stdin=BLOCK).json["population"] == 0


def test_another_seed_is_another_future_and_factors_can_be_dropped():
    reports = [vgalife("run", GOLDEN, "-g", 9, "--show", "--json", "--seed", n).json for n in (7, 7, 8)]
    assert reports[0]["shown"] == reports[1]["shown"] != reports[2]["shown"]
    assert "environment" not in vgalife("run", GOLDEN, "--no-environment", "--json").json


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--old-age 256", "Old age must be from 1 to 255"),
        ("--old-age many", "Old age must be a whole number"),
        ("--death-chance 5", "chance of death must be from 0% to 100%"),
        ("--seed 2^64", "seed must be from 0"),
        ("--rule LifeHistory", "cannot be used with the rule LifeHistory"),
        ("--matrix infinite --engine hash", "hash engine cannot run environmental factors"),
        ("--matrix 17x17", "does not fit"),
    ],
)
def test_bad_options_name_the_cause_and_write_nothing(tmp_path, words, cause):
    assert cause in vgalife("run", GOLDEN, *words.split(), "-o", tmp_path / "out.vga").refusal()
    assert not (tmp_path / "out.vga").exists()


def test_another_matrix_or_rule_takes_the_ground_and_the_ages_along(tmp_path):
    here = make_world(replace(GARDEN, matrix=INFINITE)).advanced(3).pattern()
    out, words = tmp_path / "out.vga", ["--matrix", "large", "--wrap", "--rule", "B36/S23"]
    assert vgalife("run", "-", *words, "-o", out, stdin=saved(here.moved(1001, -77))).status == 0
    there = load_game(out).pattern
    assert there.extent == Box.centered(here.extent.width, here.extent.height)
    back = there.moved(here.extent.left - there.extent.left, here.extent.top - there.extent.top)
    assert (back.cells, back.environment) == (here.cells, here.environment)


@pytest.mark.parametrize("extension", [".rle", ".cells", ".lif", ".mc", ".txt"])
def test_a_pattern_file_gets_the_cells_and_says_what_it_lacks(tmp_path, extension):
    outcome = vgalife("run", GOLDEN, "-o", tmp_path / f"out{extension}")
    assert outcome.status == 0
    assert "cannot hold the environment (walls, springs, zones, old age, chance)" in outcome.err
    assert (
        load_game(tmp_path / f"out{extension}").pattern.cells.population == garden().pattern.cells.population
    )


@pytest.mark.parametrize("extension", [".png", ".gif"])
def test_pictures_show_all_the_ground(tmp_path, extension):
    out = tmp_path / f"out{extension}"
    pattern = Pattern(NO_CELLS, environment=Environment(GROUND, old_age=3))
    frames = ["--frames", 2] * (extension == ".gif")
    assert vgalife("run", "-", "-o", out, *frames, stdin=saved(pattern)).status == 0
    picture = Image.open(io.BytesIO(out.read_bytes())).convert("RGB")
    counts = sorted(count for count, _ in picture.getcolors())
    # The smallest patch is the spring, of 3 cells. The largest two colors are the ground and the grid.
    assert sorted({3 * count // counts[0] for count in counts} & {3, 10, 42, 72}) == [3, 10, 42, 72]
    assert len(counts) == 6


def test_zoomed_out_the_ground_still_shows():
    sim = Simulation(SavedGame(Pattern(NO_CELLS, environment=Environment(GROUND))))
    assert {inks.WALL, *inks.ZONE[:2]} <= set(np.unique(picture(sim, Box(-8, -8, 16, 16), 1)).tolist())


def test_a_worksheet_is_refused(tmp_path):
    assert "rule alone" in vgalife("run", GOLDEN, "--worksheet", "-o", tmp_path / "a.pdf").refusal()


def verdict(pattern, *words):
    found = vgalife("judge", "-", "--json", *words, stdin=saved(pattern)).json
    return found["fate"], found["lifespan"], found["period"], found["population"]


def test_the_judge_follows_the_factors_and_not_the_plain_rule():
    block, blinker = Pattern(Cells.from_picture("** **")), Pattern(Cells.from_picture("***"))
    assert verdict(block, "--old-age", 200) == ("dies", 200, None, 0)
    assert verdict(block, "--death-chance", "0.0001%") == ("undecided", None, None, None)
    assert verdict(blinker, "--seed", 4) == ("oscillates", 0, 2, 3)
    walled = Environment(painted((WALL, Box(0, -1, 3, 1)), (WALL, Box(0, 1, 3, 1))))
    assert verdict(replace(blinker, environment=walled)) == ("dies", 2, None, 0)
    spring = Environment(painted((SPRING, Box(0, 0, 1, 1))))
    assert verdict(Pattern(NO_CELLS, environment=spring)) == ("still", 0, 1, 1)


def test_a_glider_among_walls_is_no_spaceship_until_it_has_gone_round():
    far = Environment(painted((WALL, Box(-7, 5, 1, 1))))
    glider = Pattern(Cells.from_picture(".*. ..* ***"), environment=far)
    assert verdict(glider, "--limit", 500)[0] == "undecided"
    assert verdict(replace(glider, matrix=Matrix(21, 21).wrapped(True))) == ("oscillates", 0, 84, 5)
