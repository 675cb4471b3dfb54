"""The census: a card with a living picture for each kind of object, to locate, open, copy or identify."""

from functools import partial

from pygame import Rect

from game.base.errors import InputError
from game.base.jobs import Task
from game.base.numbers import counted
from game.board.cards import draw_card, draw_close_up
from game.board.portrait import beat_of
from game.commands import table as cmd
from game.commands.command import Group
from game.engines.choose import make_world
from game.formats.writing import clipboard_text
from game.judge.names import pattern_of
from game.judge.places import Places, places_of
from game.judge.verdict import Census, Count, Verdict, counts_of
from game.life.pattern import Pattern
from game.life.rules.lifelike import LIFE
from game.life.saved_game import SavedGame
from game.modes.identify import Question
from game.scenes.identify import IdentifyScene
from game.scenes.locate import LocateScene
from game.ui.canvas import Canvas, Pointer
from game.ui.context import Context
from game.ui.dialogs import ProgressDialog
from game.ui.frames import draw_button, draw_page, draw_scroll_bar, slots, text_line
from game.ui.hints import Hint, Hints
from game.ui.metrics import Metrics
from game.ui.scene import Push, Scene
from game.ui.transitions import Begin, Bindings, Perform, Transition

CARD_COLUMNS = 25
CARD_LINES = 3.5
HEAD_LINES = 4
ENTRY_COMMANDS = cmd.LOCATE_ENTRY, cmd.IDENTIFY_ENTRY, cmd.OPEN_ENTRY, cmd.COPY_ENTRY


def _grid(metrics: Metrics) -> tuple[int, int]:
    """How many cards fit across and down."""
    lines = metrics.body.height / metrics.line - HEAD_LINES
    return max(1, (metrics.width // metrics.column - 3) // CARD_COLUMNS), max(1, int(lines / CARD_LINES))


class CensusScene(Scene):
    """What a verdict says is left at the end. The cards run down the columns, since ← and → are taken."""

    name = "census"
    groups: tuple[Group, ...] = ("census", "census_entry")

    def __init__(self, context: Context, verdict: Verdict | None) -> None:
        super().__init__(context)
        self.verdict = verdict
        self.rule = verdict.ending.rule if verdict and verdict.ending else LIFE
        # Which card is marked.
        self.index = 0

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            cmd.CENSUS_UP: lambda: self.move(-1),
            cmd.CENSUS_DOWN: lambda: self.move(1),
            cmd.CENSUS_PAGE_UP: lambda: self.move(-self._page_size),
            cmd.CENSUS_PAGE_DOWN: lambda: self.move(self._page_size),
            cmd.CENSUS_OTHER: self.show_other,
            cmd.CENSUS_CLOSE: self.back,
            cmd.LOCATE_ENTRY: self.locate,
            cmd.IDENTIFY_ENTRY: self.identify,
            cmd.OPEN_ENTRY: self.open,
            cmd.COPY_ENTRY: self.copy,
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
        return f"{objects_in(verdict.census)}, {counted(verdict.population or 0, 'cell')}."

    def sentence(self, verdict: Verdict) -> str:
        return f"{verdict.sentence} {verdict.reason}"

    @property
    def _page_size(self) -> int:
        across, down = _grid(self.context.metrics)
        return across * down

    def move(self, cards: int) -> None:
        self.index = max(0, min(self.index + cards, len(self.shown) - 1))

    def show_other(self) -> None:
        """There is only one census here."""

    @property
    def marked(self) -> Count:
        if not self.shown:
            raise InputError("This census has no objects.")
        return self.shown[self.index]

    @property
    def _marked_pattern(self) -> Pattern:
        return pattern_of(self.marked.object_type, self.rule)

    def identify(self) -> Transition:
        return Push(
            IdentifyScene(self.context, Question(make_world(self._marked_pattern)), "From the census")
        )

    def open(self) -> Transition:
        return Begin(SavedGame(self._marked_pattern), stay=True, follow=any(self.marked.object_type.shift))

    def copy(self) -> None:
        pattern = self._marked_pattern
        self.context.system.copy(clipboard_text(pattern, ".rle"))
        self.context.notify(f"Copied as RLE: {pattern.name}")

    def locate(self) -> Transition:
        wanted = self.marked

        def show(places: Places) -> Transition:
            if not places.boxes:
                raise InputError("Just now it cannot be told from its neighbors.")
            return Push(self.locating(wanted, places))

        return Push(ProgressDialog(self.context, "Looking", partial(self.find, wanted), show))

    def find(self, wanted: Count, task: Task) -> Places:
        ending = self.verdict and self.verdict.ending
        assert ending, "A verdict with a census has an ending."
        return places_of(wanted, make_world(ending), task, may_wait=True)

    def locating(self, wanted: Count, places: Places) -> LocateScene:
        return LocateScene(self.context, wanted.object_type, places)

    def _click(self, index: int) -> Transition | None:
        if index == self.index:
            return self.identify()
        self.index = index
        self.context.sound("move")
        return None

    def pointer(self, event: Pointer) -> None:
        if event.kind == "wheel":
            self.move(-event.delta[1] * _grid(self.context.metrics)[1])

    def frame_key(self) -> object:
        return beat_of(self.context), self.summary, self.verdict and self.sentence(self.verdict)

    def hints(self) -> Hints:
        move = [Hint(cmd.CENSUS_DOWN, "Move", "↑↓")] if len(self.shown) > 1 else []
        return (*move, *(ENTRY_COMMANDS if self.shown else ()), cmd.BACK)

    def state(self) -> dict[str, object]:
        verdict = self.verdict
        return {
            "fate": verdict and verdict.fate.value,
            "lifespan": verdict and verdict.lifespan,
            "census": counts_of(self.shown),
        }

    def draw(self, canvas: Canvas) -> None:
        page, pages = self.index // self._page_size, -(-len(self.shown) // self._page_size)
        area = draw_page(canvas, "Census", f"Page {page + 1} of {pages}" if pages > 1 else "")
        words = self.sentence(self.verdict) if self.verdict else "Judging…"
        # The reason that there is no census may be the summary too.
        words = words.removesuffix(self.summary)
        canvas.paragraph(words, text_line(canvas, area, 0, 2), canvas.theme.good)
        self.draw_heading(canvas, text_line(canvas, area, 2).move(0, 2 * canvas.scale))
        cards = Rect(area.left, area.top + (2 * HEAD_LINES - 1) * canvas.line // 2, area.width, 0)
        cards.height = area.bottom - cards.top
        self._draw_cards(canvas, cards.move_to(width=cards.width - canvas.column), page)
        draw_scroll_bar(canvas, cards, page, 1, pages)

    def _draw_cards(self, canvas: Canvas, area: Rect, page: int) -> None:
        """Columns that they leave empty show the marked kind in full."""
        places = sorted(slots(area, *_grid(canvas.metrics)), key=lambda place: place.topleft)
        beat, taken = beat_of(self.context), area.left
        for index, place in zip(range(page * len(places), len(self.shown)), places, strict=False):
            card, taken = canvas.grown(place, -2), place.right
            draw_card(canvas, card, self.shown[index], beat, self.rule, index == self.index)
            canvas.zone(card, partial(self._click, index))
        spare = area.move_to(left=taken + canvas.column).clip(area)
        if self.shown and spare.width > CARD_COLUMNS // 2 * canvas.column:
            self._draw_marked(canvas, canvas.grown(spare, -2), beat)

    def _draw_marked(self, canvas: Canvas, area: Rect, beat: int) -> None:
        rows = 1 if area.width > 3 * CARD_COLUMNS // 2 * canvas.column else 2
        buttons = area.move_to(height=rows * 3 * canvas.line // 2, bottom=area.bottom)
        close_up = area.move_to(height=buttons.top - area.top - 2 * canvas.scale)
        draw_close_up(canvas, close_up, self.marked, beat, self.rule)
        canvas.zone(close_up, self.identify)
        places = slots(buttons, len(ENTRY_COMMANDS) // rows, rows)
        for place, command in zip(places, ENTRY_COMMANDS, strict=True):
            draw_button(canvas, canvas.grown(place, -2), command.label, partial(Perform, command))

    def draw_heading(self, canvas: Canvas, line: Rect) -> None:
        canvas.label(self.summary, line)


def objects_in(census: Census) -> str:
    return counted(sum(count.number for count in census), "object")
