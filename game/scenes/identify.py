"""The Identify screen: one thing's name and figures, its living picture, and a map of its cells' periods."""

from colorsys import hsv_to_rgb
from functools import partial

from pygame import Rect

from game.base.errors import GameError
from game.base.jobs import Job
from game.board.cards import picture_style
from game.board.cells import draw_cells, draw_digit
from game.board.view import Viewport
from game.commands import table as cmd
from game.commands.command import Group
from game.judge.facts import facts_of, story_of
from game.judge.identity import Identity
from game.judge.measures import PeriodMap
from game.life.cells import Cells
from game.life.geometry import Box
from game.life.layers import Layers
from game.modes.identify import Answer, Question, answer
from game.render.color import RGB, mix, opposite, standing_out
from game.render.style import Style
from game.ui.canvas import Canvas, Effects
from game.ui.context import Context
from game.ui.dialogs import QUIET_SECONDS, draw_progress_panel
from game.ui.font import columns
from game.ui.frames import draw_page, slots, text_line
from game.ui.hints import Hint, Hints
from game.ui.scene import Replace, Scene
from game.ui.transitions import Bindings, Pop, Transition

FACT_COLUMNS, LABEL_COLUMNS = 42, 14
HEAD_LINES, CODE_LINES, LEGEND_LINES = 4, 2, 2
# In font pixels: the largest cell of a picture, and the smallest that has room for a digit.
LARGEST_CELL, NUMBERED_CELL = 24, 10
# Generations a second. In between, a film takes about this many seconds.
SLOWEST, FASTEST, FILM_SECONDS = 3, 20, 4


class IdentifyScene(Scene):
    name = "identify"
    groups: tuple[Group, ...] = ("identity",)

    def __init__(self, context: Context, question: Question, subject: str = "") -> None:
        """`subject` says which cells it is about, if the question does not."""
        super().__init__(context)
        self.question, self.subject = question, subject
        self.answer: Answer | None = None
        self._job = Job(partial(answer, question, context.options))
        self._since = context.clock

    @property
    def see_through(self) -> bool:  # type: ignore[override]
        return self.answer is None

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            cmd.COPY_APGCODE: self.copy_apgcode,
            cmd.IDENTIFY_WHOLE: self.identify_whole,
            cmd.IDENTIFY_CLOSE: self.back,
        }

    def entered(self) -> Transition | None:
        return self.update(0)

    def update(self, dt: float) -> Transition | None:
        if self.answer is None and self.context.finished(self._job):
            try:
                self.answer, self._since = self._job.result(), self.context.clock
            except GameError as error:
                self.context.show_error(error)
                return Pop()
            except MemoryError:
                self.context.complain("There is not enough memory to identify that.")
                return Pop()
            self.context.sound("choose")
        return None

    def removed(self) -> None:
        self._job.stop()

    def copy_apgcode(self) -> None:
        if code := self.answer and self.answer.identity.apgcode:
            # Without its rule, a code in layers could not be pasted.
            rule = self.question.world.rule
            self.context.system.copy(f"{code}/{rule.notation}" if rule.fades else code)
            self.context.notify("Copied the apgcode")
        else:
            self.context.notify("Only a still life, an oscillator or a ship has an apgcode")

    def identify_whole(self) -> Transition | None:
        if self.answer and self.answer.whole:
            self.context.notify("This is the whole pattern")
            return None
        return Replace(IdentifyScene(self.context, self.question.about_everything))

    @property
    def _frame(self) -> int:
        if self.answer is None or self.context.settings.calm:
            return 0
        length = len(self.answer.film)
        pace = min(max(length / FILM_SECONDS, SLOWEST), FASTEST)
        return int((self.context.clock - self._since) * pace) % length

    def frame_key(self) -> object:
        return self._frame if self.answer else self.context.clock

    def hints(self) -> Hints:
        if self.answer is None:
            return (Hint(cmd.BACK, "Stop"),)
        copy = [cmd.COPY_APGCODE] if self.answer.identity.apgcode else []
        whole = [] if self.answer.whole else [cmd.IDENTIFY_WHOLE]
        return (*copy, *whole, cmd.BACK)

    def state(self) -> dict[str, object]:
        if self.answer is None:
            return {}
        identity = self.answer.identity
        facts = {fact.label.strip().lower(): fact.value for fact in facts_of(identity)}
        return {"identified": {"name": self.answer.heading, "apgcode": identity.apgcode, **facts}}

    def draw(self, canvas: Canvas) -> None:
        if self.answer is None:
            if (waited := self.context.clock - self._since) > QUIET_SECONDS:
                draw_progress_panel(canvas, "Identifying", waited, self._job.progress)
            return
        identity, theme = self.answer.identity, canvas.theme
        area = draw_page(canvas, "Identify", self.subject or self.answer.subject)
        heading = self.answer.heading
        size = 2 if 2 * columns(heading) * canvas.column <= area.width else 1
        canvas.label(heading, text_line(canvas, area, 0, 2), theme.hot, size=size)
        canvas.paragraph(story_of(identity), text_line(canvas, area, 2, 2), theme.good)
        body = text_line(canvas, area, HEAD_LINES, area.height // canvas.line - HEAD_LINES)
        words = body.move_to(width=FACT_COLUMNS * canvas.column)
        self._draw_facts(canvas, words, identity)
        stage = body.move_to(left=words.right + canvas.column, width=body.width - words.width - canvas.column)
        with canvas.using(Effects()):
            self._draw_pictures(canvas, stage, self.answer)

    def _draw_facts(self, canvas: Canvas, area: Rect, identity: Identity) -> None:
        theme, facts = canvas.theme, facts_of(identity)
        for row, (label, value, meaning) in enumerate(facts):
            line = text_line(canvas, area, row)
            canvas.label(label, line, theme.accent)
            rest = Rect(line).move(LABEL_COLUMNS * canvas.column, 0).clip(line)
            rest = rest.move(canvas.label(value, rest).width + canvas.column, 0).clip(line)
            if columns(meaning) * canvas.column <= rest.width:
                canvas.label(meaning, rest, theme.dim)
        if identity.apgcode:
            row = len(facts) + (area.height // canvas.line > len(facts) + 1 + CODE_LINES)
            canvas.label(
                "Apgcode" + " of its end" * bool(identity.wait), text_line(canvas, area, row), theme.accent
            )
            room = text_line(canvas, area, row + 1, area.height // canvas.line - row - 1)
            canvas.zone(canvas.paragraph(identity.apgcode, room), self.copy_apgcode)

    def _draw_pictures(self, canvas: Canvas, area: Rect, found: Answer) -> None:
        measures, rule = found.identity.measures, found.identity.pattern.rule
        film = area
        if measures and (period_map := measures.period_map) and len(measures.phases) > 1:
            assert period_map.cells.bounds
            box = period_map.cells.bounds.grown(1)
            room = area.move_to(height=area.height - LEGEND_LINES * canvas.line)
            film, chart = max(
                (slots(room, 2), slots(room, 1, 2)),
                key=lambda pair: min(pair[0].width / box.width, (pair[0].height - canvas.line) / box.height),
            )
            colors = _colors(canvas, period_map.periods)
            view = self._draw_picture(canvas, chart, "Cell periods", period_map.cells, box, Style(colors))
            _draw_numbers(canvas, view, period_map, colors)
            _draw_legend(canvas, text_line(canvas, area, -LEGEND_LINES, LEGEND_LINES), period_map, colors)
        caption = f"Generation {self._frame:,}" if len(found.film) > 1 else ""
        style = picture_style(canvas, rule)
        self._draw_picture(canvas, film, caption, found.film[self._frame], found.stage, style)

    def _draw_picture(
        self, canvas: Canvas, rect: Rect, caption: str, cells: Cells, box: Box, style: Style
    ) -> Viewport:
        rect = rect.inflate(-4 * canvas.scale, -2 * canvas.scale)
        canvas.label(caption, text_line(canvas, rect, -1), canvas.theme.dim, "center")
        frame = rect.move_to(height=rect.height - canvas.line)
        canvas.plate(frame, style.background, mix(canvas.theme.panel, canvas.theme.frame, 0.6))
        view = Viewport(canvas.grown(frame, -1), self.question.world.rule.hexagonal)
        view.frame(box, LARGEST_CELL * canvas.scale)

        def layers(squares: Box, zoom: int) -> Layers:
            # From afar, whatever is in a square has the last color of a map.
            seen = cells.window(squares, zoom)
            far = bool(zoom and style.legend)
            return Layers(seen if style.legend else seen.clip(0, len(style.colors) - 1), densities=far)

        draw_cells(canvas, view, layers, style, box)
        return view


def _colors(canvas: Canvas, periods: tuple[int, ...]) -> list[RGB]:
    """By the map's states. What stands still is gray, and the longest period is yellow."""
    theme, colors = canvas.theme, []
    moving = [period for period in periods if period > 1]
    for rank in reversed(range(len(moving))):
        red, green, blue = hsv_to_rgb(1 / 7 + rank / max(len(moving), 2), 0.7, 255)
        colors.append(standing_out((round(red), round(green), round(blue)), theme.ground, 3))
    return [theme.ground, *[mix(theme.ground, theme.text, 0.45)] * (periods[0] == 1), *colors]


def _draw_numbers(canvas: Canvas, view: Viewport, period_map: PeriodMap, colors: list[RGB]) -> None:
    """So that nobody needs to tell the colors apart, where the cells are large enough."""
    digits = len(str(period_map.periods[-1]))
    if view.size >= max(NUMBERED_CELL * digits + 2, 16):
        for x, y, state in zip(*(each.tolist() for each in period_map.cells.coordinates()), strict=True):
            share = 0.8 / max(1, 0.6 * digits)
            draw_digit(canvas, view, (x, y), period_map.periods[state - 1], opposite(colors[state]), share)


def _draw_legend(canvas: Canvas, area: Rect, period_map: PeriodMap, colors: list[RGB]) -> None:
    """The longest period first. Where there is room, it tells how many cells have each."""
    rows = list(zip(period_map.periods, period_map.counts, colors[1:], strict=True))[::-1]
    full = [f"{'Still' if period == 1 else f'Period {period:,}'}: {count:,}" for period, count, _ in rows]
    for labels in (full, [str(period) for period, _, _ in rows]):
        across = max(1, area.width // ((max(map(len, labels)) + 3) * canvas.column))
        if across * LEGEND_LINES >= len(rows):
            break
    for slot, words, (_, _, color) in zip(slots(area, across, LEGEND_LINES), labels, rows, strict=False):
        canvas.fill(
            Rect(0, 0, canvas.column, canvas.column).move_to(midleft=slot.midleft).move(2 * canvas.scale, 0),
            color,
        )
        canvas.label(words, slot.move(2 * canvas.column, 0))
