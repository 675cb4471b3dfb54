"""Finds the rule files in a text, which may also hold a pattern and the words of a post."""

import re

from game.base.jobs import Task
from game.formats.errors import FormatError, errors_in
from game.formats.rules.rule_file import LARGEST_RULE_FILE, RULE_FILE_TOO_LARGE, RuleFile
from game.formats.text.cleaning import cleaned
from game.formats.text.lines import line_at, only_line_ends
from game.life.rules.tabled import TableRule

MOST_RULES = 100

_START = rb"(?im)^(?![#!])(?:.{0,200}?(?:\[code\]|<pre>|<code>|```|select all) *+)?(@RULE)(?!\S)"
_DEFINITION = rb"(?im)^@(?:TABLE|TREE)\b"
_PATTERN_OR_FENCE = (
    rb"(?im)^(?:x *+= *+-?\d++[ ,]*+y *+=|\[M2\]|#MCell|#Life 1\.0|[0-9bo.A-X$]++!|~~~)"
    rb"|\[/?code\]|</?(?:pre|code)>|```"
)
_VARIABLE = rb"(?im)^var[ \t]++([^\s=]++)"
_PATTERN_COMMENT = rb"#(?:CXRLE|[CNOrc])(?: .*)?"
_STATEMENT = rb'(?i)[\d@"#/{]|var\s|\w++\s*+[:=]\s*+\w++\s*+(?:#|$)|XPM|circles|diamonds|hexagons|triangles'
# How far back from its end a rule is searched for the words of a post.
_LONGEST_AFTERWORD = 4000


class RulesAloneError(FormatError):
    """A pattern was wanted, and the text holds only rules. The window offers to keep them."""

    def __init__(self, files: list[RuleFile]) -> None:
        super().__init__(
            "this is a rule table, not a pattern: put it beside a pattern that names it, "
            "or give it with --rule"
        )
        self.files = files


def split_rules(text: bytes) -> tuple[list[RuleFile], bytes]:
    """The rule files in a cleaned text, and the rest of it, in which every line keeps its number."""
    if b"@" not in text or not re.search(rb"@(?i:RULE)", text):
        return [], text
    files, rest, at = [], [], 0
    starts = [found.start(1) for found in re.finditer(_START, text)]
    if len(starts) > MOST_RULES:
        raise FormatError(f"the text holds more rules than the limit of {MOST_RULES}")
    for start, limit in zip(starts, [*starts[1:], len(text)], strict=False):
        end = _end_of_rule(text, start, limit)
        files.append(RuleFile(text[start:end].rstrip() + b"\n", line=line_at(text, start)))
        rest += [text[at:start], only_line_ends(text[start:end])]
        at = end
    return files, b"".join([*rest, text[at:]])


def _end_of_rule(text: bytes, start: int, limit: int) -> int:
    """A pattern above the table is an example in the rule's description, and so a part of the rule."""
    definition = re.compile(_DEFINITION).search(text, start, limit)
    after = re.compile(_PATTERN_OR_FENCE).search(text, definition.end() if definition else start, limit)
    end = after.start() if after else limit
    if after is None and limit == len(text) and not text[:start].strip():
        # A rule file and nothing else, so any stray words are a mistake in it.
        return end
    variables = set(re.compile(_VARIABLE).findall(text, start, end))
    lines = text[max(start, end - _LONGEST_AFTERWORD) : end].splitlines(keepends=True)
    while len(lines) > 2 and _is_afterword(lines[-1].strip(), lines[-2].strip(), variables):
        end -= len(lines.pop())
    return end


def _is_afterword(line: bytes, above: bytes, variables: set[bytes]) -> bool:
    """Whether a last line belongs to what follows the rule. One that may be a damaged transition does not."""
    if not line or re.fullmatch(_PATTERN_COMMENT, line):
        return True
    if re.match(_STATEMENT, line) or re.search(rb",\S|\d$|,.*,.*,", line):
        return False
    if all(word.isdigit() or word in variables for word in line.split()):
        return False
    return not above or not re.match(_STATEMENT, above) or line.endswith((b".", b":", b"!", b"?", b"all"))


def read_rule_files(data: bytes, source: str, task: Task) -> list[RuleFile]:
    """Those in a `.rule` file's bytes: at least one. Raises FormatError, which names `source`."""
    with errors_in(source):
        if len(data) > LARGEST_RULE_FILE:
            raise FormatError(RULE_FILE_TOO_LARGE)
        files, _ = split_rules(cleaned(data, task))
        if not files:
            raise FormatError("a rule file starts with a line like @RULE MyRule", 1)
    return [file._replace(source=source) for file in files]


def read_rule(data: bytes, source: str = "", task: Task | None = None) -> TableRule:
    """The first rule in a `.rule` file's bytes. Raises FormatError or StoppedError."""
    task = task or Task()
    return read_rule_files(data, source, task)[0].rule(task)
