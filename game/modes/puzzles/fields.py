"""The lines of a level file: `key: value`, some with a picture beneath. Errors name the line."""

import difflib
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from game.base.errors import InputError
from game.base.jobs import Task
from game.base.text import safe_line
from game.formats.errors import FormatError
from game.formats.text.cleaning import cleaned

SENTENCES = ("name", "goal", "tip", "hint", "lesson")
AREAS = ("free", "alive", "empty", "keep")
NUMBERS = ("chapter", "number", "generations", "beat", "period")
# These may stand more than once.
LISTS = ("tray", "fixed", "solution", "case", *AREAS)
# These are followed by a name, as in `port A:`.
NAMED = ("port", "piece")
KEYS = (*SENTENCES, *NUMBERS, *LISTS, *NAMED, "rule", "board")
PICTURED = ("board", "piece", *AREAS)
_FIELD = re.compile(r"([^\W\d]+)(?:\s+([\w-]+))?\s*:(.*)")


class Row(NamedTuple):
    line: int
    marks: str


class Field(NamedTuple):
    key: str
    name: str
    line: int
    # What follows the colon, and the lines that carry it on.
    words: list[str]
    rows: list[Row]

    @property
    def value(self) -> str:
        """A comment may follow it, unless it is a sentence."""
        lines = self.words if self.key in SENTENCES else [words.partition("#")[0] for words in self.words]
        return " ".join(" ".join(lines).split())

    def error(self, cause: str) -> FormatError:
        return FormatError(cause, self.line)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Gives an InputError this field's line."""
        try:
            yield
        except InputError as error:
            raise self.error(str(error)[0].lower() + str(error)[1:]) from None

    def picture(self, marks: str, widest: int, highest: int) -> list[str]:
        """Its rows, which must be equally long and hold only these marks."""
        if not self.rows:
            raise self.error(f'"{self.key}" needs a picture on the lines below it')
        width = len(self.rows[0].marks)
        if width > widest or len(self.rows) > highest:
            raise self.error(f"the picture is {width}x{len(self.rows)}, and the limit is {widest}x{highest}")
        for line, row in self.rows:
            if odd := next((mark for mark in row if mark not in marks), None):
                known = " ".join(mark for mark in marks if not mark.isalpha())
                known += ', or write "rule: WireWorld" for ports' * (odd.isupper() and self.key == "board")
                raise FormatError(
                    f'"{odd}" in {quoted(row)} is not a mark of this picture: use {known}', line
                )
            if len(row) != width:
                raise FormatError(f"this row has {len(row)} marks, and the first has {width}", line)
        return [row.marks for row in self.rows]


def quoted(text: str) -> str:
    return f'"{safe_line(text, 40)}"'


def read_fields(data: bytes) -> list[Field]:
    fields: list[Field] = []
    for line, text in enumerate(cleaned(data, Task()).decode(errors="replace").split("\n"), 1):
        text, last = text.strip(), fields[-1] if fields else None
        # A picture may be drawn with #, which otherwise starts a comment.
        drawn = last and last.key in PICTURED and not re.search(r"[\sa-np-z]", text)
        if not text or text.startswith("```") or (text.startswith("#") and not drawn):
            continue
        if match := _FIELD.fullmatch(text):
            fields.append(_field(match, line, fields))
        elif (word := text.split()[0].lower()) in KEYS:
            advice = "add the colon, or if it carries on the line above, join the two"
            raise FormatError(f'this line starts with the key "{word}" and has no colon: {advice}', line)
        elif last and last.key in PICTURED and not last.value:
            last.rows.append(Row(line, _marks(text)))
        elif last and last.key in (*SENTENCES, *LISTS):
            last.words.append(text)
        else:
            raise FormatError(f'{quoted(text)} should start with a key and a colon, like "name: Pond"', line)
    return fields


def _marks(row: str) -> str:
    # A word processor turns three dots into one character, and this turns it back.
    return re.sub("[#Oo]", "*", "".join(unicodedata.normalize("NFKC", row).split()))


def _field(match: re.Match[str], line: int, earlier: list[Field]) -> Field:
    key, name = match[1].lower(), (match[2] or "").lower()
    if key not in KEYS or (name and key not in NAMED):
        near = difflib.get_close_matches(key, KEYS, 1)
        advice = f'the nearest is "{near[0]}"' if near else f"the keys are {', '.join(KEYS)}"
        raise FormatError(f"{quoted(f'{key} {name}'.strip())} is not a key of a level: {advice}", line)
    if key in NAMED and not name:
        raise FormatError(f'"{key}" needs a name before its colon', line)
    twin = next((field for field in earlier if (field.key, field.name) == (key, name)), None)
    if twin and key not in LISTS:
        raise FormatError(f"{quoted(f'{key} {name}'.strip())} is already given in line {twin.line}", line)
    return Field(key, name, line, [match[3]], [])
