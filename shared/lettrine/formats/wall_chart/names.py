"""Users' names, made safe for files that have no way to quote."""

import re
import unicodedata
from collections.abc import Iterable

_JOINERS = "\u200c\u200d"
_UNSEEN = ("Cc", "Cf", "Cs")
# What starts a comment, a heading, a quoted cell or a spreadsheet's formula.
_NOT_TEXT = re.compile(r'^(?=[#*"])|(?:^|(?<=,))(?=[ "]*[=+\-@\uff1d\uff0b\uff0d\uff20])')


def as_text(name: str) -> str:
    """Return one line that means nothing to tsh, to a reader of TOU or to a spreadsheet."""
    seen = "".join(" " if unicodedata.category(c) in _UNSEEN and c not in _JOINERS else c for c in name)
    line = " ".join(seen.replace(";", ",").split()).rstrip(", ")
    # Some readers of TOU stop at these words wherever they are.
    return _NOT_TEXT.sub("'", line).replace("END OF FILE", "End of file")


def distinct(names: Iterable[str], width: int) -> list[str]:
    """Cut the names to `width`. One that is empty or taken gets its player's number."""
    found: dict[str, str] = {}
    for number, name in enumerate(names, 1):
        stem = (name or f"Player_{number}")[:width].rstrip(", ")
        short, suffix = stem, ""
        while short.casefold() in found:
            suffix += f"_{number}"
            short = stem[: width - len(suffix)] + suffix
        found[short.casefold()] = short
    return list(found.values())
