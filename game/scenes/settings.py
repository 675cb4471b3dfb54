"""The settings, and the rebinding of keys. Each change takes effect at once, and is remembered."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.board.cells import draw_cells
from game.board.view import Viewport
from game.commands import table as cmd
from game.commands.command import Command
from game.commands.keymap import key_label, rebindable
from game.library import catalog
from game.life.geometry import Box
from game.life.matrix import Matrix
from game.life.pattern import Pattern
from game.life.saved_game import COLORINGS, SavedGame
from game.render.style import style_of
from game.sim.simulation import Simulation
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.dialogs import Confirm
from game.ui.frames import draw_dialog, slots, text_line
from game.ui.hints import CANCEL, MOVE_IN_MENU, Hint, Hints
from game.ui.menu import Choice, Heading, Item, Menu, MenuScene, Row, RowClick, cycled
from game.ui.metrics import TEXT_SIZES
from game.ui.scene import Push, Scene
from game.ui.transitions import Pop, Transition

KEYS_WIDTH = 70
# Where a ship shows what the glow and the scan lines do: in cells, and in lines of text.
STAGE, STAGE_LINES = Box.centered(36, 11), 6
LOOK_HELP = "Make the cells shine as on an old monitor."
SCREEN_HELP = "A window keeps the size that you give it."
TEXT_SIZE_HELP = "Text grows by whole steps, as far as the window allows."


def switch(context: Context, label: str, field: str, words: str, off: str = "Off", on: str = "On") -> Choice:
    """The row for a setting that is on or off."""

    def turn(steps: int) -> None:
        context.change_settings(**{field: not getattr(context.settings, field)})

    return Choice(label, lambda: on if getattr(context.settings, field) else off, turn, words)


class ForkedMenu(Menu):
    """Its last line has two items side by side, and ← and → choose between them.

    One more line would change where ↑ and ↓ lead in released replays.
    """

    def __init__(self, rows: Sequence[Row], left: Item, right: Item) -> None:
        self._above, self._pair = rows, (left, right)
        super().__init__([*rows, left])

    def _take(self, item: Item) -> None:
        self.rows, self.index = [*self._above, item], len(self._above)

    def move(self, steps: int, around: bool = False) -> None:
        self.rows = [*self._above, self._pair[0]]
        super().move(steps, around)

    def turn(self, steps: int) -> None:
        if self.row in self._pair:
            self._take(self._pair[steps > 0])
        super().turn(steps)

    def hot_row(self, key: str) -> int | None:
        for item in self._pair:
            if key == item.hot.lower():
                self._take(item)
        return super().hot_row(key)

    def draw(self, canvas: Canvas, area: Rect, click: RowClick, pitch: int = 0) -> None:
        super().draw(canvas, area, click, pitch)
        theme, line = canvas.theme, text_line(canvas, area, len(self._above))
        for item, half in zip(self._pair, slots(line, 2), strict=True):
            marked = self.row is item
            canvas.zone(half, item.action, partial(self._take, item))
            canvas.fill(half, theme.chosen if marked else theme.panel)
            words = half.inflate(-2 * canvas.column, 0)
            canvas.label(item.label, words, theme.chosen_text if marked else theme.text)
            canvas.label(item.hot, words, theme.chosen_text if marked else theme.hot)


class SettingsScene(MenuScene):
    name = "settings"

    def __init__(self, context: Context) -> None:
        def choice(label: str, field: str, options: Sequence[str], words: str) -> Choice:
            def value() -> str:
                return str(getattr(context.settings, field))

            def turn(steps: int) -> None:
                context.change_settings(**{field: cycled(options, value(), steps)})

            return Choice(label, lambda: value()[:1].upper() + value()[1:], turn, words)

        rows: list[Row] = [
            switch(context, "Screen", "full_screen", SCREEN_HELP, "Window", "Full screen"),
            choice("Text size", "text_size", TEXT_SIZES, TEXT_SIZE_HELP),
            choice("Palette", "palette", list(context.palettes), "The colors of the cells and of the menus."),
            choice("Color by", "coloring", COLORINGS, "By the time of birth, by age, or with fading trails."),
            switch(context, "Calm mode", "calm", "Softer colors. Nothing blinks or eases."),
            switch(context, "Sound", "sound", f"{context.keymap.label(cmd.MUTE)} mutes at any time."),
        ]
        super().__init__(context, "Settings", rows)
        self.menu = ForkedMenu(
            rows,
            Item(
                "Keys…", lambda: Push(KeysScene(context)), "Choose other keys for the game's commands.", "K"
            ),
            Item("Glow, scan lines…", lambda: Push(ScreenLookScene(context)), LOOK_HELP, "G"),
        )


class ScreenLookScene(MenuScene):
    name = "screen look"

    def __init__(self, context: Context) -> None:
        rows = [
            switch(context, "Glow", "glow", "Cells light up the ground around them."),
            switch(context, "Scan lines", "scan_lines", "Fine lines cross them, as on a tube."),
        ]
        super().__init__(context, "Glow and scan lines", rows)
        ship = catalog.named("Middleweight spaceship").pattern.to_cells().centered().moved(0, -1)
        start = Pattern(ship, matrix=Matrix(STAGE.width, STAGE.height).wrapped(True))
        self.sim = Simulation(SavedGame(start, coloring="trails"), context.options, blocking=context.blocking)

    def update(self, dt: float) -> None:
        self.sim.update(dt)

    def removed(self) -> None:
        self.sim.cancel()

    def frame_key(self) -> object:
        return self.sim.revision

    def draw(self, canvas: Canvas) -> None:
        rows = len(self.menu.rows)
        area = draw_dialog(canvas, self.title, self.width, rows + STAGE_LINES + 3)
        self.menu.draw(canvas, text_line(canvas, area, 0, rows), self.click_row)
        view = Viewport.filling(text_line(canvas, area, rows + 1, STAGE_LINES), STAGE)
        style = style_of(self.sim, self.context.palette)._replace(rainbow=(STAGE.width, 8 * STAGE.height))
        draw_cells(canvas, view, self.sim.layers, style)
        canvas.outline(canvas.grown(view.area, 1), canvas.theme.frame)
        canvas.label(self.menu.row.help, text_line(canvas, area, -1), canvas.theme.dim, "center")


class KeysScene(MenuScene):
    name = "keys"

    def __init__(self, context: Context) -> None:
        self.context = context
        super().__init__(context, "Keys", self._rows(), KEYS_WIDTH)

    def _rows(self) -> list[Row]:
        rows: list[Row] = [Item("Put every key back as it was", self._ask_to_reset)]
        for section in cmd.SECTIONS:
            items = [self._item(command) for command in section.commands if rebindable(command)]
            rows += [Heading(section.title), *items] if items else []
        return rows

    def _item(self, command: Command) -> Item:
        key = self.context.keymap.label(command) or "-"
        return Item(command.help, lambda: Push(NewKey(self.context, command)), note=key)

    def _ask_to_reset(self) -> Transition:
        def reset() -> None:
            self.context.change_settings(keys={})
            self.context.notify("The keys are as they were")

        return Push(Confirm(self.context, "Put every key back as it was? (Y/N)", reset))

    def revealed(self) -> None:
        self.menu.rows = self._rows()

    def hints(self) -> Hints:
        return (MOVE_IN_MENU, Hint(cmd.PAGE_DOWN, "More"), Hint(cmd.CHOOSE, "Change"), cmd.BACK)


class NewKey(Scene):
    name = "new key"
    see_through = True
    takes_keys = True

    def __init__(self, context: Context, command: Command) -> None:
        super().__init__(context)
        self.command = command

    def unbound_key(self, key: str) -> Transition:
        context = self.context
        bindings = context.keymap.rebound(self.command, key)

        def bind() -> None:
            context.change_settings(keys=bindings)
            context.notify(f"{key_label(key)}: {self.command.help}")

        if rivals := context.keymap.rivals(self.command, key):
            question = f'{key_label(key)} is now "{rivals[0].help}". Take it from there? (Y/N)'
            return Pop(Push(Confirm(context, question, bind)))
        bind()
        return Pop()

    def frame_key(self) -> object:
        return None

    def hints(self) -> Hints:
        return (CANCEL,)

    def draw(self, canvas: Canvas) -> None:
        area = draw_dialog(canvas, "", 60, 3)
        canvas.label("Press the new key for", text_line(canvas, area, 0), canvas.theme.hot, "center")
        canvas.label(self.command.help, text_line(canvas, area, 2), align="center")
