import json

import pytest

from game.cli.main import main
from game.library import catalog


@pytest.fixture
def judged(tmp_path, capsys):
    def run(rle, *words):
        (tmp_path / "in.rle").write_text(rle)
        assert main(["judge", str(tmp_path / "in.rle"), *words]) == 0
        out = capsys.readouterr().out
        return json.loads(out) if "--json" in words else out

    return run


def test_json(judged):
    assert judged("bo$2bo$3o!", "--json") == {
        "fate": "spaceship",
        "lifespan": 0,
        "period": 4,
        "population": 5,
        "census": {"glider": 1},
        "speed": "c/4",
        "direction": "southeast",
        "reason": None,
        "objects": [{"apgcode": "xq4_153", "name": "glider", "count": 1}],
        "mod": 2,
        "heat": 4,
        "min_population": 5,
        "max_population": 5,
        "name": "glider",
    }


def test_a_newer_name_is_in_the_objects_and_not_in_the_keys_of_the_census(judged):
    loafer = catalog.named("Loafer").cells
    verdict, code = judged(loafer, "--json"), "xq7_3nw17862z6952"
    assert verdict["census"] == {code: 1}
    assert verdict["objects"] == [{"apgcode": code, "name": "loafer", "count": 1}]
    assert f"loafer (c/7 spaceship)  {code}" in judged(loafer)


def test_an_object_with_no_name(judged):
    assert judged("2o!", "--json", "--rule", "B3/S1")["objects"] == [
        {"apgcode": "xs2_3", "name": None, "count": 1}
    ]
    assert judged("2o!", "--json", "--rule", "B3/S1")["name"] is None


def test_the_figures_are_of_what_it_ends_as(judged):
    row = judged("10o!", "--json")
    figures = [
        row[field] for field in ("period", "mod", "heat", "min_population", "max_population", "volatility")
    ]
    assert (row["lifespan"], figures) == (2, [15, 15, 22.4, 12, 40, 1])
    assert "Mod 15 Heat 22.4 Volatility 1.00 Cells 12 to 40" in " ".join(judged("10o!").split())


@pytest.mark.parametrize(
    ("name", "gained"),
    [
        ("Pulsar", {"mod", "heat", "min_population", "max_population", "volatility"}),
        ("Glider", {"mod", "heat", "min_population", "max_population"}),
        ("Gosper glider gun", {"growth_period"}),
        ("R-pentomino", set()),
        ("Diehard", set()),
    ],
)
def test_it_gains_only_the_fields_that_apply_and_the_whole_has_its_name(judged, name, gained):
    verdict = judged(catalog.named(name).cells, "--json")
    assert verdict.keys() - judged("o!", "--json").keys() == gained
    assert verdict["name"] == name.lower()
    assert judged(catalog.named(name).cells).split()[:2] == ["Name", name.split()[0]]


def test_a_gun_has_its_true_period(judged):
    gun = catalog.named("Gosper glider gun").cells
    verdict = judged(gun, "--json")
    assert (verdict["fate"], verdict["growth_period"], verdict["period"]) == ("grows", 30, None)
    assert "Growth period 30 Reason It gains 5 cells every 30 generations." in " ".join(judged(gun).split())


def test_for_people(judged):
    words = " ".join(judged("b2o$2o$bo!").split())
    assert "Lifespan 1,103" in words
    assert "6 glider (c/4 spaceship)" in words


def test_the_matrix_and_the_rule_can_be_chosen(judged):
    assert judged("bo$2bo$3o!", "--json", "--matrix", "15x15")["census"] == {"block": 1}
    assert judged("bo$2bo$3o!", "--json", "--rule", "B3/S")["fate"] == "dies"


def test_undecided_names_its_limit(judged):
    verdict = judged("b2o$2o$bo!", "--json", "--limit", "240")
    assert (verdict["fate"], verdict["lifespan"]) == ("undecided", None)
    assert "limit of 240 generations" in verdict["reason"]
