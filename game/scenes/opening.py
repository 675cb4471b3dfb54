"""Opens a file or the clipboard as a new game. The title offers this, so the readers load on first use."""

from functools import partial
from pathlib import Path

from game.commands import table as cmd
from game.ui.context import Context
from game.ui.dialogs import ProgressDialog
from game.ui.scene import Push
from game.ui.transitions import Begin, Bindings, Transition


def opening_bindings(context: Context) -> Bindings:
    return {cmd.OPEN_FILE: lambda: _browse(context), cmd.OPEN_CLIPBOARD: lambda: _open_clipboard(context)}


def open_path(context: Context, path: Path) -> Transition:
    from game.library.listing import Entry, open_entry

    entry = Entry(path.parent, path.name)
    load = partial(open_entry, context.folders.home, entry, memory_mb=context.options.memory_mb)
    return Push(ProgressDialog(context, f"Opening {path.name}", load, Begin))


def _browse(context: Context) -> Transition:
    from game.scenes.browser.browser import BrowserScene

    return Push(BrowserScene(context))


def _open_clipboard(context: Context) -> Transition:
    from game.storage.games import game_from_bytes

    data = context.system.pasted().encode(errors="replace")
    read = partial(game_from_bytes, data, "The clipboard", memory_mb=context.options.memory_mb)
    return Push(ProgressDialog(context, "Pasting", read, Begin))
