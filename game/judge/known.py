"""The names of known objects and machines, each for the rules in which it is right."""

import tomllib
from functools import cache, lru_cache

import numpy as np

from game.base.assets import asset_path
from game.formats.apgcode import spelled_cells
from game.judge.apgcode import NAMES, period_in
from game.life.rules.history import MarkedRule
from game.life.rules.lifelike import LIFE
from game.life.rules.rule import Rule


@cache
def titles() -> dict[str, dict[str, str]]:
    """By rule, and then by apgcode or by a machine's key."""
    listed = tomllib.loads(asset_path("library", "names.toml").read_text(encoding="utf-8"))
    first = {code: name.capitalize() for code, name in NAMES.items()}
    return listed | {LIFE.notation: first | listed[LIFE.notation]}


def title_of(code: str, rule: Rule) -> str | None:
    """The name as a heading has it. An object of Life keeps its name wherever it does just as in Life."""
    rule = rule.base if isinstance(rule, MarkedRule) else rule
    if own := titles().get(rule.notation, {}).get(code):
        return own
    in_life = titles()[LIFE.notation].get(code)
    return in_life if in_life and code.startswith("x") and _runs_as_in_life(code, rule) else None


@lru_cache(maxsize=4096)
def _runs_as_in_life(code: str, rule: Rule) -> bool:
    if rule.dimensions != 2 or rule.hexagonal or rule.triangular:
        return False
    cells = spelled_cells(code.partition("_")[2])
    assert cells.bounds
    states = cells.window(cells.bounds)
    for generation in range(period_in(code) * rule.phases):
        # Each step leaves room for whatever the rule could bring to life.
        states = np.pad(states, rule.radius)
        stepped = rule.step(np.pad(states, rule.radius), generation)
        states = LIFE.step(np.pad(states, 1), generation)
        if not np.array_equal(stepped, states):
            return False
    return True
