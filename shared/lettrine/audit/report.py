"""What an audit found. Reports are stored: a field can be added, with a default."""

from typing import Literal

from msgspec import Struct

Verdict = Literal["verified", "incomplete", "failed"]
Check = Literal[
    "format",
    "chain",
    "times",
    "setup",
    "commitment",
    "draws",
    "turn_order",
    "racks",
    "placements",
    "words",
    "scores",
    "ending",
    "saved_head",
    "saved_commitment",
    "saved_nonces",
    "rejections",
    "tops",
    "sheet",
]


class Fault(Struct, frozen=True):
    """`version` is the place of an event in a log, from 1. A GCG file's fault has a `line` instead."""

    version: int | None
    check: Check
    expected: str
    found: str
    line: int | None = None


class Unchecked(Struct, frozen=True):
    check: Check
    why: str


class Report(Struct, frozen=True):
    """`incomplete` means that nothing is wrong, but that some check could not be made.

    `checked` are the checks that held for the whole game. An audit stops at its first fault, so a
    failed one has none.
    """

    verdict: Verdict
    checked: tuple[Check, ...] = ()
    unchecked: tuple[Unchecked, ...] = ()
    fault: Fault | None = None
    game: str | None = None
    events: int = 0
    head: str | None = None
    """The hash of the log's last line."""
    seeded: bool = False
    """The creator chose the seed, so the draws prove no fairness."""
    saved_version: int | None = None
    """The event whose hash the player had saved."""
    unconfirmed: tuple[int, ...] = ()
    """The seats of the people whose nonce was not given to compare with. A room has no seats."""
    from_sheet: bool = False
    """The room played a sheet, so nothing is proved of its draws or its tops."""
    daily: bool = False
    """The room played the game of the day, whose draws take no player's nonce."""
    house_words: tuple[str, ...] = ()
    """The words that count as valid because the players agreed to them."""
