"""The options that set the world-wide environmental factors."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from typing import Any

from game.base.numbers import parse_count
from game.life.environment import CHANCES, NO_ENVIRONMENT, Environment, parse_chance, parse_old_age

OPTIONS = ("old_age", *CHANCES, "seed", "no_environment")


def add_environment_options(parser: ArgumentParser) -> None:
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


def asked_environment(arguments: Namespace, own: Environment) -> Environment:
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
