"""The field guide's screen: a chapter's kinds as tiles, beside the card of the marked one."""

from functools import partial

from pygame import Rect

from game.base.jobs import Job, Task
from game.base.numbers import brief
from game.board.portrait import beat_of
from game.commands import table as cmd
from game.life.rules.lifelike import LIFE
from game.life.rules.rule import Rule
from game.modes.guide.book import Entry
from game.modes.guide.chapters import Chapter, chapters_of
from game.modes.guide.sightings import Sighting
from game.modes.guide.specimens import headline
from game.modes.guide.way_back import Marked, WayBack, way_back
from game.scenes.guide.cards import draw_card, draw_progress_strip, draw_tile
from game.ui import confetti
from game.ui.canvas import Canvas, Pointer
from game.ui.context import Context
from game.ui.dialogs import INSTANT_SECONDS, ProgressDialog
from game.ui.font import columns, shortened
from game.ui.frames import draw_button, draw_page, draw_scroll_bar, slots
from game.ui.hints import Hint, Hints
from game.ui.metrics import Metrics
from game.ui.scene import Push, Scene
from game.ui.transitions import Begin, Bindings, Transition

CARD_COLUMNS = 33
TILE_COLUMNS = 7
# A wider window gets larger tiles.
MOST_ACROSS = 12
HEAD_LINES = 2
LONGEST_TAB = 20
FIRST_WORDS = (
    "Whatever arises by itself in your games and hunts is entered here. Only your own games earn a ♥."
)
NO_OTHERS = "Nothing here yet. This chapter is for the kinds that have no common name, and the very rarest."


def _layout(metrics: Metrics) -> tuple[Rect, Rect, int, int]:
    """The room for the tiles and for the card, and how many tiles fit across and down."""
    area = metrics.body.inflate(-2 * metrics.column, -metrics.line // 2)
    area = area.move_to(
        top=area.top + HEAD_LINES * metrics.line, height=area.height - HEAD_LINES * metrics.line
    )
    card = area.move_to(width=CARD_COLUMNS * metrics.column).move_to(right=area.right)
    tiles, side = area.move_to(width=area.width - card.width - metrics.column), TILE_COLUMNS * metrics.column
    across = min(max(1, tiles.width // side), MOST_ACROSS)
    return tiles, card, across, max(1, round(tiles.height * across / tiles.width))


def find_the_way_back(context: Context, apgcode: str, sighting: Sighting) -> Transition:
    def begin(way: WayBack) -> Transition:
        if way.standing is None:
            context.notify("This is where it arose, but it could not be pointed out.")
            return Begin(way.game, stay=True)
        back, start, go_on = map(context.keymap.label, (cmd.RUN_BACK, cmd.RESTART, cmd.PAUSE))
        born = brief(way.game.pattern.generation)
        context.notify(f"Born at generation {born}. {back} rewinds, {start} is the start, {go_on} plays.")
        return Begin(way.game, stay=True, marked=Marked(way.standing, headline(apgcode, sighting.rule)))

    work = partial(way_back, apgcode, sighting, context.options)
    return Push(ProgressDialog(context, "Finding the way back", work, begin))


class GuideScene(Scene):
    name = "guide"
    groups = ("guide",)

    def __init__(self, context: Context, rule: Rule = LIFE) -> None:
        """It opens at a kind that is new, or else at the chapter of that rule."""
        super().__init__(context)
        self.guide, self._rule = context.guide, rule
        self.chapters: list[Chapter] = []
        self.number = self.index = self.first_row = 0
        self._reading: Job[list[Chapter]] | None = None
        self._fresh: set[tuple[Rule, str]] = set()
        self._cheered_at = -confetti.SECONDS

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            **cmd.BROWSE.to(lambda dx, dy: self.move(dx + dy * self._grid[0])),
            cmd.LEAF_BACK: lambda: self.move(-self._grid[0] * self._grid[1]),
            cmd.LEAF_ON: lambda: self.move(self._grid[0] * self._grid[1]),
            cmd.FIRST_KIND: lambda: self.move(-len(self.entries)),
            cmd.LAST_KIND: lambda: self.move(len(self.entries)),
            cmd.NEXT_CHAPTER: lambda: self.turn_to(self.number + 1),
            cmd.PREVIOUS_CHAPTER: lambda: self.turn_to(self.number - 1),
            cmd.GO_TO_BIRTH: self.go_to_birth,
            cmd.PRINT_GUIDE: self.print_chapter,
            cmd.CLOSE_GUIDE: self.back,
        }

    @property
    def rules_summary(self) -> str:
        return FIRST_WORDS

    @property
    def entries(self) -> list[Entry]:
        return self.chapters[self.number].entries if self.chapters else []

    @property
    def marked(self) -> Entry | None:
        return self.entries[self.index] if self.entries else None

    @property
    def _grid(self) -> tuple[int, int]:
        return _layout(self.context.metrics)[2:]

    # Reading

    def entered(self) -> None:
        self.guide.read_again()
        self._reading = Job(self._read)
        self.context.finished(self._reading, INSTANT_SECONDS)
        self.update(0)

    def revealed(self) -> None:
        """A game that was opened from here may have added to it."""
        if self.guide.fresh:
            self.entered()

    def _read(self, task: Task) -> list[Chapter]:
        self.guide.reading.result()
        return chapters_of(self.guide)

    def update(self, dt: float) -> None:
        if self._reading is None or not self._reading.done:
            return
        reading, self._reading, before = self._reading, None, self.marked
        self.chapters = reading.result()
        fresh, self.guide.fresh = self.guide.fresh, set()
        self._fresh |= fresh
        self._open_at({(before.rule, before.apgcode)} if before else fresh)
        if trouble := self.guide.take_trouble():
            self.context.complain(trouble)
        known = self.chapters[0]
        if known.complete and any((LIFE, entry.apgcode) in fresh for entry in known.entries):
            self._cheered_at = self.context.clock
            self.context.sound("grand_fanfare")

    def _open_at(self, kinds: set[tuple[Rule, str]]) -> None:
        """At the rarest of them, in the first chapter that has any."""
        rules = [chapter.rule for chapter in self.chapters]
        self.number, self.index = rules.index(self._rule) if self._rule in rules else 0, 0
        for number in (self.number, *range(len(rules))):
            entries = self.chapters[number].entries
            if places := [at for at, entry in enumerate(entries) if (entry.rule, entry.apgcode) in kinds]:
                self.number, self.index = number, min(places, key=lambda at: entries[at].rarity.number)
                break
        self.resized()

    # Moving

    def move(self, steps: int) -> None:
        self.index = max(0, min(self.index + steps, len(self.entries) - 1))
        self.context.sound("move")
        self.resized()

    def turn_to(self, number: int) -> None:
        self.number, self.index = number % max(1, len(self.chapters)), 0
        self.move(0)

    def resized(self) -> None:
        """Brings the marked tile into view."""
        across, down = self._grid
        row, last = self.index // across, max(0, -(-len(self.entries) // across) - down)
        self.first_row = min(max(self.first_row, row - down + 1), row, last)

    def pointer(self, event: Pointer) -> None:
        if event.kind == "wheel":
            self.first_row = max(0, self.first_row - event.delta[1])
            self.move(-event.delta[1] * self._grid[0])

    def _click(self, index: int) -> Transition | None:
        if index == self.index:
            return self.go_to_birth()
        self.move(index - self.index)
        return None

    # Leaving

    def go_to_birth(self) -> Transition | None:
        entry, context = self.marked, self.context
        if entry is None or entry.sighting is None:
            context.notify("Not found yet. It must arise by itself, in a game or a hunt.")
            return None
        return find_the_way_back(context, entry.apgcode, entry.sighting)

    def print_chapter(self) -> Transition | None:
        from game.scenes.guide.printing import GuidePrinting

        if not self.entries:
            self.context.notify("This chapter has nothing to print yet")
            return None
        return Push(GuidePrinting(self.context, self.chapters[self.number]))

    # Showing

    def _is_fresh(self, entry: Entry) -> bool:
        return (entry.rule, entry.apgcode) in self._fresh

    def frame_key(self) -> object:
        cheering = self.context.clock - self._cheered_at < confetti.SECONDS
        return self.context.clock if cheering else beat_of(self.context), self._reading is None

    def hints(self) -> Hints:
        moving = Hint(cmd.BROWSE.right, "Move", "←↑↓→")
        return cmd.GO_TO_BIRTH, moving, cmd.NEXT_CHAPTER, cmd.PRINT_GUIDE, cmd.HELP, cmd.BACK

    def state(self) -> dict[str, object]:
        if not self.chapters:
            return {}
        chapter, entry = self.chapters[self.number], self.marked
        return {"chapter": chapter.title, "kinds": chapter.found, "kind": entry and entry.apgcode}

    def draw(self, canvas: Canvas) -> None:
        chapter = self.chapters[self.number] if self.chapters else None
        summary = chapter and "Complete! " * chapter.complete + chapter.summary
        area = draw_page(canvas, "Field guide", summary or "")
        if chapter is None:
            canvas.label("Opening…", area, canvas.theme.dim, "center")
            return
        tiles, card, across, down = _layout(canvas.metrics)
        self._draw_tabs(canvas, area.move_to(height=canvas.line + 4 * canvas.scale))
        if chapter.is_set:
            strip = area.move_to(top=tiles.top - 10 * canvas.scale, height=6 * canvas.scale)
            draw_progress_strip(canvas, strip, chapter)
        if self.marked is None:
            canvas.paragraph(NO_OTHERS, canvas.rect(50, 3, center=area.center), canvas.theme.dim, "center")
            return
        beat, first = beat_of(self.context), self.first_row * across
        for index, slot in zip(range(first, len(self.entries)), slots(tiles, across, down), strict=False):
            entry = self.entries[index]
            canvas.zone(slot, partial(self._click, index))
            draw_tile(canvas, slot, entry, beat, index == self.index, self._is_fresh(entry))
        rows = -(-len(self.entries) // across)
        draw_scroll_bar(canvas, tiles.move(canvas.column // 2, 0), self.first_row, down, rows)
        key = self.context.key_for(cmd.GO_TO_BIRTH)
        draw_card(canvas, card, self.marked, beat, self._is_fresh(self.marked), key)
        confetti.draw_confetti(canvas, area, self.context.clock - self._cheered_at)

    def _draw_tabs(self, canvas: Canvas, row: Rect) -> None:
        """From the first, or from as far on as lets the open one and the next be seen."""
        words = [f"{shortened(it.title, LONGEST_TAB)} ({it.found:,})" for it in self.chapters]
        widths, first = [(columns(text) + 3) * canvas.column for text in words], 0
        while first < self.number and sum(widths[first : self.number + 2]) > row.width:
            first += 1
        left = row.left
        for number in range(first, len(words)):
            tab = row.move_to(left=left, width=widths[number] - canvas.column)
            if tab.right > row.right:
                break
            draw_button(canvas, tab, words[number], partial(self.turn_to, number), number == self.number)
            left += widths[number]
        found = any(chapter.found for chapter in self.chapters)
        tip = "Hunts earn no ♥, but your own games do!" if found else "Play, and see what arises by itself!"
        if (rest := row.move_to(left=left, width=row.right - left)).width >= columns(tip) * canvas.column:
            canvas.label(tip, rest, canvas.theme.accent, "right")
