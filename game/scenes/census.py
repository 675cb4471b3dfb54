"""The census: a card with a living picture for each kind of object, to locate, open, copy or identify."""

from functools import partial

from pygame import Rect

from game.base.errors import InputError
from game.base.jobs import Job, Task
from game.base.numbers import brief, counted
from game.board.cards import draw_card
from game.board.judge import LiveJudge
from game.commands import table as cmd
from game.commands.command import Group
from game.engines.choose import make_world
from game.formats.writing import clipboard_text
from game.judge.census import MOST_COUNTED_CELLS, PresentCensus, census_now
from game.judge.machines import Machine, machine_of
from game.judge.names import pattern_of
from game.judge.places import Places, places_of
from game.judge.verdict import Census, Count, Verdict, counts_of
from game.life.geometry import Box
from game.life.pattern import Pattern
from game.life.rules.lifelike import LIFE
from game.life.saved_game import SavedGame
from game.modes.identify import Question
from game.scenes.identify import IdentifyScene
from game.scenes.locate import LARGEST_CELL, LocateScene
from game.ui.canvas import Canvas, Pointer
from game.ui.context import Context
from game.ui.dialogs import ProgressDialog
from game.ui.frames import draw_button, draw_page, draw_scroll_bar, slots, text_line
from game.ui.hints import Hint, Hints
from game.ui.metrics import Metrics
from game.ui.scene import Push, Scene
from game.ui.transitions import Begin, Bindings, Transition

CARD_COLUMNS = 25
CARD_LINES = 3.5
HEAD_LINES = 4
PHASES_A_SECOND = 4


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
        return f"{_objects(verdict.census)}, {counted(verdict.population or 0, 'cell')}."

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
        self.context.system.copy(clipboard_text(self._marked_pattern, ".rle"))
        self.context.notify(f"Copied as RLE: {self._marked_pattern.name}")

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

    @property
    def _beat(self) -> int:
        return 0 if self.context.settings.calm else int(self.context.clock * PHASES_A_SECOND)

    def frame_key(self) -> object:
        return self._beat, self.summary, self.verdict and self.sentence(self.verdict)

    def hints(self) -> Hints:
        entry = cmd.LOCATE_ENTRY, cmd.IDENTIFY_ENTRY, cmd.OPEN_ENTRY, cmd.COPY_ENTRY
        move = [Hint(cmd.CENSUS_DOWN, "Move", "↑↓")] * (len(self.shown) > 1)
        return (*move, *entry * bool(self.shown), cmd.BACK)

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
        across, down = _grid(canvas.metrics)
        cards = Rect(area.left, area.top + (2 * HEAD_LINES - 1) * canvas.line // 2, area.width, 0)
        cards.height = area.bottom - cards.top
        beside_bar = cards.move_to(width=cards.width - canvas.column)
        places = sorted(slots(beside_bar, across, down), key=lambda place: place.topleft)
        for index, place in zip(range(page * len(places), len(self.shown)), places, strict=False):
            card = canvas.grown(place, -2)
            draw_card(canvas, card, self.shown[index], self._beat, self.rule, index == self.index)
            canvas.zone(card, partial(self._click, index))
        draw_scroll_bar(canvas, cards, page, 1, pages)

    def draw_heading(self, canvas: Canvas, line: Rect) -> None:
        canvas.label(self.summary, line)


class GameCensusScene(CensusScene):
    """A game's census, at the end or as it stands now."""

    def __init__(self, judge: LiveJudge) -> None:
        self.game, self.judge, self.world = judge.board, judge, judge.board.sim.world
        self.judge.ask()
        super().__init__(self.game.context, self.judge.verdict)
        self.generation, self.rule = self.world.generation, self.world.rule
        self.now: PresentCensus | None = None
        self._counting = Job(partial(census_now, self.world))
        # A gun's true period is worked out only here, where it is told.
        self._timing: Job[Machine | None] | None = None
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
        reason = verdict.reason
        if verdict.growth:
            if self._timing is None or not self._timing.done:
                reason = ""
            elif machine := self._timing.result():
                reason = machine.sentence
        return f"{self.judge.sentence(verdict)} {reason}"

    def find(self, wanted: Count, task: Task) -> Places:
        """Before the end has come, its objects are shown where they will be."""
        ended = (
            self.verdict and self.verdict.lifespan is not None and self.verdict.lifespan <= self.generation
        )
        if self.shows_now or (ended and self.world.population <= MOST_COUNTED_CELLS):
            return places_of(wanted, self.world, task, may_wait=not self.shows_now)
        return super().find(wanted, task)

    def locating(self, wanted: Count, places: Places) -> LocateScene:
        # Past an edit that lies ahead, the game is no longer the one that was judged.
        sim = self.game.sim
        astray = places.world.generation != self.generation and sim.history.timeline.edited_after(
            self.generation
        )
        return LocateScene(self.context, wanted.object_type, places, None if astray else self._go)

    def _go(self, generation: int, box: Box) -> None:
        self.game.sim.go_to(generation)
        self.game.camera.following = False
        self.game.camera.frame(box, LARGEST_CELL)

    def entered(self) -> None:
        self.update(0)

    def update(self, dt: float) -> None:
        self.judge.work()
        self.verdict = self.judge.verdict
        if self.now is None and self.context.finished(self._counting):
            self.now = self._counting.result()
        if self.verdict and self.verdict.growth:
            self._timing = self._timing or Job(
                partial(machine_of, self.verdict, options=self.context.options)
            )
            self.context.finished(self._timing)
        self.move(0)

    def removed(self) -> None:
        self._counting.stop()
        if self._timing:
            self._timing.stop()

    def show_other(self) -> None:
        self._show(not self.shows_now)

    def _show(self, now: bool) -> None:
        self._chosen, self.index = now, 0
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
