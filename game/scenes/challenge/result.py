"""The end of the player's own try: the verdict, the place in the table, and the initials."""

from game.base.errors import WorkError
from game.commands import table as cmd
from game.judge.verdict import Fate, Verdict
from game.modes.challenge.contest import Placement, advice
from game.modes.challenge.daily import Streak, against_par
from game.modes.challenge.scores import Standing
from game.scenes.challenge.ending import EndingScene
from game.scenes.challenge.initials import InitialsScene
from game.scenes.challenge.run import Run
from game.scenes.challenge.scores import ScoresScene
from game.ui.hints import Hints
from game.ui.menu import Item
from game.ui.scene import Push
from game.ui.transitions import Bindings, Pop, Transition


class ResultScene(EndingScene):
    """The end of the player's own try. The score is filed before anything is asked."""

    name = "challenge_result"
    groups = ("contest", "trying", *EndingScene.groups)

    def __init__(self, placement: Placement, run: Run, verdict: Verdict) -> None:
        super().__init__(run, verdict)
        self.placement, self.book = placement, run.visit.book
        self.standing: Standing | None = None
        self.streak: Streak | None = None

    def bindings(self) -> Bindings:
        return {**super().bindings(), cmd.RETRY: Pop, cmd.HIGH_SCORES: self.high_scores}

    def entered(self) -> Transition | None:
        super().entered()
        contest = self.run.contest
        self.placement.tries[self.run.organism] = self.verdict
        try:
            self.standing = self.book.record(contest, self.run.organism, self.verdict, self.context.today)
        except WorkError as error:
            self.context.complain(f"The score was not kept. {error}")
        if self.standing:
            self.run.best = max(self.run.best, self.verdict.lifespan or 0)
        self.streak = self.run.visit.read_streak() if contest.day else None
        new = self.standing is not None and self.standing.new
        self.menu.rows = [
            Item("Retry", Pop, hot="R"),
            *([Item("Edit initials", self._ask_initials, hot="E")] if new else []),
            Item("Scores", self.high_scores, hot="S"),
            Item("New challenge", lambda: Pop(Pop()), hot="N"),
        ]
        # Any other score keeps the last initials, so that nothing stands between a try and the next.
        record = self.standing and new and (self.standing.rank == 1 or self.verdict.fate is Fate.GROWS)
        return self._ask_initials() if record and self.has_prize else None

    def _ask_initials(self) -> Transition:
        assert self.standing
        return Push(InitialsScene(self.run.visit, self.standing.score.initials, self._sign))

    def _sign(self, initials: str) -> None:
        assert self.standing
        signed = self.book.sign(self.run.contest, self.standing.score, initials)
        self.standing = self.standing._replace(score=signed)

    def high_scores(self) -> Transition:
        return Push(ScoresScene(self.run.visit, self.run.contest, self.standing and self.standing.score))

    @property
    def footnote(self) -> str:
        words, par = advice(self.run.contest, self.verdict), self.run.visit.par(self.run.contest)
        # Cells that die at once need the advice more than the par.
        if self.streak and par is not None and (self.has_prize or (self.verdict.lifespan or 0) > 2):
            words = f"{against_par(par, self.verdict.lifespan)}\n{self.streak.words}"
        if self.standing is None or ((self.verdict.lifespan or 0) <= 2 and not self.has_prize):
            return words
        score, rank, new = self.standing
        if score.lifespan is None:
            return f"{'In' if new else 'Already in'} the trophy case for {score.initials}.\n{words}"
        return f"{'No.' if new else 'Already no.'} {rank} in the table: {score.initials}\n{words}"

    def hints(self) -> Hints:
        return (cmd.CHOOSE, cmd.RETRY, cmd.HIGH_SCORES, cmd.REMAINS, cmd.COPY_ORGANISM, cmd.BACK)
