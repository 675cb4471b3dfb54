"""A level being played: the pieces are placed, and then the run is watched."""

from collections.abc import Callable
from functools import partial

from game.base.errors import InputError
from game.board.view import Viewport
from game.commands import table as cmd
from game.commands.command import Command
from game.modes.mode import Session
from game.modes.puzzles.pieces import Layout, Piece, Placed
from game.modes.puzzles.progress import restored
from game.modes.puzzles.puzzle import Change, Puzzle
from game.scenes.grid import GridScene
from game.scenes.puzzles.display import Display
from game.scenes.puzzles.hand import Hand, PuzzleSession
from game.scenes.puzzles.journey import Journey
from game.scenes.puzzles.panel import Screen
from game.scenes.puzzles.playback import Playback
from game.scenes.puzzles.won import WonScene
from game.ui.canvas import Canvas, Pointer
from game.ui.context import Context
from game.ui.hints import Hint, Hints
from game.ui.scene import Push, Replace
from game.ui.transitions import Bindings, Pop, Transition


class LevelScene(GridScene[PuzzleSession]):
    name = "puzzle"

    def __init__(self, context: Context, journey: Journey) -> None:
        self.journey, self.level, self.progress = journey, journey.level, journey.progress
        self.puzzle = Puzzle(self.level)
        draft = self.progress.of(self.level).draft or ()
        self._kept = restored(self.level, draft)
        super().__init__(context, Session(self.puzzle, dict.fromkeys([(), self._kept])))
        if len(self._kept) < len(draft):
            context.notify("This level has changed, so some of your pieces are back in the tray.")
        self.hand = Hand(self.puzzle, self.session, self.cursor)
        self.playback = Playback(context, self.puzzle)
        self.playback.show(self._kept)
        self.display = Display(journey, self.hand, self.playback)
        self._recalled = 0
        # Keys and gamepad buttons go only to what this tray has a use for.
        self.groups = ("puzzle", "moves", "cursor")
        self.groups += ("posing",) if self.display.pose_buttons else ()
        self.groups += ("tray",) if len(self.level.tray) > 1 or self.display.pose_buttons else ()
        self._scrubbing = False

    def bindings(self) -> Bindings:
        hand, playback = self.hand, self.playback
        edits: dict[Command, Callable[[], None]] = {
            cmd.PLACE_PIECE: self._place,
            cmd.TOGGLE: self._place,
            cmd.REMOVE_PIECE: hand.remove,
            cmd.NEXT_PIECE: self._next_piece,
            cmd.TURN_PIECE: lambda: self._repose(Placed.turned),
            cmd.FLIP_PIECE: lambda: self._repose(Placed.mirrored),
            cmd.REPHASE_PIECE: lambda: self._rephase(1),
            cmd.PHASE_BACK: lambda: self._rephase(-1),
            cmd.CLEAR_PIECES: lambda: self._lay_out(()),
            cmd.RECALL_SOLUTION: self._recall,
            cmd.UNDO_MOVE: self.undo,
            cmd.REDO_MOVE: self.redo,
            **cmd.NUDGE.to(hand.nudge),
        }
        others: dict[Command, Callable[[], None]] = {
            **cmd.MOVE.to(self.move),
            cmd.RUN_PUZZLE: self._run,
            cmd.STEP_PUZZLE: lambda: self._go_to(playback.generation + 1),
            cmd.REWIND_PUZZLE: lambda: self._go_to(playback.generation - 1),
            cmd.RETRY_PUZZLE: playback.rewind,
            cmd.NEXT_CASE: self._next_case,
            cmd.SHOW_GHOST: self._switch_ghost,
            cmd.SHOW_NUMBERS: self._switch_numbers,
            cmd.TAKE_HINT: self._take_hint,
            cmd.COPY_SOLUTION: self._copy,
        }
        return {
            **super().bindings(),
            **{command: partial(self._edit, edit) for command, edit in edits.items()},
            **{command: partial(self._try, action) for command, action in others.items()},
            cmd.SKIP_LEVEL: self._skip,
        }

    def _edit(self, edit: Callable[[], None]) -> None:
        """Any edit starts from generation 0."""
        self.playback.rewind()
        self._try(edit)

    def _try(self, action: Callable[[], None]) -> None:
        """A refusal stands under the board, where the player is looking."""
        self.display.refusal = ""
        try:
            action()
        except InputError as error:
            self.display.refusal = str(error)
            self.context.sound("error")
        self._keep()

    def _keep(self) -> None:
        if self.session.position != self._kept:
            self._kept = self.session.position
            self.playback.show(self._kept)
            self.context.sound("toggle")
            self.progress.keep_draft(self.level, self._kept)

    def move(self, dx: int, dy: int) -> None:
        """In a run that is paused, left and right step it."""
        if self._paused and not dy:
            self._go_to(self.playback.generation + dx)
            return
        self.playback.rewind()
        self.hand.pointing = True
        super().move(dx, dy)

    @property
    def _paused(self) -> bool:
        return self.playback.under_way and not self.playback.running and not self.playback.failure

    def revealed(self) -> None:
        """The mouse button may have been let go meanwhile."""
        self.hand.end_drag()

    def undo(self) -> None:
        self.hand.let_go()
        super().undo()

    def redo(self) -> None:
        self.hand.let_go()
        super().redo()

    def _place(self) -> None:
        self.hand.pointing = True
        self.hand.press()
        self.hand.release(keep_hold=True)

    def _next_piece(self) -> None:
        """Kinds that have run out are passed over."""
        kinds = list(self.level.tray)
        after = kinds.index(self.hand.kind) + 1
        kinds = kinds[after:] + kinds[:after]
        self.hand.choose(next(filter(partial(self.puzzle.left, self._kept), kinds), kinds[0]))
        self.context.sound("move")

    def _posable(self) -> Piece:
        """The chosen piece. If there is none, one is taken from the tray."""
        if not self.hand.chosen:
            self.hand.choose(next((piece for piece in self.level.tray if not piece.single), self.hand.kind))
        if not (chosen := self.hand.chosen) or chosen.piece.single:
            raise InputError(f"A {self.hand.kind.name} is the same every way round.")
        self.context.sound("move")
        return chosen.piece

    def _repose(self, change: Callable[[Placed], Placed]) -> None:
        self._posable()
        self.hand.repose(change)

    def _rephase(self, steps: int) -> None:
        if len((piece := self._posable()).phases) == 1:
            raise InputError(f"The {piece.name} has only one phase.")
        self.hand.rephase(steps)

    def _lay_out(self, layout: Layout) -> None:
        self.hand.let_go()
        self.session.play(Change(self.session.position, layout))

    def _recall(self) -> None:
        solutions = sorted(self.progress.of(self.level).solutions, key=len)
        if not solutions:
            raise InputError("You have not solved this level yet.")
        index, self._recalled = self._recalled % len(solutions), self._recalled + 1
        self._lay_out(layout := restored(self.level, solutions[index]))
        changed = ". The level has changed, and not all of it fits." * (len(layout) < len(solutions[index]))
        self.context.notify(f"Your solution {index + 1} of {len(solutions)}{changed}")

    def _copy(self) -> None:
        if not self.session.position:
            raise InputError("No piece is on the board.")
        self.context.system.copy("".join(f"solution: {placed}\n" for placed in self.session.position))
        self.context.notify("Copied, as the solution lines of a level file")

    def _settle(self) -> None:
        self.hand.settle()
        self._keep()

    def _run(self) -> None:
        self._settle()
        if self.playback.failure:
            self.playback.rewind()
        elif self.playback.running:
            self.playback.go_to(self.playback.generation)
        else:
            self.context.sound("choose")
            self.playback.go()

    def _go_to(self, generation: int) -> None:
        self._settle()
        self.playback.go_to(generation)

    def _next_case(self) -> None:
        if len(self.level.cases) == 1:
            raise InputError("This level has only one case.")
        self.playback.pick_case(self.playback.case + 1)

    def _switch_ghost(self) -> None:
        self.display.ghost = not self.display.ghost
        self.context.sound("toggle")

    def _switch_numbers(self) -> None:
        if not self.level.counted and not self.level.wired:
            raise InputError("This level goes by lanes and timing, and has no numbers to show.")
        self.display.numbers = not self.display.numbers
        self.context.sound("toggle")

    def _take_hint(self) -> None:
        """The words, then a part of the solution, and then the tip again."""
        self.playback.rewind()
        self.display.hints_taken = (self.display.hints_taken + 1) % (3 if self.level.solution else 2)
        self.context.sound("ding")

    def _skip(self) -> Transition:
        if not self.progress.of(self.level).stars:
            self.progress.keep_skip(self.level)
        return self._next_level()

    def _next_level(self) -> Transition:
        return Replace(LevelScene(self.context, self.journey)) if self.journey.go_on() else Pop()

    def back(self) -> Transition | None:
        if self.playback.under_way or self.hand.busy:
            self._edit(self.hand.let_go)
            return None
        return Pop()

    @property
    def _screen(self) -> Screen:
        return Screen.of(self.context.metrics, self.level)

    def views(self) -> tuple[Viewport]:
        return (Viewport.filling(self._screen.board, self.level.box),)

    def pointer(self, event: Pointer) -> None:
        view, track = self.views()[0], self._screen.track
        self.hand.pointing = view.area.collidepoint(event.position)
        self._scrubbing = event.clicks(track) or (
            self._scrubbing and event.kind == "move" and bool(event.button)
        )
        if self._scrubbing:
            share = (event.position[0] - track.left) / track.width
            self._try(lambda: self._go_to(round(share * self.level.generations)))
        elif event.kind == "move":
            if self.hand.pointing:
                self.hand.drag(view.cell_at(event.position))
        elif event.kind == "wheel":
            self._turn_wheel(-event.delta[1])
        elif event.kind == "release":
            if self.hand.busy:
                self._edit(lambda: self.hand.release(self.hand.pointing))
        else:
            self._press(event, view)

    def _turn_wheel(self, notches: int) -> None:
        if self.playback.under_way:
            self._try(lambda: self._go_to(self.playback.generation + notches))
        elif self.hand.chosen and notches:
            self._edit(lambda: self._repose(partial(Placed.turned, quarters=notches)))

    def _press(self, event: Pointer, view: Viewport) -> None:
        for piece, tile in self._screen.tiles.items():
            if event.clicks(tile):
                self._edit(partial(self.hand.choose, piece, dragging=True))
        if self.hand.pointing:
            self.cursor.cell = view.cell_at(event.position)
            # A click that ends a run must not throw a carefully aimed piece across the board.
            harmless = self.hand.kind.single or self.puzzle.piece_at(self._kept, self.cursor.cell)
            if harmless or not self.playback.under_way:
                self.hand.press(erasing=event.button == "right")
            self.playback.rewind()

    def update(self, dt: float) -> Transition | None:
        self.playback.update(dt)
        if not self.playback.won or not self.playback.attempt:
            return None
        self.playback.rewind()
        self.progress.keep_win(self.level, self._kept)
        return Push(WonScene(self.context, self.journey, self._kept, self.playback.attempt, self._next_level))

    def removed(self) -> None:
        self.playback.close()

    def frame_key(self) -> object:
        playback = self.playback
        return playback.case, playback.generation, playback.settled, playback.running, self.context.blink

    def state(self) -> dict[str, object]:
        return {
            "level": self.level.id,
            "pieces": list(map(str, self.session.position)),
            "generation": self.playback.generation,
            "cursor": list(self.cursor.cell),
            "failure": self.playback.failure.words if self.playback.failure else "",
        }

    def hints(self) -> Hints:
        go = Hint(cmd.RUN_PUZZLE, self.display.go_label)
        if self.playback.under_way:
            return go, cmd.STEP_PUZZLE, cmd.REWIND_PUZZLE, cmd.TAKE_HINT, cmd.HELP, Hint(cmd.BACK, "Edit")
        poses = [command for _, command in self.display.pose_buttons if command is not cmd.PHASE_BACK]
        poses += [cmd.NEXT_PIECE] * (len(self.level.tray) > 1) + [cmd.NEXT_CASE] * (len(self.level.cases) > 1)
        rest = cmd.COMMAND_MENU, cmd.HELP, cmd.TAKE_HINT, cmd.STEP_PUZZLE, cmd.SKIP_LEVEL
        return cmd.PLACE_PIECE, go, *poses, *rest, Hint(cmd.BACK, "Put back" if self.hand.busy else "Map")

    def draw(self, canvas: Canvas) -> None:
        self.display.draw(canvas, self._screen, self.context.blink)
