import pytest

from game.life.rules.lifelike import LIFE
from game.life.rules.notation import parse_rule
from game.modes.guide.rarity import well_known
from game.scenes.guide.fanfare import Fanfare
from tests import oracle
from tests.app.places import GAMES
from tests.export.subjects import text_of
from tests.guides import BEEHIVE, BLINKER, BLOCK, DAY, UNIX, claimed, go_to, hunted, opened
from tests.player import R_PENTOMINO

# Two rows of cells that take over twenty generations to become a pulsar.
MAKES_A_PULSAR = "5ob5o!"


@pytest.fixture
def sounds(player, monkeypatch):
    played = []
    player.context.change_settings(sound=True)
    monkeypatch.setattr(player.context.system.speaker, "play", played.append)
    return played


def test_a_new_guide_shows_what_there_is_to_find(player):
    screen = player.press("g").screen()
    assert all(words in screen for words in (f"0 of {len(well_known())} found", "Block", "Not found yet"))
    assert player.press("return").notice.startswith("Not found yet")
    assert "Nothing here yet" in player.press("tab").screen()
    assert player.press("p").notice == "This chapter has nothing to print yet"
    assert player.press("g").scene == "title"


@pytest.mark.parametrize(("game", "keys"), [("small", "ctrl+g"), ("small", "e ctrl+g"), ("cube", "ctrl+g")])
def test_it_opens_over_a_game_which_waits(player, game, keys):
    assert player.open(GAMES[game]).press(keys).frames(30).scene == "guide"
    assert player.press("ctrl+g").generation == 0
    assert player.scene != "guide"


def test_an_entry_has_its_name_rarity_and_date_and_moves(player, home):
    opened(home).enter_hunt(hunted(), DAY)
    screen = player.press("g right").screen()
    assert all(words in screen for words in ("Blinker", "period 2", "Common", "Mar 14, 2026 in a hunt"))
    assert (player.pixels() != player.frames(16).pixels()).any()
    player.context.change_settings(calm=True)
    assert (player.pixels() == player.frames(16).pixels()).all()


def test_a_missing_kind_is_darker_than_it_will_be(start, home):
    missing = start().press("g")
    dark = missing.pixels()[40:100, 130:190].max()
    opened(home).enter_hunt(hunted(), DAY)
    assert start().press("g").pixels()[40:100, 130:190].max() > 2 * dark


def test_the_way_back_from_a_hunt_is_its_soup(player, home):
    findings = hunted()
    opened(home).enter_hunt(findings, DAY)
    soup = findings.soups.pattern(findings.samples[BLINKER][0])
    born = player.press("g right").click("see where it arose").generation
    assert f"born at {born}" in player.screen()
    assert player.points == oracle.run(soup.cells.points(), born)
    assert player.press("home").points == soup.cells.points()


def test_a_soup_that_does_not_leave_the_kind_is_opened_all_the_same(player, home):
    opened(home).enter_hunt(claimed("xp3_1", "xq7_0"), DAY)
    assert player.press("g tab right return").scene == "play"
    assert "could not be pointed out" in player.notice


def test_a_hunted_kind_earns_its_heart_in_a_game(player):
    player.context.guide.enter_hunt(hunted(), DAY)
    screen = player.resize(640, 480).press("g").screen()
    assert all(
        words in screen for words in ("♥ 0 in your own", "Hunts earn no ♥", "Earn it in a game of your own")
    )
    assert "Seen in your own game!" in go_to(player.open("7o!"), 50).screen()
    assert player.press("ctrl+g").kind == BEEHIVE
    assert all(words in player.screen() for words in ("♥ 1 in your own", "in a hunt", "in free play", "NEW!"))
    assert "Earn it" not in player.screen()


def test_another_rule_has_a_chapter_which_its_game_opens(player, home):
    opened(home).enter_hunt(hunted(4, parse_rule("B36/S23")), DAY)
    assert player.open("x = 1, y = 1, rule = B36/S23\no!").press("ctrl+g").chapter == "HighLife"
    assert "Unrated" in player.screen()
    assert (player.click("Well known").chapter, player.kinds) == ("Well known", 0)


def test_keys_wheel_and_pad_reach_every_kind(player):
    player.resize(640, 480).press("g")
    assert player.press("end").kind == well_known()[-1]
    assert player.top.marked.name in player.screen().replace("\n", " ")
    assert player.press(*["pageup"] * 20).kind == BLOCK
    assert player.pad("→ →").kind == BEEHIVE
    assert player.mouse("click", 30, 90).kind == BLOCK
    assert player.pad("Y").chapter == "Other finds"


def test_what_another_window_found_is_there_at_the_next_opening(player, home):
    assert player.press("g").kinds == 0
    opened(home).enter_hunt(claimed(BLOCK), DAY)
    assert player.press("escape g").kinds == 1


def test_a_damaged_file_is_told_of(player, home):
    (home / "guide").mkdir(parents=True)
    (home / "guide" / "a.json").write_text("{")
    assert "set aside as a.json.damaged" in player.press("g").notice


def test_the_full_set_is_cheered(player, sounds):
    player.context.guide.enter_hunt(claimed(*well_known()), DAY)
    assert "Complete!" in player.press("g").screen()
    assert "grand_fanfare" in sounds


@pytest.mark.parametrize("calm", [False, True])
def test_a_rare_find_gets_a_fanfare_that_stops_nothing(player, sounds, calm):
    player.context.change_settings(calm=calm)
    go_to(player.open(MAKES_A_PULSAR), 60).frames(20)
    assert "fanfare" in sounds
    assert all(words in player.screen() for words in ("Pulsar", "Rare", "Ctrl+G"))
    assert (player.pixels() == player.frames(5).pixels()).all() == calm
    assert player.press("space").generation == 61
    assert "field guide" not in player.frames(320).screen()


def flood(player, codes, **soups):
    """One find every ten seconds. Gives the times of the fanfares."""
    context, fanfare, times = player.context, Fanfare(player.context), []
    for number, code in enumerate(codes):
        fanfare.announce(context.guide.enter_hunt(claimed(code, **soups), DAY))
        fanfare.update()
        times += [10 * number] * fanfare.cheering
        context.tick(10)
    return times


def test_the_fanfares_of_a_flood_of_rare_finds_grow_fewer(player, sounds):
    assert flood(player, [f"xs{size}_33" for size in range(30, 60)]) == [0, 30, 90, 210]
    assert sounds == ["grand_fanfare"] * 4
    assert len(opened(player.context.folders.home).entries(LIFE)) == 30


@pytest.mark.parametrize("soups", [{"symmetry": "D8_1"}, {"rule": parse_rule("B36/S23")}])
def test_with_no_stars_to_go_by_only_a_new_period_or_speed_is_cheered(player, sounds, soups):
    stills = [f"xs{size}_33" for size in range(30, 40)]
    codes = ["xp2_1", "xp5_1", *stills[:5], "xp5_2", "xq7_1", *stills[5:]]
    assert flood(player, codes, **soups) == [10, 80]
    assert sounds == ["fanfare"] * 2


def test_a_kind_that_symmetry_made_says_so_in_place_of_stars(player):
    player.context.guide.enter_hunt(claimed(UNIX, symmetry="D8_1"), DAY)
    screen = player.resize(640, 480).press("g").screen()
    assert all(words in screen for words in ("Unix", "Unrated", "help of symmetry", "in a D8_1 hunt"))


def test_the_card_makes_way_for_the_editors_cursor(player):
    def card_top():
        return next(rect.top for text, rect in player.texts() if "field guide" in text)

    player.resize(640, 480).open("7o!").press("e", *"n" * 20).frames(90)
    assert card_top() < 100
    player.mouse("click", 500, 50)
    assert card_top() > 300


def test_confetti_leaves_the_middle_of_the_board_clear(player):
    go_to(player.open(MAKES_A_PULSAR), 60)
    lower_half = player.pixels()[:, 300:500]
    assert "Pulsar" in player.frames(30).screen()
    assert (player.pixels()[:, 300:500] == lower_half).all()


def test_a_chapter_is_saved_as_a_pdf_of_several_pages(player):
    go_to(player.open(R_PENTOMINO), 300).press("ctrl+g p s")
    pages = -(-len(well_known()) // 20)
    text = text_of((player.context.folders.pictures / "field guide.pdf").read_bytes())
    wanted = "Field guide: Well known", "Block", "in free play", "Not found yet", f"Page {pages} of {pages}"
    assert [words for words in wanted if words not in text] == []
    assert "A replay does not print" in player.press("ctrl+p").notice
