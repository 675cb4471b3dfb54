"""`vgalife search`: runs soups and counts what they leave, adds up separate runs, or prints one soup."""

import glob
import os
import time
from argparse import Namespace
from collections.abc import Sequence
from functools import cache, partial
from random import Random

from game.base.errors import InputError
from game.base.jobs import Task
from game.base.numbers import brief, counted, parse_count
from game.base.text import safe_line
from game.cli import streams
from game.cli.options import Parser, asked_rule, read_input, rule_folders
from game.cli.progress import with_partial_result, with_progress
from game.cli.search_report import gap_words, report_lines
from game.formats.rules.book import RuleBook
from game.formats.writing import write_pattern
from game.life.rules.lifelike import LIFE
from game.life.rules.rule import Rule
from game.search.findings import Findings
from game.search.hunt import hunt
from game.search.result_json import fields_of, read_results
from game.search.results import LARGEST_NUMBER, Result, merged
from game.search.seeds import checked_seed, fresh_seed, seed_and_number
from game.search.soups import SYMMETRIES, Soups, parse_symmetry
from game.storage.paths import user_folders
from game.storage.rule_files import book_of, is_rule_file

DEFAULT_SOUPS = 10_000
MOST_CORES = 1024
# The options that have no meaning beside each of these two.
IDLE_BESIDE = {
    "--merge": ("--seed", "--first", "-n", "--rule", "--symmetry", "--cores", "--soup"),
    "--soup": ("--seed", "--first", "-n", "--cores", "--json", "--text"),
}

EXAMPLES = """examples:
  vgalife search
  vgalife search --seed pond_ -n 1e6 --json > a.json
  vgalife search --seed pond_ -n 1e6 --first 1e6 --json > b.json
  vgalife search --merge a.json b.json > sum.json
  vgalife search --merge sum.json --text
  vgalife search --soup pond_42 | vgalife -

Ctrl+C stops the search, and prints what it has found."""


def main(words: Sequence[str]) -> None:
    arguments = _parser().parse_args(words)
    _refuse_idle_options(arguments)
    rules = book_of([*rule_folders(arguments), user_folders().rules])
    if arguments.merge:
        _merge(arguments, rules)
    elif arguments.soup is not None:
        seed, number = seed_and_number(arguments.soup)
        pattern = _soups(seed, arguments, rules).pattern(number)
        print(write_pattern(pattern, ".rle").decode(), end="")
    else:
        _search(arguments, rules)


def _parser() -> Parser:
    parser = Parser(
        "search", "Run random soups to their end, and count the objects that they leave.", EXAMPLES
    )
    add = parser.add_argument
    add("--seed", metavar="TEXT", help="a soup's name is this and its number (default: a fresh seed)")
    add("--first", metavar="K", help="the number of the first soup (default: 0)")
    add("-n", metavar="N", help=f"how many soups: 1e6 and 2^20 too (default: {DEFAULT_SOUPS:,})")
    add("--rule", metavar="R", help="a two-state B/S or isotropic rule without B0 (default: B3/S23)")
    add(
        "--rules", metavar="DIR", action="append", default=[], help="also look for .rule files in this folder"
    )
    add("--symmetry", metavar="S", help=f"{', '.join(SYMMETRIES)} (default: C1, which is none)")
    add("--cores", metavar="N", help="how many cores to use (default: all)")
    form = parser.add_mutually_exclusive_group().add_argument
    form("--json", action="store_true", default=None, help="print one JSON object, which --merge can read")
    form("--text", action="store_true", default=None, help="print a report (the default, but for --merge)")
    add(
        "--merge",
        metavar="FILE",
        nargs="+",
        action="extend",
        help="add up the --json results of separate runs into one; - is standard input",
    )
    add("--soup", metavar="NAME", help="print that soup as RLE, in the --rule and --symmetry")
    return parser


def _refuse_idle_options(arguments: Namespace) -> None:
    given = {option for option, value in vars(arguments).items() if value is not None}
    for option, others in IDLE_BESIDE.items():
        for other in others:
            if {option.lstrip("-"), other.lstrip("-")} <= given:
                raise InputError(f"{other} cannot be used with {option}. See `vgalife search --help`.")


def _soups(seed: str, arguments: Namespace, rules: RuleBook) -> Soups:
    if arguments.rule and not is_rule_file(arguments.rule) and arguments.rule.partition(":")[2].strip():
        typed = safe_line(arguments.rule, 40)
        raise InputError(f'Soups run in the infinite matrix, so give the rule "{typed}" without its suffix.')
    symmetry = "C1" if arguments.symmetry is None else parse_symmetry(arguments.symmetry)
    return Soups(seed, asked_rule(arguments.rule, rules) or LIFE, symmetry)


def _search(arguments: Namespace, rules: RuleBook) -> None:
    seed = fresh_seed(Random()) if arguments.seed is None else checked_seed(arguments.seed)
    first = 0 if arguments.first is None else parse_count(arguments.first, "The number of the first soup")
    count = DEFAULT_SOUPS if arguments.n is None else parse_count(arguments.n, "The number of soups")
    if first + count > LARGEST_NUMBER:
        raise InputError("--first and -n go too far: together they may come to at most 2^62.")
    cores = None if arguments.cores is None else parse_count(arguments.cores, "The number of cores")
    if cores is not None and not 1 <= cores <= MOST_CORES:
        raise InputError(f"The number of cores must be from 1 to {MOST_CORES:,}, not {brief(cores)}.")
    soups = _soups(seed, arguments, rules)
    so_far, started = Findings(soups, first), time.perf_counter()

    def work(task: Task) -> Result:
        def note(findings: Findings) -> None:
            nonlocal so_far
            so_far = findings

        return Result.of(hunt(soups, first, count, task, cores, note), time.perf_counter() - started)

    def label() -> str:
        return f"{counted(so_far.count, 'soup')}, {counted(len(so_far.objects), 'kind')} of object"

    with with_partial_result(label, work) as result:
        _print(result, arguments, count)


def _merge(arguments: Namespace, rules: RuleBook) -> None:
    @cache
    def parse_rule(notation: str) -> Rule:
        return rules.parse(notation, Task())[0]

    def read(data: bytes, source: str, _: Task) -> list[Result]:
        return read_results(data, source, parse_rule)

    results = []
    for typed in arguments.merge:
        # The shells of Windows leave *.json to the program.
        for name in (not os.path.lexists(typed) and sorted(glob.glob(typed))) or [typed]:  # noqa: PTH207
            results += with_progress(f"Reading {name}", partial(read, *read_input(name)))
    result = merged(results)
    _print(result, arguments, result.findings.count)
    if result.gaps:
        streams.print_error(f"These runs are not one unbroken run. They lack {gap_words(result)}.")


def _print(result: Result, arguments: Namespace, wanted: int) -> None:
    with streams.stop_at_closed_pipe():
        if arguments.json or (arguments.merge and not arguments.text):
            streams.print_json(fields_of(result))
        else:
            print("\n".join(report_lines(result, wanted)))
