"""Makes text from outside safe to show: names, comments, file names."""

import re

# Control codes, line and paragraph separators, the marks that reorder text, and halves of surrogate pairs.
_BREAKS = "[\t\n\v\f\r\x85\u2028\u2029]"
_UNSAFE = "[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def safe_line(text: str, longest: int | None = None) -> str:
    """One line with no control characters, cut to `longest` with an ellipsis."""
    if longest is not None and len(text) > longest:
        text = text[: max(longest - 3, 0)] + "..."
    return text if text.isprintable() else re.sub(_UNSAFE, "?", re.sub(_BREAKS, " ", text))
