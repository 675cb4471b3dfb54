"""The words under the board: what the move does, what the shapes mean, and the first duel's lessons."""

from typing import NamedTuple

from pygame import Rect

from game.board.sides import Look, draw_changed, draw_shape
from game.board.view import Viewport
from game.life.geometry import Box
from game.modes.duel.changes import Turn
from game.modes.duel.match import FORESIGHT, Match
from game.modes.duel.rules import MOST_MOVES, Side
from game.ui.canvas import Canvas


class Lesson(NamedTuple):
    """For one move of the player's: while choosing it, and while the answer is played."""

    choosing: str
    watching: str


# The first lesson's words once the player has found the cell that it marks.
FOUND = "The lit cells are what this move changes. Click, or press {toggle}, to play it."
LESSONS = (
    Lesson(
        "You are {own}. Wipe out every {other} to win. Point at the cell with the arrow.",
        "After each move, one generation of Life passes. Then the other side moves.",
    ),
    Lesson(
        "Now you choose. Point around, and look for a big number with a plus.",
        "Hollow cells die: they have too few neighbors, or too many.",
    ),
    Lesson(
        "On an empty cell you add a {own}. On a live one you remove it, even a {other}.",
        "Dots grow into cells: each has exactly three live neighbors, its parents.",
    ),
    Lesson(
        "A newborn joins the side that has two of its three parents.",
        "Two parents against one is a capture: watch the newborn flip over.",
    ),
    Lesson(
        f"The small board shows {FORESIGHT} generations ahead. Strong players watch it.",
        "The bar on top shows who leads.",
    ),
    Lesson(
        f"If both sides last {MOST_MOVES} moves, more cells win. Stuck? {{tip}} gives a tip.",
        "That is all there is to know. Good luck!",
    ),
)
LEGEND: tuple[tuple[Look, str], ...] = (("solid", "stays"), ("hollow", "dies"), ("seed", "is born"))


def describe(match: Match, turn: Turn) -> str:
    """What the move is, what it does to the counts, and who is better off."""
    mover, computer = turn.mover, match.players[turn.mover]
    owner = turn.before.owner(turn.cell)
    verb, thing = ("Add", f"a {mover.sign}") if owner is None else ("Remove", f"a {owner.sign}")
    action = f"{computer.name} {verb.lower()}s {thing}" if computer else f"{verb} {thing} here"
    if turn.after == turn.anyway:
        return f"{action}: the next generation stays the same."
    if not all(turn.after):
        lead = turn.after.lead(mover)
        return f"{action}: that {'wins' if lead > 0 else 'loses' if lead < 0 else 'draws'} the duel!"
    changes = ", ".join(f"{side.sign} {turn.change(side):+}" for side in Side if turn.change(side))
    changes = changes or "the counts stay the same"
    if not turn.profit:
        return f"{action}: {changes}. Nobody gains."
    name = match.name(mover).replace("You", "you")
    verdict = "better" if turn.profit > 0 else "worse"
    return f"{action}: {changes}. That is {abs(turn.profit)} {verdict} for {name}."


def draw_legend(canvas: Canvas, line: Rect, side: Side) -> None:
    theme, column = canvas.theme, canvas.column
    icon = Rect(line.centerx - 33 * column, line.top + canvas.scale, 2 * column, 2 * column)
    for look, words in LEGEND:
        draw_shape(canvas, icon, side, look)
        icon.left = canvas.text(words, (icon.right + column // 2, line.top), theme.dim).right + 2 * column
    icon.left = canvas.text("By this move:", (icon.left + column, line.top), theme.dim).right + column
    for gained, words in ((True, "gained"), (False, "lost")):
        draw_changed(canvas, Viewport.filling(icon, Box(0, 0, 1, 1)), [(0, 0)], side, gained)
        icon.left = canvas.text(words, (icon.right + column // 2, line.top), theme.dim).right + 2 * column
