"""Play: the simulation runs, and is shown."""

from collections.abc import Sequence

from game.base.numbers import brief
from game.base.text import safe_line
from game.life.pattern import Pattern
from game.scenes.editor.editor import EditorScene
from game.scenes.game.scene import GameScene
from game.scenes.history import travel
from game.sim.pace import Pace
from game.sim.snapshot import Snapshot
from game.ui.pointer import Pointer
from game.ui.transitions import Pop, Push, Transition
from game.ui.widgets.hints import Hint

# An arrow key moves the view by this part of its height.
PAN_PARTS = 12


class PlayScene(GameScene):
    name = "play"
    contexts: tuple[str, ...] = ("play", "game", "files")
    handler_modules = (*GameScene.handler_modules, travel)

    def slower(self) -> None:
        self._set_pace(self.sim.pace.slower())

    def faster(self) -> None:
        self._set_pace(self.sim.pace.faster())

    def _set_pace(self, pace: Pace) -> None:
        self.sim.pace = pace
        self.context.notify(
            f"{brief(pace.step)} generations a frame" if pace.step > 1 else f"Delay {pace.delay}"
        )

    def pause(self) -> None:
        self.sim.paused = not self.sim.paused
        self.context.sound("toggle")

    def step(self) -> None:
        self.sim.step()

    def pan(self, dx: int, dy: int) -> None:
        stride = self.view.area.height // PAN_PARTS
        self.stage.camera.pan(dx * stride, dy * stride)

    def edit(self) -> Transition:
        return Push(EditorScene(self.stage))

    def stamp(self, pattern: Pattern) -> Transition:
        editor = EditorScene(self.stage)
        editor.stamp(pattern)
        return Push(editor)

    def board_pointer(self, event: Pointer) -> Transition | None:
        if event.kind != "press" or event.button != "left" or not self.view.area.collidepoint(event.position):
            return None
        editor = EditorScene(self.stage)
        editor.board_pointer(event)
        return Push(editor)

    def back(self) -> Transition | None:
        if self.sim.progress is None:
            return Pop()
        self.sim.cancel()
        self.context.notify("Stopped")
        return None

    def removed(self) -> None:
        self.stage.close()

    def game_in_progress(self) -> Snapshot:
        return self.sim.snapshot()

    def update(self, dt: float) -> Transition | None:
        self.sim.update(dt)
        return super().update(dt)

    @property
    def caption(self) -> str:
        return safe_line(self.sim.name, 60)

    @property
    def mode(self) -> str:
        if self.sim.progress is not None:
            return "WORKING"
        return "PAUSED" if self.sim.paused else ""

    def hints(self) -> Sequence[str | Hint]:
        classic = ("save", "slower", "faster", "auto_color", "next_color", "next_background", "pacer", "edit")
        if self.sim.progress is not None:
            return (*classic, Hint("back", "Stop"))
        ways_out = "help", Hint("command_menu", sign="≡"), Hint("back", sign="◄")
        if self.sim.paused:
            go_on = Hint("pause", "Go on", sign="►")
            return (go_on, "step", "step_back", "timeline", "save", "edit", *ways_out)
        return (Hint("pause", sign="‖"), *classic, *ways_out)

    def state(self) -> dict[str, object]:
        sim, look = self.sim, self.sim.look
        return {
            "generation": sim.generation,
            "population": sim.population,
            "matrix": sim.world.matrix.name,
            "delay": sim.pace.delay,
            "color": look.color,
            "background": look.background,
            "auto": look.auto,
            "pacer": look.pacer,
            "paused": sim.paused,
            "step": sim.pace.step,
            "rule": sim.world.rule.notation,
        }
