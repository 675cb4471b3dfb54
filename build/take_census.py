"""Measures assets/census.tsv, which gives the field guide its rarities. Every machine gets the same file."""

from game.base.jobs import Task
from game.search.hunt import hunt
from game.search.soups import Soups
from project import ROOT

SEED, SOUPS = "census", 20_000_000


def main() -> None:
    found = hunt(Soups(SEED), 0, SOUPS, Task())
    undecided, growing = len(found.undecided), len(found.growing)
    lines = [
        f"# What `vgalife search --seed {SEED} -n {SOUPS}` counts, under B3/S23 with symmetry C1.",
        f"# {undecided:,} of the soups have no census, and {growing:,} of those grow forever.",
        f"soups\t{found.count}",
        *(
            f"{code}\t{count}"
            for code, count in sorted(found.objects.items(), key=lambda row: (-row[1], row[0]))
        ),
    ]
    (ROOT / "assets" / "census.tsv").write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
