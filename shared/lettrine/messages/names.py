"""What a player may be called, and what they may write."""

import re
import unicodedata
from functools import cache
from typing import get_args

from lettrine.errors import Refused
from lettrine.messages.accounts import BANNED_NAME, DELETED
from lettrine.messages.bots import Level
from lettrine.messages.ids import derived_id, is_id
from lettrine.messages.lookalikes import look, spelling

MAX_NAME = 32
MAX_STACKED_MARKS = 3

# Some scripts and emoji need the two joiners. Other format characters hide or reorder text.
_JOINERS = "\u200c\u200d"
_REORDERING = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
"""These reach beyond the text that holds them. A direction mark does not."""
_NEWER_SIGNS = range(0x10000, 0x40000)
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def checked_name(text: str) -> str:
    name = checked_text(text, "A name", MAX_NAME)
    if not (look(name) and spelling(name)):
        raise Refused("invalid_request", "A name needs more than accents or invisible signs.")
    if is_id(name) or _reserved().fullmatch(_letters(name)):
        raise Refused("name_taken", "This name is kept for the server's own use. Choose another.")
    return name


def paper_player_id(club_or_event: str, name: str) -> str:
    """A name that an organiser types is the same player in all of a club's events, and so in its season."""
    return derived_id("paper", club_or_event, name.casefold())


def checked_text(text: str, what: str, longest: int) -> str:
    """Return a name, composed and with single spaces, or refuse it."""
    if any(unicodedata.category(c) == "Cf" and c not in _JOINERS for c in text):
        raise _has_controls(what)
    return checked_line(text, what, longest)


def checked_line(text: str, what: str, longest: int) -> str:
    """Like `checked_text`, for a sentence. It may hold what only shapes it, such as a flag's tags."""
    if any(unicodedata.category(c) in ("Cc", "Zl", "Zp") or c in _REORDERING for c in text.strip()):
        raise _has_controls(what)
    line = " ".join(text.split())
    # Composing takes quadratic time on a long run of accents, and joins at most four characters into one.
    if len(line) <= 4 * longest:
        line = unicodedata.normalize("NFC", line)
    if not any(map(_is_visible, line)):
        raise Refused("invalid_request", f"{what} has 1 to {longest} characters, and one must be visible.")
    if len(line) > longest:
        raise Refused("invalid_request", f"{what} has 1 to {longest} characters.")
    if "M" * (MAX_STACKED_MARKS + 1) in "".join(unicodedata.category(c)[0] for c in line):
        raise Refused("invalid_request", f"{what} cannot stack so many marks on one letter.")
    return line


def _is_visible(char: str) -> bool:
    category = unicodedata.category(char)
    if category == "Cn":
        # It may only be newer than this Python's Unicode, which puts new emoji and scripts in these planes.
        return ord(char) in _NEWER_SIGNS
    return category[0] in "LNPS" and char not in _BLANK_LETTERS


def _has_controls(what: str) -> Refused:
    return Refused("invalid_request", f"{what} cannot hold control or direction characters.")


@cache
def _reserved() -> re.Pattern[str]:
    """The house bots' names and ids, with any number after them, and the names of those who are gone."""
    level, bot = "|".join(map(_letters, get_args(Level))), _letters("bot")
    gone = f"{_letters(DELETED.name)}|{_letters(BANNED_NAME)}"
    return re.compile(f"(({level}){bot}|{bot}({level})|{gone})[{_letters('0123456789')}]*")


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, look(name)))
