"""Long work, done on a worker while the window shows progress and listens for ESC."""

from collections.abc import Callable
from typing import Generic, TypeVar

from game.base.errors import GameError, StoppedError, WorkError
from game.base.jobs import Job, Task
from game.commands import table as cmd
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.scene import Scene
from game.ui.transitions import Pop, Transition
from game.ui.widgets.frames import draw_dialog, draw_progress, text_line
from game.ui.widgets.hints import Hint, Hints

Result = TypeVar("Result")

# Work this short is waited for, and work that ends within the second limit shows no panel.
INSTANT_SECONDS = 0.012
QUIET_SECONDS = 0.2
SPINNER = "|/-\\"


class ProgressDialog(Scene, Generic[Result]):
    """What `on_done` or `on_error` returns is applied once this scene has gone."""

    name = "working"
    see_through = True

    def __init__(
        self,
        context: Context,
        words: str,
        work: Callable[[Task], Result],
        on_done: Callable[[Result], Transition | None],
        on_error: Callable[[GameError], Transition | None] | None = None,
    ) -> None:
        super().__init__(context)
        self.words = words
        self.job = Job(work)
        self.on_done, self.on_error = on_done, on_error
        self.started = context.clock

    def entered(self) -> Transition | None:
        self.context.finished(self.job, INSTANT_SECONDS)
        return self.update(0)

    def update(self, dt: float) -> Transition | None:
        if not self.job.done:
            return None
        try:
            return Pop(self.on_done(self.job.result()))
        except StoppedError:
            return Pop()
        except MemoryError:
            return self._failed(WorkError(f"{self.words}: there is not enough memory."))
        except GameError as error:
            return self._failed(error)

    def _failed(self, error: GameError) -> Transition:
        if self.on_error:
            return Pop(self.on_error(error))
        self.context.complain(str(error))
        return Pop()

    def back(self) -> Transition:
        self.context.notify("Stopped")
        return Pop()

    def removed(self) -> None:
        self.job.stop()

    def hints(self) -> Hints:
        return (Hint(cmd.BACK, "Stop"),)

    def draw(self, canvas: Canvas) -> None:
        elapsed = self.context.clock - self.started
        if elapsed > QUIET_SECONDS:
            draw_progress_panel(canvas, self.words, elapsed, self.job.progress)


def draw_progress_panel(canvas: Canvas, words: str, elapsed: float, progress: float) -> None:
    area = draw_dialog(canvas, "", 48, 3)
    canvas.label(f"{SPINNER[int(elapsed * 8) % 4]} {words}", text_line(canvas, area, 0))
    draw_progress(canvas, text_line(canvas, area, 2), progress)
