"""What is shown when a life is over, for a try and for a score that is watched again."""

from collections.abc import Sequence

from game.judge.verdict import Fate, Verdict
from game.modes.challenge.organism import Organism, as_rle
from game.modes.challenge.result import last_shown, medal_for, prize
from game.scenes.challenge.layout import Column, draw_counter, halves
from game.scenes.challenge.medal_art import draw_medal
from game.scenes.challenge.run import Run
from game.scenes.judging.census import CensusScene
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.menu_scene import MenuScene
from game.ui.transitions import Pop, Push, Transition
from game.ui.widgets.hints import Hint
from game.ui.widgets.menu import Item

# Generations a second, while the ash goes on behind the result.
AFTERLIFE_PACE = 8.0


def copy_as_rle(context: Context, organism: Organism) -> None:
    context.system.copy(as_rle(organism))
    context.notify("Copied as RLE")


class EndingScene(MenuScene):
    name = "challenge_ending"
    contexts: tuple[str, ...] = ("result", "organism", "menu")
    see_through = False

    def __init__(self, run: Run, verdict: Verdict) -> None:
        rows = [Item("Back to the scores", Pop), Item("Copy as RLE", self.copy_organism, hot="C")]
        super().__init__(run.context, "", rows)
        self.run, self.verdict = run, verdict
        self.medal = medal_for(run.contest, verdict)
        self.has_prize = self.medal is not None or verdict.fate is Fate.GROWS
        self._seconds = 0.0

    def entered(self) -> Transition | None:
        self.context.sound("medal" if self.has_prize else "verdict")
        return None

    def removed(self) -> None:
        self.run.stop()

    def remains(self) -> Transition:
        return Push(CensusScene(self.context, self.verdict))

    def copy_organism(self) -> None:
        copy_as_rle(self.context, self.run.organism)

    def update(self, dt: float) -> Transition | None:
        self._seconds += dt
        self.run.approach(last_shown(self.verdict) + int(self._seconds * AFTERLIFE_PACE), dt, follow=False)
        return None

    def frame_key(self) -> object:
        return self.run.frame_key()

    @property
    def footnote(self) -> str:
        return self.verdict.reason

    def hints(self) -> Sequence[str | Hint]:
        return ("choose", "remains", "copy_organism", "back")

    def state(self) -> dict[str, object]:
        verdict = self.verdict
        return {
            "fate": verdict.fate.value,
            "lifespan": verdict.lifespan,
            "medal": self.medal and self.medal.value,
        }

    def draw(self, canvas: Canvas) -> None:
        run, verdict, theme = self.run, self.verdict, canvas.theme
        run.draw(canvas)
        column = Column(canvas, halves(canvas.metrics)[1], 13 + len(self.menu.rows), 3)
        canvas.label("Lifespan", column.take(), theme.dim, "center")
        if verdict.lifespan is None:
            draw_counter(canvas, column.take(3), "∞" if self.has_prize else "?", theme.good)
        else:
            draw_counter(canvas, column.take(3), f"{verdict.lifespan:,}", run.color(verdict.lifespan))
        canvas.paragraph(f"It {verdict.outcome}.", column.take(2), theme.text, "center")
        column.gap()
        award, words = column.take(4), prize(run.contest, verdict)
        if self.has_prize:
            both = award.height + (len(words) + 2) * canvas.column
            award.inflate_ip(min(0, both - award.width), 0)
            sprite = award.move_to(size=(award.height, award.height), topleft=award.topleft)
            draw_medal(canvas, self.context, self.medal, sprite, theme.panel)
            award.left, award.width = sprite.right, award.width - sprite.width
        canvas.label(words, award, theme.hot if self.has_prize else theme.dim, "center")
        column.gap()
        canvas.paragraph(self.footnote, column.take(3), theme.accent, "center")
        column.gap()
        self.menu.draw(
            canvas, column.take(len(self.menu.rows)).inflate(-6 * canvas.column, 0), self.click_row
        )
