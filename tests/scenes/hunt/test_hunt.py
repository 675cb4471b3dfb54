import json
import shutil
import threading
import time

import numpy as np
import pytest

from game.base.errors import WorkError
from game.life.rules.lifelike import LIFE
from game.scenes.hunt import haul, hunter
from game.scenes.hunt.choosing import RULES
from game.search.hunt import hunt
from game.search.soups import SYMMETRIES
from tests.command import ROOT, vgalife

GOLDEN = ROOT / "tests" / "data" / "search" / "result-1.json"


@pytest.fixture
def hunting(player):
    """After the first hundred soups of the seed pond_."""
    return with_seed(player.press("u"), "pond_").frames(1)


def with_seed(player, seed):
    return player.press("s").type(seed).press("return")


def with_rule(player, rule):
    return player.press("r t").type(rule).press("return")


def searched(count, *options, seed="pond_"):
    return vgalife("search", "--seed", seed, "-n", count, "--json", *options).json


def kept(home):
    return json.loads((home / "hunt.json").read_text())


def pixels_in(player, rect):
    return player.pixels()[rect.left : rect.right, rect.top : rect.bottom]


def until(player, condition):
    """For a hunt that runs by itself, on a worker."""
    for _ in range(30_000):
        if condition():
            return player
        player.frames(1)
        time.sleep(0.001)
    raise AssertionError("it never came")


def test_the_title_leads_to_the_hunt_and_the_guide_by_key_mouse_and_gamepad(start):
    assert start().press("u").scene == start().click("Hunt").scene == start().pad("↑ → A").scene == "hunt"
    assert start().press("g").scene == start().click("Guide").scene == start().pad("↑ → ↓ A").scene == "guide"
    assert start().pad("↑ → ↓ ↓ A").scene == start().press("d").scene
    assert start().pad("↑ → ↓ ← A").scene == "sandbox"


def test_a_replay_hunts_the_same_soups_every_time(start, home):
    first = start().press("u").frames(70).app.state()
    start(), shutil.rmtree(home)
    assert start().press("u").frames(70).app.state() == first
    assert first["soups"] == 200


def test_the_screen_shows_what_the_command_finds(hunting):
    found, screen = searched(100), hunting.press("p").frames(1).screen()
    assert hunting.kinds == len(found["objects"])
    assert f"\n{found['objects']['xs4_33']:,}\nBlock" in screen
    assert f"\n{found['longest'][0]['lifespan']}" in screen
    assert "\n100\nsoups" in screen
    assert hunting.context.guide.entries(LIFE).keys() == found["objects"].keys()


def test_a_new_kind_is_held_up_and_one_key_plays_its_soup(hunting):
    (code, soup), found = hunting.held_up, searched(100)
    assert found["objects"][code] == 1
    assert found["samples"][code] == [soup]
    assert "NEW!" in hunting.screen()
    assert (hunting.press("return").scene, hunting.generation) == ("play", 0)
    points = hunting.points
    assert hunting.frames(30).press("escape").scene == "hunt"
    assert (hunting.hunting, hunting.held_up, hunting.frames(40).soups) == (True, [code, soup], 200)
    assert hunting.open(vgalife("search", "--soup", soup).out).points == points


def test_where_leads_to_the_birth_and_back(hunting):
    assert hunting.press("w").paused
    assert f"Born at generation {hunting.generation:,}" in hunting.notice
    assert hunting.press("escape").scene == "hunt"


def test_the_arrows_reach_every_kind_and_every_long_life(hunting):
    found = searched(100)
    hunting.press("home")
    codes = [hunting.held_up[0], *(hunting.press("right").held_up[0] for _ in range(hunting.kinds - 1))]
    assert sorted(codes) == sorted(found["objects"])
    assert codes[-1] == "xs4_33"
    hunting.press("down down down down home")
    soups = [hunting.held_up[1], *(hunting.press("right").held_up[1] for _ in range(9))]
    assert soups == [life["soup"] for life in found["longest"]]
    assert hunting.press("up").held_up[0] in codes


def test_pointing_holds_a_prize_up_and_a_click_plays_it(hunting):
    best = searched(100)["longest"][0]
    tile = next(rect for text, rect in hunting.texts() if text == str(best["lifespan"]))
    assert f"{best['lifespan']:,} generations" in hunting.mouse("move", *tile.center).screen()
    assert best["soup"] in hunting.mouse("click", *tile.center).notice
    assert hunting.scene == "play"


def test_left_alone_it_tours_the_finds_but_a_marked_one_stays(hunting, monkeypatch):
    monkeypatch.setattr(hunter, "FIXED_SOUPS_A_SECOND", 0)
    assert len({tuple(hunting.frames(250).held_up) for _ in range(4)}) == 4
    assert hunting.press("right").held_up == hunting.frames(600).held_up


def test_a_soup_that_never_settles_has_its_own_shelf(player):
    (soup,) = searched(100, "--rule", "B36/S23", seed="a")["undecided"]
    with_seed(with_rule(player.press("u"), "HighLife"), "a").frames(1).press(*["down"] * 5)
    assert player.held_up == ["", soup]
    assert player.press("return").board.sim.world.rule.notation == "B36/S23"


def test_a_pause_stops_the_soups_and_the_picture(hunting):
    stove = hunting.top.layout.stove
    assert not np.array_equal(pixels_in(hunting, stove), pixels_in(hunting.frames(20), stove))
    still = pixels_in(hunting.press("p"), stove)
    assert np.array_equal(pixels_in(hunting.frames(120), stove), still)
    assert (hunting.soups, hunting.click("Paused").frames(1).soups) == (100, 200)


def test_calm_mode_has_no_flashing_soups(hunting):
    hunting.context.change_settings(calm=True)
    assert np.array_equal(hunting.frames(1).pixels(), hunting.frames(40).pixels())


def test_leaving_keeps_the_hunt_and_it_goes_on_as_one_run(start, home):
    player = with_seed(start().press("u"), "pond_").frames(1).press("escape").frames(120)
    assert (player.press("u").soups, player.frames(1).soups) == (100, 200)
    assert start().press("u").frames(1).press("escape").scene == "title"
    assert {**kept(home), "seconds": 0} == {**searched(300), "seconds": 0}
    assert vgalife("search", "--merge", home / "hunt.json").status == 0


def test_the_first_version_of_a_kept_hunt_goes_on(player, home):
    home.mkdir(exist_ok=True)
    shutil.copy(GOLDEN, home / "hunt.json")
    assert (player.press("u").seed, player.soups) == ("golden_", 12)
    player.frames(1).press("escape")
    assert kept(home)["objects"] == searched(112, "--first", 5, seed="golden_")["objects"]


def keep(home, **changes):
    home.mkdir(exist_ok=True)
    (home / "hunt.json").write_text(json.dumps(json.loads(GOLDEN.read_text()) | changes))


def test_a_kept_code_that_spells_no_object_is_shown_without_a_portrait(player, home):
    codes = "xp0_1", "xs", "xp99999999_1"
    keep(home, objects=dict.fromkeys(codes, 1), samples={code: ["golden_5"] for code in codes})
    assert "Too large to show" in player.press("u p").frames(1).screen()


@pytest.mark.parametrize("damage", [{"objects": None}, {"rule": "3D4,5/5"}, {"rule": "WireWorld"}])
def test_a_damaged_file_is_set_aside(player, home, damage):
    keep(home, **damage)
    assert "set aside as hunt.json.damaged" in player.press("u").notice
    assert player.frames(1).soups == 100


def test_a_disk_that_takes_nothing_costs_no_soups_in_this_sitting(hunting, monkeypatch):
    def full(*_):
        raise WorkError("The disk is full.")

    monkeypatch.setattr(hunter, "write_document", full)
    assert "The disk is full" in hunting.press("escape").notice
    assert hunting.press("u").soups == 100


def test_seed_symmetry_and_rule_start_a_new_hunt(hunting, home):
    assert (hunting.press("n").seed != "pond_", hunting.soups) == (True, 0)
    with_seed(hunting, "pond_").press("y").click("D2_x").press("r").click("2x2").frames(1).press("escape")
    assert kept(home)["objects"] == searched(100, "--rule", "2x2", "--symmetry", "D2_x")["objects"]


def test_every_symmetry_has_words_and_every_listed_rule_can_be_hunted(player):
    rows = player.press("u y").top.menu.rows
    assert [row.note for row in rows if row.label == "A strip"] == [
        it for it in SYMMETRIES if it[0].isdigit()
    ]
    player.press("escape")
    rules = {player.press("r").click(name, exactly=True).hunt_rule for name in RULES}
    assert len(rules) == len(RULES)


@pytest.mark.parametrize(
    ("rule", "words"),
    [("Seeds", "explodes"), ("B03/S23", "B0"), ("WireWorld", "two-state"), ("B3/S23:T9,9", "suffix")],
)
def test_a_rule_that_cannot_be_hunted_is_told_and_costs_nothing(hunting, rule, words):
    assert words in with_rule(hunting, rule).screen()
    assert (hunting.hunt_rule, hunting.soups, hunting.hunting) == ("B3/S23", 100, True)


def test_a_symmetric_hunt_has_no_legends(hunting):
    hunting.press("y").click("D8_1").frames(200).press("home")
    screens = [hunting.press("right").screen() for _ in range(hunting.kinds)]
    assert not any("Legendary" in screen for screen in screens)
    assert any("plain soups" in screen for screen in screens)
    assert any(
        "\nStill life, " in screen and "\nxs" in screen and "Rare\n" not in screen for screen in screens
    )


@pytest.mark.parametrize("seed", ["a", "ü" * 200])
def test_a_hunt_of_endless_kinds_ends_while_its_file_can_be_read(start, home, monkeypatch, seed):
    monkeypatch.setattr(haul, "FULL_BYTES", 30_000 + 100 * len(seed))
    player = with_seed(with_rule(start().press("u"), "B2/S013V"), seed).frames(400)
    assert (player.hunting, "Full!" in player.screen()) == (False, True)
    assert "Go on" not in player.screen()
    assert haul.FULL_BYTES / 2 < (home / "hunt.json").stat().st_size < 2 * haul.FULL_BYTES
    assert player.press("g").kinds == len(kept(home)["objects"])
    player = start().press("u").frames(70)
    assert "N starts a new one" in player.press("p").notice
    assert player.soups == kept(home)["soups"]
    assert player.click("Full!").frames(1).soups == 100


def test_an_old_hunt_writes_to_the_guide_seldom_but_before_it_is_opened(player, home):
    keep(home, seconds=3600)
    found = player.press("u").frames(1).kinds
    assert player.frames(300).kinds > found
    assert len(list(home.glob("guide/*"))) == 1
    assert player.kinds == player.press("g").kinds


def test_closing_the_window_keeps_the_hunt_and_its_finds(start, home):
    kinds = with_seed(start().press("u"), "pond_").frames(70).kinds
    assert (start().press("g").kinds, kept(home)["soups"]) == (kinds, 200)


def test_a_long_hunt_is_given_up_only_after_a_question(player, home):
    keep(home, seconds=3600)
    assert "Give up this hunt of 12 soups" in player.press("u n").screen()
    assert player.press("escape").soups == 12
    assert player.press("n y").soups == 0


def test_a_search_that_fails_is_told_and_pauses(hunting, monkeypatch):
    def failing(*_, **__):
        raise MemoryError

    monkeypatch.setattr(hunter, "hunt", failing)
    assert "not enough memory" in hunting.frames(70).notice
    assert (hunting.hunting, hunting.soups) == (False, 100)


def test_with_nothing_found_yet_the_keys_say_so(player):
    for key in ("return", "w", "down"):
        assert player.press("f9" if player.scene == "hunt" else "u", key).notice == "Nothing is found yet."


def test_a_worker_hunts_on_beneath_a_game_and_ends_on_leaving(player, home, monkeypatch):
    def watched(*arguments, report):
        def counted(findings):
            report(findings)
            reported.set()

        hunt(*arguments, report=counted)
        ended.set()

    reported, ended = threading.Event(), threading.Event()
    monkeypatch.setattr(hunter, "hunt", watched)
    player.context.blocking = False
    until(player.press("u"), lambda: player.scene == "hunt" and player.held_up)
    before = player.press("return").soups
    reported.clear()
    assert reported.wait(60)
    soups = player.press("escape").frames(1).soups
    assert soups > before
    player.press("escape").context.writer.wait()
    assert ended.wait(60)
    assert kept(home)["soups"] >= soups
    assert player.context.guide.entries(LIFE).keys() == kept(home)["objects"].keys()
