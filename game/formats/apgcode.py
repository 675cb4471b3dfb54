"""Catagolue's names for objects, such as `xq4_153`, which spell their cells in columns of five."""

import re
from collections import Counter

import numpy as np

from game.base.jobs import Task
from game.formats.errors import FormatError
from game.formats.text.lines import SAMPLE_BYTES, content_start, excerpt, line_at, sample
from game.formats.text.metadata import Metadata, RuleParser
from game.life.cells import Cells
from game.life.geometry import Point
from game.life.pattern import Pattern
from game.life.rules.rule import Rule

STRIP_HEIGHT = 5
_CODE = rb"(?i)(x[spq]\d++|yl\d++|zz|ov)_(\S*+)(?:[ \t]++(b\S*+))?\s*+"


def recognizes(text: bytes) -> bool:
    return bool(re.fullmatch(_CODE, sample(text)))


def read(text: bytes, task: Task, memory_mb: int, parse_rule: RuleParser) -> Pattern:
    start = content_start(text)
    line = line_at(text, start)
    parts = re.match(_CODE, text[start : start + SAMPLE_BYTES].lower())
    if parts is None or len(text) - start > SAMPLE_BYTES:
        raise FormatError(f"the apgcode is longer than the limit of {SAMPLE_BYTES:,} characters", line)
    if not parts[1].startswith(b"x"):
        kind = parts[1][:2].decode()
        raise FormatError(f"an apgcode that starts with {kind} names a growth class and holds no cells", line)
    code, _, rule = parts[2].partition(b"/")
    meta = Metadata(parse_rule, name=excerpt(parts[1] + b"_" + code, 60))
    # A Generations rule may start with a slash, as /2/3 does.
    if rule := (rule.rstrip(b"/") if b"_" in code else rule.strip(b"/")) or parts[3]:
        meta.set_rule(rule, line)
    if not meta.rule.fades and (meta.rule.states > 2 or b"_" in code):
        raise FormatError(
            "an apgcode needs a two-state rule, or if it has layers a Generations rule: xq1_03_3/g3b2s",
            line,
        )
    if not re.fullmatch(rb"(?:(?:y[0-9a-z]|[0-9a-xz])++(?:_(?=.)|$))++", code):
        raise FormatError(
            "an apgcode goes on with only digits and letters, and does not end in a lone y", line
        )
    try:
        return meta.pattern(layered_cells(code.decode(), meta.rule))
    except KeyError:
        raise FormatError(f"the apgcode has a state that {meta.rule.notation} lacks", line) from None


def layer_bits(states: np.ndarray, rule: Rule) -> np.ndarray:
    """Which layers of a code show each state, as Catagolue has it: alive, fading, and a binary countdown."""
    return np.where(states < 2, states, 2 + 4 * (rule.states - 1 - states))


def layered_cells(layers: str, rule: Rule) -> Cells:
    """From a code without its prefix. Raises KeyError if a cell's layers make no state of the rule."""
    bits: Counter[Point] = Counter()
    for index, layer in enumerate(layers.split("_")):
        bits.update(dict.fromkeys(spelled_cells(layer).points(), 1 << index))
    states = {each: state for state, each in enumerate(layer_bits(np.arange(rule.states), rule).tolist())}
    xs, ys = np.array(list(bits), np.int64).reshape(-1, 2).T
    return Cells.from_coordinates(xs, ys, [states[each] for each in bits.values()])


def spelled_cells(code: str) -> Cells:
    columns = []
    x = y = 0
    for mark in re.findall("y.|.", code):
        if mark == "z":
            x, y = 0, y + STRIP_HEIGHT
        elif mark[0] in "wxy":
            x += {"w": 2, "x": 3}.get(mark) or 4 + int(mark[1], 36)
        else:
            columns.append((x, y, int(mark, 32)))
            x += 1
    xs, ys, bits = np.array(columns, np.int64).reshape(-1, 3).T
    index, below = np.nonzero(bits[:, None] >> np.arange(STRIP_HEIGHT) & 1)
    return Cells.from_coordinates(xs[index], ys[index] + below)
