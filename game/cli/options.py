"""The argument parser, the options that every command with a FILE shares, and opening that file."""

import os
import re
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NoReturn, get_args

from game.base.errors import InputError
from game.base.numbers import parse_count
from game.base.text import safe_line
from game.cli import streams
from game.cli.progress import with_progress
from game.engines.options import DEFAULT_OPTIONS, EngineName, EngineOptions
from game.formats.errors import MissingRuleError
from game.formats.rules.book import RuleBook, built_in_if_alike
from game.life.conversion import converted
from game.life.environment import CHANCES, NO_ENVIRONMENT, Environment, parse_chance, parse_old_age
from game.life.matrix import Matrix
from game.life.matrix_notation import parse_matrix, parse_suffix
from game.life.rules.rule import Rule
from game.life.saved_game import SavedGame
from game.storage.files import read_file, read_stream
from game.storage.games import game_from_bytes, named_for_file
from game.storage.paths import expanded, user_folders
from game.storage.rule_files import book_of, is_rule_file, load_rules

STANDARD_INPUT = "standard input"
MOST_MEMORY = 1 << 24
ENVIRONMENT_OPTIONS = ("old_age", *CHANCES, "seed", "no_environment")


class Parser(ArgumentParser):
    """Reports bad usage as any other bad input: as an InputError with one message."""

    def __init__(self, command: str, description: str, epilog: str | None = None) -> None:
        super().__init__(
            prog=f"vgalife {command}".strip(),
            description=description,
            epilog=epilog,
            formatter_class=RawDescriptionHelpFormatter,
        )

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See `{self.prog} --help`.")


def add_game_options(parser: ArgumentParser, *, needs_file: bool = True) -> None:
    """FILE and the options for it. Read them with `opened_game` or `optional_game`, and `engine_options`."""
    file_help = "a saved game or any pattern file; - is standard input"
    parser.add_argument("file", metavar="FILE", nargs=None if needs_file else "?", help=file_help)
    parser.add_argument(
        "--matrix",
        metavar="M",
        help="small, medium, large, WxH, NxNxN or infinite, with the pattern centered (default: the file's)",
    )
    parser.add_argument("--wrap", action="store_true", help="join the matrix's edges")
    parser.add_argument(
        "--rule", metavar="R", help="in place of the file's rule, such as B36/S23 or a rule table's name"
    )
    parser.add_argument(
        "--rules", metavar="DIR", action="append", default=[], help="also look for .rule files in this folder"
    )
    parser.add_argument(
        "--engine",
        metavar="E",
        type=str.lower,
        choices=get_args(EngineName),
        default=DEFAULT_OPTIONS.engine,
        help="auto (default), numpy (no native core), tiles or hash",
    )
    parser.add_argument(
        "--memory",
        metavar="MB",
        default=str(DEFAULT_OPTIONS.memory_mb),
        help=f"cap for loading and for the engine (default: {DEFAULT_OPTIONS.memory_mb})",
    )
    _add_environment_options(parser)


def engine_options(arguments: Namespace) -> EngineOptions:
    size = re.fullmatch(r"(?i)([0-9][0-9,_]{0,20}) ?(?:m|mi?b|(g|gi?b))?", arguments.memory.strip())
    megabytes = int(re.sub("[,_]", "", size[1])) * (1024 if size[2] else 1) if size else 0
    if megabytes < 1:
        typed = safe_line(arguments.memory, 40)
        raise InputError(
            f'--memory takes a whole number of megabytes, 1 or more, such as 500, not "{typed}".'
        )
    return EngineOptions(arguments.engine, min(megabytes, MOST_MEMORY))


def opened_game(arguments: Namespace, *, named: bool = True) -> SavedGame:
    """FILE, in the matrix and under the rule asked for. If `named`, one with no name takes the file's."""
    game, source, rule, matrix = _game_and_changes(arguments)
    notices, edited_later = game.pattern.notices, game.edited_later
    if named and arguments.file != "-":
        game = named_for_file(game, Path(source))
    if (environment := _asked_environment(arguments, game.pattern.environment)) != game.pattern.environment:
        game = game.started_anew(replace(game.pattern, environment=environment))
    subject = f"The pattern in {source}"
    game = with_progress("Placing the cells", lambda _: converted(game, rule, matrix, subject))
    if arguments.wrap and not game.pattern.matrix.wraps:
        game = game.started_anew(replace(game.pattern, matrix=_wrapped(game.pattern.matrix)))
    if edited_later and not game.edited_later:
        notices += ("The game starts anew from where it was saved, without the edits after that.",)
    for notice in notices:
        streams.print_error(f"{source}: {notice}")
    return game


def _game_and_changes(arguments: Namespace) -> tuple[SavedGame, str, Rule | None, Matrix | None]:
    """FILE as it is, its name for messages, and what `--rule` and `--matrix` ask for."""
    beside = [] if arguments.file == "-" else [Path(arguments.file).parent]
    rules = book_of([*beside, *rule_folders(arguments), user_folders().rules])
    suffix = "" if is_rule_file(arguments.rule or "") else (arguments.rule or "").partition(":")[2].strip()
    matrix = parse_suffix(suffix) if suffix else None
    matrix = matrix if arguments.matrix is None else parse_matrix(arguments.matrix)
    read = partial(_read_game, arguments, rules._replace(fallback_matrix=matrix))
    try:
        rule = asked_rule(arguments.rule, rules)
    except MissingRuleError as missing:
        # It may be the rule that FILE itself carries.
        try:
            game, source = read(None)
        except InputError:
            raise missing from None
        return game, source, asked_rule(arguments.rule, rules.with_rule(game.pattern.rule)), matrix
    return *read(rule), rule, matrix


def _read_game(arguments: Namespace, rules: RuleBook, fallback_rule: Rule | None) -> tuple[SavedGame, str]:
    memory_mb = engine_options(arguments).memory_mb
    data, source = read_input(arguments.file)
    read = partial(
        game_from_bytes, data, source, fallback_rule=fallback_rule, memory_mb=memory_mb, rules=rules
    )
    return with_progress(f"Reading {source}", read), source


def asked_rule(typed: str | None, rules: RuleBook) -> Rule | None:
    """Here alone a rule may be a file's path, since the player typed it."""
    if typed is None:
        return None
    if is_rule_file(typed):
        return built_in_if_alike(with_progress(f"Reading {typed}", partial(load_rules, Path(typed)))[0])
    return with_progress("Reading the rule", partial(rules.parse, typed))[0]


def rule_folders(arguments: Namespace) -> list[Path]:
    """Those of `--rules`, in the order given."""
    for typed in arguments.rules:
        if not os.path.isdir(expanded(typed)):  # noqa: PTH112
            raise InputError(
                f'--rules takes a folder of .rule files, and "{safe_line(typed, 200)}" is not one.'
            )
    return [expanded(typed).absolute() for typed in arguments.rules]


def optional_game(arguments: Namespace) -> SavedGame | None:
    """For the commands that can start at the title."""
    if arguments.file is not None:
        return opened_game(arguments)
    for option in ("matrix", "wrap", "rule", *ENVIRONMENT_OPTIONS):
        if getattr(arguments, option) not in (None, False):
            flag = option.replace("_", "-")
            raise InputError(f"--{flag} needs a FILE. With none, choose New game on the title screen.")
    return None


def read_input(typed: str) -> tuple[bytes, str]:
    """A file or standard input, and its name. Not a job, which could not stop while it waits."""
    if typed == "-":
        return read_stream(streams.input_bytes(), STANDARD_INPUT), STANDARD_INPUT
    if not typed:
        raise InputError("The file's name is empty.")
    return read_file(Path(typed)), typed


def _wrapped(matrix: Matrix) -> Matrix:
    if matrix.infinite:
        raise InputError(
            "--wrap needs a matrix with edges, and this one is infinite. Add --matrix large, say."
        )
    return matrix.wrapped(True)


def _add_environment_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("environment (default: the file's own)")
    group.add_argument("--old-age", metavar="N", help="no cell lives more than N generations; 0 is off")
    group.add_argument(
        "--birth-chance",
        metavar="P",
        help="that an empty place comes alive, as 0.5%%, 0.005 or 1/200; if infinite, only beside life",
    )
    group.add_argument("--death-chance", metavar="P", help="that a live cell dies")
    group.add_argument("--mutation-chance", metavar="P", help="that a cell at or beside life defies the rule")
    group.add_argument("--seed", metavar="N", help="the same seed gives the same future")
    group.add_argument("--no-environment", action="store_true", help="drop the file's own factors")


def _asked_environment(arguments: Namespace, own: Environment) -> Environment:
    settings: dict[str, Any] = {
        field: parse_chance(typed, f"The chance of {event}")
        for field, event in CHANCES.items()
        if (typed := getattr(arguments, field)) is not None
    }
    if arguments.old_age is not None:
        settings["old_age"] = parse_old_age(arguments.old_age)
    if arguments.seed is not None:
        settings["seed"] = parse_count(arguments.seed, "The seed")
    return replace(NO_ENVIRONMENT if arguments.no_environment else own, **settings)
