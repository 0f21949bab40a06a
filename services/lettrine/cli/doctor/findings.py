"""What a check reports."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    """A `problem` or a `warning` gives its remedy too."""

    level: Literal["ok", "warning", "problem"]
    text: str
