"""The outside of a saved game: the mark, the version, the checksum and the packing."""

import struct
import zlib

from game.base.errors import WorkError
from game.formats.errors import FormatError
from game.formats.limits import FILE_TOO_LARGE, LARGEST_FILE

# As in PNG: a transfer as text, or over seven bits, spoils it.
MAGIC = b"\x89VGA\r\n\x1a\n"
VERSION = 1
# The mark, the version, the sizes packed and unpacked, and the checksum of the packed bytes.
HEADER = struct.Struct("<8sHIII")
# Beyond this many bytes, packing harder takes longer than it is worth.
PACKED_LIGHTLY = 1 << 20
# zlib stops the frames while it gathers its output, so it gets this many bytes at a time.
PIECE = 1 << 22

FOREIGN = (
    "this is not a saved game of this VGALIFE. "
    "The .VGA and .EGA files of the 1988 program have another layout, which was never published"
)


def damaged(detail: str) -> FormatError:
    return FormatError(f"the saved game is damaged: {detail}")


def newer(detail: str) -> FormatError:
    return FormatError(f"the game was saved by a newer VGALIFE ({detail}). Get that version to open it")


def is_saved_game(data: bytes) -> bool:
    """Also if the mark is cut or has one bad byte, so that the player hears what is wrong."""
    head = data[: len(MAGIC)]
    right = sum(found == wanted for found, wanted in zip(head, MAGIC, strict=False))
    return right >= len(MAGIC) - 1 or head.startswith(MAGIC[:4]) or 0 < len(head) == right


def wrap(body: bytes) -> bytes:
    if len(body) > LARGEST_FILE:
        raise WorkError("The game is too large to save: a file holds at most 256 MB before packing.")
    packer = zlib.compressobj(1 if len(body) > PACKED_LIGHTLY else 9)
    pieces = [packer.compress(body[start : start + PIECE]) for start in range(0, len(body), PIECE)]
    packed = b"".join((*pieces, packer.flush()))
    return b"".join((HEADER.pack(MAGIC, VERSION, len(packed), len(body), zlib.crc32(packed)), packed))


def unwrap(data: bytes, only: int | None = None) -> bytes:
    """The body, or `only` its first bytes."""
    packed, size = _checked(data)
    unpacker = zlib.decompressobj()
    try:
        body = unpacker.decompress(packed[: 2 * only] if only else packed, only or size + 1)
    except zlib.error:
        raise damaged("it cannot be unpacked") from None
    if not only and (len(body) != size or not unpacker.eof or unpacker.unused_data):
        raise damaged("it does not unpack to the size that it states")
    return body


def _checked(data: bytes) -> tuple[memoryview, int]:
    if data and not is_saved_game(data):
        raise FormatError(FOREIGN)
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
