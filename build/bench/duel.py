"""The Duel's ladder: each opponent against the one below and against itself, and how long it thinks."""

import statistics
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from bench.headless import at_title
from bench.table import Table, duration
from game.app.launch import WORKER_TURN
from game.app.replay import FRAME
from game.app.script import TEXT_VERBS
from game.base.jobs import Task
from game.modes.duel.match import FORESIGHT
from game.modes.duel.opponents import LADDER
from game.modes.duel.rules import Duel, Position, Side
from game.modes.duel.thinking import Manner, choose_move
from game.scenes.duel.ladder import LadderScene
from game.ui.scene import Push

GAMES = 200
LEAST_WINS = 0.7
FAIR = (0.4, 0.6)
LONGEST_THOUGHT = 1.0
LONGEST_FRAME = 0.05
FRAMES = 600
# Stand-ins for people: one who points at five moves and reads the preview, and one who takes every tip.
BEGINNER = Manner(glance=5)
TIPS = Manner(foresight=FORESIGHT)

# The seconds that each move took.
Thoughts = dict[Manner, list[float]]


def _play(seed: int, manners: tuple[Manner, Manner], thoughts: Thoughts) -> Position:
    """The first manner has the round side, which moves first if the seed is even."""
    duel = Duel(seed, Side(seed % 2))
    position = duel.start()
    while not position.result:
        manner, began = manners[position.mover], time.perf_counter()
        move = choose_move(position, manner, seed, Task())
        thoughts[manner].append(time.perf_counter() - began)
        position = duel.after(position, move)
    return position


def _series(one: Manner, other: Manner, thoughts: Thoughts) -> tuple[list[Side | None], str]:
    """The winner of each seed's game, and the median number of moves."""
    ends = [_play(seed, (one, other), thoughts) for seed in range(GAMES)]
    winners = [end.result.winner for end in ends if end.result]
    return winners, f"{statistics.median(len(end.moves) for end in ends):.0f}"


def _rungs(thoughts: Thoughts) -> Table:
    table = Table(
        f"Up the ladder, {GAMES} games each", ("Match", "Median moves", "Draws", "First named wins")
    )
    rungs = [(opponent.name, opponent.manner) for opponent in LADDER]
    matches = [
        *pairwise(rungs),
        (rungs[0], ("Best of five previews", BEGINNER)),
        (("every tip", TIPS), rungs[-1]),
    ]
    for (lower_name, lower), (higher_name, higher) in matches:
        winners, moves = _series(higher, lower, thoughts)
        wins, draws = winners.count(Side.ROUND) / GAMES, winners.count(None) / GAMES
        table.add(
            f"{higher_name} against {lower_name}",
            moves,
            f"{draws:.1%}",
            f"{wins:.1%}",
            met=wins >= LEAST_WINS,
        )
    return table


def _equals(thoughts: Thoughts) -> Table:
    table = Table(
        f"Between equals, {GAMES} games each", ("Both sides", "Median moves", "Decided", "First mover wins")
    )
    for opponent in LADDER:
        winners, moves = _series(opponent.manner, opponent.manner, thoughts)
        first_won = Counter(winner == seed % 2 for seed, winner in enumerate(winners) if winner is not None)
        share = first_won[True] / first_won.total()
        table.add(
            opponent.name, moves, str(first_won.total()), f"{share:.1%}", met=FAIR[0] <= share <= FAIR[1]
        )
    return table


def _thinking(thoughts: Thoughts) -> Table:
    table = Table("Thinking", ("Opponent", "Moves", "Median", "Longest"))
    for opponent in LADDER:
        seconds = thoughts[opponent.manner]
        row = opponent.name, f"{len(seconds):,}", duration(statistics.median(seconds))
        table.add(*row, duration(max(seconds)), met=max(seconds) <= LONGEST_THOUGHT)
    return table


def _frames(size: tuple[int, int]) -> list[float]:
    """Seconds for each drawn frame of duels in which the player takes every tip, while workers run freely."""
    seconds: list[float] = []
    with at_title(blocking=False) as app:
        app.window.resize(size)
        app.attempt(lambda: Push(LadderScene(app.context)))
        app.frame(TEXT_VERBS["key"]("end return"), FRAME)
        app.show()
        while len(seconds) < FRAMES:
            state, began = app.state(), time.perf_counter()
            keys = "r" if state["scene"] == "duel_result" else "t space" * (state["phase"] == "choosing")
            app.frame(TEXT_VERBS["key"](keys) if keys else (), FRAME)
            if app.show():
                seconds.append(time.perf_counter() - began)
    return seconds


def _smoothness() -> Table:
    table = Table(f"Frames against {LADDER[-1].name}", ("Window", "Median", "Longest"))
    usual_turn = sys.getswitchinterval()
    sys.setswitchinterval(WORKER_TURN)
    for size in ((1280, 720), (1920, 1080)):
        seconds = _frames(size)
        row = f"{size[0]}x{size[1]}", duration(statistics.median(seconds)), duration(max(seconds))
        table.add(*row, met=max(seconds) <= LONGEST_FRAME)
    sys.setswitchinterval(usual_turn)
    return table


def run() -> Iterator[Table]:
    thoughts: Thoughts = defaultdict(list)
    yield _rungs(thoughts)
    yield _equals(thoughts)
    yield _thinking(thoughts)
    yield _smoothness()
