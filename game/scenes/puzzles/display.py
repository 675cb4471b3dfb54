"""What a level's screen shows, with the aids that the player has switched on."""

from collections import deque
from functools import lru_cache

from pygame import Rect

from game.board.cursor import draw_cursor
from game.board.view import Viewport
from game.commands import table as cmd
from game.life.cells import States
from game.life.geometry import Point, cells_around
from game.modes.puzzles.attempt import Run, arrivals, first_frames
from game.modes.puzzles.level import cells_of
from game.modes.puzzles.pieces import Layout
from game.render.color import RGB, mix
from game.render.palette import Theme
from game.scenes.puzzles import panel
from game.scenes.puzzles.hand import Hand
from game.scenes.puzzles.journey import Journey
from game.scenes.puzzles.labels import Labels
from game.scenes.puzzles.lanes import draw_lanes
from game.scenes.puzzles.picture import Ink, Picture, trails
from game.scenes.puzzles.playback import Playback
from game.ui.canvas import Canvas


class Display:
    def __init__(self, journey: Journey, hand: Hand, playback: Playback) -> None:
        self.journey, self.level, self.hand, self.playback = journey, journey.level, hand, playback
        # Chapter 1 counts only for the cells that its goal names, which is plenty for a beginner.
        self.ghost, self.numbers = self.level.counted, self.level.counted and self.level.chapter > 1
        self.hints_taken = 0
        # Why the last thing that the player tried could not be done.
        self.refusal = ""
        self._arrivals = lru_cache(maxsize=1)(
            lambda layout, case: arrivals(self.level, layout, self.level.cases[case])
        )

    @property
    def go_label(self) -> str:
        return "Retry" if self.playback.failure else "Pause" if self.playback.running else "Go!"

    @property
    def pose_buttons(self) -> list[panel.Button]:
        """Those that do something to a piece of this tray."""
        shaped = [piece for piece in self.level.tray if not piece.single]
        buttons = [("Turn", cmd.TURN_PIECE), ("Flip", cmd.FLIP_PIECE)] if shaped else []
        return buttons + [("Phase", cmd.REPHASE_PIECE), ("◄", cmd.PHASE_BACK)] * any(
            len(piece.phases) > 1 for piece in shaped
        )

    def draw(self, canvas: Canvas, screen: panel.Screen, blink: bool) -> None:
        level, playback = self.level, self.playback
        summary, stars = self.hand.puzzle.summary(self.hand.layout), self.journey.progress.of(level).stars
        panel.draw_heading(canvas, screen, level, self.journey.title, summary, stars)
        picture = Picture(canvas, Viewport.filling(screen.board, level.box), level)
        if playback.run and playback.generation:
            self._draw_run(picture, playback.run, blink)
        else:
            self._draw_start(picture, blink)
        panel.draw_timeline(canvas, screen, playback.generation, level.generations)
        words, color = self._words(canvas.theme)
        canvas.paragraph(words, screen.words, color, "center")
        self._draw_side(canvas, screen)

    def _words(self, theme: Theme) -> tuple[str, RGB]:
        level = self.level
        if self.refusal:
            return self.refusal, theme.bad
        if failure := self.playback.failure:
            when = f"Generation {failure.generation}: " * (level.generations > 1)
            idle = "" if self.hand.layout else " Nothing is placed yet."
            return f"✗ {when}{failure.words}{idle}", theme.bad
        if self.hints_taken == 2:
            shown = "one way to do it" if level.par == 1 else "a part of one solution"
            return f"Hint 2: The outline on the board shows {shown}.", theme.hot
        if self.hints_taken:
            return panel.FIRST_HINT + (
                level.hint or f"It can be done with {level.par} of the pieces."
            ), theme.hot
        return level.tip, theme.accent

    def _draw_run(self, picture: Picture, run: Run, blink: bool) -> None:
        level, playback, labels = self.level, self.playback, Labels(picture)
        (states, got), case = run.frames[playback.generation], level.cases[playback.case]
        past, coming = run.frames[: playback.generation + 1], run.frames[playback.generation + 1 :]
        ghost = coming[0].states if coming and self.ghost and not playback.running else None
        picture.cells(states, trail=deque(trails(past), maxlen=1)[0], ghost=ghost)
        picture.goal(states, ended=playback.at_end and playback.settled)
        picture.ports(case, got)
        if playback.failure and playback.settled:
            if level.counted and playback.failure.cells:
                self._draw_cause(
                    picture, run.frames[playback.generation - 1].states, playback.failure.cells[0]
                )
            draw_lanes(labels, self.hand.layout)
            picture.fault(playback.failure.cells, blink)
        elif level.counted and self.numbers and playback.settled:
            labels.counts(states, everywhere=True)
        labels.goal(case, got)

    def _draw_cause(self, picture: Picture, before: States, cell: Point) -> None:
        """A dot wherever the cell had a neighbor, which may be gone by now."""
        neighbors = cells_around(cell).intersection(cells_of(before))
        picture.squares(neighbors, 0.4, picture.theme.ground)
        picture.squares(neighbors, 0.3, picture.theme.text)

    def _draw_start(self, picture: Picture, blink: bool) -> None:
        level, layout, case = self.level, self.hand.layout, self.level.cases[self.playback.case]
        placing, labels = not self.playback.running, Labels(picture)
        states, next_states = first_frames(level, layout, case)
        picture.cells(states, layout, ghost=next_states if self.ghost and placing else None)
        picture.goal(states)
        picture.ports(case, {})
        if level.wired and self.numbers:
            labels.times(self._arrivals(layout, self.playback.case), self.hand.cursor.cell)
        if placing:
            self._draw_hand(labels, layout, blink)
        if level.counted:
            labels.counts(states, everywhere=self.numbers)
        labels.goal(case, {})

    def _draw_hand(self, labels: Labels, layout: Layout, blink: bool) -> None:
        level, hand, picture, theme = self.level, self.hand, labels.picture, labels.canvas.theme
        # Left lying on the board while the mouse is elsewhere, a new piece would look as if it were placed.
        carried = hand.carried if hand.pointing or hand.busy else None
        if carried:
            color = mix(theme.ground, picture.colors[Ink.OWN], 0.7) if hand.fits(carried) else theme.bad
            picture.piece(carried, color)
        for placed in level.solution[: (level.par + 1) // 2] if self.hints_taken == 2 else ():
            picture.piece(placed, theme.text, 0.85, hollow=True)
        chosen = hand.chosen
        if chosen and not chosen.piece.single and (carried or not hand.carried):
            picture.frame(chosen.box, theme.text if hand.pointing else theme.dim)
        elif hand.pointing and not carried:
            draw_cursor(picture.canvas, picture.view, hand.cursor.cell, blink)
        draw_lanes(labels, (*layout, carried) if carried else layout)

    def _draw_side(self, canvas: Canvas, screen: panel.Screen) -> None:
        hand, level = self.hand, self.level
        for piece, tile in screen.tiles.items():
            left = hand.puzzle.left(hand.layout, piece)
            panel.draw_tile(canvas, tile, hand.pose_of(piece), left, piece is hand.kind and left > 0)
        room = screen.side.inflate(-canvas.column, -canvas.column)
        tray_bottom = screen.tiles[hand.kind].bottom + 2 * canvas.scale
        rows = panel.Rows(canvas, room.move_to(top=tray_bottom, height=room.bottom - tray_bottom))
        if self.pose_buttons:
            rows.at_top(self.pose_buttons)
        lit = [cmd.SHOW_GHOST] * self.ghost + [cmd.SHOW_NUMBERS] * self.numbers
        numbers = [("Numbers", cmd.SHOW_NUMBERS)] * (level.counted or level.wired)
        rows.at_bottom([("Hint", cmd.TAKE_HINT), ("Skip", cmd.SKIP_LEVEL), *numbers], lit)
        rows.at_bottom([("Undo", cmd.UNDO_MOVE), ("Clear", cmd.CLEAR_PIECES), ("Ghost", cmd.SHOW_GHOST)], lit)
        rows.main_button(self.go_label, cmd.RUN_PUZZLE)
        if len(level.cases) > 1:
            self._draw_cases(canvas, rows.room)
        else:
            panel.draw_key(canvas, rows.room, level, self.ghost)

    def _draw_cases(self, canvas: Canvas, room: Rect) -> None:
        playback = self.playback
        runs = playback.attempt.runs if playback.attempt else ()
        passed = {case: not runs[case].failure for case in playback.seen}
        panel.draw_cases(canvas, room, self.level, playback.case, passed, playback.pick_case)
