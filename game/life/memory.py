"""The cap that `--memory` sets, for the readers and the engines alike."""

from game.base.errors import WorkError

MEGABYTE = 1 << 20
DEFAULT_MEMORY_MB = 1000


def check_memory(nbytes: int, memory_mb: int) -> None:
    """Raises WorkError if so many bytes would pass the cap. Call it before allocating them."""
    if nbytes > memory_mb * MEGABYTE:
        raise WorkError(
            f"The pattern ran out of memory: it needs more than the {memory_mb:,} MB that it may use. "
            "Allow it more with --memory."
        )
