"""`vgalife judge`: a pattern's fate, lifespan and census, with no window."""

from collections.abc import Sequence

from game.base.numbers import grouped, parse_count
from game.cli.options import Parser, add_game_options, engine_options, opened_game
from game.cli.progress import with_progress
from game.cli.streams import print_json, print_table
from game.judge.judge import judge
from game.judge.verdict import LIMITS, Verdict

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
    verdict = with_progress("Judging", lambda task: judge(pattern, task, limits, options))
    (_print_as_json if arguments.json else _print_as_text)(verdict)


def _print_as_json(verdict: Verdict) -> None:
    print_json(
        {
            "fate": verdict.fate.value,
            "lifespan": verdict.lifespan,
            "period": verdict.period,
            "population": verdict.population,
            "census": verdict.counts,
            "speed": verdict.speed,
            "direction": verdict.direction,
            "reason": verdict.reason or None,
        }
    )


def _print_as_text(verdict: Verdict) -> None:
    figures = {"Lifespan": verdict.lifespan, "Period": verdict.period, "Population": verdict.population}
    print_table(
        {
            "Fate": f"It {verdict.outcome}.",
            **{label: grouped(figure) for label, figure in figures.items() if figure is not None},
            "Reason": verdict.reason,
        }
    )
    if verdict.census:
        print("Census")
    for object_type, number in verdict.census:
        print(f"{number:>10,}  {object_type.name} ({object_type.kind})")
