"""`vgalife challenge --text`: the Challenge as it was played in 1987, one line at a time."""

import io
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from typing import TypeVar

from game.base.errors import InputError, WorkError
from game.base.jobs import Task
from game.base.numbers import counted
from game.cli import streams
from game.cli.options import Parser
from game.engines.choose import make_world
from game.engines.world import World
from game.judge.judge import judge
from game.judge.verdict import Verdict
from game.life.geometry import Box
from game.modes.challenge.contest import (
    NO_MEDAL,
    Contest,
    Placement,
    advice,
    last_shown,
    parse_cell,
    parse_cell_count,
    prize,
)
from game.modes.challenge.daily import Streak, against_par, daily_contest, daily_par
from game.modes.challenge.organism import BOX, COUNTS, SIDE, Organism, famous_name, pattern_of
from game.modes.challenge.scores import ScoreBook
from game.modes.challenge.weighing import weigh
from game.storage.paths import user_folders

T = TypeVar("T")

INTRODUCTION = f"""\
THE CHALLENGE

Make an organism that lives as long as it can, from fewer than {COUNTS.stop} cells.
A cell with two or three neighbors lives on. Any other dies.
An empty place with exactly three neighbors gets a new cell.
Keep your cells close together: scattered ones die in two generations.
"""
# As much of the endless matrix as fits a terminal of 80 x 24.
SCREEN = Box.centered(79, 21).moved(*BOX.center)
# Every generation is shown up to this one. After it, ever more are left out.
SHOWN_ONE_BY_ONE = 100
FIRST_PAUSE = 0.3
SHORTEST_PAUSE = 0.04


def main(words: Sequence[str]) -> None:
    parser = Parser("challenge", "Place fewer than 15 cells, and see how long they live.")
    parser.add_argument("--text", action="store_true", help="play in the terminal")
    parser.add_argument("--daily", action="store_true", help="today's challenge, with some cells fixed")
    arguments = parser.parse_args(words)
    if not arguments.text:
        raise InputError("Add --text to play in the terminal, or run `vgalife` and choose the Challenge.")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    play(date.today(), arguments.daily)


def play(today: date, daily: bool) -> None:
    print(INTRODUCTION)
    question = f"Number of cells (1 to {COUNTS[-1]}): "
    contest = (
        daily_contest(today) if daily else Contest(_ask(question, parse_cell_count, "the number of cells"))
    )
    par = daily_par(today, Task()) if daily else None
    if par is not None:
        print(against_par(par, None))
    if not contest.goals:
        print(NO_MEDAL)
    organism = _place(contest)
    verdict = judge(pattern_of(organism))
    with streams.stop_at_closed_pipe():
        _scroll(make_world(pattern_of(organism)), last_shown(verdict))
        if name := famous_name(organism):
            print(f"A famous pattern: {name}.")
    _record(contest, organism, verdict, today)
    if verdict.census:
        print("It leaves", ", ".join(f"{number} x {name}" for name, number in verdict.counts.items()) + ".")
    print(prize(contest, verdict), advice(contest, verdict))
    _weigh(contest, organism)
    if par is not None:
        streak = Streak.of(ScoreBook(user_folders().home).days_played(), today)
        print(against_par(par, verdict.lifespan), f"{streak.words}.")
    print(f"Verdict: it {verdict.outcome}.")
    if verdict.lifespan is not None:
        print(f"Lifespan: {verdict.lifespan} generation{'' if verdict.lifespan == 1 else 's'}.")


def _at_keyboard() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def _ask(question: str, accept: Callable[[str], T], subject: str) -> T:
    while True:
        print(question, end="", flush=True)
        line = sys.stdin.readline() if sys.stdin else ""
        if not _at_keyboard() or not line:
            print()
        if not line:
            raise InputError(f"The input ended before {subject}.")
        if line.strip():
            try:
                return accept(line.strip())
            except InputError as error:
                print(error)


def _place(contest: Contest) -> Organism:
    placement = Placement(contest)
    if contest.fixed:
        print(f"{contest.title}: these cells are fixed. Add {placement.left} of your own.")
        print("   " + "".join(f"{x:3}" for x in range(1, SIDE + 1)))
        for y in range(1, SIDE + 1):
            print(f"{y:3}" + "".join("  *" if (x, y) in contest.fixed else "  ." for x in range(1, SIDE + 1)))
    print(f"Give each cell as x y: x across and y down, from 1 to {SIDE}.")
    while placement.left:
        subject = f"cell {len(placement.cells) + 1} of {contest.cells}"
        _ask(f"{subject.capitalize()}: ", lambda line: placement.add(parse_cell(line)), subject)
    return placement.cells


def _scroll(world: World, last: int) -> None:
    interactive = _at_keyboard() and sys.stdout.isatty()
    if interactive:
        print("Ctrl+C skips to the verdict.")
    view = BOX
    try:
        while True:
            view = SCREEN.overlap(view.union(world.bounds or view)) or view
            rows = ("".join(".*"[state] for state in row) for row in world.window(view).tolist())
            print(f"\nGeneration {world.generation}: {counted(world.population, 'cell')}", *rows, sep="\n")
            if world.generation >= last:
                break
            if interactive:
                time.sleep(max(SHORTEST_PAUSE, FIRST_PAUSE * 0.97**world.generation))
            world = world.advanced(min(1 + world.generation // SHOWN_ONE_BY_ONE, last - world.generation))
    except KeyboardInterrupt:
        if not interactive:
            raise
    print()


def _weigh(contest: Contest, organism: Organism) -> None:
    try:
        weighing = weigh(organism, contest.fixed, Task())
    except KeyboardInterrupt:
        # Without the C core this can take a while, and the player was told that Ctrl+C skips to the verdict.
        if not _at_keyboard():
            raise
        return
    print(f"{weighing.sentence} That earns a star." if weighing.star else weighing.sentence)
    if weighing.idle:
        print("No star because of", ", ".join(f"({x} {y})" for x, y in sorted(weighing.idle)) + ".")


def _record(contest: Contest, organism: Organism, verdict: Verdict, today: date) -> None:
    book = ScoreBook(user_folders().home)
    if notice := book.table(contest).notice:
        print(notice)
    try:
        standing = book.record(contest, organism, verdict, today)
        if standing and standing.new:
            score = "Endless growth" if verdict.lifespan is None else f"A score of {verdict.lifespan}"
            print(f"{score} is number {standing.rank} in the table for {contest.title}.")
            if _at_keyboard():
                with suppress(EOFError, KeyboardInterrupt):
                    book.sign(contest, standing.score, input(f"Your initials [{standing.score.initials}]: "))
    except WorkError as error:
        print(f"The score was not kept. {error}")
