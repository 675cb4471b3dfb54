"""The verdict on a run: its lifespan and prize, and which of its cells made no difference."""

from pygame import Rect

from game.commands import table as cmd
from game.commands.command import Group
from game.judge.verdict import Fate, Verdict
from game.modes.challenge.contest import last_shown, medal_for, prize, score_text
from game.modes.challenge.organism import Organism, as_rle
from game.modes.challenge.weighing import Weighing
from game.scenes.census import CensusScene
from game.scenes.challenge.panel import Column, draw_counter, draw_lifespan, draw_medal, head_and_foot
from game.scenes.challenge.run import Run
from game.scenes.guide.watcher import open_guide
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.font import wrapped
from game.ui.frames import text_line
from game.ui.hints import Hints
from game.ui.menu import Item, MenuScene
from game.ui.scene import Push
from game.ui.stars import draw_star
from game.ui.transitions import Bindings, Pop, Transition

# Generations a second, while the ash goes on behind the result.
ASH_PACE = 8.0


def copy_as_rle(context: Context, organism: Organism) -> None:
    context.system.copy(as_rle(organism))
    context.notify("Copied as RLE")


class EndingScene(MenuScene):
    """The verdict beside the ash, for a try and for a score that is watched again."""

    name = "challenge_ending"
    groups: tuple[Group, ...] = ("result", "organism", "menu", "collecting")
    see_through = False

    def __init__(self, run: Run, verdict: Verdict) -> None:
        rows = [Item("Back to the scores", Pop), Item("Copy as RLE", self.copy_organism, hot="C")]
        super().__init__(run.context, "", rows)
        self.run, self.verdict = run, verdict
        run.ended = True
        self.medal = medal_for(run.contest, verdict)
        self.has_prize = self.medal is not None or verdict.fate is Fate.GROWS
        self._seconds = 0.0

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            cmd.REMAINS: self.remains,
            cmd.COPY_ORGANISM: self.copy_organism,
            cmd.FIELD_GUIDE: lambda: open_guide(self.run),
        }

    def entered(self) -> Transition | None:
        self.context.sound("medal" if self.has_prize else "verdict")
        return None

    def removed(self) -> None:
        self.run.close()

    def remains(self) -> Transition:
        return Push(CensusScene(self.context, self.verdict))

    def copy_organism(self) -> None:
        copy_as_rle(self.context, self.run.organism)

    def resized(self) -> None:
        self.run.camera.resized()

    def update(self, dt: float) -> None:
        self._seconds += dt
        self.run.approach(last_shown(self.verdict) + int(self._seconds * ASH_PACE), dt)

    def frame_key(self) -> object:
        return self.run.frame_key()

    @property
    def footnote(self) -> str:
        return self.verdict.reason

    def hints(self) -> Hints:
        return (cmd.CHOOSE, cmd.REMAINS, cmd.COPY_ORGANISM, cmd.BACK)

    def state(self) -> dict[str, object]:
        run, verdict = self.run, self.verdict
        weighing = run.visit.weighing(run.contest, run.organism)
        return {
            "fate": verdict.fate.value,
            "lifespan": verdict.lifespan,
            "medal": self.medal and self.medal.value,
            "idle": sorted(map(list, weighing.idle)) if weighing else None,
            "star": weighing is not None and weighing.star,
            **run.visit.daily_state(run.contest),
        }

    def draw(self, canvas: Canvas) -> None:
        run, verdict, theme = self.run, self.verdict, canvas.theme
        weighing = run.visit.weighing(run.contest, run.organism)
        room = run.draw_page(canvas, weighing.idle if weighing else frozenset())
        # Cells that are too few for a medal are too few for a star.
        _draw_weighing(canvas, room, weighing, can_star=bool(run.contest.goals))
        head, foot = head_and_foot(canvas.metrics)
        prize_lines = 4 if head.height >= 11 * canvas.line else 3
        column = Column(canvas, 6 + prize_lines, 1, head)
        canvas.label("Lifespan", column.take(), theme.dim, "center")
        if verdict.lifespan is None:
            draw_counter(canvas, column.take(3), score_text(verdict), theme.good)
        else:
            draw_lifespan(canvas, column.take(3), run.contest.goals, verdict.lifespan)
        canvas.paragraph(f"It {verdict.outcome}.", column.take(2), theme.text, "center")
        column.gap()
        self._draw_prize(canvas, column.take(prize_lines))
        column = Column(canvas, 3 + len(self.menu.rows), 1, foot)
        canvas.paragraph(self.footnote, column.take(3), theme.accent, "center")
        column.gap()
        rows = column.take(len(self.menu.rows)).inflate(-6 * canvas.column, 0)
        self.menu.draw(canvas, rows, self.click_row)

    def _draw_prize(self, canvas: Canvas, rect: Rect) -> None:
        run, theme = self.run, canvas.theme
        words = prize(run.contest, self.verdict) if run.contest.goals else "Too few cells for a medal."
        undecided = self.verdict.fate is Fate.UNDECIDED
        awards = [] if undecided else run.visit.awards(run.contest, self.verdict.lifespan)
        beside = (len(words) + 2) * canvas.column
        side = min(rect.height, (rect.width - beside) // max(1, len(awards)))
        place = rect.move_to(width=side, left=rect.centerx - (len(awards) * side + beside) // 2)
        for award in awards:
            draw_medal(canvas, award, place, theme.panel)
            place.left += side
        canvas.label(words, place.move_to(width=beside), theme.hot if awards else theme.dim, "center")


def _draw_weighing(canvas: Canvas, room: Rect, weighing: Weighing | None, can_star: bool) -> None:
    theme = canvas.theme
    if weighing is None:
        canvas.label("Trying it without each cell…", room, theme.dim, "center")
    elif weighing.star:
        both = canvas.rect(len(weighing.sentence) + 8, 3, center=room.center)
        draw_star(canvas, both.move_to(width=both.height), theme.hot)
        canvas.label(weighing.sentence, both, theme.hot, "right")
    else:
        tip = f"Move {'it' if len(weighing.idle) == 1 else 'them'} to earn a star."
        width = room.width // canvas.column
        told = wrapped(weighing.sentence, width)
        lines = told + (wrapped(tip, width) if can_star and weighing.idle else [])
        block = room.move_to(height=len(lines) * canvas.line, centery=room.centery)
        for row, line in enumerate(lines):
            color = theme.text if row < len(told) else theme.dim
            canvas.label(line, text_line(canvas, block, row), color, "center")
