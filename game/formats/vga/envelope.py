"""A saved game's container: the header, checksum and compression, and the chunks and fields inside."""

from __future__ import annotations

import struct
import zlib
from collections.abc import Container

from game.base.errors import WorkError
from game.formats.errors import FormatError
from game.formats.limits import FILE_TOO_LARGE, LARGEST_FILE

# Built like PNG's signature, so that a transfer as text or over seven bits shows.
MAGIC = b"\x89VGA\r\n\x1a\n"
VERSION = 1
# The signature, the version, the sizes packed and unpacked, and the checksum of the packed bytes.
HEADER = struct.Struct("<8sHIII")
# Beyond this many bytes, packing harder takes longer than it is worth.
FAST_COMPRESSION_FROM = 1 << 20
# zlib holds the GIL while it joins its output, which stalls the window, so it gets this much at a time.
PIECE = 1 << 22

NOT_OURS = (
    "this is not a saved game of this VGALIFE. "
    "The .VGA and .EGA files of the 1988 program have another layout, which was never published"
)
LONGEST_NUMBER = 1 << 16
LONGEST_LABEL = 2 * LONGEST_NUMBER
TAG_BYTES = 4


def damaged(detail: str) -> FormatError:
    return FormatError(f"the saved game is damaged: {detail}")


def newer(detail: str) -> FormatError:
    return FormatError(f"the game was saved by a newer VGALIFE ({detail}). Get that version to open it")


def is_saved_game(data: bytes) -> bool:
    """True also if the signature is cut or has one bad byte, so that the damage can be reported."""
    head = data[: len(MAGIC)]
    right = sum(found == wanted for found, wanted in zip(head, MAGIC, strict=False))
    return right >= len(MAGIC) - 1 or head.startswith(MAGIC[:4]) or 0 < len(head) == right


def wrap(body: bytes) -> bytes:
    if len(body) > LARGEST_FILE:
        raise WorkError("The game is too large to save: a file holds at most 256 MB before packing.")
    packer = zlib.compressobj(1 if len(body) > FAST_COMPRESSION_FROM else 9)
    pieces = [packer.compress(body[start : start + PIECE]) for start in range(0, len(body), PIECE)]
    packed = b"".join((*pieces, packer.flush()))
    return b"".join((HEADER.pack(MAGIC, VERSION, len(packed), len(body), zlib.crc32(packed)), packed))


def unwrap(data: bytes, *, only_label: bool = False) -> bytes:
    """The body, or only enough of its start for the label."""
    packed, size = _checked(data)
    unpacker = zlib.decompressobj()
    try:
        if only_label:
            return unpacker.decompress(packed[: 2 * LONGEST_LABEL], LONGEST_LABEL)
        body = unpacker.decompress(packed, size + 1)
    except zlib.error:
        raise damaged("it cannot be unpacked") from None
    if len(body) != size or not unpacker.eof or unpacker.unused_data:
        raise damaged("it does not unpack to the size that it states")
    return body


def _checked(data: bytes) -> tuple[memoryview, int]:
    if data and not is_saved_game(data):
        raise FormatError(NOT_OURS)
    if not MAGIC.startswith(data[: len(MAGIC)]):
        raise damaged("its first bytes were changed, perhaps by copying it as text")
    if len(data) < HEADER.size:
        raise FormatError(
            f"the saved game is cut short: {'its header is not whole' if data else 'it is empty'}"
        )
    _, version, packed_size, size, checksum = HEADER.unpack_from(data)
    if version > VERSION:
        raise newer(f"format {version}, and this one reads up to {VERSION}")
    packed = memoryview(data)[HEADER.size :]
    intact = zlib.crc32(packed) == checksum
    if len(packed) < packed_size and not intact:
        whole = HEADER.size + packed_size
        raise FormatError(f"the saved game is cut short: it has {len(data):,} of its {whole:,} bytes")
    if not intact:
        raise damaged("its checksum is wrong")
    if len(packed) != packed_size or not version:
        raise damaged("its header is wrong")
    if size > LARGEST_FILE:
        raise damaged(f"by its header, {FILE_TOO_LARGE}")
    return packed, size


def sized(data: bytes) -> bytes:
    # Unlike `+`, `join` releases the GIL while it copies the bytes of a huge game.
    return b"".join((len(data).to_bytes(4, "little"), data))


def numbers(*values: int) -> bytes:
    sizes = ((value.bit_length() + 8) // 8 if value else 0 for value in values)
    return b"".join(
        sized(value.to_bytes(size, "little", signed=True)) for value, size in zip(values, sizes, strict=True)
    )


def texts(*values: str) -> bytes:
    return b"".join(sized(value.encode(errors="replace")) for value in values)


def chunk(tag: bytes, *parts: bytes) -> bytes:
    return b"".join((tag, sized(b"".join(parts))))


class Fields:
    """Reads fields in order. Nothing is allocated for a size until the bytes are known to be there."""

    def __init__(self, data: bytes | memoryview) -> None:
        self._rest = memoryview(data)

    def __bool__(self) -> bool:
        return bool(self._rest)

    def take(self, size: int) -> memoryview:
        if not 0 <= size <= len(self._rest):
            raise damaged("a part of it is shorter than it says")
        taken, self._rest = self._rest[:size], self._rest[size:]
        return taken

    def sized(self) -> memoryview:
        return self.take(int.from_bytes(self.take(4), "little"))

    def number(self, what: str, allowed: Container[int] | None = None) -> int:
        data = self.sized()
        if len(data) > LONGEST_NUMBER:
            raise damaged(f"its {what} is too long")
        value = int.from_bytes(data, "little", signed=True)
        if value < 0 if allowed is None else value not in allowed:
            raise damaged(f"its {what} is out of range")
        return value

    def flag(self, what: str) -> bool:
        return bool(self.number(what, (0, 1)))

    def text(self) -> str:
        return str(self.sized(), "utf-8", "replace")

    def chunk(self) -> tuple[bytes, Fields]:
        return bytes(self.take(TAG_BYTES)), Fields(self.sized())
