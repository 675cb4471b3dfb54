"""The attract mode: the title, left alone, shows off the library. It is no game, so nothing is kept."""

from itertools import cycle

from pygame import Rect

from game.base.numbers import brief
from game.commands import table as cmd
from game.library.catalog import tour
from game.scenes.showcase import Showcase
from game.ui.canvas import Canvas, Pointer
from game.ui.context import Context
from game.ui.font import columns
from game.ui.frames import draw_page, text_line
from game.ui.hints import ANY_KEY, Hint, Hints
from game.ui.scene import Scene
from game.ui.transitions import Bindings, Perform, Pop, Transition

CAPTION_LINES = 4
FADE_SECONDS = 0.5


class AttractScene(Scene):
    name = "attract"
    groups = ("menu", "files")

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        # Not a new seed: the soup that the player gets next must not depend on having waited.
        self.program = cycle(tour(context.today.toordinal()))
        self.show = Showcase(context, next(self.program), self._screen)

    def bindings(self) -> Bindings:
        leaving = [command for command in cmd.COMMANDS if command.group == "menu"]
        return {
            **dict.fromkeys([*leaving, cmd.BACK, cmd.HELP, cmd.COMMAND_MENU, cmd.OPEN_FILE], Pop),
            # Fetching a pattern from a web page takes longer than the title waits.
            cmd.OPEN_CLIPBOARD: lambda: Pop(Perform(cmd.OPEN_CLIPBOARD)),
        }

    @property
    def _screen(self) -> Rect:
        body, line = self.context.metrics.body, self.context.metrics.line
        return body.move_to(height=body.height - CAPTION_LINES * line - line // 2)

    def update(self, dt: float) -> None:
        self.show.update(dt)
        if self.show.over:
            self.show.close()
            self.show = Showcase(self.context, next(self.program), self._screen)

    def unbound_key(self, key: str) -> Transition:
        return Pop()

    def pointer(self, event: Pointer) -> Transition | None:
        return Pop() if event.kind in ("press", "wheel") else None

    def resized(self) -> None:
        self.show.place(self._screen)

    def removed(self) -> None:
        self.show.close()

    def frame_key(self) -> object:
        return self.show.key, min(self.show.seconds, FADE_SECONDS)

    def hints(self) -> Hints:
        return (Hint(cmd.BACK, "for the menu", ANY_KEY),)

    def state(self) -> dict[str, object]:
        return {"showing": self.show.classic.name}

    def draw(self, canvas: Canvas) -> None:
        show, theme, classic = self.show, canvas.theme, self.show.classic
        page = draw_page(canvas, "VGALIFE", f"{classic.kind}   Generation {brief(show.sim.generation)}")
        show.draw(canvas)
        if show.seconds < FADE_SECONDS:
            canvas.tint(show.view.area, theme.ground, 1 - show.seconds / FADE_SECONDS)
        body = canvas.metrics.body
        canvas.fill(body.move_to(top=show.view.area.bottom).clip(body), theme.panel)
        caption = text_line(canvas, page, -CAPTION_LINES, CAPTION_LINES)
        heading = text_line(canvas, caption, 0, 2)
        taken = canvas.label(classic.name, heading, theme.hot, size=2).width
        if taken + (columns(classic.credit) + 2) * canvas.column <= heading.width:
            canvas.label(classic.credit, heading, theme.accent, "right")
        canvas.paragraph(classic.about, text_line(canvas, caption, 2, 2))
