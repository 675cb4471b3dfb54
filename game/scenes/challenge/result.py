"""The verdict on an organism, beside its ash."""

from collections.abc import Sequence

from game.base.errors import WorkError
from game.judge.verdict import Fate, Verdict
from game.modes.challenge.result import advice
from game.modes.challenge.scores import ScoreBook, Standing
from game.scenes.challenge.ending import EndingScene
from game.scenes.challenge.initials import InitialsScene
from game.scenes.challenge.run import Run
from game.scenes.challenge.scores import ScoresScene
from game.ui.transitions import Pop, Push, Transition
from game.ui.widgets.hints import Hint
from game.ui.widgets.menu import Item


class ResultScene(EndingScene):
    """The end of the player's own try. The score is filed before anything is asked."""

    name = "challenge_result"
    contexts: tuple[str, ...] = ("contest", "trying", *EndingScene.contexts)

    def __init__(self, run: Run, verdict: Verdict) -> None:
        super().__init__(run, verdict)
        self.book = ScoreBook(self.context.folders.home)
        self.standing: Standing | None = None

    def entered(self) -> Transition | None:
        super().entered()
        contest = self.run.contest
        try:
            self.standing = self.book.record(contest, self.run.organism, self.verdict, self.context.today)
        except WorkError as error:
            self.context.complain(f"The score was not kept. {error}")
        new = self.standing is not None and self.standing.new
        self.menu.rows = [
            Item("Retry", self.retry, hot="R"),
            *([Item("Edit initials", self._ask_initials, hot="E")] if new else []),
            Item("Scores", self.high_scores, hot="S"),
            Item("New challenge", lambda: Pop(Pop()), hot="N"),
        ]
        # Any other score keeps the last initials, so that nothing stands between a try and the next.
        record = (
            self.standing is not None and new and (self.standing.rank == 1 or self.verdict.fate is Fate.GROWS)
        )
        return self._ask_initials() if record and self.has_prize else None

    def _ask_initials(self) -> Transition:
        assert self.standing
        return Push(InitialsScene(self.context, self.standing.score.initials, self._sign))

    def _sign(self, initials: str) -> None:
        assert self.standing
        self.standing = self.standing._replace(
            score=self.book.sign(self.run.contest, self.standing.score, initials)
        )

    def retry(self) -> Transition:
        return Pop()

    def high_scores(self) -> Transition:
        return Push(ScoresScene(self.context, self.run.contest, self.standing and self.standing.score))

    @property
    def footnote(self) -> str:
        words = advice(self.run.contest, self.verdict)
        if self.standing is None or ((self.verdict.lifespan or 0) <= 2 and not self.has_prize):
            return words
        score, rank, new = self.standing
        if score.lifespan is None:
            return f"{'In' if new else 'Already in'} the trophy case for {score.initials}.\n{words}"
        return f"{'No.' if new else 'Already no.'} {rank} in the table: {score.initials}\n{words}"

    def hints(self) -> Sequence[str | Hint]:
        return ("choose", "retry", "high_scores", "remains", "copy_organism", "back")
