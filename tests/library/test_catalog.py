from dataclasses import replace

import pytest

from game.library.catalog import KINDS, classics, named, of_kind, search
from game.life.rules.lifelike import LIFE
from game.render.glyphs import glyph
from tests.library import claims


def each(found):
    return pytest.mark.parametrize("classic", found, ids=lambda classic: classic.name)


def test_there_are_plenty_of_every_kind_and_none_twice():
    assert len(classics()) >= 80
    assert min(len(of_kind(kind)) for kind in KINDS) >= 4
    assert len({classic.name for classic in classics()}) == len(classics())
    assert len({(classic.pattern.cells, classic.pattern.rule) for classic in classics()}) == len(classics())


def test_every_line_is_short_and_in_the_font():
    for classic in classics():
        assert 20 < len(classic.about) <= 100, classic.name
        assert all(glyph(letter) is not None for letter in classic.name + classic.about + classic.found)


@each(classics())
def test_what_the_description_claims_is_true(classic):
    assert claims.claims_in(classic.about) or classic.kind == "Other rules"
    claims.verify(classic)


@each(classics())
def test_it_is_of_its_kind(classic):
    assert (classic.pattern.rule == LIFE) == (classic.kind != "Other rules")
    if classic.kind in ("Still lifes", "Oscillators", "Ships"):
        period, dx, dy = claims.recurrence(classic)
        assert classic.kind == ("Ships" if dx or dy else "Oscillators" if period > 1 else "Still lifes")
    elif classic.kind == "Guns":
        assert claims.gun_period(classic) > 1
    elif classic.kind == "Methuselahs":
        assert claims.lifespan in dict(claims.claims_in(classic.about))
    else:
        assert claims.start(classic).advanced(200).population > 0


@pytest.mark.parametrize(
    ("name", "lie"),
    [
        ("Block", "It has 5 cells."),
        ("Block", "It has four cells."),
        ("Block", "It is 2 wide."),
        ("Pulsar", "It has period 6."),
        ("Glider", "It flies straight at c/4."),
        ("Glider", "It flies diagonally at c/2."),
        ("Glider", "It flies at c/4."),
        ("Puffer 2", "It flies straight at c/3."),
        ("Puffer 1", "It adds 27 cells every 128 generations."),
        ("Gosper glider gun", "It has period 60."),
        ("Gosper glider gun", "It fires a glider every 31 generations."),
        ("Gosper glider gun", "It fires 2 gliders every 30 generations."),
        ("Diehard", "It vanishes after 131 generations."),
        ("Century", "It vanishes after 103 generations."),
        ("Thunderbird", "It settles after 243 generations and leaves 45 cells."),
        ("R-pentomino", "It settles after 1,103 generations, having let 5 gliders go."),
        ("Honey farm", "It is made of 3 beehives."),
        ("HighLife replicator", "It makes 3 copies of itself in 13 generations."),
    ],
)
def test_a_false_or_unreadable_claim_fails(name, lie):
    with pytest.raises(AssertionError):
        claims.verify(replace(named(name), about=lie))


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("glider", "Glider"),
        ("  GOSPER  gl", "Gosper glider gun"),
        ("koks", "Kok's galaxy"),
        ("kok’s", "Kok's galaxy"),
        ("lwss", "Lightweight spaceship"),
        ("eppstein", "Weekender"),
        ("b36/s23", "HighLife replicator"),
    ],
)
def test_search_puts_the_best_match_first(query, first):
    assert search(query)[0].name == first


def test_search_needs_every_word():
    assert search("glider zebra") == []
