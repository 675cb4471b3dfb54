"""Which part of the world is shown, where in the window, and how large."""

from pygame import Rect

from game.life.geometry import Box, Point

CELL_SIZES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 48, 64, 96, 128)
# Zooming out further than this past the whole pattern shows nothing new.
SPARE_ZOOM = 8


class Viewport:
    """A square of 2**zoom cells is `size` pixels wide. Zoomed in, `zoom` is 0; zoomed out, `size` is 1.

    The position is that of `center`, in the pixels of the world drawn at that scale. It is an exact int, so
    the view holds still however far out it is.
    """

    def __init__(self, area: Rect) -> None:
        self.area = area
        self.size, self.zoom = 8, 0
        self.x = self.y = 0
        # How many pixels left of the area's middle `center` lies.
        self.lean = 0

    @classmethod
    def filling(cls, room: Rect, box: Box) -> "Viewport":
        """Shows just that box, as large as it fits in the middle of the room."""
        size = max(1, min(room.width // box.width, room.height // box.height))
        view = cls(Rect(0, 0, box.width * size, box.height * size).move_to(center=room.center))
        view.frame(box, size)
        return view

    @property
    def key(self) -> tuple[int, int, int, int]:
        return self.size, self.zoom, self.x, self.y

    @property
    def squares(self) -> Box:
        """The squares that can be seen, wholly or in part."""
        corner, opposite = self.area.topleft, (self.area.right - 1, self.area.bottom - 1)
        return Box.spanning(self._square_at(corner), self._square_at(opposite))

    @property
    def box(self) -> Box:
        """The cells that can be seen."""
        return self.squares.in_cells(self.zoom)

    @property
    def center(self) -> Point:
        return self.area.centerx - self.lean, self.area.centery

    @property
    def middle(self) -> Point:
        return self.cell_at(self.center)

    def _square_at(self, pixel: Point) -> Point:
        x, y = pixel[0] - self.center[0] + self.x, pixel[1] - self.area.centery + self.y
        return x // self.size, y // self.size

    def cell_at(self, pixel: Point) -> Point:
        x, y = self._square_at(pixel)
        return x << self.zoom, y << self.zoom

    def corner_of(self, square: Point) -> Point:
        """The window pixel at a square's top left."""
        x, y = square[0] * self.size - self.x, square[1] * self.size - self.y
        return x + self.center[0], y + self.area.centery

    def pixel_of(self, cell: Point) -> Point:
        """The window pixel at the top left of the square that holds the cell."""
        return self.corner_of((cell[0] >> self.zoom, cell[1] >> self.zoom))

    def rect_of(self, box: Box) -> Rect:
        """The pixels of a box of cells, cut off a little outside the area so that any box fits a Rect."""
        squares = box.in_squares(self.zoom)
        left, top = self.corner_of((squares.left, squares.top))
        pixels = Box(left, top, squares.width * self.size, squares.height * self.size)
        near = pixels.overlap(Box(*self.area).grown(2 * CELL_SIZES[-1]))
        return Rect(near) if near else Rect(-CELL_SIZES[-1], -CELL_SIZES[-1], 0, 0)

    def face_of(self, cell: Point) -> Rect:
        """The pixels of a large cell, without the line that parts it from the next."""
        return Rect(self.corner_of(cell), (self.size - 1, self.size - 1))

    def pan(self, dx: int, dy: int) -> None:
        """Moves the view by pixels."""
        self.x, self.y = self.x + dx, self.y + dy

    def offset_to(self, box: Box) -> Point:
        """How far to pan to bring the box's middle to the view's."""
        x = ((box.left + box.right) * self.size) >> (self.zoom + 1)
        y = ((box.top + box.bottom) * self.size) >> (self.zoom + 1)
        return x - self.x, y - self.y

    def frame(self, box: Box, largest: int = CELL_SIZES[-1]) -> None:
        """Shows the whole box, as large as it fits up to `largest` pixels a cell."""
        width, height = self.area.size
        self.size = max(1, min(width // box.width, height // box.height, largest))
        self.zoom = box.zoom_to_fit(width, height)
        self.pan(*self.offset_to(box))

    def scale(self, closer: bool, anchor: Point, extent: int) -> None:
        """One step in or out, holding the anchor pixel still. `extent` is how far the pattern reaches."""
        size, zoom = self.size, self.zoom
        if closer and zoom:
            zoom -= 1
        elif closer:
            size = min((larger for larger in CELL_SIZES if larger > size), default=size)
        elif size > 1:
            size = max(smaller for smaller in CELL_SIZES if smaller < size)
        elif zoom < (extent // self.area.height).bit_length() + SPARE_ZOOM:
            zoom += 1
        dx, dy = anchor[0] - self.center[0], anchor[1] - self.area.centery
        times, over = size << self.zoom, self.size << zoom
        self.x = (2 * (self.x + dx) + 1) * times // (2 * over) - dx
        self.y = (2 * (self.y + dy) + 1) * times // (2 * over) - dy
        self.size, self.zoom = size, zoom

    def reveal(self, cell: Point) -> None:
        """Pans just far enough to show the cell."""
        left, top = self.pixel_of(cell)
        dx = min(0, left - self.area.left) + max(0, left + self.size - self.area.right)
        dy = min(0, top - self.area.top) + max(0, top + self.size - self.area.bottom)
        self.pan(dx, dy)

    def keep_near(self, box: Box) -> None:
        """Pans back if the middle of the view has left the box."""
        left, top = (box.left * self.size) >> self.zoom, (box.top * self.size) >> self.zoom
        right, bottom = (box.right * self.size) >> self.zoom, (box.bottom * self.size) >> self.zoom
        self.x, self.y = min(max(self.x, left), right - 1), min(max(self.y, top), bottom - 1)
