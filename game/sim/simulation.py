"""A game in progress."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from game.base.errors import GameError
from game.engines.choose import make_world
from game.engines.options import DEFAULT_OPTIONS, EngineOptions
from game.life.cells import Cells, Edit, States
from game.life.geometry import Box, Point
from game.life.pattern import Pattern
from game.life.saved_game import BACKGROUNDS, SavedGame, color_after
from game.sim.history import History
from game.sim.moment import Moment
from game.sim.overview import LARGEST_SEEN_AT_ONCE, Overview, Sight
from game.sim.pace import Pace
from game.sim.picture import Activity, activity_of, picture_of
from game.sim.playhead import Playhead
from game.sim.snapshot import Look, Snapshot, restored

MOST_LEFT_BEHIND = 10


class Simulation(Playhead):
    """Adds to the playhead what is done with the present moment: drawing, editing and saving it."""

    def __init__(
        self, game: SavedGame, options: EngineOptions = DEFAULT_OPTIONS, *, blocking: bool = False
    ) -> None:
        history = History(restored(game, options), options.memory_mb << 20)
        look = Look(game.color, game.background, game.auto, game.pacer)
        super().__init__(history, Pace(game.delay, game.step), look, blocking)
        self.name = game.pattern.name
        self.comments = game.pattern.comments
        self.coloring = game.coloring
        self.options = options
        self._identity = game.identity or int.from_bytes(os.urandom(7)) + 1
        self._earlier_edits = game.edits
        # The last one drawn, since a huge world is slow to draw and the frames of a long wait all show it.
        self._picture: tuple[object, States] | None = None
        self._overview = Overview()

    def snapshot(self) -> Snapshot:
        return Snapshot(
            self._history.position,
            self.pace,
            self.look,
            self.coloring,
            self.name,
            self.comments,
            self._identity,
            self._earlier_edits + self._history.edits,
        )

    def left_behind(self) -> list[Snapshot]:
        """The game as it was before it lost later edits, for the last few times."""
        positions = self._history.left_behind[-MOST_LEFT_BEHIND:]
        return [self.snapshot()._replace(position=position) for position in positions]

    def saved(self) -> SavedGame:
        return self.snapshot().saved()

    @property
    def revision(self) -> int:
        """Changes whenever the picture may have."""
        return hash((self._changes, self._overview.revision, self.look, self.coloring))

    def next_color(self) -> None:
        self.look = self.look._replace(color=color_after(self.look.color))

    def next_background(self) -> None:
        self.look = self.look._replace(background=(self.look.background + 1) % len(BACKGROUNDS))

    def picture(self, box: Box, zoom: int = 0) -> States:
        """Inks, shaped as `World.window`. In a huge world only the box last asked for is dyed."""
        self._view = None if zoom else box
        make = partial(picture_of, self._history.now, box, zoom, self.coloring, self.look.color)
        if self._slow_to_see(zoom):
            return self._overview.picture(Sight(self._changes, box, zoom), make)
        key = self.revision, box, zoom
        if self._picture is None or self._picture[0] != key:
            self._picture = key, make()
        return self._picture[1].copy()

    def activity(self, box: Box, zoom: int = 0) -> Activity:
        if self._slow_to_see(zoom):
            return activity_of(self.world, self._overview.changes(box, zoom))
        now = self.world.window(box, zoom)
        return activity_of(self.world, now != (self._before.window(box, zoom) if self._before else now))

    def _slow_to_see(self, zoom: int) -> bool:
        """Close up, a picture takes time by the window's size. Zoomed out, it takes time by the world's."""
        return zoom > 0 and not self.blocking and self.world.nbytes > LARGEST_SEEN_AT_ONCE

    # Edits

    def edit(self, edit: Edit, joined: bool = False) -> None:
        """`joined` makes it one undo step with the edit before."""
        if not joined:
            self._history.end_undo_step()
        self._rewrite(lambda now: now.edited(edit, self.look.color, self._view))

    def adopt(self, moment: Moment, joined: bool = False) -> None:
        """As `edit`, for one that has been worked out from the present moment already."""
        if not joined:
            self._history.end_undo_step()
        self._rewrite(lambda now: moment)

    def whiten(self, points: Iterable[Point]) -> None:
        """Turns the live cells among these white. That is no edit, and no undo step."""
        self._replace_present(lambda now: now.whitened(Cells.from_points(points)), self._history.recolor)

    def change(self, pattern: Pattern, offset: Point = (0, 0)) -> None:
        """Goes on with this pattern, as one undo step. Its cells are the present ones, moved by the offset.

        Raises InputError if the engine cannot run it.
        """
        world = make_world(replace(pattern, generation=self.generation), self.options)
        self._history.end_undo_step()
        kept = world.bounds.moved(-offset[0], -offset[1]) if world.bounds and any(offset) else None

        def convert(now: Moment) -> Moment:
            # Dye that is left behind may lie farther from the cells than 64 bits reach.
            dye = now.dye.within(kept).moved(*offset) if kept else now.dye
            return Moment(world, dye).then(world, self.look.color, self._view)

        self._rewrite(convert)
        self._history.end_undo_step()

    def undo(self) -> bool:
        return self._travel(self._history.undo)

    def redo(self) -> bool:
        return self._travel(self._history.redo)

    def _rewrite(self, change: Callable[[Moment], Moment]) -> None:
        self._replace_present(change, self._history.rewrite)

    def _replace_present(self, change: Callable[[Moment], Moment], record: Callable[[Moment], None]) -> None:
        try:
            moment = change(self._history.now)
        except (GameError, MemoryError) as error:
            self._halt()
            self._fail(error)
            return
        if moment is not self._history.now:
            self._halt()
            record(moment)
            self._changes += 1

    def _travel(self, move: Callable[[], bool]) -> bool:
        self._halt()
        generation = self.generation
        if not move():
            return False
        if self.generation != generation:
            self.look = self.look._replace(color=self._history.timeline.color_at(self.generation))
        self._stops_for_edits = self._history.timeline.edited_after(self.generation)
        self._before = None
        self._changes += 1
        return True
