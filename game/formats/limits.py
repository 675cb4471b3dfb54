"""The limits on a file's size, cells and coordinates, with their messages."""

import io
from collections.abc import Iterable

from game.formats.errors import FormatError
from game.life.geometry import Box

LARGEST_FILE = 256 << 20
MOST_CELLS = 100_000_000
FARTHEST = 1 << 62
# Golly reads the coordinates of Life 1.05 and 1.06 as 32-bit numbers.
GOLLY_REACH = (1 << 31) - (1 << 20)
REACH = Box.spanning((-FARTHEST, -FARTHEST), (FARTHEST, FARTHEST))

FILE_TOO_LARGE = "the file is larger than the limit of 256 MB"
UNPACKS_TOO_LARGE = "the file unpacks to more than the limit of 256 MB"
TOO_MANY_CELLS = "the pattern has more live cells than the limit of 100 million"
COUNT_TOO_LARGE = "the run count is too large: the limit is 2^62"
TOO_FAR = "a coordinate is too large: the limit is 2^62"


def concatenate(pieces: Iterable[bytes]) -> bytes:
    """As `join`, in half the memory. Refuses text that recoding has grown far past the size limit."""
    whole = io.BytesIO()
    for piece in pieces:
        whole.write(piece)
        if whole.tell() > LARGEST_FILE * 5 // 4:
            raise FormatError(UNPACKS_TOO_LARGE)
    return whole.getvalue()


def coordinate(digits: bytes, line: int | None) -> int:
    """Parses a signed coordinate. Raises FormatError beyond 2^62."""
    size = digits.lstrip(b"+-").lstrip(b"0") or b"0"
    if len(size) > len(str(FARTHEST)) or int(size) > FARTHEST:
        raise FormatError(TOO_FAR, line)
    return -int(size) if digits.startswith(b"-") else int(size)
