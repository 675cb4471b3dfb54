"""Reads the lessons from the TOML files in assets/lessons. docs/lesson-format.md describes their fields."""

import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any

from game.base.errors import InputError
from game.base.text import safe_line
from game.formats.errors import FormatError, errors_in
from game.life.geometry import Box, Point
from game.modes.classroom import Grid
from game.modes.lessons.film import COUNT_SECONDS, SHOWINGS, Frame, run
from game.modes.lessons.lesson import Lesson, Question, Slide
from game.storage.files import read_file

Table = dict[str, Any]
LESSON_FIELDS = {"title": str, "about": str, "step": list}
STEP_FIELDS = {
    **dict.fromkeys(("cells", "ask", "right", "show", "say", "rule"), str),
    **dict.fromkeys(("size", "at", "choices"), list),
    "play": int,
    **dict.fromkeys(("trace", "loop"), bool),
}
KINDS = {str: "text in quotes", list: "a list", int: "a whole number", bool: "true or false"}
# In a picture, each of these is a cell that the words speak of: what stands in it, and whether it lives.
LABELS = {
    "@": ("?", True),
    "?": ("?", False),
    **{letter: (letter.upper(), letter.isupper()) for letter in "ABCabc"},
}
LARGEST_SIDE = 60
MOST_GENERATIONS = 200


def load_lessons(folder: Path) -> tuple[Lesson, ...]:
    """In the order of the files' names. Raises InputError."""
    if not (paths := sorted(folder.glob("*.toml"))):
        raise InputError(f"There are no lessons in {folder}.")
    return tuple(read_lesson(read_file(path), path.name) for path in paths)


def read_lesson(data: bytes, source: str) -> Lesson:
    """Raises FormatError. `source` names the file in its message."""
    with errors_in(source):
        try:
            fields = tomllib.loads(data.decode("utf-8-sig"))
        except ValueError as error:
            raise FormatError(f"this is not TOML in UTF-8: {error}") from None
        _check(fields, LESSON_FIELDS, *LESSON_FIELDS)
    slides: list[Slide] = []
    for number, step in enumerate(fields["step"], 1):
        with errors_in(f"{source}, step {number}"):
            _check(step, STEP_FIELDS, "say")
            # A step with no cells of its own goes on from where the one before ended.
            start = slides[-1].film[-1].bare if slides and "cells" not in step else _pictured(step)
            slides += _slides(step, start)
    title, about = safe_line(fields["title"]), safe_line(fields["about"])
    return Lesson(title, about, (Slide(about, (slides[0].film[0].bare,), heading=title), *slides))


def _check(table: object, kinds: dict[str, Any], *needed: str) -> None:
    if not isinstance(table, dict):
        raise FormatError("a step begins with the line [[step]]")
    for key, value in table.items():
        if key not in kinds:
            raise FormatError(f'"{safe_line(key, 40)}" is not one of the fields: {", ".join(kinds)}')
        if type(value) is not kinds[key]:
            raise FormatError(f'"{key}" must be {KINDS[kinds[key]]}')
    for key in needed:
        if not table.get(key):
            raise FormatError(f'"{key}" is missing')


def _pair(step: Table, key: str, default: Point) -> Point:
    pair = step.get(key, default)
    if len(pair) != 2 or any(type(number) is not int for number in pair):
        raise FormatError(f'"{key}" must be two whole numbers, like [7, 5]')
    return pair[0], pair[1]


def _pictured(step: Table) -> Frame:
    if not (rows := step.get("cells", "").split()):
        raise FormatError('"cells" is missing')
    if len(set(map(len, rows))) > 1 or set("".join(rows)).difference(".*", LABELS):
        raise FormatError(f'"cells" must be rows of one length, drawn with . * {" ".join(LABELS)}')
    width, height = _pair(step, "size", (len(rows[0]), len(rows)))
    if max(width, height) > LARGEST_SIDE:
        raise FormatError(f"the grid is {width}x{height}, and the limit is {LARGEST_SIDE} a side")
    left, top = _pair(step, "at", ((width - len(rows[0])) // 2, (height - len(rows)) // 2))
    if not (0 <= left <= width - len(rows[0]) and 0 <= top <= height - len(rows)):
        raise FormatError(f"the cells reach off the {width}x{height} grid")
    marks = {(x, y): mark for y, row in enumerate(rows, top) for x, mark in enumerate(row, left)}
    labeled = {cell: LABELS[mark] for cell, mark in marks.items() if mark in LABELS}
    live = (cell for cell, mark in marks.items() if mark == "*" or (cell in labeled and labeled[cell][1]))
    labels = {cell: label for cell, (label, _) in labeled.items()}
    return Frame(Box(0, 0, width, height), frozenset(live), labels=labels)


def _film(step: Table, start: Frame) -> tuple[Frame, ...]:
    film = [replace(start, seconds=COUNT_SECONDS)]
    if "show" in step:
        if step["show"] not in SHOWINGS:
            raise FormatError(f'"show" must be one of {", ".join(SHOWINGS)}')
        film += SHOWINGS[step["show"]](start)
    if "play" in step:
        if not 1 <= step["play"] <= MOST_GENERATIONS:
            raise FormatError(f'"play" must be from 1 to {MOST_GENERATIONS} generations')
        film += run(start, step["play"], step.get("trace", False))
    return tuple(film)


def _phases(step: Table, last: Frame) -> tuple[Grid, ...]:
    if not step.get("loop"):
        return ()
    _check(step, STEP_FIELDS, "play")
    phases = [last.grid]
    for frame in run(last, MOST_GENERATIONS, traced=False):
        if frame.grid == last.grid:
            return tuple(phases)
        phases.append(frame.grid)
    raise FormatError(f'"loop" needs cells that come back within {MOST_GENERATIONS} generations')


def _slides(step: Table, start: Frame) -> list[Slide]:
    words, film = safe_line(step["say"]), _film(step, start)
    telling = Slide(words, film, rule=safe_line(step.get("rule", "")), phases=_phases(step, film[-1]))
    if not step.keys() & {"ask", "choices", "right"}:
        return [telling]
    _check(step, STEP_FIELDS, "ask", "choices", "right")
    choices = step["choices"]
    if len(choices) not in (2, 3) or not all(isinstance(choice, str) for choice in choices):
        raise FormatError('"choices" must be two or three answers in quotes')
    if step["right"] not in choices:
        raise FormatError('"right" must be one of the choices')
    question = Question(safe_line(step["ask"]), tuple(map(safe_line, choices)), choices.index(step["right"]))
    return [Slide(question.words, (start,), question, asking=True), replace(telling, question=question)]
