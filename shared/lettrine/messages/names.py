"""What a player may be called."""

import unicodedata

from lettrine.rules.refusal import Refused

MAX_NAME = 32
MAX_STACKED_MARKS = 3

# Some scripts and emoji need the two joiners. Other format characters hide or reorder text.
_JOINERS = "\u200c\u200d"
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def checked_name(text: str) -> str:
    """Return `text` composed, with single spaces, or refuse it."""
    if any(unicodedata.category(c) in ("Cc", "Cf", "Zl", "Zp") and c not in _JOINERS for c in text.strip()):
        raise Refused("invalid_request", "A name cannot hold control or direction characters.")
    name = " ".join(unicodedata.normalize("NFC", text).split())
    visible = any(unicodedata.category(c)[0] in "LNPS" and c not in _BLANK_LETTERS for c in name)
    if not visible or len(name) > MAX_NAME:
        raise Refused("invalid_request", f"A name has 1 to {MAX_NAME} characters.")
    if "M" * (MAX_STACKED_MARKS + 1) in "".join(unicodedata.category(c)[0] for c in name):
        raise Refused("invalid_request", "This name stacks too many marks on one letter.")
    return name
