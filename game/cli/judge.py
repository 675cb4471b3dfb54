"""`vgalife judge`: a pattern's fate, lifespan and census, with no window."""

from collections.abc import Sequence

from game.base.numbers import grouped, parse_count
from game.cli.options import Parser, add_game_options, engine_options, opened_game
from game.cli.progress import with_progress
from game.cli.streams import print_json, print_table
from game.judge.facts import figures_of
from game.judge.identity import Identity, identity_of
from game.judge.verdict import LIMITS
from game.modes.identify import known_as

EXAMPLES = """examples:
  vgalife judge acorn.rle
  vgalife judge soup.rle --matrix large --wrap --json"""


def main(words: Sequence[str]) -> None:
    parser = Parser("judge", "Tell what becomes of a pattern, exactly when, and what it leaves.", EXAMPLES)
    parser.add_argument("--json", action="store_true", help="print one JSON object and nothing else")
    parser.add_argument(
        "--limit",
        metavar="N",
        help=f"give up after N generations, however much work they are (default: {LIMITS.generations:,}, "
        "or sooner if there are many cells)",
    )
    add_game_options(parser)
    arguments = parser.parse_args(words)
    options, limits = engine_options(arguments), LIMITS
    if arguments.limit is not None:
        limits = LIMITS.for_generations(parse_count(arguments.limit, "The limit"))
    pattern = opened_game(arguments, named=False).pattern
    identity = with_progress("Judging", lambda task: identity_of(pattern, task, limits, options))
    (_print_as_json if arguments.json else _print_as_text)(identity)


def _print_as_json(identity: Identity) -> None:
    verdict, title = identity.verdict, known_as(identity)
    print_json(
        {
            "fate": verdict.fate.value,
            "lifespan": verdict.lifespan,
            "period": verdict.period,
            "population": verdict.population,
            "census": verdict.counts,
            "speed": verdict.speed,
            "direction": verdict.direction,
            "reason": identity.reason or None,
            "objects": [
                {"apgcode": kind.apgcode, "name": kind.title and kind.name, "count": number}
                for kind, number in verdict.census
            ],
            "name": title and title.lower(),
            **_further_fields(identity),
        }
    )


def _further_fields(identity: Identity) -> dict[str, object]:
    """Each is there only if it applies."""
    if identity.machine:
        return {"growth_period": identity.machine.period}
    if (measures := identity.measures) is None:
        return {}
    fields: dict[str, object] = {
        "mod": measures.mod,
        "heat": measures.heat,
        "min_population": measures.min_population,
        "max_population": measures.max_population,
    }
    return fields if measures.volatility is None else fields | {"volatility": measures.volatility}


def _print_as_text(identity: Identity) -> None:
    verdict = identity.verdict
    figures = {"Lifespan": verdict.lifespan, "Period": verdict.period, "Population": verdict.population}
    print_table(
        {
            "Name": known_as(identity) or "",
            "Fate": f"It {verdict.outcome}.",
            **{label: grouped(figure) for label, figure in figures.items() if figure is not None},
            **{fact.label: fact.value for fact in figures_of(identity)},
            "Reason": identity.reason,
        }
    )
    if verdict.census:
        print("Census")
    for object_type, number in verdict.census:
        code = f"  {object_type.apgcode}" if object_type.title else ""
        print(f"{number:>10,}  {object_type.name} ({object_type.kind}){code}")
