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
from game.cli.outputs import (
    SAVE_EXTENSION,
    PictureOptions,
    add_picture_options,
    check_capacity,
    check_output_path,
    output_extensions,
    picture_options,
)
from game.cli.parser import Parser
from game.cli.progress import with_progress
from game.cli.report import EDGES, matrix_in_words, print_json, print_table
from game.cli.show import shown_rows
from game.cli.stepping import Bare, Colored, Stepper
from game.engines.cube import CubeWorld
from game.engines.world import World
from game.formats.capacity import left_out
from game.formats.writing import write_pattern
from game.life.cube import extent_of
from game.storage.files import write_atomically
from game.storage.games import game_to_bytes

EXAMPLES = """examples:
  vgalife run acorn.rle -g 5206
  vgalife run gun.rle -g 2^30 -o far.mc
  vgalife run start.txt --matrix 15x15 -g 4 --show
  vgalife run game.vga -o game.rle"""


def main(words: Sequence[str]) -> None:
    arguments = _parser().parse_args(words)
    generations, options = parse_count(arguments.generations), engine_options(arguments)
    path = None if arguments.output is None else Path(arguments.output)
    extension = path.suffix.lower() if path else ""
    if path:
        check_output_path(path)
    drawing = picture_options(arguments, extension)
    game = opened_game(arguments, named=drawing is not None)
    check_capacity(extension, game.pattern)
    if generations and game.future:
        if game.edited_later and extension == SAVE_EXTENSION:
            streams.complain(f"{path} goes on from where the game was saved, without the edits after that.")
        game = replace(game, future=None)
    kind = Colored if drawing or extension == SAVE_EXTENSION else Bare
    stepper: Stepper = with_progress("Starting the engine", lambda _: kind(game, options))
    shown: list[list[str]] = []
    goal, seconds = stepper.world.generation + generations, 0.0
    if arguments.show:
        seconds += _step_and_show(stepper, goal, shown if arguments.json else None)
    # If the reader of the shown generations has left, only a file is worth the rest of them.
    if path or not arguments.show:
        seconds += _step(stepper, goal - stepper.world.generation)
    note = _write(path, stepper, drawing) if path else ""
    _report(arguments, stepper.world, game.pattern.name, seconds, shown, note)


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
    parser.add_argument(
        "-o", "--output", metavar="OUT", help=f"write the result as {' '.join(output_extensions())}"
    )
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
        with_progress(label, lambda task: stepper.advance(generations, task))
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


def _write(path: Path, stepper: Stepper, drawing: PictureOptions | None) -> str:
    """Writes the output file. Returns a note on it, if it is a picture."""
    extension, label, note = path.suffix.lower(), f"Writing {path}", ""
    if drawing and isinstance(stepper, Colored):
        data, note = with_progress(f"Drawing {path}", partial(drawing.picture, stepper.simulation))
        write_atomically(path, data)
    elif extension == SAVE_EXTENSION:
        write_atomically(path, with_progress(label, lambda _: game_to_bytes(stepper.saved())))
    else:
        write_atomically(
            path, with_progress(label, lambda _: write_pattern(stepper.saved().pattern, extension))
        )
        if warning := left_out(stepper.world.environment, str(path)):
            streams.complain(warning)
    return note


def _report(
    arguments: Namespace, world: World, name: str, seconds: float, shown: list[list[str]], note: str
) -> None:
    population, size = with_progress("Counting the cells", lambda _: _measured(world))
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
