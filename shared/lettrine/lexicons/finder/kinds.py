"""What can be searched for, and what a search gives."""

import re
from typing import Literal

from msgspec import Struct

from lettrine.errors import Refused
from lettrine.lexicons.wordlist import LONGEST
from lettrine.rules.letters import plain

Kind = Literal["anagram", "subanagram", "pattern", "hooks", "benjamins", "plus_one"]

PAGE = 100
ANY_RUN = "*"
LONGEST_DRAW = 9
"""Sets of up to so many letters are ranked by their chance of being drawn."""


class FoundWords(Struct, frozen=True):
    """`next` is the `after` of the next page, if there is one, and `total` counts all pages."""

    words: list[str]
    next: int | None
    total: int


def checked_letters(kind: Kind, typed: str) -> str:
    """Return what somebody typed as `search` takes it, or refuse it with the cause."""
    letters = "".join(plain(typed).split())
    if stray := re.search(r"[^A-Z?*]", letters):
        raise Refused("invalid_request", f"{stray[0]!r} is not a letter. Write ? for any letter.")
    if ANY_RUN in letters and kind != "pattern":
        raise Refused("invalid_request", "Only a pattern takes *. Write ? for a blank.")
    if not letters or len(letters.replace(ANY_RUN, "")) > LONGEST:
        raise Refused("invalid_request", f"Give from 1 to {LONGEST} letters.")
    return re.sub(r"\*+", ANY_RUN, letters)


def letters_of(word: str) -> str:
    """Return a word's letters in alphabetical order, which all its anagrams share."""
    return "".join(sorted(word))
