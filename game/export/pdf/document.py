"""Pages as a vector PDF, in the game's own font. Pillow's PDFs hold only a bitmap, which prints blurred."""

import zlib
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from game import VERSION
from game.base.text import safe_line
from game.export.pdf.page import DESCENT, Fill, Image, Mark, Page, Paths, Strokes, Text
from game.render.glyphs import GLYPH_HEIGHT, GLYPH_WIDTH, glyph

# A simple font has one byte for a character.
_MOST_CHARACTERS = 256


def pdf_of(*pages: Page) -> bytes:
    return _Document().finish(pages)


def runs(pixels: NDArray[np.bool_]) -> Iterator[tuple[int, int, int]]:
    """x, y and length of each unbroken row of set pixels."""
    rows, edges = np.nonzero(np.diff(np.pad(pixels, ((0, 0), (1, 1)))))
    return zip(edges[::2].tolist(), rows[::2].tolist(), (edges[1::2] - edges[::2]).tolist(), strict=True)


def _font_dictionary(characters: Sequence[str], add_stream: Callable[[str], str]) -> str:
    """A Type 3 font in which code n draws characters[n]. `add_stream` gives a stream's reference."""
    names = [f"/uni{ord(character):04X}" for character in characters]
    shapes = (f"{name} {add_stream(_shape(shown))}" for name, shown in zip(names, characters, strict=True))
    unit = 1 / GLYPH_HEIGHT
    return (
        f"<< /Type /Font /Subtype /Type3 /FontBBox [{_BOX}] /FontMatrix [{unit} 0 0 {unit} 0 0] "
        f"/CharProcs << {' '.join(shapes)} >> /Encoding << /Differences [0 {' '.join(names)}] >> "
        f"/FirstChar 0 /LastChar {len(names) - 1} /Widths [{f'{GLYPH_WIDTH} ' * len(names)}] >>"
    )


_BOX = f"0 {-DESCENT} {GLYPH_WIDTH} {GLYPH_HEIGHT - DESCENT}"


def _shape(character: str) -> str:
    pixels = glyph(character)
    assert pixels is not None
    bars = (f"{x} {y - DESCENT} {length} 1 re" for x, y, length in runs(pixels[::-1]))
    return f"{GLYPH_WIDTH} 0 {_BOX} d1 {' '.join(bars)} {'f' if pixels.any() else ''}"


class _Document:
    def __init__(self) -> None:
        self._objects: list[bytes] = []
        self._images: list[str] = []
        self._codes = {" ": 0}

    def _drawing(self, mark: Mark) -> str:
        match mark:
            case Text(x, baseline, text, size, gray):
                codes = bytes(map(self._code, text)).hex()
                return f"{gray:g} g BT /F {size:g} Tf 1 0 0 -1 {x:g} {baseline:g} Tm <{codes}> Tj ET"
            case Fill(rectangles, gray):
                path = " ".join(f"{x:g} {y:g} {width:g} {height:g} re" for x, y, width, height in rectangles)
                return f"{gray:g} g {path} f"
            case Strokes(ends, weight, gray):
                path = " ".join(f"{x1:g} {y1:g} m {x2:g} {y2:g} l" for x1, y1, x2, y2 in ends)
                return f"{gray:g} G {weight:g} w {path} S"
            case Paths(corners, weight, gray):
                points = ([f"{x:.2f} {y:.2f}" for x, y in path] for path in corners)
                path = " ".join(f"{first} m {' l '.join(rest)} l" for first, *rest in points)
                return f"{gray:g} G {weight:g} w {path} S" if weight else f"{gray:g} g {path} f"
            case Image((x, y, width, height), grays):
                shape = f"/Width {grays.shape[1]} /Height {grays.shape[0]}"
                kind = f"/Subtype /Image {shape} /ColorSpace /DeviceGray /BitsPerComponent 8"
                name = f"/I{len(self._images)}"
                self._images.append(f"{name} {self._add_stream(grays.tobytes(), kind)}")
                return f"q {width:g} 0 0 {-height:g} {x:g} {y + height:g} cm {name} Do Q"

    def finish(self, pages: Sequence[Page]) -> bytes:
        """The file. Its title is the first page's, and keeps every script, also those that the font lacks."""
        drawings = [[f"1 0 0 -1 0 {page.height:g} cm", *map(self._drawing, page.marks)] for page in pages]
        font = self._add(_font_dictionary(list(self._codes), lambda shape: self._add_stream(shape.encode())))
        contents = [self._add_stream("\n".join(drawing).encode()) for drawing in drawings]
        parent = len(self._objects) + len(pages) + 1
        leaves = [
            self._add(
                f"<< /Type /Page /Parent {parent} 0 R /Contents {content} "
                f"/MediaBox [0 0 {page.width:g} {page.height:g}] "
                f"/Resources << /Font << /F {font} >> /XObject << {' '.join(self._images)} >> >> >>"
            )
            for page, content in zip(pages, contents, strict=True)
        ]
        tree = self._add(f"<< /Type /Pages /Kids [{' '.join(leaves)}] /Count {len(leaves)} >>")
        root = self._add(f"<< /Type /Catalog /Pages {tree} >>")
        spelled = safe_line(pages[0].title).encode("utf-16-be").hex()
        about = self._add(f"<< /Title <feff{spelled}> /Producer (VGALIFE {VERSION}) >>")
        return _file(self._objects, f"/Root {root} /Info {about}")

    def _code(self, character: str) -> int:
        if len(self._codes) < _MOST_CHARACTERS:
            self._codes.setdefault(character, len(self._codes))
        return self._codes.get(character, 0)

    def _add(self, body: str, stream: bytes = b"") -> str:
        self._objects.append(body.encode() + stream)
        return f"{len(self._objects)} 0 R"

    def _add_stream(self, data: bytes, kind: str = "") -> str:
        packed = zlib.compress(data)
        heading = f"<< {kind} /Filter /FlateDecode /Length {len(packed)} >>"
        return self._add(heading, b"\nstream\n" + packed + b"\nendstream")


def _file(objects: list[bytes], trailer: str) -> bytes:
    data = bytearray(b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n")
    index = f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        index += f"{len(data):010} 00000 n \n"
        data += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    index += f"trailer\n<< /Size {len(objects) + 1} {trailer} >>\nstartxref\n{len(data)}\n%%EOF\n"
    return bytes(data) + index.encode()
