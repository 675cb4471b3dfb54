"""Asks for a few whole numbers, which can be typed, or turned by keys and mouse."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.base.errors import GameError, InputError
from game.base.numbers import brief, parse_count
from game.commands import table as cmd
from game.ui.context import Context
from game.ui.hints import CANCEL, Hint, Hints
from game.ui.menu import Choice, Item, MenuScene
from game.ui.transitions import Bindings, Pop, Transition

FARTHEST = 1 << 1000
LONGEST_TEXT = 320
SHOWN = 24
# Each of these goes on to the next number, so that "10, -20" and "3x2" can be typed straight through.
SEPARATORS = " ,;xX×"


class Number(NamedTuple):
    label: str
    value: int
    help: str
    least: int = -FARTHEST
    most: int = FARTHEST
    step: int = 1

    def parsed(self, text: str) -> int:
        """Takes what `parse_count` does, with a sign."""
        text = text.replace("−", "-").strip("()%")
        try:
            value = parse_count(text.removeprefix("-")) * (-1 if text.startswith("-") else 1)
        except InputError:
            raise InputError(
                f'{self.label} must be a whole number, such as 12 or 2^30, not "{text}".'
            ) from None
        if not self.least <= value <= self.most:
            raise InputError(f"{self.label} must be from {brief(self.least)} to {brief(self.most)}.")
        return value


class NumbersDialog(MenuScene):
    """`on_answer` is given the numbers in order. If it raises GameError, the dialog stays."""

    name = "numbers"
    groups = ("numbers", "menu")
    takes_text = True

    def __init__(
        self,
        context: Context,
        title: str,
        numbers: Sequence[Number],
        on_answer: Callable[..., Transition | None],
    ) -> None:
        self.numbers, self.on_answer = list(numbers), on_answer
        self.texts: dict[int, str] = {}
        # The row that typing adds to. In any other, it starts anew.
        self._typing: int | None = None
        rows = [
            Choice(number.label, partial(self._shown, row), partial(self._turn_number, row), number.help)
            for row, number in enumerate(numbers)
        ]
        super().__init__(context, title, [*rows, Item("OK", self.choose, note="Enter")], 44)

    def bindings(self) -> Bindings:
        return {**super().bindings(), cmd.ERASE_DIGIT: self.erase_digit}

    def _shown(self, row: int) -> str:
        if row not in self.texts:
            return brief(self.numbers[row].value, SHOWN)
        return self.texts[row][-SHOWN:] + "_" * (row == self.menu.index)

    def _value(self, row: int) -> int:
        number = self.numbers[row]
        return number.parsed(self.texts[row]) if self.texts.get(row) else number.value

    def _turn_number(self, row: int, steps: int) -> None:
        number = self.numbers[row]
        value = min(max(self._value(row) + steps * number.step, number.least), number.most)
        self.numbers[row], self._typing = number._replace(value=value), None
        self.texts.pop(row, None)

    def typed(self, text: str) -> None:
        for character in text:
            row = self.menu.index
            if character in SEPARATORS:
                self.menu.move(int(self._typing == row < len(self.numbers) - 1))
            elif row < len(self.numbers) and character.isprintable():
                before = self.texts[row] if self._typing == row else ""
                self.texts[row], self._typing = (before + character)[:LONGEST_TEXT], row

    def erase_digit(self) -> None:
        if (row := self.menu.index) < len(self.numbers):
            self.texts[row], self._typing = self.texts.get(row, "")[:-1], row

    def choose(self) -> Transition | None:
        values = []
        for row in range(len(self.numbers)):
            try:
                values.append(self._value(row))
            except GameError:
                self.menu.mark(row)
                self._typing = None
                raise
        self._typing = None
        return Pop(self.on_answer(*values))

    def hints(self) -> Hints:
        return (
            Hint(cmd.CHOOSE, "OK"),
            Hint(cmd.RIGHT, "Change, or type a number", "←→"),
            Hint(cmd.DOWN, "Next", "↑↓"),
            CANCEL,
        )
