"""Names what the player has made, on the spot. A worker does the looking."""

from typing import NamedTuple

from game.base.errors import GameError
from game.base.jobs import Job, Task
from game.board.judge import draw_name
from game.engines.world import World
from game.modes.sandbox.finds import GENERATIONS, Collection, Find, look
from game.scenes.game.game import Game
from game.sim.editing import NEAR
from game.ui.canvas import Canvas

# In seconds: the least time between looks, how long a look waits for a stroke to go on, and a tag's life.
LOOK_EVERY = 0.5
AFTER_EDIT = 0.25
TAG_SECONDS = 3.5
MOST_TAGS = 3
# A new tag keeps this wide a berth.
TAG_COLUMNS = 44
# The untouched world is not run after a jump of more generations. It starts anew before the next edit.
LONGEST_CATCH_UP = 5_000


class Tag(NamedTuple):
    find: Find
    first: bool
    since: float


class Spotter:
    def __init__(self, game: Game) -> None:
        self._game, self._context, self._sim = game, game.context, game.sim
        self.collection = Collection()
        self.tags: list[Tag] = []
        self._job: Job[tuple[list[Find], World]] | None = None
        self._next_look = 0.0
        self.start_over()

    def start_over(self) -> None:
        """Nothing that is in the world now, or comes of it, is the player's doing."""
        self.close()
        self._given = self._last_edit = self._edit
        # The world now, the last one shown, and the world as it would be if the player only watched.
        self._opening = self._shown = self._untouched = self._sim.world
        # None while the last edit has yet to be looked at.
        self._looked_at: int | None = None

    @property
    def _edit(self) -> World:
        """The world as the last edit left it."""
        return self._sim.history.timeline.keyframe_at(self._sim.generation).world

    def update(self) -> None:
        clock, world = self._context.clock, self._sim.world
        if self._edit is not self._last_edit:
            self.close()
            self._last_edit, self._looked_at, self._next_look = self._edit, None, clock + AFTER_EDIT
            if self._shown.generation - self._untouched.generation > LONGEST_CATCH_UP:
                self._untouched = self._shown
        self._shown = world
        if self._edit is self._given:
            self._untouched = world
        elif self._job is None and clock >= self._next_look:
            self._look()
        if self._job and self._context.finished(self._job):
            self._collect(self._job)
        self.tags = [
            tag for tag in self.tags if clock < tag.since + TAG_SECONDS and tag.find.stands_in(world)
        ]

    def _look(self) -> None:
        sim, view = self._sim, self._game.view
        box, world = sim.world.matrix.clip(view.box), sim.world
        due = self._looked_at is None or abs(sim.generation - self._looked_at) >= GENERATIONS
        if not due or view.zoom or sim.pace.step > 1 or box is None or not NEAR.covers(box):
            return
        # A gun that was just stamped is known by its first generation.
        if self._looked_at is None and sim.generation - self._edit.generation < GENERATIONS:
            world = self._edit
        self._looked_at, self._next_look = world.generation, self._context.clock + LOOK_EVERY
        known = self._untouched, self._opening, sim.history.timeline.keyframes[0].world
        untouched = next(earlier for earlier in known if earlier.generation <= world.generation)
        behind = world.generation - untouched.generation

        def work(task: Task) -> tuple[list[Find], World]:
            caught_up = untouched.advanced(behind, task)
            task.check()
            return look(world, caught_up, box, task), caught_up

        self._job = Job(work) if behind <= 2 * LONGEST_CATCH_UP else None

    def _collect(self, job: Job[tuple[list[Find], World]]) -> None:
        self._job = None
        try:
            finds, self._untouched = job.result()
        except GameError:
            return  # Nobody asked for this look, so nobody is told that it was too much.
        told, clock = self.collection.told, self._context.clock
        # New names first, and large things before small. What finds no room waits for a later look.
        for find in sorted(finds, key=lambda find: (find.name in told, -len(find.shape.phases[0]))):
            first = find.name not in told
            ready = len(self.tags) < MOST_TAGS and find.stands_in(self._sim.world) and self._has_room(find)
            if ready and self.collection.tell(find, clock, self._sim.history.edits):
                self.tags.append(Tag(find, first, clock))
                self._context.sound("star" if first else "ding")

    def _has_room(self, find: Find) -> bool:
        view, metrics, generation = self._game.view, self._context.metrics, self._sim.generation
        room = view.rect_of(find.box(generation)).inflate(TAG_COLUMNS * metrics.column, 4 * metrics.line)
        return not any(room.colliderect(view.rect_of(tag.find.box(generation))) for tag in self.tags)

    def close(self) -> None:
        if self._job:
            self._job.stop()
        self._job = None

    def draw(self, canvas: Canvas) -> None:
        for find, first, _ in self.tags:
            name = f"{find.name}!" if first else find.name
            draw_name(canvas, self._game.view, find.box(self._sim.generation), name, find.habit, bright=first)
