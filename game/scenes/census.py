"""The census: a card with a living picture for each kind of object."""

from functools import partial, reduce

from pygame import Rect

from game.base.jobs import Job
from game.base.numbers import brief, counted
from game.board.cells import draw_thumbnail
from game.board.judge import LiveJudge
from game.commands import table as cmd
from game.commands.command import Group
from game.engines.world import World
from game.judge.census import PresentCensus, census_now
from game.judge.verdict import Census, Count, ObjectType, Verdict, counts_of
from game.life.geometry import Box
from game.render import inks
from game.render.color import mix
from game.ui.canvas import Canvas, Pointer
from game.ui.context import Context
from game.ui.frames import draw_button, draw_page, draw_scroll_bar, slots, text_line
from game.ui.hints import Hint, Hints
from game.ui.metrics import Metrics
from game.ui.scene import Scene
from game.ui.transitions import Bindings

CARD_COLUMNS = 25
CARD_LINES = 3.5
HEAD_LINES = 4
PHASES_A_SECOND = 4
STILL_INK, OSCILLATOR_INK, SHIP_INK = inks.GREEN, inks.YELLOW, inks.MAGENTA
LEAST_PICTURE = Box.centered(6, 6)


def _grid(metrics: Metrics) -> tuple[int, int]:
    """How many cards fit across and down."""
    lines = metrics.body.height / metrics.line - HEAD_LINES
    return max(1, (metrics.width // metrics.column - 3) // CARD_COLUMNS), max(1, int(lines / CARD_LINES))


class CensusScene(Scene):
    """What a verdict says is left at the end."""

    name = "census"
    groups: tuple[Group, ...] = ("census",)
    hexagonal = False

    def __init__(self, context: Context, verdict: Verdict | None) -> None:
        super().__init__(context)
        self.verdict = verdict
        self.first_row = 0

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            cmd.CENSUS_UP: lambda: self.scroll(-1),
            cmd.CENSUS_DOWN: lambda: self.scroll(1),
            cmd.CENSUS_OTHER: self.show_other,
            cmd.CENSUS_CLOSE: self.back,
        }

    @property
    def shown(self) -> Census:
        return self.verdict.census if self.verdict else ()

    @property
    def summary(self) -> str:
        verdict = self.verdict
        if verdict is None:
            return "The judge is still running ahead."
        if not verdict.census:
            return "Nothing is left." if verdict.population == 0 else "It has no last census."
        return f"{_objects(verdict.census)}, {counted(verdict.population or 0, 'cell')}."

    def sentence(self, verdict: Verdict) -> str:
        return verdict.sentence

    @property
    def _hidden_rows(self) -> int:
        across, down = _grid(self.context.metrics)
        return max(0, -(-len(self.shown) // across) - down)

    def scroll(self, rows: int) -> None:
        self.first_row = min(max(self.first_row + rows, 0), self._hidden_rows)

    def show_other(self) -> None:
        """There is only one census here."""

    def resized(self) -> None:
        self.scroll(0)

    def pointer(self, event: Pointer) -> None:
        if event.kind == "wheel":
            self.scroll(-event.delta[1])

    @property
    def _beat(self) -> int:
        return 0 if self.context.settings.calm else int(self.context.clock * PHASES_A_SECOND)

    def frame_key(self) -> object:
        return self._beat, self.summary, self.verdict is None

    def hints(self) -> Hints:
        return (*([Hint(cmd.CENSUS_DOWN, "More", "↑↓")] if self._hidden_rows else []), cmd.BACK)

    def state(self) -> dict[str, object]:
        verdict = self.verdict
        return {
            "fate": verdict and verdict.fate.value,
            "lifespan": verdict and verdict.lifespan,
            "census": counts_of(self.shown),
        }

    def draw(self, canvas: Canvas) -> None:
        area = draw_page(canvas, "Census")
        words = f"{self.sentence(self.verdict)} {self.verdict.reason}" if self.verdict else "Judging…"
        # The reason that there is no census may be the summary too.
        words = words.removesuffix(self.summary)
        canvas.paragraph(words, text_line(canvas, area, 0, 2), canvas.theme.good)
        self.draw_heading(canvas, text_line(canvas, area, 2).move(0, 2 * canvas.scale))
        across, down = _grid(canvas.metrics)
        cards = Rect(area.left, area.top + (2 * HEAD_LINES - 1) * canvas.line // 2, area.width, 0)
        cards.height = area.bottom - cards.top
        beside_bar = cards.move_to(width=cards.width - canvas.column)
        counts = self.shown[self.first_row * across :]
        for card, count in zip(slots(beside_bar, across, down), counts, strict=False):
            self._draw_card(canvas, canvas.grown(card, -2), count)
        draw_scroll_bar(canvas, cards, self.first_row, down, down + self._hidden_rows)

    def draw_heading(self, canvas: Canvas, line: Rect) -> None:
        canvas.label(self.summary, line)

    def _draw_card(self, canvas: Canvas, card: Rect, count: Count) -> None:
        theme, object_type = canvas.theme, count.object_type
        canvas.fill(card, mix(theme.ground, theme.panel, 0.7))
        side = min(card.height, 7 * canvas.column)
        picture = canvas.grown(Rect(card.left, card.centery - side // 2, side, side), -2)
        self._draw_object_type(canvas, picture, object_type)
        words = Rect(0, 0, card.right - picture.right - canvas.column, 3 * canvas.line)
        words.midright = card.midright
        canvas.label(f"{count.number:,} ×", text_line(canvas, words, 0), theme.hot)
        name = canvas.paragraph(object_type.name, text_line(canvas, words, 1, 2))
        if name.height == canvas.line:
            canvas.label(object_type.kind, text_line(canvas, words, 2), theme.dim)

    def _draw_object_type(self, canvas: Canvas, rect: Rect, object_type: ObjectType) -> None:
        box = reduce(Box.union, filter(None, (phase.bounds for phase in object_type.phases)))
        box = box.grown(1 + max(0, LEAST_PICTURE.width - 2 - max(box.width, box.height)) // 2)
        phase = object_type.phases[self._beat % len(object_type.phases)]
        ink = SHIP_INK if any(object_type.shift) else STILL_INK if object_type.period == 1 else OSCILLATOR_INK
        draw_thumbnail(canvas, phase, rect, ink, box, self.hexagonal)


class GameCensusScene(CensusScene):
    """A game's census, at the end or as it stands now."""

    def __init__(self, context: Context, judge: LiveJudge, world: World) -> None:
        self.judge = judge
        self.judge.ask()
        super().__init__(context, self.judge.verdict)
        self.generation, self.hexagonal = world.generation, world.rule.hexagonal
        self.now: PresentCensus | None = None
        self._counting = Job(partial(census_now, world))
        self._chosen: bool | None = None

    @property
    def shows_now(self) -> bool:
        """Until the player chooses, the end is shown if there is anything to see there."""
        return not (self.verdict and self.verdict.census) if self._chosen is None else self._chosen

    @property
    def shown(self) -> Census:
        return (self.now.census if self.now else ()) if self.shows_now else super().shown

    @property
    def summary(self) -> str:
        if not self.shows_now:
            return super().summary
        if self.now is None:
            return "Counting…"
        if self.now.changing and not self.now.census and not self.now.refusal:
            return f"No objects yet, only {counted(self.now.changing, 'changing cell')}."
        changing = f", and {counted(self.now.changing, 'changing cell')}" if self.now.changing else ""
        return self.now.refusal or f"{_objects(self.now.census)}{changing}."

    def sentence(self, verdict: Verdict) -> str:
        return self.judge.sentence(verdict)

    def entered(self) -> None:
        self.update(0)

    def update(self, dt: float) -> None:
        self.judge.work()
        self.verdict = self.judge.verdict
        if self.now is None and self.context.finished(self._counting):
            self.now = self._counting.result()
        self.scroll(0)

    def removed(self) -> None:
        self._counting.stop()

    def show_other(self) -> None:
        self._show(not self.shows_now)

    def _show(self, now: bool) -> None:
        self._chosen, self.first_row = now, 0
        self.context.sound("move")

    def hints(self) -> Hints:
        return (Hint(cmd.CENSUS_OTHER, "At the end" if self.shows_now else "Now", "←→"), *super().hints())

    def draw_heading(self, canvas: Canvas, line: Rect) -> None:
        left = line.left + 2 * canvas.scale
        for now, words in ((False, "At the end"), (True, f"Now: {brief(self.generation, 7)}")):
            tab = canvas.rect(len(words) + 2, 1, topleft=(left, line.top)).inflate(0, 4 * canvas.scale)
            draw_button(canvas, tab, words, partial(self._show, now), now == self.shows_now)
            left = tab.right + canvas.column
        super().draw_heading(canvas, Rect(left, line.top, line.right - left, line.height))


def _objects(census: Census) -> str:
    return counted(sum(count.number for count in census), "object")
