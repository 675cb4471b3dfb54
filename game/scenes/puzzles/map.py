"""The map: a page for each chapter, with a moving picture of each level along a path."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from pygame import Rect, Surface

from game.base.jobs import Job, Task
from game.commands import table as cmd
from game.life.geometry import Point
from game.modes.puzzles.campaign import Chapter, built_in_levels
from game.modes.puzzles.level import Level
from game.modes.puzzles.progress import MOST_STARS, Record, restored
from game.render.color import mix
from game.scenes.puzzles.journey import Journey
from game.scenes.puzzles.level import LevelScene
from game.scenes.puzzles.loop import Loop
from game.ui.canvas import Canvas, Pointer
from game.ui.context import Context
from game.ui.font import columns
from game.ui.frames import draw_page, slots, text_line
from game.ui.hints import Hint, Hints
from game.ui.scene import Push, Scene
from game.ui.stars import draw_stars
from game.ui.transitions import Bindings, Transition

# Cards in a row and rows on a page, in a window that is wide and in one that is not.
WIDE_PAGE, NARROW_PAGE = (6, 2), (4, 3)
PICTURES_A_SECOND = 60
# The cards that are not marked take turns at those pictures, or a page of them would not fit a frame.
TURNS = 3


class MapScene(Scene):
    name = "puzzle_map"
    groups = ("menu",)

    def __init__(self, context: Context, dropped: Level | None = None, from_the_start: bool = False) -> None:
        super().__init__(context)
        self.journey = Journey(context, dropped)
        if from_the_start:
            self._mark(self.journey.next_in(self.journey.chapters[0].levels))
        self._play_at_once = from_the_start or dropped is not None
        self.loops: dict[Level, Loop] = {}
        self._filming: Job[dict[Level, Loop]] | None = None
        # By its place in the window: what a card's picture last showed, and that picture.
        self._art: dict[Point, tuple[object, Surface]] = {}

    def entered(self) -> Transition | None:
        return self._play(self.journey.level) if self._play_at_once else None

    def bindings(self) -> Bindings:
        journey = self.journey
        return {
            **super().bindings(),
            cmd.CHOOSE: lambda: self._play(journey.level),
            cmd.LEFT: lambda: self._move(-1),
            cmd.RIGHT: lambda: self._move(1),
            cmd.UP: lambda: self._move_rows(-1),
            cmd.DOWN: lambda: self._move_rows(1),
            cmd.PAGE_UP: lambda: self._turn(-1),
            cmd.PAGE_DOWN: lambda: self._turn(1),
            cmd.FIRST: lambda: self._mark(journey.chapter.levels[0]),
            cmd.LAST: lambda: self._mark(journey.chapter.levels[-1]),
        }

    def _play(self, level: Level) -> Transition:
        self._mark(level)
        self.context.sound("choose")
        return Push(LevelScene(self.context, self.journey))

    def _mark(self, level: Level) -> None:
        self.journey.level = level

    def _move(self, steps: int) -> None:
        self.context.sound("move")
        self.journey.move(steps)

    def _move_rows(self, rows: int) -> None:
        """Past the top or the bottom row, to the chapter before or after."""
        levels, across = self.journey.chapter.levels, self._grid[0]
        index = levels.index(self.journey.level)
        if 0 <= index // across + rows <= (len(levels) - 1) // across:
            self._move(min(index + rows * across, len(levels) - 1) - index)
        else:
            self._turn(rows)

    def _turn(self, steps: int) -> None:
        chapters = self.journey.chapters
        self._open(chapters[(chapters.index(self.journey.chapter) + steps) % len(chapters)])

    def _open(self, chapter: Chapter) -> None:
        self.context.sound("move")
        self._mark(self.journey.next_in(chapter.levels))

    def unbound_key(self, key: str) -> Transition | None:
        numbered = {str(number): chapter for number, chapter in enumerate(self.journey.chapters, 1)}
        if key not in numbered:
            return super().unbound_key(key)
        self._open(numbered[key])
        return None

    def pointer(self, event: Pointer) -> None:
        if event.kind == "wheel" and event.delta[1]:
            self._move(-event.delta[1])

    @property
    def _grid(self) -> tuple[int, int]:
        metrics = self.context.metrics
        across, down = WIDE_PAGE if metrics.height < 24 * metrics.line else NARROW_PAGE
        return max(4, min(across, -(-len(self.journey.chapter.levels) // down))), down

    @property
    def _page(self) -> Sequence[Level]:
        levels, (across, down) = self.journey.chapter.levels, self._grid
        first = levels.index(self.journey.level) // (across * down) * across * down
        return levels[first : first + across * down]

    def revealed(self) -> None:
        """A level may have been solved, and its picture is then of that solution."""
        self.removed()
        self.loops, self._filming = {}, None

    def resized(self) -> None:
        self._art.clear()

    def removed(self) -> None:
        if self._filming:
            self._filming.stop()

    def update(self, dt: float) -> None:
        missing = {level: self.journey.progress.of(level) for level in self._page if level not in self.loops}
        if missing and not self._filming:
            self._filming = Job(partial(_film, missing))
        if self._filming and self.context.finished(self._filming):
            self.loops, self._filming = self.loops | self._filming.result(), None

    def frame_key(self) -> object:
        return int(self.context.clock * PICTURES_A_SECOND)

    def state(self) -> dict[str, object]:
        return {
            "level": self.journey.level.id,
            "total_stars": self.journey.progress.stars(built_in_levels()),
        }

    def hints(self) -> Hints:
        chapters = Hint(cmd.PAGE_DOWN, "Chapter"), Hint(cmd.PAGE_UP, "Before")
        return Hint(cmd.RIGHT, "Move", "←↑↓→"), Hint(cmd.CHOOSE, "Play"), *chapters, cmd.HELP, cmd.BACK

    def _tally(self, levels: Sequence[Level]) -> str:
        return f"★ {self.journey.progress.stars(levels)}/{MOST_STARS * len(levels)}"

    def draw(self, canvas: Canvas) -> None:
        journey, theme, line = self.journey, canvas.theme, canvas.line
        page = draw_page(canvas, f"Puzzles: {journey.chapter.about}", self._tally(built_in_levels()))
        tabs = page.move_to(height=2 * line + 6 * canvas.scale)
        for number, (chapter, tab) in enumerate(
            zip(journey.chapters, slots(tabs, len(journey.chapters)), strict=True), 1
        ):
            self._draw_tab(canvas, tab.inflate(-4 * canvas.scale, 0), chapter, number)
        caption = text_line(canvas, page, -2, 2)
        canvas.label(journey.title, text_line(canvas, caption, 0), theme.hot, "center")
        canvas.label(journey.level.goal, text_line(canvas, caption, 1), theme.text, "center")
        room = page.move_to(top=tabs.bottom, height=caption.top - tabs.bottom).inflate(0, -line // 2)
        cards = [slot.inflate(-2 * canvas.column, -2 * line // 3) for slot in slots(room, *self._grid)]
        for level, card, after in zip(self._page, cards, [*cards[1:], None], strict=False):
            if after and level is not self._page[-1]:
                self._draw_path(canvas, card, after, walked=journey.progress.of(level).stars > 0)
            self._draw_card(canvas, card, level)

    def _draw_tab(self, canvas: Canvas, tab: Rect, chapter: Chapter, number: int) -> None:
        theme, shown = canvas.theme, chapter is self.journey.chapter
        hovered = canvas.zone(tab, partial(self._open, chapter))
        canvas.plate(tab, theme.chosen if shown else theme.panel, theme.hot if hovered else theme.frame)
        words = canvas.grown(tab, -3)
        name, stars = (theme.chosen_text, theme.chosen_text) if shown else (theme.text, theme.hot)
        canvas.label(f"{number} {chapter.name}", text_line(canvas, words, 0), name, "center")
        canvas.label(self._tally(chapter.levels), text_line(canvas, words, 1), stars, "center")

    def _draw_path(self, canvas: Canvas, card: Rect, after: Rect, walked: bool) -> None:
        """Across to the next card, or along the gap to the start of the next row."""
        theme, gap = canvas.theme, (card.bottom + after.top) // 2
        corners = [card.center, after.center]
        if after.top > card.top:
            corners[1:1] = [(card.centerx, gap), (after.centerx, gap)]
        for start, end in pairwise(corners):
            stretch = canvas.grown(Rect(start, (0, 0)).union(Rect(end, (0, 0))), 1)
            canvas.fill(
                stretch.clip(canvas.metrics.body),
                theme.hot if walked else mix(theme.ground, theme.frame, 0.5),
            )

    def _draw_card(self, canvas: Canvas, card: Rect, level: Level) -> None:
        theme, record, marked = canvas.theme, self.journey.progress.of(level), level is self.journey.level
        canvas.zone(card, partial(self._play, level), partial(self._mark, level))
        canvas.fill(card, theme.panel)
        inside = canvas.grown(card, -4)
        lines = 1 + any(columns(other.name) > inside.width // canvas.column for other in self._page)
        art = inside.move_to(height=inside.height - (lines + 1) * canvas.line)
        self._draw_art(canvas, art.clip(canvas.metrics.window), level)
        name = text_line(canvas, inside, -1 - lines, lines)
        canvas.paragraph(level.name, name, theme.hot if marked else theme.text, "center")
        foot = text_line(canvas, inside, -1)
        canvas.label(str(self.journey.chapter.levels.index(level) + 1), foot, theme.dim)
        if record.skipped and not record.stars:
            canvas.label("skipped", foot, theme.dim, "right")
        else:
            draw_stars(canvas, foot, record.stars)
        canvas.outline(card, theme.hot if marked else theme.frame, canvas.scale * (1 + marked))

    def _draw_art(self, canvas: Canvas, art: Rect, level: Level) -> None:
        context, marked = self.context, level is self.journey.level
        loop, seconds = self.loops.get(level) or Loop.still(level), context.clock
        if not marked:
            tick, turn = int(seconds * PICTURES_A_SECOND), self._page.index(level)
            seconds = 0 if context.settings.calm else max(0, tick - (tick + turn) % TURNS) / PICTURES_A_SECOND
        effects = canvas.effects if marked else canvas.effects._replace(easing=None)
        key = loop, loop.generation(seconds), art.size, canvas.palette, effects
        canvas.in_use.append(art)
        last, picture = self._art.get(art.topleft, (None, None))
        if picture and last == key and not effects.easing:
            canvas.surface.blit(picture, art)
            return
        canvas.fill(art, canvas.theme.ground)
        with canvas.clipped(art), canvas.using(effects):
            loop.draw(canvas, canvas.grown(art, -2), seconds, lettered=False)
        self._art[art.topleft] = key, canvas.surface.subsurface(art).copy()


def _film(records: dict[Level, Record], task: Task) -> dict[Level, Loop]:
    """A solved level plays the player's latest solution. The others give nothing away."""
    layouts = {
        level: restored(level, record.solutions[-1] if record.solutions else ())
        for level, record in records.items()
    }
    return {level: Loop.filmed(level, layout, task) for level, layout in layouts.items()}
