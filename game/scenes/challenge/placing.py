"""Placing the cells: by cursor, by mouse, or by typing each one's coordinates."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from game.base.errors import InputError
from game.board.cursor import draw_cursor
from game.board.view import Viewport
from game.commands import table as cmd
from game.life.geometry import Point
from game.modes.challenge.contest import Placement, parse_cell
from game.modes.challenge.organism import BOX, SIDE, Organism, next_generation, within_reach
from game.modes.challenge.weighing import Weighing
from game.scenes.challenge.box import draw_box
from game.scenes.challenge.hand import Hand
from game.scenes.challenge.panel import halves
from game.scenes.challenge.result import ResultScene
from game.scenes.challenge.run import Run
from game.scenes.challenge.scores import ScoresScene
from game.scenes.challenge.sidebar import Sidebar
from game.scenes.challenge.visit import Visit
from game.scenes.challenge.watching import WatchingScene
from game.scenes.grid import GridScene
from game.ui.canvas import Canvas, Pointer
from game.ui.frames import draw_page
from game.ui.hints import CANCEL, MOVE_CURSOR, Hint, Hints
from game.ui.scene import Push
from game.ui.transitions import Action, Bindings, Perform, Pop, Transition

LONGEST_ENTRY = 7


class PlacingScene(GridScene[Placement]):
    name = "challenge_placing"
    groups = ("placing", "contest", "cursor")

    def __init__(self, visit: Visit, placement: Placement) -> None:
        super().__init__(visit.context, placement)
        self.visit = visit
        self.hand: Hand | None = None
        # The Go button takes the cursor when the last cell is placed, or from the right edge of the box.
        self.on_go = False
        # The coordinates being typed.
        self.entry = ""
        self.best = 0
        self.revealed()

    def bindings(self) -> Bindings:
        others: Bindings = {
            cmd.LAUNCH: self.launch,
            cmd.TAKE_BACK: self.take_back,
            cmd.UNDO_PLACING: self.undo,
            cmd.CLEAR_CELLS: self.clear_cells,
            cmd.EARLIER_TRY: lambda: self.recall(self.session.try_beside(-1)),
            cmd.LATER_TRY: lambda: self.recall(self.session.try_beside(1)),
            cmd.HIGH_SCORES: lambda: Push(ScoresScene(self.visit, self.session.contest)),
        }
        return {
            **super().bindings(),
            **{command: partial(self._with_empty_hand, action) for command, action in others.items()},
            cmd.DRAG_CELL: self.drag,
            cmd.NEXT_GHOST: self.switch_ghost,
        }

    def _with_empty_hand(self, action: Action) -> Transition | None:
        self.hand = None
        return action()

    def entered(self) -> None:
        if self.session.earlier and not self.session.position:
            self._tell_way_back()

    def _tell_way_back(self) -> None:
        self.context.notify(f"{self.context.key_for(cmd.UNDO_PLACING)} brings back the cells that were here")

    def revealed(self) -> None:
        # The mouse button may have come up over another screen.
        self.hand = None
        self.best = self.visit.book.table(self.session.contest).best or 0

    def move(self, dx: int, dy: int) -> None:
        self.context.sound("move")
        if self.hand:
            self.hand.carry(dx, dy)
            return
        at_edge = self.cursor.cell[0] == SIDE
        super().move(0 if self.on_go and at_edge else dx, dy)
        self.on_go, self.entry = at_edge and dx > 0 and not self.session.left, ""

    def drag(self) -> None:
        if self.hand:
            self._changed(self.cursor.cell)
        else:
            self.hand, self.on_go, self.entry = Hand(self.session, self.cursor), False, ""
            self.context.sound("toggle")

    def switch_ghost(self) -> None:
        self.visit.ghost = not self.visit.ghost
        self.context.announce_switch("Ghost of the next generation", self.visit.ghost)

    def recall(self, organism: Organism) -> None:
        replaced = self.session.untried
        self.session.recall(organism)
        self.entry = ""
        self._changed(self.cursor.cell)
        if replaced:
            self._tell_way_back()
        elif len(self.session.tries) == 1:
            self.context.notify("This is your only try so far")

    def toggle(self) -> Transition | None:
        if self.hand:
            self.drag()
        elif len(self.entry.split()) == 1:
            self._separate()
        elif self.entry:
            entry, self.entry = self.entry, ""
            self.session.add(cell := parse_cell(entry))
            self._changed(cell)
        elif self.on_go:
            return self.launch()
        else:
            self.session.click(self.cursor.cell)
            self._changed(self.cursor.cell)
        return None

    def _changed(self, cell: Point) -> None:
        self.cursor.cell, self.on_go, self.hand = cell, not self.session.left, None
        self.context.notice = None
        self.context.sound("toggle")

    def _separate(self) -> None:
        if self.entry and " " not in self.entry:
            self.entry += " "

    def unbound_key(self, key: str) -> Transition | None:
        if key in (",", ";"):
            self._separate()
        elif key.isdecimal() and len(self.entry) < LONGEST_ENTRY:
            self.entry, self.on_go, self.hand = self.entry + key, False, None
            with suppress(InputError):
                cell = parse_cell(self.entry)
                self.cursor.cell = cell if BOX.holds(*cell) else self.cursor.cell
        else:
            return super().unbound_key(key)
        return None

    def take_back(self) -> None:
        if self.entry:
            self.entry = self.entry[:-1]
        elif self.session.position:
            last = self.session.position[-1]
            self.session.click(last)
            self._changed(last)
        else:
            self.context.notify("You have placed no cells yet")

    def undo(self) -> None:
        placement = self.session
        if placement.rearranged and not self.entry:
            placement.put_back()
        elif self.entry or placement.position or not placement.earlier:
            self.take_back()
            return
        else:
            placement.fill(placement.earlier.pop())
        self._changed(self.cursor.cell)

    def clear_cells(self) -> None:
        undo = self.context.key_for(cmd.UNDO_PLACING)
        way_back = f". {undo} brings the cells back" if self.session.position else ""
        self.session.clear()
        self.entry = ""
        self._changed(BOX.center)
        self.context.notify(f"The box is clear{way_back}")

    def launch(self) -> Transition:
        self.session.launch()
        self.on_go, self.entry = False, ""
        self.context.sound("choose")
        run = Run(self.visit, self.session.contest, self.session.cells, self.best)
        return Push(WatchingScene(run, partial(ResultScene, self.session)))

    def back(self) -> Transition | None:
        if self.hand:
            self.hand.put_back()
        elif not self.entry:
            return Pop()
        self.hand, self.entry = None, ""
        return None

    def pointer(self, event: Pointer) -> Transition | None:
        cell = self.cell_under(event.position)
        if event.kind == "wheel":
            turned = cmd.EARLIER_TRY if event.delta[1] > 0 else cmd.LATER_TRY
            on_panel = halves(self.context.metrics)[1].collidepoint(event.position)
            return Perform(turned) if on_panel and event.delta[1] else None
        if self.hand:
            self._carry(self.hand, event, cell)
        elif cell and event.kind == "press":
            self._press(cell, event.button == "left")
        elif cell and event.kind == "move" and cell != self.cursor.cell:
            self.cursor.cell, self.on_go = cell, False
        return None

    def _press(self, cell: Point, grabs: bool) -> None:
        """A new cell comes at once. An old one goes only when the button is up, since a drag may follow."""
        self.entry = ""
        if grabs and cell in self.session.position:
            self.cursor.cell, self.on_go = cell, False
            self.hand = Hand(self.session, self.cursor, by_mouse=True)
        else:
            self.session.click(cell)
            self._changed(cell)

    def _carry(self, hand: Hand, event: Pointer, cell: Point | None) -> None:
        if cell or (event.kind == "move" and event.button):
            hand.carry_to(self.cursor.nearest(self.views()[0].cell_at(event.position)))
        if event.kind == "release":
            if not hand.dragging:
                self.session.click(self.cursor.cell)
            self._changed(self.cursor.cell)

    def views(self) -> Sequence[Viewport]:
        """The box's numbers stand above it and at its left."""
        metrics = self.context.metrics
        board = halves(metrics)[0]
        room = board.inflate(-5 * metrics.column, -3 * metrics.line // 2)
        room.center = board.centerx + metrics.column, board.centery + metrics.line // 2
        return (Viewport.filling(room, BOX),)

    def frame_key(self) -> object:
        return self.context.blink, self.visit.revision

    def hints(self) -> Hints:
        if self.hand and self.hand.dragging:
            return (Hint(cmd.MOVE.right, "Carry", "←↑↓→"), Hint(cmd.TOGGLE, "Put down", "Enter"), CANCEL)
        enter = Hint(cmd.TOGGLE, "Go!" if self.on_go else "Place", "Enter")
        launch = [] if self.on_go else [cmd.LAUNCH]
        tries = [cmd.EARLIER_TRY] if self.session.tries else []
        rest = cmd.CLEAR_CELLS, cmd.HIGH_SCORES, cmd.NEXT_GHOST, cmd.TAKE_BACK
        return (MOVE_CURSOR, enter, *launch, cmd.DRAG_CELL, *tries, *rest, cmd.BACK)

    def state(self) -> dict[str, object]:
        return {
            "cursor": list(self.cursor.cell),
            "cells": sorted(map(list, self.session.cells)),
            "left": self.session.left,
            "dragging": self.hand is not None and self.hand.dragging,
            "ghost": sorted(map(list, next_generation(self.session.cells))) if self.visit.ghost else None,
            "tries": [verdict and verdict.lifespan for verdict in self.session.tries.values()],
            **self.visit.daily_state(self.session.contest),
        }

    def draw(self, canvas: Canvas) -> None:
        placement, (view,) = self.session, self.views()
        status = "   ".join(self.visit.marks(placement.contest, self.best))
        draw_page(canvas, placement.mode.title(placement.position), status)
        weighing = self._last_weighing()
        idle = weighing.idle if weighing else frozenset()
        draw_box(
            canvas, view, placement.cells, placement.contest.fixed, idle, self.cursor.cell, self.visit.ghost
        )
        if self.hand and self.hand.dragging:
            canvas.outline(canvas.grown(view.face_of(self.cursor.cell), 4), canvas.theme.hot, canvas.scale)
        if not self.on_go:
            draw_cursor(canvas, view, self.cursor.cell, self.context.blink)
        self._draw_panel(canvas, weighing)

    def _last_weighing(self) -> Weighing | None:
        """That of the last try, for as long as the cells that counted in it are in place."""
        placement, tried = self.session, self.session.tried
        if not tried or not placement.tries[tried]:
            return None
        weighing = self.visit.weighing(placement.contest, tried)
        if not weighing or not tried - weighing.idle <= placement.cells:
            return None
        # A cell that has been given a new neighbor may count now.
        new = placement.cells - tried
        idle = (cell for cell in weighing.idle & placement.cells if not within_reach(cell, new))
        return weighing._replace(idle=frozenset(idle))

    def _draw_panel(self, canvas: Canvas, weighing: Weighing | None) -> None:
        placement, sidebar = self.session, Sidebar(canvas, self.visit, self.session)
        sidebar.count()
        sidebar.tip(weighing, None if self.on_go else self.cursor.cell)
        sidebar.ghost_key()
        sidebar.entry(self.entry, self.cursor.cell, self.context.blink)
        sidebar.medals(self.visit.goals(placement.contest), self.best)
        sidebar.tries(self.recall)
        sidebar.go(self.on_go)
