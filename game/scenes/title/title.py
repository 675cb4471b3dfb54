"""The title: a living logo and the main menu."""

from pygame import Rect

from game.commands import table as cmd
from game.render.color import RGB
from game.scenes.opening import opening_bindings
from game.scenes.title.logo import Logo
from game.scenes.title.menus import TUTORIAL, main_rows
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.font import columns
from game.ui.menu_scene import MenuScene
from game.ui.scene import Push
from game.ui.transitions import Bindings, Quit, Transition
from game.ui.widgets.frames import draw_panel
from game.ui.widgets.hints import MOVE_IN_MENU, Hint, Hints

MOTTO = "John Conway's Game of Life"
ATTRACT_AFTER_SECONDS = 20
TUTORIAL_KEY = "T"


class TitleScene(MenuScene):
    name = "title"
    groups = ("menu", "files")
    see_through = False

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", main_rows(context), width=20)
        self.logo = Logo(context)
        self._shown_at = context.clock

    def bindings(self) -> Bindings:
        return {**super().bindings(), **opening_bindings(self.context)}

    def revealed(self) -> None:
        self._shown_at = self.context.clock

    def back(self) -> Transition:
        return Quit()

    def unbound_key(self, key: str) -> Transition | None:
        return self._tutorial() if key == TUTORIAL_KEY.lower() else super().unbound_key(key)

    def _tutorial(self) -> Transition:
        return Push(TUTORIAL.scene(self.context))

    def resized(self) -> None:
        self.logo.resized()

    def update(self, dt: float) -> Transition | None:
        self.logo.update(dt)
        idle = self.context.clock - max(self._shown_at, self.context.last_input)
        if idle <= ATTRACT_AFTER_SECONDS:
            return None
        from game.scenes.attract import AttractScene

        return Push(AttractScene(self.context))

    def frame_key(self) -> object:
        return self.logo.generation

    def hints(self) -> Hints:
        return (
            MOVE_IN_MENU,
            cmd.CHOOSE,
            cmd.OPEN_FILE,
            cmd.HELP,
            cmd.FULL_SCREEN,
            Hint(cmd.BACK, "Exit"),
        )

    def draw(self, canvas: Canvas) -> None:
        self.logo.draw(canvas)
        if canvas.covered:
            canvas.busy = canvas.metrics.window
            return
        body, theme, line = canvas.metrics.body, canvas.theme, canvas.line
        motto_top = self.logo.rect.bottom + line // 2
        _draw_plate(canvas, MOTTO, motto_top, theme.accent)
        room = Rect(0, motto_top + line, body.width, body.bottom - motto_top - 5 * line // 2)
        panel = Rect(0, 0, (self.width + 4) * canvas.column, (len(self.menu.rows) + 2) * line)
        panel.center = room.center
        self.menu.draw(canvas, draw_panel(canvas, panel), self.click_row)
        _draw_plate(canvas, self.menu.row.help, panel.bottom + line // 2, theme.text)
        if not self.context.settings.tutorial_seen:
            self._draw_offer(canvas, panel)

    def _draw_offer(self, canvas: Canvas, menu: Rect) -> None:
        """Beside the menu and not before it, so that it costs no key press."""
        note = Rect(0, 0, 24 * canvas.column, 5 * canvas.line)
        note.midleft = menu.right + 2 * canvas.column, menu.centery
        room = draw_panel(canvas, note, "New here?")
        words = f"Press {TUTORIAL_KEY} to see how Life works, in four pictures."
        canvas.paragraph(
            words, room, canvas.theme.hot if canvas.zone(note, self._tutorial) else None, "center"
        )


def _draw_plate(canvas: Canvas, text: str, top: int, color: RGB) -> None:
    """A centered line on a ground of its own, so that it can be read over the cells."""
    plate = Rect(0, top, (columns(text) + 2) * canvas.column, canvas.line)
    plate.centerx = canvas.metrics.window.centerx
    canvas.fill(plate, canvas.theme.ground)
    canvas.label(text, plate, color, "center")
