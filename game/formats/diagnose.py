"""Explains why a file is not a pattern. Each function gives the cause for a FormatError."""

import re

from game.formats.text.lines import SAMPLE_BYTES, content_start

_SIGNATURES = {
    rb"\x89PNG|GIF8[79]a|\xff\xd8\xff|RIFF....WEBP": "a picture, not a pattern",
    rb"%PDF": "a PDF document, not a pattern",
    rb"\{\\rtf|\xd0\xcf\x11\xe0": "a word processor's document: save it as plain text",
    rb"BZh\d|\xfd7zXZ|7z\xbc\xaf|Rar!|\x28\xb5\x2f\xfd": "an archive other than zip or gzip: unpack it first",
    rb".{257}ustar(?:\0|  \0)": "a tar archive: unpack it first",
    rb"version https://git-lfs": "a Git LFS pointer, not the pattern itself",
}


def cause_by_signature(data: bytes) -> str | None:
    """None unless the first bytes mark another kind of file, which must not be searched for cells."""
    kinds = (kind for signature, kind in _SIGNATURES.items() if re.match(signature, data, re.DOTALL))
    return next((f"this is {kind}" for kind in kinds), None)


def is_web_page(text: bytes) -> bool:
    return bool(re.match(rb"(?i)\s*+<(?:!doctype|html|head|body|\?xml|!--)", text[:SAMPLE_BYTES]))


def cause_by_content(data: bytes, text: bytes) -> str:
    """For a file that no format recognizes. `text` is `data` after cleaning."""
    start = text[:SAMPLE_BYTES]
    if not text and not data[:SAMPLE_BYTES].startswith(b"\0"):
        return "the file is empty"
    if not text or len(re.findall(rb"[\x00-\x08\x0e-\x1a\x1c-\x1f]", start)) * 50 > len(start):
        return "this is binary data, not a pattern"
    if content_start(text) == len(text):
        return "the file has comments but no pattern"
    if re.search(rb"(?m)^@RULE", start):
        return "this is a rule table, not a pattern"
    return "this is not a pattern in any known format"
