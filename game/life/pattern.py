"""What a pattern file holds."""

from dataclasses import dataclass, field, replace

from game.life.cells import Cells
from game.life.environment import NO_ENVIRONMENT, Environment
from game.life.geometry import Box
from game.life.matrix import INFINITE, Matrix
from game.life.quadtree import Quadtree
from game.life.rules.lifelike import LIFE
from game.life.rules.rule import Rule


@dataclass(frozen=True)
class Pattern:
    """Cells at their places in a matrix, with all that is needed to step them."""

    cells: Cells | Quadtree
    rule: Rule = LIFE
    matrix: Matrix = INFINITE
    generation: int = 0
    name: str = ""
    comments: tuple[str, ...] = ()
    environment: Environment = NO_ENVIRONMENT
    # Messages for the player about what the file's reader skipped or guessed. They are not saved.
    notices: tuple[str, ...] = field(default=(), compare=False)

    @property
    def extent(self) -> Box | None:
        """The box around the cells and the painted ground, which move together."""
        return self.environment.around(self.cells.bounds)

    def moved(self, dx: int, dy: int) -> "Pattern":
        return replace(self, cells=self.cells.moved(dx, dy), environment=self.environment.moved(dx, dy))

    def to_cells(self) -> Cells:
        """As `Cells`. Raises WorkError if a quadtree holds too many, or holds them too far out."""
        return self.cells.to_cells() if isinstance(self.cells, Quadtree) else self.cells
