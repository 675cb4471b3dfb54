"""The guide on disk."""

import json
import shutil
from datetime import timedelta
from pathlib import Path

import pytest

from game.base.errors import WorkError
from game.base.jobs import Task
from game.engines.options import DEFAULT_OPTIONS
from game.life.rules.lifelike import LIFE
from game.life.rules.notation import parse_rule
from game.modes.guide.rarity import Tier
from game.modes.guide.way_back import way_back
from tests.guides import BEEHIVE, BLINKER, BLOCK, DAY, GLIDER, UNIX, claimed, hunted, opened

GOLDEN = Path(__file__).parents[2] / "data" / "guide-1"


def test_a_hunt_is_entered_once_with_the_rarest_first(home):
    guide = opened(home)
    new = guide.enter_hunt(hunted(), DAY)
    assert {entry.apgcode for entry in new} == set(hunted().objects) == set(opened(home).entries(LIFE))
    assert new[-1].apgcode == BLOCK
    assert guide.enter_hunt(hunted(), DAY) == []


def test_a_code_that_spells_no_cells_is_no_kind(home):
    assert opened(home).enter_hunt(claimed("ov_p120", "yl144_1_16", "zz_LINEAR"), DAY) == []


def test_a_legend_from_a_symmetric_soup_gets_its_stars_once_a_plain_soup_leaves_it(home):
    guide = opened(home)
    new = guide.enter_hunt(claimed(UNIX, BLOCK, symmetry="D8_1"), DAY)
    assert [entry.rarity.tier for entry in new] == [Tier.UNRATED, Tier.COMMON]
    (again,) = guide.enter_hunt(claimed(UNIX, BLOCK, symmetry="8x32"), DAY + timedelta(1))
    assert again.rarity.tier is opened(home).entry(UNIX, LIFE).rarity.tier is Tier.LEGENDARY
    assert guide.enter_hunt(claimed(UNIX, symmetry="C2_1"), DAY) == []


def test_two_windows_lose_nothing_and_the_earlier_day_stands(home):
    one, other = opened(home), opened(home)
    assert one.rules == other.rules == []
    one.enter_hunt(claimed(BLOCK, GLIDER), DAY + timedelta(1))
    other.enter_hunt(claimed(BLOCK, BEEHIVE), DAY)
    days = {code: entry.sighting.day for code, entry in opened(home).entries(LIFE).items()}
    assert days == {BLOCK: DAY, BEEHIVE: DAY, GLIDER: DAY + timedelta(1)}


@pytest.mark.parametrize(
    "damage",
    [
        {"day": "soon"},
        {"rule": "WireWorld"},
        {"rule": ["B3/S23"]},
        {"where": "moon"},
        {"seed": 5},
        {"kinds": {"../x": 1}},
        {"kinds": {BLOCK: -1}},
        {"start": "", "kinds": {BLOCK: {"after": 1, "left": 2**70, "top": 0, "cells": "33"}}},
    ],
)
def test_a_damaged_file_is_set_aside_whole_and_costs_only_its_own_kinds(home, damage):
    opened(home).enter_hunt(claimed(BLOCK), DAY)
    (path,) = home.glob("guide/*")
    opened(home).enter_hunt(claimed(GLIDER), DAY)
    path.write_text(text := json.dumps(json.loads(path.read_text()) | damage))
    guide = opened(home)
    assert set(guide.entries(LIFE)) == {GLIDER}
    assert "damaged" in guide.take_trouble()
    assert guide.enter_hunt(claimed(BLOCK), DAY)
    assert path.with_suffix(".json.damaged").read_text() == text


def test_a_newer_versions_file_is_left_alone(home):
    (home / "guide").mkdir(parents=True)
    (path := home / "guide" / "later.json").write_text('{"version": 2}')
    guide = opened(home)
    assert guide.enter_hunt(claimed(BLOCK), DAY)
    assert "newer" in guide.take_trouble()
    assert path.read_text() == '{"version": 2}'


@pytest.mark.parametrize("finds", [(), (GLIDER,)])
def test_what_could_not_be_written_is_written_with_the_next_find_or_opening(home, finds):
    home.mkdir()
    (home / "guide").write_text("in the way")
    guide = opened(home)
    with pytest.raises(WorkError):
        guide.enter_hunt(claimed(BLOCK), DAY)
    (home / "guide").unlink()
    guide.enter_hunt(claimed(*finds), DAY) if finds else guide.read_again()
    assert set(opened(home).entries(LIFE)) == {BLOCK, *finds}


def test_the_first_versions_files_open_and_lead_back(home):
    shutil.copytree(GOLDEN, home / "guide")
    guide, found = opened(home), set()
    for rule in (LIFE, parse_rule("B36/S23")):
        for code, entry in guide.entries(rule).items():
            game, standing = way_back(code, entry.sighting, DEFAULT_OPTIONS, Task())
            found.add((standing.apgcode, game.start.rule.notation, game.start.name, str(entry.sighting.day)))
    assert guide.take_trouble() == ""
    hunts = {(code, "B36/S23", "guide0", "2026-03-14") for code in (BLOCK, BLINKER, BEEHIVE)}
    assert found == {(BEEHIVE, "B3/S23", "", "1988-11-15"), *hunts}
