"""Taking, carrying, turning and putting down pieces. Each gesture is one move, and so one undo step."""

import math
from collections.abc import Callable
from functools import partial

from game.base.errors import InputError
from game.board.cursor import Cursor
from game.life.geometry import Box, Point, line
from game.modes.mode import Session
from game.modes.puzzles.attempt import Attempt
from game.modes.puzzles.lanes import beams, crossings
from game.modes.puzzles.pieces import Layout, Piece, Placed
from game.modes.puzzles.puzzle import Change, Puzzle

# A carried piece jumps to a place where it fits, if one is within this many cells.
SNAP = 2

PuzzleSession = Session[Layout, Change, Attempt]


class Hand:
    """Its methods raise InputError to say why a piece cannot go there."""

    def __init__(self, puzzle: Puzzle, session: PuzzleSession, cursor: Cursor) -> None:
        self.puzzle, self.session, self.cursor = puzzle, session, cursor
        # What a press on an empty square takes from the tray.
        self.kind = next(iter(puzzle.level.tray))
        # How the next piece of each kind will lie.
        self._poses = {piece: self._first_pose(piece) for piece in puzzle.level.tray}
        # A piece that has been picked up, lying where it is when the cursor is at the origin.
        self._held: Placed | None = None
        # Whether the cursor is in use: not while the mouse is off the board.
        self.pointing = True
        # A piece that was clicked, and so counts as the last one put down.
        self._clicked: Placed | None = None
        # What the gesture has done so far.
        self._change = Change()
        self._pressed_at: Point | None = None
        self._dragged = self._erasing = False
        spots = puzzle.spots(self._poses[self.kind], session.position)
        cursor.cell = next((spot for spot in spots if not self._gives_away(spot)), (0, 0))
        self._untouched = cursor.cell, dict(self._poses)

    def _gives_away(self, cell: Point) -> bool:
        """Whether a cursor that started there would point at the answer, or have its piece lined up."""
        level, placed = self.puzzle.level, self._poses[self.kind].at(cell)
        found = beams(level, (placed,))
        lined_up = any(beam.catcher and placed in (beam.source, beam.catcher) for beam in found)
        timed = bool(placed.piece.beat) and any(crossing.cancels for crossing in crossings(level, found))
        return lined_up or timed or any(answer.middle == cell for answer in level.solution)

    def _first_pose(self, piece: Piece) -> Placed:
        if piece.single or self.puzzle.spots(Placed(piece)):
            return Placed(piece)
        return next(filter(self.puzzle.spots, piece.poses), Placed(piece))

    def pose_of(self, piece: Piece) -> Placed:
        return self._poses[piece]

    @property
    def layout(self) -> Layout:
        """As the board shows it in the middle of a gesture."""
        return self.puzzle.after(self.session.position, self._change)

    @property
    def busy(self) -> bool:
        return bool(self._change.take or self._pressed_at)

    @property
    def _in_hand(self) -> Placed | None:
        """Away from the placed pieces, the cursor carries the next one from the tray."""
        if self._held or self.kind.single or self.busy or not self._left(self.kind):
            return self._held
        free = not self._under(self.cursor.cell) if self.pointing else not self._last_placed
        return self._poses[self.kind] if free else None

    @property
    def carried(self) -> Placed | None:
        """Where it would land."""
        if not (held := self._in_hand):
            return None
        x, y = self.cursor.cell
        placed = held.at((x + held.x, y + held.y))
        near = None if placed.piece.single else self._nearest_fit(placed, self.layout)
        return near if near and Box(*placed.middle, 1, 1).grown(SNAP).holds(*near.middle) else placed

    @property
    def _last_placed(self) -> Placed | None:
        shaped = [placed for placed in self.layout if not placed.piece.single]
        return self._clicked if self._clicked in shaped else next(reversed(shaped), None)

    @property
    def chosen(self) -> Placed | None:
        """What turning acts on: the piece in hand, or the one at the cursor, or the last one put down."""
        return self.carried or self._pointed_at or self._last_placed

    @property
    def _pointed_at(self) -> Placed | None:
        under = self._under(self.cursor.cell) if self.pointing else None
        return None if under and under.piece.single else under

    def fits(self, placed: Placed) -> bool:
        return self.puzzle.allows(self.layout, Change(put=(placed,)))

    def _nearest_fit(self, placed: Placed, layout: Layout) -> Placed | None:
        if self.puzzle.allows(layout, Change(put=(placed,))):
            return placed
        spots = self.puzzle.spots(placed, layout)
        spot = min(spots, key=lambda spot: math.dist(spot, placed.middle), default=None)
        return spot and placed.at(spot)

    def let_go(self) -> None:
        """Ends the gesture, and leaves the board as it was before."""
        self._held, self._change, self._pressed_at = None, Change(), None

    def end_drag(self) -> None:
        if self._pressed_at:
            self.let_go()

    def _finish(self, change: Change) -> None:
        self.let_go()
        self._clicked = None
        self.session.play(change)
        # Wire is drawn freely, and running out of it should not put a gate under the pen.
        if not self._draws_wire and not self._left(self.kind):
            self.kind = next(filter(self._left, self.puzzle.level.tray), self.kind)

    def _left(self, piece: Piece) -> int:
        return self.puzzle.left(self.layout, piece)

    @property
    def _draws_wire(self) -> bool:
        return self.puzzle.level.wired and self.kind.single and not self.kind.cuts

    def choose(self, piece: Piece, dragging: bool = False) -> None:
        """Takes a piece from the tray. With none left there, it takes the last one off the board."""
        self.let_go()
        self.kind = piece
        if self._left(piece) and (dragging or not piece.single):
            self._held = self._poses[piece]
        elif not piece.single:
            self._lift_last()
        self._pressed_at, self._dragged, self._erasing = self.cursor.cell if dragging else None, True, False

    def _lift(self, placed: Placed, grip: Point) -> None:
        self._change = Change(take=(placed,))
        self._held, self.kind = placed.at((placed.x - grip[0], placed.y - grip[1])), placed.piece

    def _lift_last(self) -> None:
        placed = [placed for placed in self.layout if placed.piece is self.kind]
        last = self._clicked if self._clicked and self._clicked in placed else placed[-1]
        self._lift(last, last.middle)

    def press(self, erasing: bool = False) -> None:
        cell = self.cursor.cell
        if erasing:
            self._held = None
        self._pressed_at, self._dragged, self._erasing = cell, self._held is not None, erasing
        if self._held:
            return
        under = self._under(cell)
        if erasing:
            self._sweep([cell])
        elif under and under.piece.single and self.puzzle.level.wired:
            self.kind = under.piece
        elif under:
            self._lift(under, cell)
        else:
            self._take_for(cell)

    def _under(self, cell: Point) -> Placed | None:
        """Wire may be drawn into the gaps of a larger piece."""
        placed = self.puzzle.piece_at(self.layout, cell)
        return None if placed and self._draws_wire and cell not in placed.cells else placed

    def _take_for(self, cell: Point) -> None:
        occupied = bool(self.puzzle.level.drawn[cell[1], cell[0]])
        if self.kind.cuts != occupied:
            self.kind = next((piece for piece in self.puzzle.level.tray if piece.cuts == occupied), self.kind)
        if not self._left(self.kind) and not self._draws_wire:
            self._lift_last()
            self._dragged = True
        elif self.kind.single:
            self._sweep([cell])
        else:
            self.choose(self.kind, dragging=True)

    def drag(self, cell: Point) -> None:
        before, self.cursor.cell = self.cursor.cell, cell
        if self._pressed_at and self.cursor.cell != before:
            self._dragged = True
            if not self._held:
                self._sweep(line(before, self.cursor.cell))

    def _sweep(self, cells: list[Point]) -> None:
        """Draws or erases along a stroke, past whatever is in the way."""
        for cell in cells:
            take, put = self._change
            if self._erasing and (under := self.puzzle.piece_at(self.layout, cell)):
                self._change = Change((*take, under), put)
            elif not self._erasing and self.kind.single and self.fits(Placed(self.kind, *cell)):
                self._change = Change(take, (*put, Placed(self.kind, *cell)))

    def release(self, on_board: bool = True, keep_hold: bool = False) -> None:
        """A key cannot drag, so with `keep_hold` a piece that was only pressed stays in hand."""
        if self._pressed_at is None:
            return
        carried, self._pressed_at = self.carried, None
        if carried is None:
            self._end_stroke()
        elif not on_board:
            # One from the board goes back to the tray. A click on the tray leaves its piece in hand.
            if self._change.take or carried.piece.single:
                self._finish(self._change)
        elif self._dragged:
            self._put_down(carried)
        elif carried.piece.single:
            self._finish(self._change)
        elif not keep_hold:
            (self._clicked,) = self._change.take
            self.let_go()

    def _end_stroke(self) -> None:
        if any(self._change) or self._erasing:
            self._finish(self._change)
        elif not self._dragged and (under := self._under(self.cursor.cell)):
            self._finish(Change(take=(under,)))
        elif not self._dragged or not self._left(self.kind):
            self._finish(Change(put=(Placed(self.kind, *self.cursor.cell),)))

    def _put_down(self, carried: Placed) -> None:
        """A large piece that does not fit stays in hand."""
        change = self._change._replace(put=(carried,))
        if not carried.piece.single:
            self.puzzle.after(self.session.position, change)
        self._finish(change)

    def settle(self) -> None:
        """Before a run: puts down a lifted piece, a stroke, or a first piece that has been aimed."""
        carried = self.carried
        aimed = self.pointing and not self.layout and (self.cursor.cell, self._poses) != self._untouched
        if carried and (self._change.take or (aimed and self.fits(carried))):
            self._put_down(carried)
        elif not carried and any(self._change):
            self._finish(self._change)
        self.let_go()

    def remove(self) -> None:
        """Back to the tray: the piece in hand, or the one at the cursor, or else the last one."""
        under = self.puzzle.piece_at(self.layout, self.cursor.cell)
        take = self._change.take or ((under,) if under else self.session.position[-1:])
        if not take:
            raise InputError("No piece is on the board.")
        self._finish(Change(take=take))

    def repose(self, change: Callable[[Placed], Placed]) -> None:
        """Changes the chosen piece's pose. On the board it shifts as little as it must to fit."""
        if held := self._in_hand:
            self._poses[held.piece] = change(held).at((0, 0))
            self._held = self._held and change(held)
        elif before := self.chosen:
            if near := self._nearest_fit(change(before), self._without(before)):
                self._replace(before, near)
            else:
                self.cursor.cell = before.middle
                self._change, self._held = Change(take=(before,)), change(before).at((0, 0))

    def rephase(self, steps: int) -> None:
        """A placed piece must stay on its lane, so it passes over the phases that would stick out."""
        before = self.chosen
        if before and not self._in_hand:
            phases = (before.rephased(steps * more) for more in range(1, len(before.piece.phases)))
            for after in phases:
                if self.puzzle.allows(self.layout, Change((before,), (after,))):
                    self._replace(before, after)
                    return
        self.repose(lambda placed: placed.rephased(steps))

    def _without(self, placed: Placed) -> Layout:
        return self.puzzle.after(self.layout, Change(take=(placed,)))

    def _replace(self, before: Placed, after: Placed) -> None:
        """The cursor goes along, so that the same piece stays chosen."""
        self._finish(Change((before,), (after,)))
        self.cursor.cell = min(after.cells, key=partial(math.dist, after.middle))

    def nudge(self, dx: int, dy: int) -> None:
        """Moves a placed piece by a cell, or draws one on."""
        x, y = self.cursor.cell
        placed = None if self._held else self._pointed_at or (None if self.kind.single else self._last_placed)
        if placed:
            self._replace(placed, placed.at((placed.x + dx, placed.y + dy)))
        elif self._held or not self.kind.single:
            self.cursor.move(dx, dy)
        else:
            self._pressed_at, self._dragged, self._erasing = (x, y), True, False
            self.drag((x + dx, y + dy))
            self.release()
