"""The editor's screen. It routes keys and mouse to its parts: the pencil, the selection and the hand."""

from functools import partial
from typing import Literal, NamedTuple

from game.board.cells import draw_frame
from game.board.editing_aids import Rows
from game.board.view import Viewport
from game.commands import table as cmd
from game.commands.command import Group
from game.life.geometry import Box, Point
from game.life.pattern import Pattern
from game.scenes.editor.blocks import BlockCommands
from game.scenes.editor.captions import editor_dock, editor_hints, editor_tag
from game.scenes.editor.cursor_scene import CursorScene
from game.scenes.editor.exchange import Exchange
from game.scenes.editor.forecast import Forecast
from game.scenes.editor.hand import Hand, Selection
from game.scenes.editor.painter import environment_menu
from game.scenes.editor.pasted_rule import draw_offer, use_pasted_rule
from game.scenes.editor.states import draw_state_label
from game.scenes.editor.stepping import Stepping
from game.scenes.editor.tools import (
    CHAIN,
    LINE,
    PENCIL,
    SELECT,
    TOOLS,
    Pencil,
    Tool,
    draw_shape,
    tool_buttons,
    tools_menu,
)
from game.scenes.game.game import Game
from game.scenes.game.scene import LATER_GROUPS
from game.sim.editing import NEAR, Change
from game.ui.canvas import Canvas, Pointer
from game.ui.hints import Hints
from game.ui.scene import Push
from game.ui.transitions import Bindings, Pop, Transition


class Drag(NamedTuple):
    subject: Literal["ghost", "selection", "shape"]
    start: Point


class EditorScene(CursorScene):
    name = "editor"
    own_groups: tuple[Group, ...] = ("editor", "roaming", "cursor", "game", "files")

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.tool = PENCIL
        self.pencil = Pencil(game)
        self.selection = Selection(game, self.cursor)
        self.hand = Hand(game, self.cursor, self.selection)
        self.blocks = BlockCommands(game, self.selection, self.hand, self.pencil)
        self.stepping = Stepping(game, self.selection, self.hand)
        self.forecast = Forecast(game, self.hand, self.cursor)
        # While the button is down, unless the pencil is drawing.
        self._drag: Drag | None = None

    @property
    def groups(self) -> tuple[Group, ...]:  # type: ignore[override]
        """The rule's come last, so that they take no key which the player has bound to something else."""
        rule = self.sim.world.rule
        wanted: dict[Group, bool] = {"hexagons": rule.hexagonal, "states": rule.states > 2}
        by_rule = *(group for group in wanted if wanted[group]), *self.game.icon_groups
        offered: tuple[Group, ...] = ("pasted_rule",) if self.hand.foreign else ()
        return (*self.own_groups, "everywhere", *by_rule, "identifying", "building", *offered, *LATER_GROUPS)

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            **self.blocks.bindings(),
            **self.stepping.bindings(),
            **Exchange(self.game, self.selection, self.hand).bindings(),
            **cmd.SELECT.to(self.select),
            **cmd.SELECT_FAR.to(lambda dx, dy: self.select(dx * self.stride, dy * self.stride)),
            **{tool.command: partial(self.take_tool, tool) for tool in (*TOOLS, CHAIN)},
            cmd.TOOLS: lambda: Push(tools_menu(self.context)),
            cmd.NEXT_STATE: lambda: self.pencil.turn_state(1),
            cmd.PREVIOUS_STATE: lambda: self.pencil.turn_state(-1),
            cmd.PICK_STATE: lambda: self.pencil.pick_state(self.cursor.cell),
            cmd.LIST_STATES: self.pencil.list_states,
            cmd.FORECAST: self.forecast.switch,
            cmd.USE_PASTED_RULE: lambda: use_pasted_rule(self.game, self.hand),
            cmd.SELECT_ALL: self.select_all,
            cmd.IDENTIFY: lambda: self.identify(self.aim),
            cmd.SHRINK: self.selection.shrink,
            cmd.LIFT: self.hand.lift,
            cmd.PASTE_MODE: self.hand.next_paste_mode,
            cmd.PLACE_AGAIN: lambda: self.toggle(again=True),
            cmd.ENVIRONMENT: lambda: environment_menu(self.game, self.stamp, self.cursor.cell),
        }

    def stamp(self, pattern: Pattern) -> None:
        self.hand.stamp(pattern)

    def paint(self, cells: list[Point], joined: bool) -> None:
        self.pencil.draw(cells, joined)

    def move(self, dx: int, dy: int) -> None:
        super().move(dx, dy)
        cursor = self.cursor
        if cursor.anchor and self.tool is SELECT:
            self.game.selection = cursor.span
        elif not self.hand.ghost and not cursor.anchor and NEAR.holds(*cursor.cell):
            self.sim.whiten([cursor.cell])

    def select(self, dx: int, dy: int) -> None:
        if self.hand.ghost or self.cursor.anchor:
            self.move(dx, dy)
        else:
            corner = self.selection.corner
            super().move(dx, dy)
            self.selection.span_from(corner)

    def identify(self, cell: Point, clicked: bool = False) -> Transition:
        return self.controls.identify(cell, clicked, self.hand.ghost.block if self.hand.ghost else None)

    def select_all(self) -> None:
        self.hand.ghost = None
        self.selection.select_all()

    def toggle(self, again: bool = False) -> Transition | None:
        if self.hand.ghost:
            return self.hand.place(self.hand.ghost, again)
        if self.cursor.anchor:
            return self._finish_shape(self.cursor.anchor)
        if self.tool is PENCIL:
            self.pencil.draw([self.cursor.cell])
            self.game.camera.reveal(self.cursor.cell)
        else:
            self.cursor.anchor = self.cursor.cell
            self.move(0, 0)
        self.context.sound("toggle")
        return None

    def take_tool(self, tool: Tool) -> None:
        self.tool, self.hand.ghost, self.cursor.anchor = tool, None, None
        use = "" if tool is PENCIL else ": drag, or press Space at each end"
        if tool is LINE and self.sim.world.rule.hexagonal:
            use += f". {self.context.keymap.label(CHAIN.command)} draws one without gaps"
        self.context.notify(tool.name.capitalize() + use)

    def _finish_shape(self, start: Point) -> Transition | None:
        shape, end, state, self.cursor.anchor = self.tool.shape, self.cursor.cell, self.pencil.state, None
        if shape is None:
            self.selection.span_from(start)
            return None
        return self.game.change(
            "Drawing", Box.spanning(start, end), lambda now, task: Change(write=shape(start, end, state))
        )

    def back(self) -> Transition | None:
        self._drag = None
        if self.sim.goal != self.sim.generation:
            self.sim.cancel()
            self.context.notify("Stopped")
        elif self.hand.ghost:
            self.hand.ghost = None
        elif self.cursor.anchor and self.tool is not SELECT:
            self.cursor.anchor = None
        elif self.selection.box:
            self.selection.set(None)
        else:
            return Pop()
        return None

    def undo(self) -> Transition | None:
        if (ghost := self.hand.ghost) and ghost.age:
            return self.stepping.retrace_ghost(ghost, 0)
        super().undo()
        self.stepping.follow_undo()
        self.revealed()
        return None

    def redo(self) -> Transition | None:
        if (ghost := self.hand.ghost) and ghost.age != ghost.chosen_age:
            return self.stepping.retrace_ghost(ghost, ghost.chosen_age)
        super().redo()
        self.stepping.follow_undo()
        self.revealed()
        return None

    def update(self, dt: float) -> None:
        super().update(dt)
        # A slow step may land, or the start may be renumbered, under a block that was picked up.
        if self.hand.ghost and not self.hand.ghost.suits(self.sim.world):
            self.hand.ghost = None
        self.forecast.update(dt)

    def removed(self) -> None:
        self.forecast.close()

    def revealed(self) -> None:
        """The cells, the rule or the matrix may be others now, so what is in hand must still suit them."""
        super().revealed()
        world, cursor, self._drag = self.sim.world, self.cursor, None
        self.tool = LINE if self.tool is CHAIN and not world.rule.hexagonal else self.tool
        self.game.selection = self.game.selection and world.matrix.clip(self.game.selection)
        cursor.anchor = cursor.anchor and cursor.nearest(cursor.anchor)
        if self.hand.ghost and not self.hand.ghost.suits(world):
            self.hand.ghost = None

    # The mouse

    def board_pointer(self, event: Pointer) -> Transition | None:
        """A right click takes the state under it, or with only one to take, identifies what is there."""
        if cell := self.controls.right_click(event):
            if self.sim.world.rule.states == 2:
                return self.identify(cell, clicked=True)
            self.pencil.pick_state(cell)
        return super().board_pointer(event)

    def drawing_pointer(self, event: Pointer) -> Transition | None:
        cursor, drag, cell = self.cursor, self._drag, self.view.cell_at(event.position)
        following = self.view.area.collidepoint(event.position) and (self.hand.ghost or cursor.anchor)
        if event.clicks(self.view.area):
            cursor.cell = cell
            return self._press(event, cell)
        if event.kind == "release" and drag:
            self._drag = None
            return self._release(drag)
        if event.kind == "move" and (drag or following):
            cursor.cell = cell
            if drag and drag.subject == "selection":
                self.selection.span_from(drag.start)
            elif cursor.anchor and self.tool is SELECT:
                self.selection.span_from(cursor.anchor)
        else:
            self.stroke.pointer(event, self.view)
        return None

    def _press(self, event: Pointer, cell: Point) -> Transition | None:
        cursor, selected = self.cursor, self.selection.box
        if self.hand.ghost or cursor.anchor:
            return self.toggle(again=event.shift)
        if selected and selected.holds(*cell) and not event.shift and self.tool.shape is None:
            self._drag = Drag("ghost", cursor.cell)
            return self.hand.pick_up(selected)
        if event.shift or self.tool is SELECT:
            self._drag = Drag("selection", cursor.cell)
            self.selection.span_from(cursor.cell)
        elif self.tool is not PENCIL:
            self._drag, cursor.anchor = Drag("shape", cursor.cell), cursor.cell
        else:
            self.selection.set(None)
            self.stroke.pointer(event, self.view)
        return None

    def _release(self, drag: Drag) -> Transition | None:
        moved = self.cursor.cell != drag.start
        if drag.subject == "ghost" and self.hand.ghost:
            if moved:
                return self.hand.place(self.hand.ghost)
            self.hand.ghost = self.game.selection = None
        if drag.subject == "shape" and self.cursor.anchor and moved:
            return self._finish_shape(drag.start)
        return None

    # The picture

    @property
    def tag(self) -> str:
        box = self.cursor.span or self.selection.box
        return editor_tag(self.sim.world.rule, self.tool, self.hand, box, self.pencil.state, self.place_words)

    def draw_marks(self, canvas: Canvas, view: Viewport) -> None:
        if self.hand.ghost:
            self.forecast.draw_picture(canvas, view)
            self.hand.draw(canvas, view, self.hand.ghost)
        elif self.selection.box:
            draw_frame(canvas, view, self.selection.box, canvas.theme.accent, 0.22)
        if self.cursor.anchor and self.tool.shape:
            ends = self.cursor.anchor, self.cursor.cell
            draw_shape(canvas, view, self.tool, ends, self.game.style.background)

    def buttons(self) -> Rows:
        tools = tool_buttons(self.context, self.tool, self.sim.world.rule.hexagonal)
        return editor_dock(self.context, tools, self.pencil.buttons(), self.stepping.buttons())

    def frame_key(self) -> object:
        return super().frame_key(), self.forecast.frame_key()

    def draw_board(self, canvas: Canvas) -> None:
        super().draw_board(canvas)
        canvas.in_use.append(self.cursor_rect.inflate(4 * canvas.line, 4 * canvas.line))
        if self.sim.world.rule.states > 2 and not canvas.covered:
            aim = self.aim if self.sim.world.matrix.clip(Box(*self.aim, 1, 1)) else self.cursor.cell
            draw_state_label(canvas, self.game, "Cursor on" if aim == self.cursor.cell else "Mouse on", aim)
        if not canvas.covered:
            room = canvas.grown(self.view.area, -3)
            room = draw_offer(canvas, self.game, self.hand.foreign, room) if self.hand.foreign else room
            self.forecast.draw_words(canvas, room)

    def hints(self) -> Hints:
        return editor_hints(self.sim.world.rule, self.tool, self.hand, self.cursor, self.selection.box)

    def state(self) -> dict[str, object]:
        selection, block = self.selection.box, self.hand.block
        return {
            **super().state(),
            "selection": selection and list(selection),
            "ghost": block and list(block.box),
        }
