"""Shows what placing the ghost would lead to. A worker finds out once the cursor has come to rest."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np
from pygame import Rect

from game.base.errors import GameError, StoppedError
from game.base.jobs import Job, Task
from game.base.numbers import brief, counted
from game.board.cells import draw_veils
from game.board.cursor import Cursor
from game.board.view import Viewport
from game.judge.verdict import Count, Fate, Verdict
from game.life.cells import NO_CELLS, Cells
from game.life.conversion import fits
from game.modes.free_play import JUDGE_MEMORY_MB
from game.render.color import mix
from game.scenes.editor.hand import Ghost, Hand, placing
from game.scenes.game.game import Game
from game.sim.lookahead import TRAIL_LENGTH, Lookahead
from game.sim.moment import Moment
from game.ui.canvas import Canvas
from game.ui.font import columns, wrapped
from game.ui.frames import area_hidden, draw_backing, text_line

# In seconds.
REST = 0.1
MOST_CELLS = 100_000
# How many generations are searched for a meeting if the judge names no ending.
UNSETTLED = 2000
# In columns, which the smallest window has beside the dock.
WIDTH = 67
MOST_KINDS = 4
OPACITY = 0.7


@dataclass
class Outlook:
    """The worker fills it in from the top, so that the quick parts show first."""

    trail: Cells = NO_CELLS
    meeting: str = ""
    fate: str = ""
    remains: str = ""
    # The cells when it has all settled.
    ending: Cells = NO_CELLS


def _meeting(generation: int | None, searched: int, settled: bool) -> str:
    if generation is not None:
        return f"Here it meets other cells at generation {brief(generation)}."
    return "Here it meets nothing" + ("." if settled else f" in {counted(searched, 'generation')}.")


def _fate(verdict: Verdict, now: int) -> str:
    if verdict.fate is Fate.UNDECIDED:
        return "The judge cannot tell how it ends."
    if verdict.lifespan is None or verdict.lifespan == now:
        return f"It all {verdict.outcome}."
    when = "at" if verdict.fate in (Fate.DIES, Fate.SETTLES) else "from"
    return f"It all {verdict.outcome} {when} generation {brief(verdict.lifespan)}."


def _kind(count: Count) -> str:
    kind, number = count
    name = kind.name if kind.title else kind.kind
    if not kind.title and kind.period > 1 and not any(kind.shift):
        name += " oscillator"
    return f"{brief(number)} × {name}" if number > 1 else name


def _remains(verdict: Verdict) -> str:
    kinds = [_kind(count) for count in verdict.census[:MOST_KINDS]]
    more = " and more" if len(verdict.census) > MOST_KINDS else ""
    return f"That leaves: {', '.join(kinds)}{more}" if kinds else ""


def _look(outlook: Outlook, ahead: Lookahead, game: Game, task: Task) -> None:
    now, soon = ahead.whole.generation, ahead.affordable(TRAIL_LENGTH)
    outlook.trail = ahead.trail(task)
    met = ahead.meeting(soon, task) if ahead.can_meet else None
    if ahead.can_meet:
        outlook.meeting = _meeting(met, soon, settled=False)
    verdict = game.mode.outcome(Moment(ahead.whole), task)
    outlook.fate, outlook.remains = _fate(verdict, now), _remains(verdict)
    # A whole period on, and in step with the present, so that an oscillator is pictured as it is now.
    period = verdict.period or 1
    end = UNSETTLED if verdict.lifespan is None else ((verdict.lifespan - now) // period + 2) * period
    settled = verdict.lifespan is not None and ahead.affordable(end) == end
    if settled:
        outlook.ending = ahead.cells_after(end, task)
    if ahead.can_meet and met is None:
        searched = max(soon, ahead.affordable(end))
        outlook.meeting = _meeting(ahead.meeting(searched, task), searched, settled)


class Forecast:
    def __init__(self, game: Game, hand: Hand, cursor: Cursor) -> None:
        self._game, self._hand, self._cursor = game, hand, cursor
        self._outlook = Outlook()
        # What the outlook is about, and for how long that has stayed the same.
        self._subject: object = None
        self._rested = 0.0
        self._asked = False
        self._job: Job[None] | None = None

    def switch(self) -> None:
        context = self._game.context
        context.change_settings(forecast=not context.settings.forecast)
        context.announce_switch("The ghost's forecast is", context.settings.forecast)

    @property
    def _ghost(self) -> Ghost | None:
        """The one to look ahead for."""
        ghost, game = self._hand.ghost, self._game
        wanted = (
            ghost and game.context.settings.forecast and fits(ghost.block.cells.bounds, game.sim.world.matrix)
        )
        return ghost if wanted else None

    @property
    def _present_subject(self) -> object:
        # The ghost is held here too, so no other can take its id. Comparing its cells would take long.
        ghost = self._ghost
        return ghost and (id(ghost), self._cursor.cell, self._hand.paste_mode, self._game.sim.world, ghost)

    @property
    def outlook(self) -> Outlook:
        """Never that of an earlier place, even before the next update."""
        return self._outlook if self._subject == self._present_subject else Outlook()

    def update(self, dt: float) -> None:
        self._rested += dt
        if (subject := self._present_subject) != self._subject:
            self.close()
            self._subject, self._outlook, self._rested, self._asked = subject, Outlook(), 0.0, False
        if self._job and self._job.done:
            job, self._job = self._job, None
            with suppress(StoppedError):
                job.result()
        if (ghost := self._ghost) and self._rested >= REST and not self._asked and self._job is None:
            self._ask(ghost)

    def _ask(self, ghost: Ghost) -> None:
        game, block, mode, self._asked = self._game, self._hand.block, self._hand.paste_mode, True
        now, options = game.sim.history.now, game.sim.options
        options = options._replace(memory_mb=min(options.memory_mb, JUDGE_MEMORY_MB))
        if block is None or now.world.population + block.cells.population > MOST_CELLS:
            self._outlook.fate = f"A forecast takes at most {MOST_CELLS:,} cells."
            return

        def look(outlook: Outlook, task: Task) -> None:
            try:
                change = placing(now, block, mode, ghost.source)
                _look(outlook, Lookahead.of(now.world, change, block.box, options), game, task)
            except (GameError, MemoryError):
                outlook.fate = outlook.fate or "That is too much to look ahead."

        self._job = Job(partial(look, self._outlook))
        game.context.finished(self._job)

    def close(self) -> None:
        if self._job:
            self._job.stop()

    def frame_key(self) -> object:
        """By identity, since comparing cells would take long."""
        return [id(part) for part in vars(self._outlook).values()]

    def draw_picture(self, canvas: Canvas, view: Viewport) -> None:
        """A dim trail where cells will pass, and in the hot color those that will be left."""
        outlook, background = self.outlook, self._game.style.background
        trail, ending = outlook.trail, outlook.ending
        box = trail.bounds and trail.bounds.union(ending.bounds or trail.bounds)
        if seen := box and box.in_squares(view.zoom).overlap(view.squares):
            empty = self._game.sim.world.window(seen) == 0 if not view.zoom else True
            marks = np.where(ending.window(seen, view.zoom), 2, (trail.window(seen, view.zoom) != 0) & empty)
            colors = mix(background, canvas.theme.accent, 0.3), mix(background, canvas.theme.hot, 0.85)
            draw_veils(canvas, view, seen, marks.astype(np.uint8), colors, OPACITY)

    def draw_words(self, canvas: Canvas, room: Rect) -> None:
        """In a corner where they hide neither the ghost nor another plate."""
        block, outlook, theme = self._hand.block, self.outlook, canvas.theme
        if block is None or self._ghost is None:
            return
        parts = (
            (outlook.meeting, theme.accent),
            (outlook.fate or "Looking ahead…", theme.text),
            (outlook.remains, theme.hot),
        )
        lines = [(line, color) for words, color in parts if words for line in wrapped(words, WIDTH)]
        size = canvas.rect(max(columns(line) for line, _ in lines) + 2, len(lines), left=0).inflate(
            0, 4 * canvas.scale
        )
        taken = [self._game.view.rect_of(block.box).inflate(2 * canvas.line, 2 * canvas.line), *canvas.in_use]
        corners = size.move_to(topleft=room.topleft), size.move_to(bottomright=room.bottomright)
        plate = min(corners, key=lambda corner: area_hidden(corner, taken))
        draw_backing(canvas, plate)
        for row, (line, color) in enumerate(lines):
            canvas.label(
                line, text_line(canvas, plate.inflate(-2 * canvas.column, -4 * canvas.scale), row), color
            )
