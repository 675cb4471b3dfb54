"""The settings, and the rebinding of keys. Each change takes effect at once, and is remembered."""

from collections.abc import Sequence

from game.commands import table as cmd
from game.commands.command import Command
from game.commands.keymap import key_label, rebindable
from game.life.saved_game import COLORINGS
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.dialogs import Confirm
from game.ui.frames import draw_dialog, text_line
from game.ui.hints import CANCEL, MOVE_IN_MENU, Hint, Hints
from game.ui.menu import Choice, Heading, Item, MenuScene, Row, cycled
from game.ui.metrics import TEXT_SIZES
from game.ui.scene import Push, Scene
from game.ui.transitions import Pop, Transition

KEYS_WIDTH = 70
SCREEN_HELP = "A window keeps the size that you give it."
TEXT_SIZE_HELP = "Text grows by whole steps, as far as the window allows."


def switch(context: Context, label: str, field: str, words: str, off: str = "Off", on: str = "On") -> Choice:
    """The row for a setting that is on or off."""

    def turn(steps: int) -> None:
        context.change_settings(**{field: not getattr(context.settings, field)})

    return Choice(label, lambda: on if getattr(context.settings, field) else off, turn, words)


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
            switch(context, "Calm mode", "calm", "Softer colors, and nothing blinks."),
            switch(context, "Sound", "sound", f"{context.keymap.label(cmd.MUTE)} mutes at any time."),
            Item(
                "Keys…", lambda: Push(KeysScene(context)), "Choose other keys for the game's commands.", "K"
            ),
            Heading(),
            switch(context, "Glow", "glow", "Cells light up the ground around them."),
            switch(context, "Scan lines", "scan_lines", "Fine lines cross the cells, as on a tube."),
        ]
        super().__init__(context, "Settings", rows)
        self._keys_row = rows.index(Heading()) - 1

    def move(self, steps: int, around: bool = False) -> None:
        """A jump stops at Keys, which is where released replays expect it to. Down goes on from there."""
        before = self.menu.index
        super().move(steps, around)
        if steps != 1 and before < self._keys_row < self.menu.index:
            self.menu.mark(self._keys_row)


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
