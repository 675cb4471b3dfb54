"""A level is won: its stars come one by one, while the solution plays on."""

from collections.abc import Sequence

from pygame import Rect

from game.base.numbers import counted
from game.commands import table as cmd
from game.modes.puzzles.attempt import Attempt
from game.modes.puzzles.campaign import built_in_levels
from game.modes.puzzles.level import Level
from game.modes.puzzles.pieces import Layout
from game.modes.puzzles.progress import MOST_STARS
from game.render.color import mix
from game.scenes.puzzles import panel
from game.scenes.puzzles.journey import Journey
from game.scenes.puzzles.loop import HOLD, Loop
from game.ui import confetti
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.frames import slots, text_line
from game.ui.hints import Hint, Hints
from game.ui.scene import Scene
from game.ui.stars import draw_star
from game.ui.transitions import Action, Bindings, Pop, Transition

# In seconds: the fanfare, the time between two stars, and how long a new star is larger.
FANFARE, STAR_EVERY, STAR_FLASH = 0.6, 0.3, 0.12
PRAISE = {1: "Solved!", 2: "Well done!", 3: "Perfect!"}


class WonScene(Scene):
    name = "puzzle_won"
    groups = ("solved",)

    def __init__(
        self, context: Context, journey: Journey, layout: Layout, won: Attempt, go_on: Action
    ) -> None:
        super().__init__(context)
        self.journey, self.level, self.go_on = journey, journey.level, go_on
        self.pieces, self.stars = len(layout), self.level.stars(len(layout))
        case = self.level.busiest_case
        self.loop = Loop(self.level, layout, case, won.runs[self.level.cases.index(case)].frames)
        self.seconds = 0.0
        self._champion = self._all_solved(built_in_levels())

    def entered(self) -> None:
        self.context.sound("medal" if self._champion else "win")
        # Whoever has solved a level is no longer new here.
        self.context.change_settings(tutorial_seen=True)

    def bindings(self) -> Bindings:
        return {cmd.NEXT_LEVEL: lambda: Pop(self.go_on()), cmd.IMPROVE: Pop, cmd.BACK: lambda: Pop(Pop())}

    @property
    def _stars_out(self) -> float:
        """The whole part is the stars that are shown."""
        return max(0.0, 1 + (self.seconds - FANFARE) / STAR_EVERY)

    def update(self, dt: float) -> Transition | None:
        before = int(self._stars_out)
        self.seconds += dt
        if before < int(self._stars_out) <= self.stars:
            self.context.sound("star")
        return None

    @property
    def _loop_seconds(self) -> float:
        """It starts on the generation that won."""
        return self.loop.seconds - HOLD + max(0.0, self.seconds - confetti.SECONDS)

    def frame_key(self) -> object:
        return min(self.seconds, confetti.SECONDS), self.loop.generation(self._loop_seconds)

    def state(self) -> dict[str, object]:
        return {"stars": self.stars}

    def hints(self) -> Hints:
        return cmd.NEXT_LEVEL, cmd.IMPROVE, Hint(cmd.BACK, "Map")

    def _all_solved(self, levels: Sequence[Level]) -> bool:
        return self.level in levels and all(self.journey.progress.of(level).stars for level in levels)

    def _verdict(self) -> str:
        used, chapter = counted(self.pieces, "piece"), self.journey.chapter
        if self.stars < MOST_STARS:
            words = f"{used}.\n{self.level.par} would earn three stars."
        else:
            words = f"{used}: {'par' if self.pieces == self.level.par else 'under par'}!"
        if self._champion:
            return f"{words}\nYou have solved all {len(built_in_levels())} puzzles!"
        return words + f"\nChapter {self.level.chapter} done!" * (
            chapter.built_in and self._all_solved(chapter.levels)
        )

    def draw(self, canvas: Canvas) -> None:
        screen, theme = panel.Screen.of(canvas.metrics, self.level), canvas.theme
        panel.draw_heading(
            canvas, screen, self.level, self.journey.title, "", self.journey.progress.of(self.level).stars
        )
        self.loop.draw(canvas, screen.board, self._loop_seconds)
        canvas.paragraph(self.level.lesson, screen.words, theme.good, "center")
        if self._loop_seconds >= self.loop.seconds:
            canvas.label("► Replay", screen.timeline, theme.dim, "center")
        side = screen.side.inflate(-canvas.column, -canvas.column)
        head = side.move_to(height=10 * canvas.line, centery=side.centery - 2 * canvas.line)
        canvas.label(
            "Champion!" if self._champion else PRAISE[self.stars],
            text_line(canvas, head, 0, 2),
            theme.hot,
            "center",
            2,
        )
        for index, slot in enumerate(slots(text_line(canvas, head, 2, 4), MOST_STARS)):
            self._draw_star(canvas, slot, index + 1)
        canvas.paragraph(self._verdict(), text_line(canvas, head, 6, 4), align="center")
        rows = panel.Rows(canvas, side)
        rows.at_bottom([("Again", cmd.IMPROVE), ("Map", cmd.BACK)])
        rows.main_button("Next", cmd.NEXT_LEVEL)
        confetti.draw_confetti(
            canvas, canvas.metrics.body.move_to(height=screen.timeline.top - canvas.line), self.seconds
        )

    def _draw_star(self, canvas: Canvas, slot: Rect, number: int) -> None:
        theme, age = canvas.theme, (self._stars_out - number) * STAR_EVERY
        if number > self.stars or age < 0:
            draw_star(canvas, canvas.grown(slot, -6), mix(theme.panel, theme.dim, 0.25))
        elif age < STAR_FLASH and not self.context.settings.calm:
            draw_star(canvas, canvas.grown(slot, 10), theme.text)
        else:
            draw_star(canvas, canvas.grown(slot, -6), theme.hot)
