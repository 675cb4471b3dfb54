"""The key list of docs/keys.md and of VGALIFE.DOC, from the command table."""

import textwrap

from game.commands.command import Command
from game.commands.keymap import key_label
from game.commands.table import SECTIONS
from project import ROOT

PAGE = ROOT / "docs" / "keys.md"
INTRODUCTION = """\
# Keys

H shows the keys of the screen you are on, and in a game Tab lists every command. This page is made from the
command table by `python3 build/dev.py keys`.
"""
KEY_COLUMNS = 28


def _keys(command: Command) -> list[str]:
    return [key_label(key) for key in command.keys]


def markdown() -> str:
    parts = [INTRODUCTION]
    for section in SECTIONS:
        title, commands = section.title, section.commands
        keys = (", ".join(f"`{key}`" for key in _keys(command)).replace("|", "\\|") for command in commands)
        rows = (
            f"| {key or 'in the Tab menu'} | {command.help} |\n"
            for key, command in zip(keys, commands, strict=True)
        )
        parts.append(f"## {title}\n\n| Key | Does |\n|---|---|\n{''.join(rows)}")
    return "\n".join(parts)


def plain_text(width: int) -> str:
    lines = []
    for section in SECTIONS:
        title, commands = section.title, section.commands
        lines += ["", f"  {title}"]
        for command in commands:
            keys = f"    {' or '.join(_keys(command)) or '(Tab menu)'}"
            if len(keys) >= KEY_COLUMNS:
                lines, keys = [*lines, keys], ""
            indent = " " * KEY_COLUMNS
            lines += textwrap.wrap(
                command.help, width, initial_indent=keys.ljust(KEY_COLUMNS), subsequent_indent=indent
            )
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(markdown(), encoding="utf-8", newline="\n")
