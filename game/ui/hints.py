"""The hint line: what can be done here, each on a tab that can be clicked, with the hot letter lit."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.commands import table as cmd
from game.commands.command import Command
from game.commands.keymap import Keymap
from game.render.color import mix
from game.render.glyphs import GLYPH_WIDTH
from game.ui.canvas import Canvas
from game.ui.font import columns
from game.ui.transitions import Perform

PAD_ORDER = ("↑", "↓", "←", "→", "A", "B", "X", "Y", "Start", "LB", "RB", "Select", "LT", "RT")
# For a scene in which all keys do the same.
ANY_KEY = "Press any key"
# Font pixels between the words of two hints, and at each end of the line.
# The least gap is taken only if all the hints then fit.
GAP, NARROW_GAP, LEAST_GAP, MARGIN = 16, 14, 10, 8
# Of that gap, so much lies between their tabs.
SLIT = 2


class Hint(NamedTuple):
    """A command under other words than its own, or with other words for its key, such as "←↑↓→"."""

    command: Command
    label: str = ""
    key: str = ""
    # Stands for the label when the line has no room for all its words.
    sign: str = ""


Hints = Sequence[Command | Hint]

MOVE_CURSOR = Hint(cmd.MOVE.right, "Move", "←↑↓→")
MOVE_IN_MENU = Hint(cmd.DOWN, "Move", "↑↓")
CHANGE = Hint(cmd.RIGHT, "Change", "←→")
CANCEL = Hint(cmd.BACK, "Cancel")


class _Words(NamedTuple):
    command: Command
    before: str
    lit: str
    after: str

    @property
    def width(self) -> int:
        """In font pixels."""
        return columns(self.before + self.lit + self.after) * GLYPH_WIDTH


def _words(hint: Hint, keymap: Keymap) -> _Words:
    label, key = hint.label or hint.command.label, hint.key or keymap.label(hint.command)
    parts = label.partition(key) if len(key) == 1 and key in label else ("", key, f" {label}")
    return _Words(hint.command, *parts)


def _spelled_out(hints: Hints) -> list[Hint]:
    return [Hint(hint) if isinstance(hint, Command) else hint for hint in hints]


def draw_hints(canvas: Canvas, hints: Hints, keymap: Keymap) -> None:
    wanted = _spelled_out(hints)
    line = [_words(hint, keymap) for hint in wanted]
    if len(_fitting(canvas, line)) < len(line):
        line = [_words(hint._replace(label=hint.sign or hint.label), keymap) for hint in wanted]
    _draw(canvas, line)


def draw_pad_hints(canvas: Canvas, hints: Hints, buttons: Mapping[Command, str]) -> None:
    """What each button of a gamepad does here, in the scene's own words where it has them."""
    worded = {hint.command: hint for hint in _spelled_out(hints)}
    if any(hint.key == ANY_KEY for hint in worded.values()):
        buttons = {command: button for command, button in buttons.items() if command in worded}
    line = []
    for command, button in sorted(buttons.items(), key=lambda pair: PAD_ORDER.index(pair[1])):
        hint = worded.get(command, Hint(command))
        idle = command in (cmd.PAGE_UP, cmd.PAGE_DOWN) and command not in worded
        if (button.isalpha() or hint.key) and not idle:
            label = plain_label(hint.label or command.label)
            line.append(_Words(command, "", button if button.isalpha() else hint.key, f" {label}"))
    _draw(canvas, line)


def plain_label(label: str) -> str:
    """Without its hot letter raised: "sloW" as "Slow"."""
    return label if label.isupper() else label.capitalize()


def _spare(canvas: Canvas, line: Sequence[_Words]) -> int:
    return canvas.metrics.width // canvas.scale - 2 * MARGIN - sum(words.width for words in line)


def _fitting(canvas: Canvas, line: Sequence[_Words]) -> list[_Words]:
    """The way back is never left out, and comes last."""
    back = [words for words in line if words.command is cmd.BACK]
    gap = LEAST_GAP if _spare(canvas, line) >= LEAST_GAP * (len(line) - 1) else NARROW_GAP
    kept: list[_Words] = []
    for words in line:
        if words not in back and _spare(canvas, [*kept, words, *back]) >= gap * len(kept + back):
            kept.append(words)
    return kept + back


def _draw(canvas: Canvas, wanted: Sequence[_Words]) -> None:
    bar, theme, scale = canvas.metrics.hint_bar, canvas.theme, canvas.scale
    canvas.fill(bar, theme.ground)
    line = _fitting(canvas, wanted)
    gap = min(GAP, _spare(canvas, line) // max(1, len(line) - 1)) * scale
    x = MARGIN * scale
    for words in line:
        if words.command is cmd.BACK:
            x = bar.right - (MARGIN + words.width) * scale
        zone = Rect(x, bar.top, words.width * scale, bar.height).inflate(gap, 0)
        _draw_tab(canvas, zone.inflate(-SLIT * scale, 0), canvas.zone(zone, partial(Perform, words.command)))
        for text, color in ((words.before, theme.text), (words.lit, theme.hot), (words.after, theme.text)):
            x = canvas.text(text, (x, bar.top), color).right
        x += gap


def _draw_tab(canvas: Canvas, rect: Rect, pointed: bool) -> None:
    """Its lower edge is out of the window, since the tails of the letters need that room."""
    theme, scale = canvas.theme, canvas.scale
    face = mix(theme.panel, theme.text, 0.2 * pointed)
    canvas.plate(rect.move(0, scale), face, theme.hot if pointed else mix(theme.panel, theme.frame, 0.6))
