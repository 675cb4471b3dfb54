"""`vgalife run`: steps a pattern with no window."""

import sys
import time
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.base.numbers import brief, grouped, parse_count
from game.cli import streams
from game.cli.options import FILE_HELP, add_game_options, engine_options, opened_game
from game.cli.outputs import EXTENSIONS, Result, check_capacity, output_for
from game.cli.parser import Parser
from game.cli.pictures import add_picture_options, picture_options
from game.cli.progress import watched
from game.cli.report import EDGES, matrix_in_words, print_json, print_table
from game.cli.show import shown_rows
from game.cli.stepping import Bare, Colored, Stepper
from game.engines.cube import CubeWorld
from game.engines.world import World
from game.formats.capacity import left_out
from game.formats.writing import WRITERS
from game.life.cube import extent_of
from game.storage.files import write_atomically

EXAMPLES = """examples:
  vgalife run acorn.rle -g 5206
  vgalife run gun.rle -g 2^30 -o far.mc
  vgalife run start.txt --matrix 15x15 -g 4 --show
  vgalife run game.vga -o game.rle"""


def main(words: Sequence[str]) -> None:
    arguments = _parser().parse_args(words)
    generations, options = parse_count(arguments.generations), engine_options(arguments)
    path = None if arguments.output is None else Path(arguments.output)
    output = path and output_for(path)
    drawing = picture_options(arguments, path.suffix.lower() if path else "")
    game = opened_game(arguments, named=drawing is not None)
    if path:
        check_capacity(path, game.pattern)
    if generations and game.future:
        if game.edited_later and output and output.colored:
            streams.complain(f"{path} goes on from where the game was saved, without the edits after that.")
        game = replace(game, future=None)
    kind = Colored if drawing or (output and output.colored) else Bare
    stepper: Stepper = watched("Starting the engine", lambda _: kind(game, options))
    shown: list[list[str]] = []
    goal, seconds = stepper.world.generation + generations, 0.0
    if arguments.show:
        seconds += _step_and_show(stepper, goal, shown if arguments.json else None)
    # If the reader of the shown generations has left, only a file is worth the rest of them.
    if path or not arguments.show:
        seconds += _step(stepper, goal - stepper.world.generation)
    result = Result(game, options, stepper.world, stepper.saved)
    note = ""
    if path and drawing and isinstance(stepper, Colored):
        data, note = watched(f"Drawing {path}", partial(drawing.picture, stepper.simulation))
        write_atomically(path, data)
    elif path and output:
        write_atomically(path, watched(f"Writing {path}", lambda task: output.make(result, task)))
        if path.suffix.lower() in WRITERS and (loss := left_out(stepper.world.environment, str(path))):
            streams.complain(loss)
    _report(arguments, result, seconds, shown, note)


def _parser() -> Parser:
    parser = Parser("run", "Step a pattern with no window, or convert it.", EXAMPLES)
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument(
        "-g",
        "--generations",
        metavar="N",
        default="0",
        help="how many to advance: any size, 2^30 too (default: 0)",
    )
    parser.add_argument("-o", "--output", metavar="OUT", help=f"write the result as {' '.join(EXTENSIONS)}")
    parser.add_argument("--show", action="store_true", help="print every generation as rows of * and .")
    parser.add_argument("--json", action="store_true", help="print one JSON object and nothing else")
    add_game_options(parser)
    add_picture_options(parser)
    return parser


def _step(stepper: Stepper, generations: int) -> float:
    """Returns the seconds that it took."""
    started = time.perf_counter()
    if generations:
        label = f"Going to generation {brief(stepper.world.generation + generations)}"
        watched(label, lambda task: stepper.advance(generations, task))
    return time.perf_counter() - started


def _step_and_show(stepper: Stepper, goal: int, kept: list[list[str]] | None) -> float:
    """Prints each generation, or keeps its rows for the JSON object."""
    seconds = 0.0
    with streams.until_reader_leaves():
        while True:
            rows = shown_rows(stepper.world)
            if kept is None:
                print(f"Generation {grouped(stepper.world.generation)}")
                sys.stdout.writelines(rows)
                print(flush=True)
            else:
                kept.append("".join(rows).split())
            if stepper.world.generation >= goal:
                break
            seconds += _step(stepper, 1)
    return seconds


def _report(arguments: Namespace, result: Result, seconds: float, shown: list[list[str]], note: str) -> None:
    world, name = result.world, result.start.pattern.name
    population, size = watched("Counting the cells", lambda _: _measured(world))
    if arguments.json:
        print_json(
            {
                "generation": world.generation,
                "population": population,
                **dict(zip(("width", "height", "depth"), size, strict=False)),
                "rule": world.rule.notation,
                "matrix": world.matrix.name,
                "edges": None if world.matrix.infinite else EDGES[world.matrix.topology],
                "engine": world.engine,
                "seconds": round(seconds, 7),
                "name": name,
                **({"environment": world.environment.summary} if world.environment.in_force else {}),
                **({"shown": shown} if arguments.show else {}),
            }
        )
        return
    print_table(
        {
            "Name": name,
            "Generation": grouped(world.generation),
            "Population": grouped(population),
            "Size": " x ".join(map(grouped, size)) if population else "",
            "Rule": world.rule.notation,
            "Matrix": matrix_in_words(world.matrix),
            "Factors": world.environment.summary,
            "Engine": f"{world.engine}, {seconds:.3f} s",
            "Written to": f"{arguments.output} ({note})" if note else arguments.output or "",
        }
    )


def _measured(world: World) -> tuple[int, tuple[int, ...]]:
    if isinstance(world, CubeWorld):
        return world.population, extent_of(world.states).size
    bounds = world.bounds
    return world.population, (bounds.width, bounds.height) if bounds else (0, 0)
