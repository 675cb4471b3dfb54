import csv
from pathlib import Path

from game.formats.reading import read_pattern
from game.life.cells import Cells


def cells(rle):
    return read_pattern(rle.encode()).to_cells().placed(0, 0)


def together(*parts):
    return Cells.from_points(set().union(*(part.points() for part in parts)))


BLOCK = cells("2o$2o!")
GLIDER = cells("bo$2bo$3o!")
LWSS = cells("bo2bo$o$o3bo$4o!")
R_PENTOMINO = cells("b2o$2o$bo!")
SHUTTLE = cells("9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!")
GUN = cells(
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
)

with (Path(__file__).parents[1] / "data" / "lifespans.tsv").open(encoding="utf-8") as table:
    LIFESPANS = list(csv.DictReader(table, delimiter="\t"))
