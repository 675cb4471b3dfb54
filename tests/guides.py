"""Fills a field guide, and reads one back."""

from datetime import date
from functools import cache

from game.base.jobs import Task
from game.life.rules.lifelike import LIFE
from game.modes.guide.book import Guide
from game.scenes.guide.watcher import Watcher
from game.search.findings import Findings
from game.search.hunt import hunt
from game.search.soups import Soups

DAY = date(2026, 3, 14)
BLOCK, BLINKER, BEEHIVE, GLIDER = "xs4_33", "xp2_7", "xs6_696", "xq4_153"
# Too rare for the census.
UNIX = "xp6_ccb7w66z066"
# What an R-pentomino leaves, gliders apart.
R_ASH = {BLOCK, BLINKER, BEEHIVE, "xs7_2596", "xs5_253", "xs6_356"}


@cache
def hunted(count=12, rule=LIFE, seed="guide"):
    return hunt(Soups(seed, rule), 0, count, Task())


def claimed(*codes, rule=LIFE, symmetry="C1"):
    return Findings(Soups("made up", rule, symmetry), samples=dict.fromkeys(codes, (0,)))


def opened(home):
    return Guide(home, lambda write: write())


def kinds(player, rule=LIFE):
    """Those on disk."""
    return set(opened(player.context.folders.home).entries(rule))


def put_away_card(player):
    """So that only the cells are drawn."""
    next(each for each in player.board.overlays if isinstance(each, Watcher)).fanfare.shown = None


def go_to(player, generation):
    """And stays long enough to be looked at."""
    return player.press("g").type(str(generation)).press("return").frames(80)
