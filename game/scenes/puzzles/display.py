"""What a level's screen shows, with the aids that the player has switched on."""

from pygame import Rect

from game.board.cursor import draw_cursor
from game.board.view import Viewport
from game.commands import table as cmd
from game.life.cells import States
from game.life.geometry import Box, Point
from game.modes.puzzles.attempt import Run, first_frames
from game.modes.puzzles.level import cells_of
from game.modes.puzzles.pieces import Layout, Placed
from game.render.color import RGB, mix
from game.render.palette import Theme
from game.scenes.puzzles import panel
from game.scenes.puzzles.hand import Hand
from game.scenes.puzzles.journey import Journey
from game.scenes.puzzles.lanes import draw_lanes
from game.scenes.puzzles.picture import Ink, Picture, draw_key
from game.scenes.puzzles.playback import Playback
from game.ui.canvas import Canvas


class Display:
    def __init__(self, journey: Journey, hand: Hand, playback: Playback) -> None:
        self.journey, self.level, self.hand, self.playback = journey, journey.level, hand, playback
        # Chapter 1 counts only for the cells that its goal names, which is plenty for a beginner.
        self.ghost, self.numbers = self.level.counted, self.level.counted and self.level.chapter > 1
        self.hints_taken = 0
        # Whether the cursor is in use: not while the mouse is off the board.
        self.pointing = True

    @property
    def go_label(self) -> str:
        return "Retry" if self.playback.failure else "Pause" if self.playback.running else "Go!"

    @property
    def pose_buttons(self) -> list[panel.Button]:
        """Those that do something to a piece of this tray."""
        shaped = [piece for piece in self.level.tray if not piece.single]
        buttons = [("Turn", cmd.TURN_PIECE), ("Flip", cmd.FLIP_PIECE)] if shaped else []
        return buttons + [("Phase", cmd.REPHASE_PIECE)] * any(len(piece.phases) > 1 for piece in shaped)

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
        if failure := self.playback.failure:
            idle = "" if self.hand.layout else " You have placed nothing yet."
            return f"✗ Generation {failure.generation}: {failure.words}{idle}", theme.bad
        if self.hints_taken == 2:
            shown = "one way to do it" if level.par == 1 else "a part of one solution"
            return f"Hint 2: The white outline shows {shown}.", theme.hot
        if self.hints_taken:
            return panel.FIRST_HINT + (
                level.hint or f"It can be done with {level.par} of the pieces."
            ), theme.hot
        return level.tip, theme.accent

    def _draw_run(self, picture: Picture, run: Run, blink: bool) -> None:
        playback = self.playback
        states, got = run.frames[playback.generation]
        picture.run(run.frames, playback.generation, playback.easing, self.ghost and not playback.running)
        picture.goal(states)
        picture.ports(self.level.cases[playback.case], got)
        if playback.easing < 1:
            return
        if self.numbers:
            picture.counts(states)
        if playback.failure:
            if self.level.counted and playback.failure.cells:
                self._draw_cause(
                    picture, run.frames[playback.generation - 1].states, playback.failure.cells[0]
                )
            picture.fault(playback.failure.cells, blink)

    def _draw_cause(self, picture: Picture, before: States, cell: Point) -> None:
        """The neighbors that the cell had, which may be gone by now."""
        around = Box(*cell, 1, 1).grown(1)
        neighbors = [other for other in cells_of(before) if around.holds(*other) and other != cell]
        picture.numbered(neighbors)

    def _draw_start(self, picture: Picture, blink: bool) -> None:
        level, layout, case = self.level, self.hand.layout, self.level.cases[self.playback.case]
        placing = not self.playback.running
        states, next_states = first_frames(level, layout, case)
        picture.cells(states, layout, ghost=next_states if self.ghost and placing else None)
        picture.goal(states)
        if placing:
            self._draw_hand(picture, layout, blink)
        if level.counted:
            picture.counts(states, everywhere=self.numbers)
        picture.ports(case, {})

    def _draw_hand(self, picture: Picture, layout: Layout, blink: bool) -> None:
        level, hand, theme = self.level, self.hand, picture.theme
        carried, chosen = hand.carried, hand.chosen
        if carried and not self.pointing and not hand.busy:
            # Left lying on the board while the mouse is elsewhere, it would look as if it were placed.
            carried = chosen = None
        draw_lanes(picture, (*layout, carried) if carried else layout)
        if carried:
            color = mix(theme.ground, picture.colors[Ink.OWN], 0.7) if hand.fits(carried) else theme.bad
            picture.piece(carried, color)
        for placed in level.solution[: (level.par + 1) // 2] if self.hints_taken == 2 else ():
            picture.piece(placed, theme.text, 0.85, hollow=True)
        if chosen and not chosen.piece.single:
            picture.frame(chosen.box, theme.text if carried else theme.dim)
        if self.pointing and not carried:
            draw_cursor(picture.canvas, picture.view, hand.cursor.cell, blink)

    def _draw_side(self, canvas: Canvas, screen: panel.Screen) -> None:
        hand, carried = self.hand, self.hand.carried
        for piece, tile in screen.tiles.items():
            pose = carried if carried and carried.piece is piece else Placed(piece)
            panel.draw_tile(canvas, tile, pose, hand.puzzle.left(hand.layout, piece), piece is hand.kind)
        room = screen.side.inflate(-canvas.column, -canvas.column)
        tray_bottom = screen.tiles[hand.kind].bottom + 2 * canvas.scale
        rows = panel.Rows(canvas, room.move_to(top=tray_bottom, height=room.bottom - tray_bottom))
        if len(screen.tiles) > 1:
            rows.caption(hand.kind.name.capitalize())
        if self.pose_buttons:
            rows.at_top(self.pose_buttons)
        lit = [cmd.SHOW_GHOST] * self.ghost + [cmd.SHOW_NUMBERS] * self.numbers
        rows.at_bottom([("Hint", cmd.TAKE_HINT), ("Skip", cmd.SKIP_LEVEL)])
        rows.at_bottom([("Undo", cmd.UNDO_MOVE), ("Clear", cmd.CLEAR_PIECES), ("Ghost", cmd.SHOW_GHOST)], lit)
        rows.main_button(self.go_label, cmd.RUN_PUZZLE)
        if len(self.level.cases) > 1:
            self._draw_cases(canvas, rows.room)
            return
        if self.level.counted:
            rows.at_bottom([("Numbers", cmd.SHOW_NUMBERS)], lit)
        draw_key(canvas, rows.room, self.level, self.ghost)

    def _draw_cases(self, canvas: Canvas, room: Rect) -> None:
        playback = self.playback
        runs = playback.attempt.runs if playback.attempt else ()
        passed = {case: not runs[case].failure for case in playback.seen}
        panel.draw_cases(canvas, room, self.level, playback.case, passed, playback.pick_case)
