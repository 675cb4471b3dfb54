"""`vgalife run`: steps a pattern with no window, prints it or writes it, and reports on it."""

import sys
import time
from argparse import Namespace
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from game.base.errors import InputError
from game.base.jobs import Task
from game.base.numbers import brief, grouped, parse_count
from game.cli import outputs, streams
from game.cli.options import Parser, add_game_options, engine_options, opened_game, rule_folders
from game.cli.outputs import SAVE_EXTENSION, Drawing
from game.cli.progress import with_progress
from game.cli.streams import EDGES, describe_matrix, print_json, print_table
from game.engines.choose import make_world
from game.engines.cube import CubeWorld
from game.engines.options import EngineOptions
from game.engines.world import World
from game.formats.plaintext import rows_of, strips_of
from game.formats.writing import environment_warning, write_pattern
from game.life.cube import extent_of
from game.life.geometry import Box
from game.life.matrix import LARGEST_SIDE
from game.life.saved_game import SavedGame
from game.storage.files import write_atomically
from game.storage.games import game_to_bytes
from game.storage.paths import user_folders
from game.storage.rule_files import accompany

if TYPE_CHECKING:
    from game.sim.simulation import Simulation

EXAMPLES = """examples:
  vgalife run acorn.rle -g 5206
  vgalife run gun.rle -g 2^30 -o far.mc
  vgalife run start.txt --matrix 15x15 -g 4 --show
  vgalife run game.vga -o game.rle
  vgalife run acorn.rle -g 100 -o - | vgalife judge -"""
STANDARD_OUTPUT = "-"


class EngineStepper:
    """Steps as a `Simulation` does, but with no colors and no history, which is the fastest way."""

    def __init__(self, game: SavedGame, options: EngineOptions) -> None:
        self._name, self._comments = game.pattern.name, game.pattern.comments
        self.world = make_world(game.pattern, options)

    def run_on(self, generations: int, task: Task) -> None:
        self.world = self.world.advanced(generations, task)

    def saved(self) -> SavedGame:
        return SavedGame(replace(self.world.pattern(), name=self._name, comments=self._comments))


Stepper: TypeAlias = "EngineStepper | Simulation"


def main(words: Sequence[str]) -> None:
    arguments = _parser().parse_args(words)
    generations, options = parse_count(arguments.generations), engine_options(arguments)
    piped = arguments.output == STANDARD_OUTPUT
    if piped and (arguments.json or arguments.show):
        flag = "--json" if arguments.json else "--show"
        raise InputError(
            f"-o - and {flag} both print on standard output. Give -o a file's name, or drop {flag}."
        )
    path = None if arguments.output is None or piped else Path(arguments.output)
    extension = path.suffix.lower() if path else ""
    if path:
        outputs.check_output_path(path)
    draw = outputs.asked_drawing(arguments, extension)
    game = opened_game(arguments, named=draw is not None)
    outputs.check_capacity(extension, game.pattern)
    if generations and game.future:
        if game.edited_later and extension == SAVE_EXTENSION:
            streams.print_error(
                f"{path} goes on from where the game was saved, without the edits after that."
            )
        game = replace(game, future=None)
    kind: type[Stepper] = EngineStepper
    if draw or extension == SAVE_EXTENSION:
        from game.sim.simulation import Simulation

        kind = Simulation
    stepper = with_progress("Starting the engine", lambda _: kind(game, options))
    shown: list[list[str]] = []
    goal, seconds = stepper.world.generation + generations, 0.0
    if arguments.show:
        seconds += _step_and_show(stepper, goal, shown if arguments.json else None)
    # If a closed pipe cut --show short, the remaining generations matter only for an output file.
    if path or not arguments.show:
        seconds += _step(stepper, goal - stepper.world.generation)
    if piped:
        _print_rle(stepper)
        return
    note = _write(path, stepper, draw, arguments) if path else ""
    _report(arguments, stepper.world, game.pattern.name, seconds, shown, note)


def _parser() -> Parser:
    parser = Parser("run", "Step a pattern with no window, or convert it.", EXAMPLES)
    parser.add_argument(
        "-g",
        "--generations",
        metavar="N",
        default="0",
        help="how many to advance: any size, 2^30 too (default: 0)",
    )
    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        help=f"write the result as {' '.join(outputs.output_extensions())}; - prints it as RLE",
    )
    parser.add_argument("--show", action="store_true", help="print every generation as rows of * and .")
    parser.add_argument("--json", action="store_true", help="print one JSON object and nothing else")
    add_game_options(parser)
    outputs.add_picture_options(parser)
    return parser


def _step(stepper: Stepper, generations: int) -> float:
    """Returns the seconds that it took."""
    started = time.perf_counter()
    if generations:
        label = f"Going to generation {brief(stepper.world.generation + generations)}"
        with_progress(label, lambda task: stepper.run_on(generations, task))
    return time.perf_counter() - started


def _step_and_show(stepper: Stepper, goal: int, kept: list[list[str]] | None) -> float:
    """Prints each generation, or keeps its rows for the JSON object."""
    seconds = 0.0
    with streams.stop_at_closed_pipe():
        while True:
            rows = _shown_rows(stepper.world)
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


def _write(path: Path, stepper: Stepper, draw: Drawing | None, arguments: Namespace) -> str:
    """Writes the output file. Returns a note on it, if it is a picture."""
    extension, label, note, warning = path.suffix.lower(), f"Writing {path}", "", ""
    if draw and not isinstance(stepper, EngineStepper):
        data, note = with_progress(f"Drawing {path}", partial(draw, stepper))
    elif extension == SAVE_EXTENSION:
        data = with_progress(label, lambda _: game_to_bytes(stepper.saved()))
    else:
        data = with_progress(label, lambda _: write_pattern(stepper.saved().pattern, extension))
        warning = environment_warning(stepper.world.environment, str(path))
    write_atomically(path, data)
    if warning:
        streams.print_error(warning)
    folders = [*rule_folders(arguments), user_folders().rules]
    if news := with_progress(label, partial(accompany, path, stepper.world.rule, folders)):
        streams.print_error(news)
    return note


def _print_rle(stepper: Stepper) -> None:
    extension = ".rle3" if stepper.world.matrix.depth else ".rle"
    data = with_progress("Writing RLE", lambda _: write_pattern(stepper.saved().pattern, extension))
    with streams.stop_at_closed_pipe():
        sys.stdout.write(data.decode())
    if warning := environment_warning(stepper.world.environment, "RLE"):
        streams.print_error(warning)


def _report(
    arguments: Namespace, world: World, name: str, seconds: float, shown: list[list[str]], note: str
) -> None:
    population, size = with_progress("Counting the cells", lambda _: _population_and_size(world))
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
            "Matrix": describe_matrix(world.matrix),
            "Factors": world.environment.summary,
            "Engine": f"{world.engine}, {seconds:.3f} s",
            "Written to": f"{arguments.output} ({note})" if note else arguments.output or "",
        }
    )


def _population_and_size(world: World) -> tuple[int, tuple[int, ...]]:
    if isinstance(world, CubeWorld):
        return world.population, extent_of(world.states).size
    bounds = world.bounds
    return world.population, (bounds.width, bounds.height) if bounds else (0, 0)


def _shown_rows(world: World) -> Iterator[str]:
    """Rows of `*` and `.`, some at a time: the whole matrix, or along an unbounded side the live cells."""
    if isinstance(world, CubeWorld):
        return (f"z={z}\n{rows_of(plane).decode()}" for z, plane in enumerate(world.states))
    live, matrix = world.bounds or Box(0, 0, 1, 1), world.matrix
    left, width = (-(matrix.width // 2), matrix.width) if matrix.width else (live.left, live.width)
    top, height = (-(matrix.height // 2), matrix.height) if matrix.height else (live.top, live.height)
    if max(width, height) > LARGEST_SIDE:
        raise InputError(
            f"--show cannot print generation {brief(world.generation)}: "
            f"it is {brief(width)} x {brief(height)} cells, and the limit is {LARGEST_SIDE:,} a side."
        )
    strips = strips_of(Box(left, top, width, height))
    return (rows_of(world.rule.living(world.window(strip))).decode() for strip in strips)
