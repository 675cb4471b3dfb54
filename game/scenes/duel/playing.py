"""The screen on which a duel is played."""

from collections.abc import Sequence

from game.base.errors import InputError
from game.board.cells import draw_signs
from game.board.cursor import draw_cursor
from game.board.view import Viewport
from game.commands import table as cmd
from game.commands.command import Command
from game.commands.gamepad import pad_labels
from game.life.geometry import Point
from game.modes.duel.changes import Turn
from game.modes.duel.match import FORESIGHT, Match
from game.modes.duel.opponents import Opponent
from game.modes.duel.record import Record
from game.modes.duel.rules import Position, Side
from game.scenes.duel.arena import Arena, profit_color
from game.scenes.duel.bout import Bout
from game.scenes.duel.captions import FOUND, LESSONS, describe, draw_legend
from game.scenes.duel.result import DuelResult
from game.scenes.grid import GridScene
from game.ui.canvas import Canvas, Pointer
from game.ui.context import Context
from game.ui.dialogs import Confirm
from game.ui.frames import draw_page, text_line
from game.ui.hints import MOVE_CURSOR, Hint, Hints
from game.ui.scene import Push, Replace
from game.ui.transitions import Bindings, Transition

# The last generation is left in view for so many seconds before the result covers it.
LAST_LOOK = 0.7
# In seconds, the longest pause between two taps of an impatient player.
TAPPING = 0.4


class DuelScene(GridScene[Match]):
    name = "duel"
    groups = ("duel", "rematch", "moves", "cursor")

    def __init__(self, context: Context, record: Record, rival: Opponent | None) -> None:
        """Goes on with the duel that was left halfway, if there is one. With no rival, two people play."""
        match = _resumed(context, record, rival) or record.new_match(rival, context.new_seed())
        super().__init__(context, match)
        self.record, self.rival = record, rival
        self.teaching = context.settings.duel_lessons < len(LESSONS)
        # A duel may be over before the lessons are, and they then go on in the next.
        self._first_lesson = context.settings.duel_lessons - len(match.position.moves) // 2
        # Until when presses on this cell still count as hurrying.
        self._hurried: tuple[float, Point] = 0.0, self.cursor.cell
        self._caption_lines = 3 if self.teaching else 2
        self.bout = Bout(context, self.session, self._moved, context.sound)
        # The cell that a tip or the first lesson points at.
        self.marked: Point | None = None
        self._mark_first_move()
        self.resized()

    def bindings(self) -> Bindings:
        return {**super().bindings(), cmd.DUEL_TIP: self.tip, cmd.REMATCH: self.give_up}

    def resized(self) -> None:
        metrics = self.context.metrics
        height = metrics.body.height - self._caption_lines * metrics.line
        self.arena = Arena(metrics, metrics.body.move_to(height=height))

    def views(self) -> Sequence[Viewport]:
        return (self.arena.view,)

    def pointer(self, event: Pointer) -> Transition | None:
        # A move is played only once it has been shown, or a double click on the ladder would make one.
        unseen = self.cell_under(event.position) != self.cursor.cell
        return super().pointer(event._replace(kind="move") if unseen else event)

    def toggle(self) -> None:
        """Whoever keeps tapping to hurry must not play a move by it."""
        until, cell = self._hurried
        if self.bout.phase == "choosing" and (self.context.clock >= until or cell != self.cursor.cell):
            self.bout.play(self.cursor.cell)
        else:
            self._hurried = self.context.clock + TAPPING, self.cursor.cell
            self.bout.hurry()

    def tip(self) -> None:
        if self.bout.phase != "choosing":
            self.context.notify("Tips come on your own move")
            return
        self.cursor.cell = self.marked = self.session.tip()
        self.session.helped = True
        self.context.sound("ding")
        self._keep()

    def report_undo(self, moved: bool, done: str, refused: str) -> None:
        super().report_undo(moved, done, refused)
        if moved:
            self.bout.begin_turn()
            self._moved()
            self._mark_first_move()

    def give_up(self) -> Transition | None:
        def rematch() -> Transition:
            self.context.store(self.record.give_up(self.session))
            return self._duel_with(self.rival)

        if self.session.position.result:
            return self._duel_with(self.rival)
        loser = "you" if self.rival else self.session.name(self.session.position.mover)
        question = f"Give up, and start a new duel?\nThis one counts as a loss for {loser}. (Y/N)"
        return Push(GiveUpQuestion(self.context, question, rematch))

    def _duel_with(self, rival: Opponent | None) -> Transition:
        return Replace(DuelScene(self.context, self.record, rival))

    def _moved(self) -> None:
        self.marked = None
        self._keep()
        if (
            self.teaching
            and (shown := self._lesson_at(self.session.position)) > self.context.settings.duel_lessons
        ):
            self.context.change_settings(duel_lessons=shown)

    def _lesson_at(self, position: Position) -> int:
        return max(0, self._first_lesson + len(position.moves) // 2)

    def _keep(self) -> None:
        self.context.store(self.record.note(self.session))

    def _mark_first_move(self) -> None:
        if self.teaching and not self.session.position.moves and self._first_lesson <= 0:
            self.marked = self.session.tip(foresight=1)

    def update(self, dt: float) -> Transition | None:
        self.bout.update(dt)
        if self.bout.phase == "over" and self.bout.seconds >= LAST_LOOK:
            tally = self.record.tally(self.rival)
            return Push(DuelResult(self.context, self.session, tally, self._duel_with))
        return None

    def removed(self) -> None:
        self.bout.close()

    def frame_key(self) -> object:
        return self.bout.key

    def hints(self) -> Hints:
        action = "Remove" if self.cursor.cell in self.session.cells else "Add"
        toggle = Hint(cmd.TOGGLE, action if self.bout.phase == "choosing" else "Hurry")
        others = cmd.DUEL_TIP, cmd.UNDO_MOVE, cmd.REMATCH, cmd.HELP, cmd.COMMAND_MENU
        return MOVE_CURSOR, toggle, *others, Hint(cmd.BACK, "Ladder")

    def state(self) -> dict[str, object]:
        position = self.session.position
        return {
            "rival": self.session.name(Side.SQUARE),
            "phase": self.bout.phase,
            "moves": len(position.moves),
            "counts": list(position.field.counts),
            "cursor": list(self.cursor.cell),
        }

    def draw(self, canvas: Canvas) -> None:
        match, view, cell = self.session, self.arena.view, self.cursor.cell
        position, choosing = self.bout.position, self.bout.phase == "choosing"
        title = f"{match.duel.title(position)}: {match.name(Side.ROUND)} against {match.name(Side.SQUARE)}"
        draw_page(canvas, title, match.duel.summary(position))
        refusal = match.duel.refusal(position, cell)
        pointed = Turn.of(position, cell) if choosing and not refusal else None
        self.arena.draw(canvas, self.bout, pointed)
        if self.marked and self.marked != cell:
            self._draw_mark(canvas, self.marked)
        if choosing and refusal:
            draw_cursor(canvas, view, cell, lit=True)
        if self.bout.phase != "over":
            self._draw_captions(canvas, pointed, refusal)

    def _draw_mark(self, canvas: Canvas, cell: Point) -> None:
        view, theme = self.arena.view, canvas.theme
        draw_signs(canvas, view, [cell], "ring", theme.text)
        size, bob = max(1, view.size // canvas.line), canvas.scale * (1 + self.bout.tick % 4 // 2 * 2)
        arrow = canvas.rect(2 * size, size, midbottom=view.face_of(cell).midtop).move(0, -bob)
        canvas.plate(arrow, theme.text, theme.ground)
        canvas.label("▼", arrow, theme.ground, "center", size)

    def _draw_captions(self, canvas: Canvas, pointed: Turn | None, refusal: str) -> None:
        theme, match = canvas.theme, self.session
        lines = text_line(canvas, canvas.metrics.body, -self._caption_lines, self._caption_lines)
        if pointed and pointed.cell == self.marked and pointed.profit <= 0:
            words, color = f"The tip gains nothing yet, but is best {FORESIGHT} generations on.", theme.accent
        elif pointed:
            words, color = describe(match, pointed), profit_color(canvas, pointed.profit)
        elif self.bout.turn:
            words, color = describe(match, self.bout.turn), theme.text
        else:
            words, color = f"{match.computer.name} is thinking…" if match.computer else refusal, theme.dim
        canvas.label(words, text_line(canvas, lines, 0), color, "center")
        side = Side.ROUND if self.rival else self.bout.position.mover
        draw_legend(canvas, text_line(canvas, lines, 1), side)
        if lesson := self._lesson():
            canvas.fill(text_line(canvas, lines, 2), theme.chosen)
            canvas.label(lesson, text_line(canvas, lines, 2), theme.chosen_text, "center")

    def _lesson(self) -> str:
        """Each of the player's first moves has one. Two players share them."""
        position, choosing = self.bout.position, self.bout.phase == "choosing"
        number, side = self._lesson_at(position), position.mover
        if not self.teaching or number >= len(LESSONS):
            return ""
        words = LESSONS[number].choosing if choosing else LESSONS[number].watching
        if choosing and number == 0 and self.marked in (None, self.cursor.cell):
            words = FOUND
        toggle, tip = self._key(cmd.TOGGLE), self._key(cmd.DUEL_TIP)
        return words.format(own=side.sign, other=side.other.sign, toggle=toggle, tip=tip)

    def _key(self, command: Command) -> str:
        if self.context.using_pad:
            return pad_labels(self.groups)[command]
        return self.context.keymap.label(command)


class GiveUpQuestion(Confirm):
    name = "duel_give_up"


def _resumed(context: Context, record: Record, rival: Opponent | None) -> Match | None:
    unfinished = record.tally(rival).unfinished
    try:
        return unfinished and unfinished.resumed(rival)
    except InputError:
        context.complain("The duel that you left could not be read, so this is a new one.")
        return None
