"""A saved game under another rule or in another matrix."""

from dataclasses import replace

import numpy as np

from game.base.errors import InputError
from game.life.cells import NO_CELLS, Cells
from game.life.matrix import Matrix
from game.life.pattern import Pattern
from game.life.placement import placed_in
from game.life.rules.rule import MOST_STATES, Rule
from game.life.saved_game import SavedGame


def converted(game: SavedGame, rule: Rule | None, matrix: Matrix | None, subject: str) -> SavedGame:
    """Keeps the colors and settings. If anything changes, the game starts here. Raises InputError."""
    ruled = game.pattern if rule is None else under_rule(game.pattern, rule, subject)
    pattern = ruled if matrix is None else placed_in(ruled, matrix, subject)
    pattern.rule.check_matrix(pattern.matrix)
    pattern.environment.check(pattern.rule, pattern.matrix)
    before, after = ruled.extent, pattern.extent
    offset = (after.left - before.left, after.top - before.top) if before and after else (0, 0)
    if (pattern.rule, pattern.matrix, offset) == (game.pattern.rule, game.pattern.matrix, (0, 0)):
        return game
    colors = game.colors.moved(*offset) if pattern.rule.states == game.pattern.rule.states else NO_CELLS
    if pattern.matrix.depth and pattern.cells != game.pattern.cells:
        colors = NO_CELLS
    return replace(game.started_anew(pattern), colors=colors)


def under_rule(pattern: Pattern, rule: Rule, subject: str = "The pattern") -> Pattern:
    """LifeHistory leaves its marks behind. Any other state that the rule lacks raises InputError."""
    cells = pattern.cells
    if pattern.rule.has_marks and not rule.has_marks:
        cells = cells.mapped((np.arange(MOST_STATES) % 2).astype(np.uint8))
    elif rule.states < pattern.rule.states:
        highest = int(cells.blocks.max(initial=0)) if isinstance(cells, Cells) else cells.highest_state
        if highest >= rule.states:
            raise InputError(
                f"{subject} has cells in state {highest}, "
                f"which does not exist in the {rule.states}-state rule {rule.notation}."
            )
    return replace(pattern, cells=cells, rule=rule)


def switched(pattern: Pattern, rule: Rule) -> Pattern:
    """As `under_rule`, for a change in mid-game: fading cells that the rule has no state for just go."""
    kept = rule.states if rule.fades else 2
    if pattern.rule.fades and pattern.rule.states > kept:
        states = np.arange(MOST_STATES, dtype=np.uint8)
        pattern = replace(pattern, cells=pattern.cells.mapped(states * (states < kept)))
    return under_rule(pattern, rule)
