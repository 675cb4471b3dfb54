import pytest

from game.engines.choose import make_world
from game.formats.reading import read_pattern
from game.library import catalog
from game.life.cells import NO_CELLS
from game.life.geometry import Box
from game.life.matrix import SMALL
from game.life.pattern import Pattern
from tests.judge.shapes import BLOCK, GLIDER, GUN, R_PENTOMINO, together
from tests.kernels import need_core

PULSAR = catalog.named("Pulsar").pattern.cells
ZOO = Pattern(together(PULSAR, GLIDER.moved(20, 0), BLOCK.moved(-20, 0), BLOCK.moved(-20, 12)))


def after(name, generations):
    return make_world(catalog.named(name).pattern).advanced(generations).pattern()


def pointed(player, x, y):
    name = player.mouse("move", *player.pixel_of(x, y)).press("f9").identified["name"]
    player.press("escape")
    return name


def test_with_nothing_pointed_at_it_is_the_whole_pattern(player):
    player.open(Pattern(PULSAR)).press("f9")
    assert player.identified == {
        "name": "Pulsar",
        "apgcode": "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
        "period": "3",
        "mod": "3",
        "heat": "42.67",
        "volatility": "0.73",
        "cells": "48 to 72",
        "size": "13 × 13",
        "rule": "B3/S23",
    }
    assert "Period 3: 64" in player.screen()
    assert "Still: 24" in player.screen()
    assert (player.pixels() != player.frames(25).pixels()).any()
    assert player.click("opy apgcode").context.system.clipboard() == player.identified["apgcode"]
    assert (player.press("f9").scene, player.generation) == ("play", 0)


def test_the_pointer_picks_one_thing_of_many(player):
    player.open(ZOO).press("return")
    assert [pointed(player, *cell) for cell in ((0, 0), (21, 1), (-20, 0))] == ["Pulsar", "Glider", "Block"]
    assert pointed(player, 14, -9) == "Several objects"
    player.mouse("rightclick", *player.pixel_of(21, 1))
    assert (player.identified["speed"], player.identified["mod"]) == ("c/4", "2")
    assert player.press("w").identified["made of"] == "4 objects"
    assert player.press("escape").scene == "play"


def test_a_right_drag_only_moves_the_view(player):
    player.open(ZOO).press("return")
    before, (x, y) = player.board.view.key, player.pixel_of(0, 0)
    player.mouse("rightdrag", x, y, x + 40, y)
    assert (player.scene, player.board.view.key != before) == ("play", True)


def test_the_editor_asks_about_its_cursor_or_its_selection(player):
    player.open(ZOO).press("e", "g").type("21").press("down").type("1").press("return", "f9")
    assert player.identified["name"] == "Glider"
    assert player.press("escape", "ctrl+a", "f9").identified["made of"] == "4 objects"
    player.press("escape").mouse("shiftdrag", *player.pixel_of(-21, -1), *player.pixel_of(-18, 2))
    assert player.press("f9").identified["name"] == "Block"
    assert player.press("escape").mouse("rightclick", *player.pixel_of(1, 2)).identified["name"] == "Pulsar"


def test_a_selection_of_several_objects_can_have_one_name(player):
    player.open(after("Traffic light", 1)).press("e", "ctrl+a", "f9")
    assert (player.identified["name"], player.identified["mod"]) == ("Traffic light", "2")


def test_a_running_gun_is_known_by_any_part_but_its_gliders_are_gliders(player):
    running = make_world(Pattern(GUN)).advanced(127).pattern()
    player.open(running).press("return")
    assert pointed(player, 0, 4) == pointed(player, 35, 2) == "Gosper glider gun"
    assert pointed(player, *max(running.cells.points(), key=lambda cell: cell[1])) == "Glider"
    assert "5 cells every 30 generations" in player.press("i").screen()


def test_a_gun_in_a_small_matrix_is_still_a_gun_when_pointed_at(player):
    player.open(Pattern(GUN.centered(), matrix=SMALL)).press("return")
    player.mouse("rightclick", *player.pixel_of(*min(player.points)))
    assert player.identified["growth period"] == "30"


@pytest.mark.parametrize("name", ["Space rake", "Puffer 1", "Gabriel's p138", "Spider", "Brian's Brain ship"])
def test_a_thing_is_known_by_its_front_in_mid_run(player, name):
    need_core()
    player.open(after(name, 211)).press("return")
    assert pointed(player, *max(player.points)) == name


def test_a_ship_and_the_sparks_behind_it_are_one_thing(player):
    player.open(after("Coe ship", 109)).press("return")
    assert pointed(player, *min(player.points)) == pointed(player, *max(player.points)) == "Coe ship"


def test_a_piece_of_something_huge_stands_for_the_whole(player):
    player.open(catalog.named("Max").pattern).press("g").type("263").press("return").frames(30)
    player.mouse("rightclick", *player.pixel_of(0, 0))
    assert (player.identified["name"], "The whole pattern" in player.screen()) == ("Max", True)


def test_a_block_beside_chaos_is_a_block(player):
    player.open(Pattern(together(R_PENTOMINO, BLOCK.moved(9, 0)))).press("return")
    assert (pointed(player, 9, 0), pointed(player, 1, 1)) == ("Block", "R-pentomino")


def test_a_pattern_of_the_library_keeps_its_name_as_it_runs(player):
    player.open(catalog.named("Diehard").pattern).press("space", "space", "f9")
    assert player.identified["name"] == "Diehard"
    assert "After 128 generations it dies out." in player.screen()


def test_the_figures_of_an_ending_stand_apart_from_those_of_the_present(player):
    player.open("x = 3, y = 3, rule = B3/S23:P8,8\nbo$2bo$3o!").press("f9")
    assert list(player.identified)[2:7] == ["cells now", "size", "rule", "ends as", "period"]
    assert [player.identified[fact] for fact in ("cells now", "ends as", "cells")] == ["5", "block", "4"]


def test_a_ghost_in_hand_comes_before_what_lies_under_it(player):
    player.open(ZOO).context.system.copy(catalog.named("Loafer").cells)
    assert player.press("e ctrl+v").click("Identify").identified["name"] == "Loafer"
    assert player.press("w").identified["made of"] == "4 objects"
    assert player.press("escape").ghost


def test_a_circuit_has_figures_but_no_apgcode(player):
    player.open(catalog.named("WireWorld clock").pattern).press("f9", "c")
    assert (player.identified["name"], player.identified["period"]) == ("WireWorld clock", "12")
    assert "has an apgcode" in player.notice


def test_with_no_cells_it_says_so(player):
    assert player.open(Pattern(NO_CELLS)).press("f9").scene == "play"
    assert "no cells to identify" in player.notice


def test_the_pointer_and_the_census_give_the_newer_names(player):
    player.open(catalog.named("Copperhead").pattern).press("return")
    assert "copperhead" in player.mouse("move", *player.pixel_of(*min(player.points))).frames(10).screen()
    assert "copperhead" in player.press("i").screen()
    assert player.census == {"xq10_o5995ozes88sezw33": 1}


def test_a_long_apgcode_leaves_the_speed_on_its_card(player):
    player.resize(640, 480).open("x = 0, y = 0, rule = 345/2/8\n2A$2B$2C$2D$2E$2F$2G!").press("i")
    screen = "\n".join(text for text, rect in player.texts() if rect.right < 640 // 3)
    (code,) = player.census
    assert code not in screen
    assert code[:10] in screen
    assert "c spaceship" in screen


def test_an_entry_is_located_again_and_again(player):
    player.open(ZOO).press("i", "l")
    assert (player.scene, player.located) == ("locate", [-20, 0, 2, 2])
    assert "1 of 2" in player.screen()
    assert player.press("l").located == [-20, 12, 2, 2]
    assert player.click("Next").located == [-20, 0, 2, 2]
    player.press("return").frames(5)
    assert (player.scene, player.generation, player.board.view.middle) == ("play", 0, (-19, 1))


@pytest.mark.parametrize("keys", ["", "e"])
def test_what_is_left_at_the_end_is_located_where_it_will_be(player, keys):
    player.open(Pattern(R_PENTOMINO)).press(keys, "i").click("loaf").press("l")
    box = player.located
    assert (player.generation, "Generation 1,103" in player.screen()) == (0, True)
    player.press("return").frames(5)
    assert player.generation == 1103
    assert player.board.sim.world.cells(Box(*box)).population == 7


def test_an_entry_across_a_seam_is_located_inside_the_matrix(player):
    player.open("#CXRLE Pos=-10,0\nx = 20, y = 2, rule = B3/S23:T20,20\no18bo$o18bo!").press("i", "l")
    assert player.located in ([-10, 0, 1, 2], [9, 0, 1, 2])


def test_an_entry_is_identified_copied_and_opened(player):
    player.open(ZOO).press("i", "down", "down", "space")
    assert player.identified["name"] == "Pulsar"
    player.press("escape", "up", "c")
    assert read_pattern(player.context.system.clipboard().encode()).cells.population == 5
    player.click("pen")
    assert (player.scene, player.population, player.board.sim.name) == ("play", 5, "Glider")


def test_the_arrows_reach_every_card_of_a_long_census(player):
    still = catalog.of_kind("Still lifes")[:17]
    row = together(*(each.pattern.cells.moved(20 * place, 0) for place, each in enumerate(still)))
    player.resize(640, 480).open(Pattern(row)).press("i", *["down"] * 20)
    assert "Page 2 of 2" in player.screen()
    assert player.press("space").identified["name"] == "Spiral"
    assert "Page 1 of 2" in player.press("escape pageup").screen()
    assert "Page 2 of 2" in player.press("pagedown").screen()


@pytest.mark.parametrize("size", [(640, 480), (1920, 1080)])
def test_a_short_census_shows_the_marked_kind_in_full_with_its_buttons(player, size):
    player.resize(*size).open(ZOO).press("i")
    assert "xs4_33" in player.screen()
    assert "xq4_153" in player.press("down").screen()
    button = next(rect for text, rect in player.texts() if text == "Locate")
    assert player.context.metrics.body.contains(button)
    assert player.mouse("click", *button.center).located == [20, 0, 3, 3]


def test_a_copied_generations_apgcode_can_be_pasted(player):
    player.open("x = 2, y = 2, rule = /2/3\n2A$2B!").press("f9 c escape escape escape ctrl+v")
    assert (player.scene, player.rule, player.population) == ("play", "/2/3", 4)


def test_the_hint_for_identify_does_not_push_out_the_menu_while_a_game_runs(player):
    player.resize(1280, 720)
    assert "≡" in player.open("3o!").screen()
