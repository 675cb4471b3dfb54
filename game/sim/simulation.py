"""A game in progress."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engines.options import DEFAULT_OPTIONS, EngineOptions
from game.life.cells import Cells, States
from game.life.geometry import Box, Point
from game.life.layers import Layers
from game.life.saved_game import BACKGROUNDS, ColorRun, SavedGame, color_after
from game.sim.history import History
from game.sim.moment import Moment
from game.sim.overview import LARGEST_SEEN_AT_ONCE, Overview, Request
from game.sim.playhead import Playhead
from game.sim.snapshot import Look, Pace, Snapshot, restored

MOST_LEFT_BEHIND = 10


class Activity(NamedTuple):
    """For the pacer."""

    # 1 for each square of the window that changed.
    changed: States
    # The part being computed, in cells: all that lies within a cell's reach of life.
    box: Box | None

    @property
    def rows(self) -> NDArray[np.uint16]:
        """How many changed in each."""
        return np.asarray(self.changed.sum(1, np.uint16))

    @property
    def columns(self) -> NDArray[np.uint16]:
        return np.asarray(self.changed.sum(0, np.uint16))


class Simulation(Playhead):
    """A playhead whose present moment can also be looked at, edited and saved."""

    def __init__(
        self, game: SavedGame, options: EngineOptions = DEFAULT_OPTIONS, *, blocking: bool = False
    ) -> None:
        history = History(restored(game, options), options.memory_mb << 20)
        look = Look(game.color, game.background, game.auto, game.pacer)
        super().__init__(history, Pace(game.delay, game.step, min(game.base_step, game.step)), look, blocking)
        self.name = game.pattern.name
        self.comments = game.pattern.comments
        self.coloring = game.coloring
        self.sandbox = game.sandbox
        self.options = options
        self._identity = game.identity or int.from_bytes(os.urandom(7)) + 1
        self._earlier_edits = game.edits
        # The last one drawn, since a huge world is slow to draw and the frames of a long wait all show it.
        self._layers: tuple[object, Layers] | None = None
        self._overview = Overview()

    def snapshot(self) -> Snapshot:
        return Snapshot(
            self.history.position,
            self.pace,
            self.look,
            self.coloring,
            self.name,
            self.comments,
            self.sandbox,
            self._identity,
            self._earlier_edits + self.history.edits,
        )

    def left_behind(self) -> list[Snapshot]:
        """The game as it was before it lost later edits, for the last few times."""
        positions = self.history.left_behind[-MOST_LEFT_BEHIND:]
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

    def layers(self, box: Box, zoom: int = 0) -> Layers:
        """As `Moment.layers`. In a huge world only the box last asked for is colored."""
        self._view = None if zoom else box
        make = partial(self.history.now.layers, box, zoom, self.coloring)
        if self._slow_to_see(zoom):
            return self._overview.layers(Request(self._changes, box, zoom), make)
        key = self._changes, self.coloring, box, zoom
        if self._layers is None or self._layers[0] != key:
            self._layers = key, make()
        return self._layers[1]

    def activity(self, box: Box, zoom: int = 0) -> Activity:
        world = self.world
        if self._slow_to_see(zoom):
            changed = self._overview.changes(box, zoom)
        else:
            now = world.window(box, zoom)
            changed = now != (self._before.window(box, zoom) if self._before else now)
        reach = world.bounds and world.matrix.clip(world.bounds.grown(world.rule.radius))
        return Activity(changed.view(np.uint8), reach)

    def _slow_to_see(self, zoom: int) -> bool:
        """Close up, a picture takes time by the window's size. Zoomed out, it takes time by the world's."""
        return zoom > 0 and not self.blocking and self.world.nbytes > LARGEST_SEEN_AT_ONCE

    # Edits

    def adopt(self, moment: Moment, joined: bool = False) -> None:
        """Goes on from an edit of the present moment. `joined` makes it one undo step with the last."""
        if not joined:
            self.history.end_undo_step()
        self._replace_present(moment, self.history.rewrite)

    def start_from(self, moment: Moment) -> None:
        """Begins a new timeline with this moment, as one undo step."""
        self._stop()
        self.history.start_from(moment, ColorRun(moment.generation, self.look.color, self.look.auto, False))
        self._before, self._stops_for_edits = None, False
        self._changes += 1

    def go_undoably(self, generation: int) -> None:
        """As `go_to`, and undo comes back here."""
        if self.goal == self.generation:
            self.history.mark_undo_step()
        self.go_to(generation)

    def describe(self, name: str, comments: tuple[str, ...]) -> None:
        """It counts as an edit, so that the game is kept as any that was worked on."""
        if (name, comments) != (self.name, self.comments):
            self.name, self.comments = name, comments
            self.history.edits += 1
            self._changes += 1

    def whiten(self, points: Iterable[Point]) -> None:
        """Turns the live cells among these white. That is no edit, and no undo step."""
        self._replace_present(self.history.now.whitened(Cells.from_points(points)), self.history.recolor)

    def undo(self) -> bool:
        return self._travel(self.history.undo)

    def redo(self) -> bool:
        return self._travel(self.history.redo)

    def _replace_present(self, moment: Moment, record: Callable[[Moment], None]) -> None:
        if moment is not self.history.now:
            self._stop()
            record(moment)
            self._changes += 1

    def _travel(self, move: Callable[[], bool]) -> bool:
        self._stop()
        generation = self.generation
        if not move():
            return False
        if self.generation != generation:
            self.look = self.look._replace(color=self.history.timeline.color_at(self.generation))
        self._stops_for_edits = self.history.timeline.edited_after(self.generation)
        self._before = None
        self._changes += 1
        return True
