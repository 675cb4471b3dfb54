"""How Life works, in four pages. Each is a few words and a picture that moves."""

import numpy as np
from pygame import Rect

from game.board.cells import array_source, draw_cells
from game.board.view import Viewport
from game.commands import table as cmd
from game.library.catalog import named
from game.life.cells import States
from game.life.geometry import Box
from game.render import inks
from game.render.color import mix
from game.render.style import Lines, Style
from game.scenes.prompt import PromptScene
from game.scenes.rule_cases import NINE, RULE_CASES
from game.scenes.showcase import Showcase
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.font import columns
from game.ui.frames import button_rect, draw_button, draw_page, slots, text_line
from game.ui.hints import Hint, Hints
from game.ui.scene import Replace, Scene
from game.ui.transitions import Bindings, Transition

BEATS_A_SECOND = 2
# Clockwise from the top left, as (x, y).
AROUND = ((0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1))
# Lines above the picture for the heading, and below it for the words and the buttons.
ABOVE, BELOW = 2.5, 4
BUTTON_COLUMNS = 12
WORDS_COLUMNS = 64


class Page:
    heading = ""
    words = ""

    def __init__(self, context: Context, area: Rect) -> None:
        self.context = context
        self.area = area
        self.seconds = 0.0

    @property
    def beat(self) -> int:
        return int(self.seconds * BEATS_A_SECOND)

    @property
    def key(self) -> object:
        return self.beat

    def update(self, dt: float) -> None:
        self.seconds += dt

    def close(self) -> None:
        """Stops its jobs."""

    def draw(self, canvas: Canvas) -> None:
        """Draws the picture in `area`."""

    def panels(self, across: int, down: int = 1) -> list[Rect]:
        gap = self.context.metrics.column
        return [slot.inflate(-gap, -gap) for slot in slots(self.area, across, down)]

    def draw_nine(self, canvas: Canvas, states: States, square: Rect, counted: int) -> None:
        """A cell amid its neighbors, with a number on the first few that are alive."""
        colors, view = canvas.palette.colors(), Viewport.filling(square, NINE)
        ground, gap = colors[inks.DEAD], canvas.scale
        picture = states + 1
        picture[1, 1] += states[1, 1]
        faces = ground, mix(ground, colors[inks.WHITE], 0.14), colors[inks.GREEN], colors[inks.YELLOW]
        draw_cells(canvas, view, array_source(picture), Style(faces, Lines(thickness=0, margin=gap)))
        alive = [place for place in AROUND if states[place[::-1]]]
        size = max(1, view.size // (2 * canvas.line))
        for number, cell in enumerate(alive[:counted], 1):
            canvas.label(str(number), view.rect_of(Box(*cell, 1, 1)), ground, "center", size)
        canvas.outline(view.rect_of(Box(1, 1, 1, 1)).inflate(-2 * gap, -2 * gap), colors[inks.YELLOW])


class Neighbors(Page):
    heading = "Every cell has 8 neighbors"
    words = "A cell is alive or dead. What it does next depends on how many of its neighbors are alive."

    def draw(self, canvas: Canvas) -> None:
        counted = min(self.beat % 12, len(AROUND))
        states = np.zeros((3, 3), np.uint8)
        for x, y in ((1, 1), *AROUND[:counted]):
            states[y, x] = 1
        square = Rect(0, 0, 1, 1).inflate([min(self.area.height, 14 * canvas.line) - canvas.line] * 2)
        square.center = self.area.center
        self.draw_nine(canvas, states, square, counted)


class Rules(Page):
    heading = "Count the live ones"
    words = "Watch the middle cell. All cells follow these rules at once, and that makes one generation."

    def draw(self, canvas: Canvas) -> None:
        theme = canvas.theme
        for case, panel in zip(RULE_CASES, self.panels(len(RULE_CASES)), strict=True):
            states = case.states()
            was, becomes = states[1, 1], case.lives
            side = min(panel.width - canvas.column, panel.height - 4 * canvas.line)
            square = Rect(0, 0, side, side)
            square.center = panel.centerx, panel.centery + canvas.line // 2
            above = Rect(panel.left, square.top - 9 * canvas.line // 4, panel.width, 2 * canvas.line)
            canvas.label(case.name, text_line(canvas, above, 0), theme.hot, "center")
            canvas.label(case.neighbors, text_line(canvas, above, 1), theme.text, "center")
            if self.beat % 6 >= 3:
                states[1, 1] = becomes
            self.draw_nine(canvas, states, square, len(AROUND))
            fate = ("It lives on" if was else "It is born") if becomes else "It dies"
            below = Rect(panel.left, square.bottom + canvas.line // 4, panel.width, canvas.line)
            canvas.label(fate, below, theme.good if becomes else theme.bad, "center")


class Wonders(Page):
    heading = "That is all it takes"
    words = "Nobody steers these. They come from the rules alone, and the Library has many more."
    CAST = (
        ("Beehive", "Some rest"),
        ("Pulsar", "Some pulse"),
        ("Glider", "Some fly"),
        ("Gosper glider gun", "Some build"),
    )

    def __init__(self, context: Context, area: Rect) -> None:
        super().__init__(context, area)
        self.shows = [
            Showcase(context, named(name), panel.move_to(height=panel.height - context.metrics.line))
            for (name, _), panel in zip(self.CAST, self.panels(2, 2), strict=True)
        ]

    @property
    def key(self) -> object:
        return [show.key for show in self.shows]

    def update(self, dt: float) -> None:
        for show in self.shows:
            show.update(dt)

    def close(self) -> None:
        for show in self.shows:
            show.close()

    def draw(self, canvas: Canvas) -> None:
        for show, (_, words) in zip(self.shows, self.CAST, strict=True):
            screen = show.view.area
            show.draw(canvas)
            canvas.outline(screen, canvas.theme.frame)
            below = screen.move_to(top=screen.bottom, height=canvas.line)
            canvas.label(words, below, canvas.theme.hot, "center")


class Keys(Page):
    heading = "Your turn"
    words = "Drag the mouse to draw cells, and turn its wheel to zoom. The bottom line always shows the keys."
    KEYS = (
        (cmd.FASTER, "Faster"),
        (cmd.SLOWER, "Slower"),
        (cmd.PAUSE, "Pause"),
        (cmd.NEXT_COLOR, "Color"),
        (cmd.EDIT, "Edit cells"),
        (cmd.SAVE, "Save"),
        (cmd.COMMAND_MENU, "All commands"),
        (cmd.BACK, "Back"),
    )

    def draw(self, canvas: Canvas) -> None:
        theme, line, scale = canvas.theme, canvas.line, canvas.scale
        for index, ((command, words), panel) in enumerate(zip(self.KEYS, self.panels(4, 2), strict=True)):
            key = self.context.keymap.label(command)
            width = min(panel.width, max(3 * line, (2 * columns(key) + 3) * canvas.column))
            cap = Rect(0, 0, width, 5 * line // 2)
            cap.center = panel.centerx, panel.centery - 3 * line // 4
            pressed = index == self.beat % len(self.KEYS) and not self.context.settings.calm
            face = cap.move(0, 3 * scale * pressed)
            canvas.fill(cap.move(0, 4 * scale), mix(theme.ground, theme.text, 0.4))
            canvas.fill(face, theme.hot if pressed else theme.text)
            canvas.label(key, face, theme.ground, "center", 2)
            canvas.label(words, panel.move_to(top=cap.bottom + line // 2, height=line), align="center")


PAGES: tuple[type[Page], ...] = (Neighbors, Rules, Wonders, Keys)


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

    def entered(self) -> None:
        self.context.change_settings(tutorial_seen=True)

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

    def update(self, dt: float) -> None:
        self.page.update(dt)

    def frame_key(self) -> object:
        return self.page.key

    @property
    def _way_out(self) -> str:
        return "Close" if self._on_last_page else "Skip"

    @property
    def _way_on(self) -> str:
        return "Play" if self._on_last_page else "Next"

    def hints(self) -> Hints:
        before = [Hint(cmd.PREVIOUS_PAGE, key="←")] if self.index else []
        return (Hint(cmd.NEXT_PAGE, self._way_on), *before, Hint(cmd.BACK, self._way_out))

    def state(self) -> dict[str, object]:
        return {"page": self.index + 1}

    def draw(self, canvas: Canvas) -> None:
        area = draw_page(canvas, "How Life works", f"{self.index + 1} of {len(PAGES)}")
        canvas.label(self.page.heading, text_line(canvas, area, 0, 2), canvas.theme.hot, "center", 2)
        self.page.draw(canvas)
        canvas.zone(self.page.area, self.next_page)
        words = canvas.rect(WORDS_COLUMNS, 2, midtop=(area.centerx, self.page.area.bottom))
        canvas.paragraph(self.page.words, words, align="center")
        button = button_rect(canvas, BUTTON_COLUMNS * canvas.column, bottom=area.bottom)
        button.right = area.centerx - canvas.column
        draw_button(canvas, button, self._way_out, self.back)
        onward = button.move(button.width + 2 * canvas.column, 0)
        draw_button(canvas, onward, self._way_on, self.next_page, marked=True)
