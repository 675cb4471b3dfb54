"""The attract mode: the title, left alone, shows off the library and the games. Nothing is kept."""

from collections.abc import Iterator
from itertools import count, cycle
from typing import Protocol

from pygame import Rect

from game.commands import table as cmd
from game.library.catalog import tour
from game.scenes.duel.show import DuelShow
from game.scenes.puzzles.show import LevelShow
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
CLASSICS_AFTER_THE_GAMES = 3


class Show(Protocol):
    """Something that plays by itself in a part of the window."""

    seconds: float

    @property
    def name(self) -> str: ...
    @property
    def credit(self) -> str: ...
    @property
    def about(self) -> str: ...
    @property
    def note(self) -> str: ...
    @property
    def over(self) -> bool: ...
    @property
    def key(self) -> object: ...
    def place(self, area: Rect) -> None: ...
    def update(self, dt: float) -> None: ...
    def draw(self, canvas: Canvas) -> None: ...
    def close(self) -> None: ...


class AttractScene(Scene):
    name = "attract"
    groups = ("menu", "files")

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.program = self._program()
        self.show = next(self.program)

    def _program(self) -> Iterator[Show]:
        # Not a new seed: the soup that the player gets next must not depend on having waited.
        context, classics = self.context, cycle(tour(self.context.today.toordinal()))
        for turn in count():
            yield Showcase(context, next(classics), self._screen)
            yield LevelShow(context, self._screen, turn)
            yield DuelShow(context, self._screen)
            for _ in range(CLASSICS_AFTER_THE_GAMES):
                yield Showcase(context, next(classics), self._screen)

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
            self.show = next(self.program)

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
        return {"showing": self.show.name}

    def draw(self, canvas: Canvas) -> None:
        show, theme = self.show, canvas.theme
        page = draw_page(canvas, "VGALIFE", show.note)
        show.draw(canvas)
        if show.seconds < FADE_SECONDS:
            canvas.tint(self._screen, theme.ground, 1 - show.seconds / FADE_SECONDS)
        body = canvas.metrics.body
        canvas.fill(body.move_to(top=self._screen.bottom).clip(body), theme.panel)
        caption = text_line(canvas, page, -CAPTION_LINES, CAPTION_LINES)
        heading = text_line(canvas, caption, 0, 2)
        taken = canvas.label(show.name, heading, theme.hot, size=2).width
        if taken + (columns(show.credit) + 2) * canvas.column <= heading.width:
            canvas.label(show.credit, heading, theme.accent, "right")
        canvas.paragraph(show.about, text_line(canvas, caption, 2, 2))
