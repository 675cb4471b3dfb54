"""Zoomed-out views of a world so large that one may take longer than a frame."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.base.jobs import Job
from game.life.cells import States
from game.life.geometry import Box
from game.life.layers import Layers

# In bytes. Looking over the whole of a larger world is left to a worker.
LARGEST_SEEN_AT_ONCE = 1 << 19
# In seconds: how long a frame waits for a new picture before it shows the last one.
LONGEST_WAIT = 0.025
# A picture is stretched or shrunk by at most this power of two. Beyond that it shows nothing useful.
FARTHEST_ZOOM = 10


class Request(NamedTuple):
    # Differs whenever the world does.
    revision: int
    box: Box
    zoom: int


class Shot(NamedTuple):
    """A finished picture, and the view that it shows."""

    request: Request
    layers: Layers

    def seen_as(self, box: Box, zoom: int) -> Layers:
        """Moved and scaled to another view, and blank where it does not reach."""
        _, own, own_zoom = self.request
        if (box, zoom) == (own, own_zoom):
            return self.layers
        rows = _places(box.top, box.height, own.top, own.height, zoom - own_zoom)
        columns = _places(box.left, box.width, own.left, own.width, zoom - own_zoom)

        def moved(layer: States) -> States:
            return np.pad(layer, 1).take(rows + 1, axis=0).take(columns + 1, axis=1)

        backdrop = None if self.layers.backdrop is None else moved(self.layers.backdrop)
        return self.layers._replace(states=moved(self.layers.states), backdrop=backdrop)


def _places(first: int, count: int, own_first: int, own_count: int, shift: int) -> NDArray[np.int64]:
    """For each square of a view, its place in a picture whose squares are 2**shift times smaller.

    That is -1 before the picture, and `own_count` after it.
    """
    if abs(shift) <= FARTHEST_ZOOM:
        up, down = max(shift, 0), max(-shift, 0)
        start = (first << up) - (own_first << down)
        if abs(start) < 1 << 32:
            return np.asarray(np.clip((start + (np.arange(count) << up)) >> down, -1, own_count))
    return np.full(count, -1)


class Overview:
    """Makes one picture at a time on a worker. Until it is ready, the one before stands in for it."""

    def __init__(self) -> None:
        self._job: Job[Shot] | None = None
        self._shot: Shot | None = None
        self._earlier: Shot | None = None
        self._taken = 0

    @property
    def revision(self) -> int:
        """Changes when a picture becomes ready."""
        return self._taken + (self._job is not None and self._job.done)

    def layers(self, request: Request, make: Callable[[], Layers]) -> Layers:
        self._collect(0)
        if self._job is None and (self._shot is None or self._shot.request != request):
            self._job = Job(lambda task: Shot(request, make()))
            self._collect(LONGEST_WAIT)
        return _seen(self._shot, request.box, request.zoom)

    def changes(self, box: Box, zoom: int) -> NDArray[np.bool_]:
        """Where the last picture differs from that of the world before."""
        now, before = (_seen(shot, box, zoom).states for shot in (self._shot, self._earlier or self._shot))
        return np.asarray(now != before)

    def _collect(self, seconds: float) -> None:
        if self._job and self._job.wait(seconds):
            job, self._job, self._taken = self._job, None, self._taken + 1
            shot = job.result()
            same_view = self._shot is not None and self._shot.request[1:] == shot.request[1:]
            self._earlier, self._shot = self._shot if same_view else None, shot


def _seen(shot: Shot | None, box: Box, zoom: int) -> Layers:
    if shot:
        return shot.seen_as(box, zoom)
    return Layers(np.zeros((box.height, box.width), np.uint8), densities=True)
