"""The 256 palette indices that a picture of cells is made of. A palette gives each its color last."""

DEAD = 0
# The colors that cells are born in, in the EGA's order.
BIRTH = range(1, 16)
# Birth colors that screens draw with, named as the default palette shows them.
DARK_RED, BROWN, GRAY = 4, 6, 7
BLUE, GREEN, CYAN, RED, MAGENTA, YELLOW, WHITE = range(9, 16)
# Ramps. Each starts at its thinnest, youngest or freshest end.
DENSITY = range(16, 48)
AGE = range(48, 80)
TRAIL = range(80, 112)
DECAY = range(112, 176)
# LifeHistory's states 1 to 6.
HISTORY = range(176, 182)
# The environment: walls, springs, and the ground of each zone.
WALL = 182
SPRING = 183
ZONE = range(184, 192)
