from hashlib import sha256
from pathlib import Path

import numpy as np
import pytest

from game.base.errors import InputError
from game.judge import apgcode
from game.life.rules.notation import parse_rule
from game.search.soups import SYMMETRIES, Soups, parse_symmetry, why_not_searchable

# Made with python-lifelib's `hashsoup`. The digest is of the first spelling in any orientation.
PEER = [
    line.split("\t")
    for line in (Path(__file__).parents[1] / "data/symmetric-soups.tsv").read_text().splitlines()[1:]
]


def test_a_soup_is_the_hash_of_its_name():
    digest = sha256("é 12".encode()).digest()
    expected = [[digest[2 * y + x // 8] >> (7 - x % 8) & 1 for x in range(16)] for y in range(16)]
    assert Soups("é ").cells(range(10, 14))[2].tolist() == expected


@pytest.mark.parametrize(("symmetry", "name", "population", "digest"), PEER)
def test_every_symmetry_has_the_cells_that_apgsearch_gives_it(symmetry, name, population, digest):
    points = np.array(list(Soups(name[:-1], symmetry=symmetry).pattern(int(name[-1])).cells.points()))
    spelling = min(apgcode.wechsler(apgcode.oriented(points, way)) for way in apgcode.SYMMETRIES)
    assert (len(points), sha256(spelling.encode()).hexdigest()[:12]) == (int(population), digest)


def test_no_symmetry_goes_unchecked():
    assert {row[0] for row in PEER} == set(SYMMETRIES)


def test_a_symmetry_is_taken_in_either_case_and_a_wrong_one_gets_the_list():
    assert parse_symmetry(" d2_X ") == "D2_x"
    with pytest.raises(InputError, match=r'"D3" is not a symmetry.*D8_4'):
        parse_symmetry("D3")


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("B03/S23", "B0"),
        ("B0/S8", "B0"),
        ("345/2/4", "two-state"),
        ("LifeHistory", "two-state"),
        ("W30", "two-state"),
        ("R2,C0,M1,S5..9,B7..8,NM", "B/S"),
    ],
)
def test_a_rule_that_cannot_be_searched_is_told_why(rule, cause):
    assert cause in why_not_searchable(parse_rule(rule))
