"""How Life works, in four pictures."""

from pygame import Rect

from game.commands import table as cmd
from game.scenes.prompt import PromptScene
from game.scenes.tutorial.pages import PAGES
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.scene import Replace, Scene
from game.ui.transitions import Bindings, Transition
from game.ui.widgets.frames import draw_button, draw_page, text_line
from game.ui.widgets.hints import Hint, Hints

# Lines above the picture for the heading, and below it for the words and the buttons.
ABOVE, BELOW = 2.5, 4
BUTTON_COLUMNS = 12
WORDS_COLUMNS = 64


class TutorialScene(Scene):
    name = "tutorial"
    groups = ("tutorial",)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.index = 0
        self.page = PAGES[0](context, self._picture)

    def bindings(self) -> Bindings:
        return {**super().bindings(), cmd.NEXT_PAGE: self.next_page, cmd.PREVIOUS_PAGE: self.previous_page}

    @property
    def _picture(self) -> Rect:
        body, line = self.context.metrics.body, self.context.metrics.line
        picture = Rect(0, body.top + ABOVE * line, body.width, body.height - (ABOVE + BELOW) * line)
        return picture.inflate(-2 * self.context.metrics.column, 0)

    @property
    def _on_last_page(self) -> bool:
        return self.index == len(PAGES) - 1

    def entered(self) -> Transition | None:
        self.context.change_settings(tutorial_seen=True)
        return None

    def _turn_to(self, index: int) -> None:
        self.page.close()
        self.index, self.page = index, PAGES[index](self.context, self._picture)

    def next_page(self) -> Transition | None:
        self.context.sound("choose")
        if self._on_last_page:
            return Replace(PromptScene(self.context))
        self._turn_to(self.index + 1)
        return None

    def previous_page(self) -> None:
        self.context.sound("move")
        self._turn_to(max(0, self.index - 1))

    def resized(self) -> None:
        self._turn_to(self.index)

    def removed(self) -> None:
        self.page.close()

    def update(self, dt: float) -> Transition | None:
        self.page.update(dt)
        return None

    def frame_key(self) -> object:
        return self.page.key

    @property
    def _way_out(self) -> str:
        return "Close" if self._on_last_page else "Skip"

    def hints(self) -> Hints:
        before = [Hint(cmd.PREVIOUS_PAGE, key="←")] if self.index else []
        return (
            Hint(cmd.NEXT_PAGE, "Play" if self._on_last_page else "Next"),
            *before,
            Hint(cmd.BACK, self._way_out),
        )

    def state(self) -> dict[str, object]:
        return {"page": self.index + 1}

    def draw(self, canvas: Canvas) -> None:
        area = draw_page(canvas, "How Life works", f"{self.index + 1} of {len(PAGES)}")
        canvas.label(self.page.heading, text_line(canvas, area, 0, 2), canvas.theme.hot, "center", 2)
        self.page.draw(canvas)
        canvas.zone(self.page.area, self.next_page)
        words = Rect(0, self.page.area.bottom, WORDS_COLUMNS * canvas.column, 2 * canvas.line)
        words.centerx = area.centerx
        canvas.paragraph(self.page.words, words, align="center")
        button = Rect(0, 0, BUTTON_COLUMNS * canvas.column, canvas.line + 6 * canvas.scale)
        button.bottomright = area.centerx - canvas.column, area.bottom
        draw_button(canvas, button, self._way_out, self.back)
        onward = button.move(button.width + 2 * canvas.column, 0)
        draw_button(canvas, onward, "Play" if self._on_last_page else "Next", self.next_page, marked=True)
