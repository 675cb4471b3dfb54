"""The matrix editor: a pencil, shapes, a selection, and a ghost to place."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from game.base.errors import InputError
from game.base.jobs import Task
from game.life.blocks import Block, dotted
from game.life.cells import Cells
from game.life.geometry import Box, Point
from game.life.pattern import Pattern
from game.life.placement import fits, misfit
from game.scenes.editor import exchange, mouse, operations, showing
from game.scenes.editor.cursor import CursorScene
from game.scenes.editor.ghost import MODES, Ghost, placing
from game.scenes.editor.tools import draw_strip, shape, state_words, tools_menu
from game.scenes.game.stage import Stage
from game.sim.editing import NEAR, Change, changed
from game.sim.moment import Moment
from game.ui.canvas import Canvas
from game.ui.pointer import Pointer
from game.ui.transitions import Pop, Push, Transition
from game.ui.viewport import Viewport
from game.ui.widgets.hints import Hint
from game.ui.widgets.menu import cycled
from game.ui.working import Working

Result = TypeVar("Result")

# Work on no more than this is done between two keys, so that none is lost to a progress panel.
QUICK_AREA = 1 << 16
QUICK_BYTES = 1 << 20


class EditorScene(CursorScene):
    name = "editor"
    contexts: tuple[str, ...] = ("editor", "roaming", "cursor", "game", "files")
    handler_modules = (*CursorScene.handler_modules, operations, exchange)

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.tool = "pencil"
        self.ghost: Ghost | None = None
        self.ghost_mode = "add"
        # The percentage that the last random fill had.
        self.density = 50
        self._state = 1
        # The first corner of a shape, or of a selection that follows the cursor.
        self.anchor: Point | None = None
        # The corner that Shift and a direction select from, and the selection that they last made.
        self._grown: tuple[Point, Point, Box] | None = None
        # While the button is down: what the mouse is dragging, and from where.
        self.drag: mouse.Drag | None = None
        self._stroke_state = 0

    @property
    def pen(self) -> int:
        """The state that is drawn in."""
        return self._state if self._state < self.sim.world.rule.states else 1

    def _state_at(self, cell: Point) -> int:
        return int(self.sim.world.window(Box(*cell, 1, 1))[0, 0])

    # Doing the work

    def work(
        self, words: str, box: Box, work: Callable[[Task], Result], done: Callable[[Result], None]
    ) -> Transition | None:
        """`box` is what the work covers."""
        if box.area <= QUICK_AREA and self.sim.world.nbytes <= QUICK_BYTES:
            done(work(Task()))
            return None
        return Push(Working(self.context, words, work, done))

    def change(
        self,
        words: str,
        box: Box,
        make: Callable[[Moment, Task], Change],
        then: Callable[[], None] | None = None,
    ) -> Transition | None:
        """Makes an edit as one undo step."""
        now, apply = self.sim.history.now, self._applier()

        def done(moment: Moment) -> None:
            self.sim.adopt(moment)
            self.context.sound("toggle")
            if then:
                then()

        return self.work(words, box, lambda task: apply(make(now, task)), done)

    def apply(self, change: Change, joined: bool = False) -> None:
        """For a change that is quick."""
        self.sim.adopt(self._applier()(change), joined)

    def _applier(self) -> Callable[[Change], Moment]:
        sim, view = self.sim, None if self.view.zoom else self.view.box
        now, color = sim.history.now, sim.look.color
        return lambda change: changed(now, change, color, view, sim.options)

    def check_room(self, block: Block, subject: str = "The block") -> None:
        matrix, bounds = self.sim.world.matrix, block.cells.bounds
        if bounds and not fits(bounds, matrix):
            key = self.context.keymap.label("convert")
            raise InputError(f"{subject} {misfit(bounds, matrix)}. {key} converts to a larger one.")

    def select_box(self, box: Box | None) -> None:
        self.stage.selection = box and self.sim.world.matrix.clip(box)
        self.anchor = None

    # The cursor and the pencil

    def move(self, dx: int, dy: int) -> None:
        super().move(dx, dy)
        if self.anchor and self.tool == "select":
            self.stage.selection = Box.spanning(self.anchor, self.cursor)
        elif not self.ghost and not self.anchor and NEAR.holds(*self.cursor):
            self.sim.whiten([self.cursor])

    def select(self, dx: int, dy: int) -> None:
        if self.ghost or self.anchor:
            self.move(dx, dy)
            return
        corner = self.cursor
        if self._grown and self._grown[1:] == (self.cursor, self.stage.selection):
            corner = self._grown[0]
        super().move(dx, dy)
        self.select_from(corner)

    def select_far(self, dx: int, dy: int) -> None:
        self.select(dx * self.stride, dy * self.stride)

    def select_from(self, corner: Point) -> None:
        self.stage.selection = Box.spanning(corner, self.cursor)
        self._grown = corner, self.cursor, self.stage.selection

    def toggle(self) -> Transition | None:
        if self.ghost:
            return self.place()
        if self.anchor:
            return self.finish_shape(self.anchor)
        if self.tool == "pencil":
            self.begin_stroke(self.cursor)
            self.stroke([self.cursor], joined=False)
            self.stage.camera.reveal(self.cursor)
        else:
            self.anchor = self.cursor
            self.move(0, 0)
        self.context.sound("toggle")
        return None

    def begin_stroke(self, cell: Point) -> None:
        self._stroke_state = 0 if self._state_at(cell) == self.pen else self.pen

    def stroke(self, cells: list[Point], joined: bool) -> None:
        state = self._stroke_state
        marks = Cells.from_points(cells, state or 1) if NEAR.holds(*cells[0]) else dotted(cells, state or 1)
        self.apply(Change(write=marks) if state else Change(erase=marks), joined)

    def turn_state(self, steps: int) -> None:
        self._take_state((self.pen - 1 + steps) % (self.sim.world.rule.states - 1) + 1)

    def pick_state(self) -> None:
        self._take_state(self._state_at(self.cursor) or self.pen)

    def _take_state(self, state: int) -> None:
        self._state, rule = state, self.sim.world.rule
        self.context.notify(state_words(rule, state) if rule.states > 2 else "This rule has one live state")

    # Shapes

    def tools(self) -> Transition:
        return Push(tools_menu(self.context))

    def take_tool(self, tool: str) -> None:
        self.tool, self.ghost, self.anchor = tool, None, None
        if tool == "pencil":
            self.context.notify("Pencil")
        else:
            self.context.notify(f"{tool.capitalize()}: drag, or press Space at each end")

    def finish_shape(self, start: Point) -> Transition | None:
        tool, end, state, self.anchor = self.tool, self.cursor, self.pen, None
        if tool == "select":
            self.select_from(start)
            return None
        box = Box.spanning(start, end)
        return self.change("Drawing", box, lambda now, task: Change(write=shape(tool, start, end, state)))

    # The ghost

    def stamp(self, pattern: Pattern) -> Transition | None:
        self.hold(Ghost.of(pattern, self.sim.world))
        self.context.pass_on(pattern.notices)
        return None

    def hold(self, ghost: Ghost) -> None:
        if not ghost.source and ghost.block.cells.bounds is None:
            raise InputError("That pattern has no cells to place.")
        self.ghost, self.anchor = ghost, None
        if ghost.leaves_factors:
            self.context.complain("A block is cells alone. To have its environment too, open it as a game.")
        if not ghost.source:
            self.stage.selection = None
        if not self.view.box.holds(*self.cursor):
            self.cursor = self.view.middle

    def paste_mode(self) -> None:
        self.ghost_mode = cycled(list(MODES), self.ghost_mode, 1)
        self.context.notify(MODES[self.ghost_mode])

    def place_again(self) -> Transition | None:
        return self.place(again=True) if self.ghost else self.toggle()

    def place(self, again: bool = False) -> Transition | None:
        assert self.ghost
        ghost, mode = self.ghost, self.ghost_mode
        block = ghost.at(self.cursor, self.sim.world.matrix)
        self.check_room(block)

        def placed() -> None:
            self.ghost = Ghost(ghost.block, self.sim.world) if again else None
            self.select_box(block.box if self.stage.selection and ghost.source and not again else None)

        return self.change(
            "Placing", block.box, lambda now, _: placing(now, block, mode, ghost.source), placed
        )

    def back(self) -> Transition | None:
        self.drag = None
        if self.ghost:
            self.ghost = None
        elif self.anchor and self.tool != "select":
            self.anchor = None
        elif self.stage.selection:
            self.select_box(None)
        else:
            return Pop()
        return None

    def undo(self) -> None:
        super().undo()
        self.revealed()

    def redo(self) -> None:
        super().redo()
        self.revealed()

    def revealed(self) -> None:
        """The cells, the rule or the matrix may be others now, so what is in hand must still suit them."""
        super().revealed()
        world, ghost, self.drag = self.sim.world, self.ghost, None
        self.stage.selection = self.stage.selection and world.matrix.clip(self.stage.selection)
        self.anchor = self.anchor and self.inside(self.anchor)
        if ghost and not ghost.suits(world):
            self.ghost = None

    def board_pointer(self, event: Pointer) -> Transition | None:
        return mouse.handle(self, event, super().board_pointer)

    # The picture

    @property
    def mode(self) -> str:
        return showing.mode(self)

    def draw_marks(self, canvas: Canvas, view: Viewport) -> None:
        showing.draw_marks(self, canvas, view)

    def draw_world(self, canvas: Canvas) -> None:
        super().draw_world(canvas)
        draw_strip(self, canvas)
        cursor = self.view.rect_of(Box(*self.cursor, 1, 1))
        canvas.in_use.append(cursor.inflate(4 * canvas.line, 4 * canvas.line))

    def hints(self) -> Sequence[str | Hint]:
        return showing.hints(self)

    def state(self) -> dict[str, object]:
        selection, ghost = self.stage.selection, self.ghost
        return {
            **super().state(),
            "selection": selection and list(selection),
            "ghost": ghost and list(ghost.at(self.cursor, self.sim.world.matrix).box),
        }
