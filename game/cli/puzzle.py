"""`vgalife puzzle --check`: proves a level file, or every built-in level, with no window."""

from collections.abc import Sequence
from pathlib import Path

from game.base.errors import WorkError
from game.base.jobs import Task
from game.base.text import safe_line
from game.cli.options import Parser, read_input
from game.cli.progress import with_progress
from game.cli.streams import print_json
from game.modes.puzzles.campaign import built_in_levels, level_id
from game.modes.puzzles.level import Level
from game.modes.puzzles.level_file import read_level
from game.modes.puzzles.proof import THOROUGH_WORK, USUAL_WORK, Proof, prove

EXAMPLES = """examples:
  vgalife puzzle --check
  vgalife puzzle --check pond.puzzle --json"""
ROW = "{:<24} {:>7} {:>4}  {:<12} {:>6}  {}"


def main(words: Sequence[str]) -> None:
    about = "Prove levels: the solution wins, doing nothing loses, luck seldom wins, and par is the best."
    parser = Parser("puzzle", about, EXAMPLES)
    parser.add_argument("--check", action="store_true", required=True, help="prove the level or levels")
    parser.add_argument("file", metavar="FILE", nargs="?", help="a level file (default: the built-in levels)")
    parser.add_argument("--thorough", action="store_true", help="count layouts for minutes, not seconds")
    parser.add_argument("--json", action="store_true", help="print one JSON object and nothing else")
    arguments = parser.parse_args(words)
    levels = built_in_levels() if arguments.file is None else [_read(arguments.file)]
    most_work = THOROUGH_WORK if arguments.thorough else USUAL_WORK
    proofs = with_progress("Proving", lambda task: _prove_all(levels, task, most_work))
    (_print_as_json if arguments.json else _print_as_text)(proofs)
    if faulty := next((proof for proof in proofs if proof.faults), None):
        raise WorkError(safe_line(f"The level {faulty.level.id} is not proven: {'; '.join(faulty.faults)}."))


def _read(typed: str) -> Level:
    data, source = read_input(typed)
    return read_level(data, level_id(Path(source)), source)


def _prove_all(levels: Sequence[Level], task: Task, most_work: int) -> list[Proof]:
    proofs = []
    for done, level in enumerate(levels):
        task.progress = done / len(levels)
        proofs.append(prove(level, task, most_work))
    return proofs


def _print_as_json(proofs: Sequence[Proof]) -> None:
    levels = [
        {
            "id": proof.level.id,
            "chapter": proof.level.chapter,
            "solution_wins": proof.solution_wins,
            "idle_wins": proof.idle_wins,
            "luck": proof.luck,
            "name": proof.level.name,
            "par": proof.level.par,
            "par_is_best": proof.par_is_best,
            "faults": proof.faults,
        }
        for proof in proofs
    ]
    print_json({"levels": levels})


def _print_as_text(proofs: Sequence[Proof]) -> None:
    print(ROW.format("Level", "Chapter", "Par", "Par is best", "Luck", "Proof"))
    for proof in proofs:
        level, best = proof.level, {True: "yes", False: "no", None: "not counted"}[proof.par_is_best]
        verdict = "; ".join(proof.faults) or "the solution wins, and doing nothing loses"
        print(safe_line(ROW.format(level.id, level.chapter, level.par, best, f"{proof.luck:.1%}", verdict)))
