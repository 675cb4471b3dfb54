"""Keeps a search running on a worker, enters its finds in the field guide, and keeps it for next time."""

import os
import sys
from collections import deque
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from time import monotonic, thread_time

from game.base.errors import GameError, InputError
from game.base.jobs import Job, Task
from game.life.rules.notation import parse_rule
from game.life.rules.rule import Rule
from game.modes.guide.book import Entry
from game.scenes.hunt.haul import Haul
from game.search.findings import Findings
from game.search.hunt import hunt
from game.search.result_json import VERSION, fields_of, result_of
from game.search.results import Result
from game.search.seeds import fresh_seed
from game.search.soups import Soups, why_not_searchable
from game.storage.documents import Document, read_document, write_document
from game.ui.context import Context

FILE_NAME = "hunt.json"
# In a replay or a test, which must not depend on the machine's speed.
FIXED_SOUPS_A_SECOND = 100
# Entering kinds writes a file, so it waits for a share of the hunt's time so far, within limits in seconds.
ENTRY_WAIT_SHARE, LEAST_ENTRY_WAIT, MOST_ENTRY_WAIT = 0.02, 1.0, 30.0
KINDS_A_FRAME = 200
SECONDS_BETWEEN_SAVES = 60.0
NICENESS = 5
# Sorting many thousand kinds for the screen takes no more than this share of the time.
SORTING_SHARE = 0.1


def kept_hunt(home: Path) -> Document[Result | None]:
    return read_document(
        home / FILE_NAME, lambda fields: result_of(fields, _searchable_rule) if fields else None, VERSION
    )


def _searchable_rule(notation: str) -> Rule:
    if refusal := why_not_searchable(rule := parse_rule(notation)):
        raise InputError(refusal)
    return rule


def new_seed(context: Context, unlike: str = "") -> str:
    while (seed := fresh_seed(Random(context.new_seed()))) == unlike:
        pass
    return seed


def empty_haul(soups: Soups) -> Haul:
    return Haul.of(Result.of(Findings(soups), 0.0))


class Hunter:
    """The worker goes on while another screen is on top. Only `update` and `stop` take in what it found."""

    def __init__(self, context: Context, haul: Haul) -> None:
        self._context, self.haul = context, haul
        self.running = False
        self._job: Job[None] | None = None
        # Each job has its own, so a late word from one that was stopped goes nowhere.
        self._latest: deque[Haul] = deque()
        self._kept, self._kinds_entered = haul, 0
        self._job_due = self._entry_due = context.clock
        self._save_due = context.clock + SECONDS_BETWEEN_SAVES

    @property
    def findings(self) -> Findings:
        return self.haul.result.findings

    def start(self) -> None:
        self.running = not self.haul.full
        if self.running and not self._context.blocking:
            self._start_job(None)

    def stop(self) -> list[Entry]:
        """Waits for nothing. Gives what was still to be entered in the guide."""
        if self._job:
            self._job.stop()
        self._take_latest()
        self.running, self._job, self._latest = False, None, deque()
        self._context.left_hunt = self.haul.result
        self._save()
        return self.enter()

    def update(self) -> list[Entry]:
        """Gives the guide's new entries. Raises what ended the search."""
        context = self._context
        if self.running and context.blocking and context.clock >= self._job_due:
            self._job_due = context.clock + 1
            self._start_job(FIXED_SOUPS_A_SECOND)
        if self._job and context.finished(self._job):
            job, self._job = self._job, None
            try:
                job.result()
            except (GameError, MemoryError):
                self.stop()
                raise
        self._take_latest()
        if self.running and self.haul.full:
            context.sound("verdict")
            return self.stop()
        if context.clock >= self._save_due:
            self._save()
        due = context.clock >= self._entry_due or self._kinds_waiting >= KINDS_A_FRAME
        return self.enter(KINDS_A_FRAME) if due else []

    def _start_job(self, count: int | None) -> None:
        self._latest = deque(maxlen=1)
        self._job = Job(partial(_search, self.haul.result, count, self._latest))

    def _take_latest(self) -> None:
        if self._latest:
            self.haul = self._latest.pop()

    @property
    def _kinds_waiting(self) -> int:
        return len(self.findings.samples) - self._kinds_entered

    def enter(self, most: int | None = None) -> list[Entry]:
        """Brings the guide up to date, or on by so many kinds. New ones are always last in the findings."""
        context, first = self._context, self._kinds_entered
        if not self._kinds_waiting:
            return []
        codes = list(islice(self.findings.samples, first, most and first + most))
        self._kinds_entered += len(codes)
        wait = ENTRY_WAIT_SHARE * self.haul.result.seconds
        self._entry_due = context.clock + min(max(wait, LEAST_ENTRY_WAIT), MOST_ENTRY_WAIT)
        return context.guide.enter_hunt(self.findings, context.today, codes)

    def _save(self) -> None:
        self._save_due = self._context.clock + SECONDS_BETWEEN_SAVES
        if self.haul is not self._kept:
            self._kept, result, path = self.haul, self.haul.result, self._context.folders.home / FILE_NAME
            self._context.store(lambda: write_document(path, fields_of(result), VERSION))


def _search(before: Result, count: int | None, latest: deque[Haul], task: Task) -> None:
    """With a `count`, each batch stands for one second."""
    if count is None and sys.platform == "linux":
        # With every core busy, frames would come late. Here this holds for one thread and those it starts.
        os.nice(NICENESS)
    started = due = monotonic()

    def report(later: Findings) -> None:
        nonlocal due
        now, work = monotonic(), thread_time()
        if count is None and now < due:
            return
        haul = Haul.of(before.followed_by(later, before.seconds + (1 if count else now - started)))
        latest.append(haul)
        due = now + (thread_time() - work) / SORTING_SHARE
        if haul.full:
            task.stop()

    hunt(before.findings.soups, before.next_number, count, task, report=report)
