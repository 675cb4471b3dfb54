"""A whole saved game, to bytes and back."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple, TypeVar

from game.base.jobs import Task
from game.base.text import safe_line
from game.formats.errors import FormatError
from game.formats.rules.rule_file import RuleFile
from game.formats.vga.envelope import Fields, chunk, damaged, newer, numbers, sized, texts, unwrap, wrap
from game.formats.vga.frames import FRAME, FRAME_PARTS, frame_bytes, pack_frame, unpack_frame
from game.life.memory import DEFAULT_MEMORY_MB, check_memory
from game.life.rules.tabled import TableRule
from game.life.saved_game import (
    BACKGROUNDS,
    COLORINGS,
    COLORS,
    MAX_DELAY,
    ColorRun,
    Future,
    Keyframe,
    SavedGame,
)

GAME_PARTS = (b"GAME", b"PLAY", b"RULE", b"note", b"past", b"next", b"toys", b"hues")
LONGEST_NAME = 1000
MOST_CHUNKS = 1 << 14
MOST_LINES = 1 << 16

T = TypeVar("T")
Chunks = dict[bytes, Fields]


class Label(NamedTuple):
    """What the first chunk tells, without the cost of reading the cells."""

    name: str
    generation: int
    identity: int
    # Whether it never had a cell or an environmental factor.
    blank: bool
    edits: int


def write_game(game: SavedGame) -> bytes:
    pattern = game.pattern
    blank = not any(frame.pattern.cells.bounds or frame.pattern.environment.in_force for frame in game.frames)
    label = pattern.generation, game.identity, blank, *([game.edits] if game.identity else [])
    chunks = [
        chunk(b"GAME", texts(pattern.name[:LONGEST_NAME]), numbers(*label)),
        chunk(
            b"PLAY",
            numbers(game.delay, game.step, game.color, game.background),
            numbers(game.auto, game.pacer, COLORINGS.index(game.coloring), game.edited, game.gap),
            numbers(game.base_step) if game.base_step > 1 else b"",
        ),
    ]
    if pattern.comments:
        chunks.append(chunk(b"note", texts(*pattern.comments[:MOST_LINES])))
    if game.color_runs:
        chunks.append(chunk(b"past", *(numbers(*run) for run in game.color_runs)))
    if game.recolored:
        chunks.append(chunk(b"hues", numbers(*sorted(game.recolored))))
    if game.sandbox:
        chunks.append(chunk(b"toys"))
    rules = (frame.pattern.rule for frame in game.frames)
    sources = list(dict.fromkeys(rule.source for rule in rules if isinstance(rule, TableRule)))
    if sources:
        chunks.append(chunk(b"RULE", *map(sized, sources)))
    pack = partial(pack_frame, sources=sources)
    chunks += map(pack, (*game.keyframes, Keyframe(pattern, game.colors, game.wear)))
    if game.future:
        chunks.append(chunk(b"next", numbers(game.future.end), *map(pack, game.future.keyframes)))
    return wrap(b"".join(chunks))


def read_game(data: bytes, task: Task | None = None, memory_mb: int = DEFAULT_MEMORY_MB) -> SavedGame:
    """Raises FormatError for a file that is cut, damaged, newer or foreign, and WorkError past the cap."""
    task = task or Task()
    parts, frame_parts = _grouped_chunks(Fields(unwrap(data)))
    if b"GAME" not in parts or b"PLAY" not in parts or not frame_parts:
        raise damaged("a part of it is missing")
    end = parts[b"next"].number("latest generation") if b"next" in parts else None
    later_parts = [] if end is None else _grouped_chunks(parts[b"next"])[1]
    check_memory(sum(map(frame_bytes, frame_parts + later_parts)), memory_mb)
    frames = _frames(frame_parts + later_parts, _tables(parts.get(b"RULE"), task, memory_mb), task)
    if end is not None:
        _check_order([frames[-1].pattern.generation, end + 1])
    frames, later = frames[: len(frame_parts)], frames[len(frame_parts) :]
    label, play, now = _label(parts[b"GAME"]), parts[b"PLAY"], frames.pop()
    comments = _entries(parts.get(b"note"), MOST_LINES, lambda fields: safe_line(fields.text()))
    game = SavedGame(
        replace(now.pattern, name=label.name, comments=comments),
        now.colors,
        delay=play.number("delay", range(MAX_DELAY + 1)),
        step=play.number("step") or 1,
        color=play.number("color", COLORS),
        background=play.number("background", BACKGROUNDS),
        auto=play.flag("auto color"),
        pacer=play.flag("pacer"),
        coloring=COLORINGS[play.number("coloring", range(len(COLORINGS)))],
        wear=now.wear,
        edited=play.flag("history"),
        gap=play.flag("history"),
        base_step=(play.number("step") if play else 1) or 1,
        future=None if end is None else Future(end, tuple(later)),
        recolored=frozenset(_entries(parts.get(b"hues"), MOST_CHUNKS, lambda hue: hue.number("history"))),
        sandbox=b"toys" in parts,
        keyframes=tuple(frames),
        color_runs=_entries(parts.get(b"past"), MOST_LINES, _color_run),
    )
    _check_order([run.generation for run in game.color_runs])
    return game


def read_label(data: bytes) -> Label:
    """Raises FormatError as `read_game` does."""
    tag, fields = Fields(unwrap(data, only_label=True)).chunk()
    if tag != b"GAME":
        raise damaged("a part of it is missing")
    return _label(fields)


def _grouped_chunks(body: Fields) -> tuple[Chunks, list[Chunks]]:
    """The game's own chunks, and those of each frame."""
    parts: Chunks = {}
    frames: list[Chunks] = []
    for _ in range(MOST_CHUNKS):
        if not body:
            return parts, frames
        tag, fields = body.chunk()
        if tag == FRAME:
            frames.append({tag: fields})
        elif tag in GAME_PARTS:
            parts[tag] = fields
        elif tag in FRAME_PARTS and frames:
            frames[-1][tag] = fields
        elif tag in FRAME_PARTS or not tag.isalnum():
            raise damaged("a part of it is out of place")
        elif tag[:1].isupper():
            raise newer(f"it has a part named {tag.decode()}")
    raise damaged(f"it has over {MOST_CHUNKS:,} parts")


def _tables(fields: Fields | None, task: Task, memory_mb: int) -> list[TableRule]:
    tables: list[TableRule] = []
    for source in _entries(fields, MOST_CHUNKS, Fields.sized):
        try:
            tables.append(RuleFile(bytes(source)).rule(task))
        except FormatError as error:
            raise damaged(f"in its rule, {error.cause}") from None
        check_memory(sum(table.tree.nodes.nbytes for table in tables), memory_mb)
    return tables


def _frames(frame_parts: list[Chunks], tables: list[TableRule], task: Task) -> list[Keyframe]:
    frames: list[Keyframe] = []
    for chunks in frame_parts:
        task.check()
        task.progress = len(frames) / len(frame_parts)
        frames.append(unpack_frame(chunks, tables))
    _check_order([frame.pattern.generation for frame in frames])
    return frames


def _label(fields: Fields) -> Label:
    name = safe_line(fields.text(), LONGEST_NAME)
    generation, identity, blank = fields.number("generation"), fields.number("identity"), fields.flag("label")
    # A file that does not count its edits may well be a drawing.
    return Label(name, generation, identity, blank, fields.number("label") if fields else 1)


def _entries(fields: Fields | None, most: int, read: Callable[[Fields], T]) -> tuple[T, ...]:
    """The entries of a chunk that is a list, and may be missing."""
    found: list[T] = []
    while fields and len(found) < most:
        found.append(read(fields))
    return tuple(found)


def _color_run(fields: Fields) -> ColorRun:
    generation, color = fields.number("history"), fields.number("color", COLORS)
    return ColorRun(generation, color, fields.flag("auto color"), fields.flag("history"))


def _check_order(generations: Sequence[int]) -> None:
    if any(later <= earlier for earlier, later in pairwise(generations)):
        raise damaged("its history is out of order")
