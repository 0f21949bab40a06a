"""What follows the colon of an event: `RACK action SCORE TOTAL`, where the rack may be missing."""

import re

from msgspec import Struct

from lettrine.formats.gcg.lines import EventLine, quoted
from lettrine.formats.sheet import Kind
from lettrine.formats.unreadable import Unreadable
from lettrine.rules.letters import plain
from lettrine.rules.tiles import BLANK, RACK_SIZE, Language

NO_RACK = "_"
TAGS: dict[Kind, str] = {"withdrawal": "--", "challenge_bonus": "(challenge)", "time_penalty": "(time)"}

_KINDS = {tag: kind for kind, tag in TAGS.items()}
# What a word processor makes of hyphens and dots.
_TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "‐": "-", "‑": "-", "—": "--", "…": "..."})
_LONGEST = 200
_SQUARE = re.compile(r"[0-9]{1,2}[A-Za-z]|[A-Za-z][0-9]{1,2}")
_POINTS = re.compile(r"(\+?-|\+|) ?([0-9]{1,9})(?: ([+-]?[0-9]{1,9})(?: |$)|$| (?=[A-Za-z]))")
_ANOTHER_EVENT = re.compile(r">\S+ ?:.* [+-] ?[0-9]")
_RACK = re.compile(r"[A-Z?]{0,42}")
_WORD = re.compile(r"[A-Za-z.]+")


class Action(Struct, frozen=True, gc=False):
    """`letters` are a move's word as written, or else as in an entry."""

    kind: Kind
    rack: str | None
    score: int
    total: int | None
    square: str = ""
    letters: str = ""
    swapped: int = 0


def read_action(event: EventLine, language: Language) -> Action:
    """Whatever follows the total, such as the cross-words, is ignored."""
    if _ANOTHER_EVENT.search(event.text[:_LONGEST]):
        raise Unreadable("two events are on one line: give each its own", event.number)
    try:
        return _action(event.text[:_LONGEST].translate(_TYPOGRAPHY).split(), language)
    except ValueError as error:
        raise Unreadable(str(error), event.number) from None


def read_rack(text: str, language: Language) -> str | None:
    """Return the tiles that are known, or None. Raise ValueError if `text` is no rack."""
    rack = _unaccented(text[:_LONGEST], language).upper().replace(NO_RACK, "")
    if not _RACK.fullmatch(rack):
        raise ValueError(f"{quoted(text)} is not a rack, which holds the letters A to Z and ? for a blank")
    return rack or None


def _action(fields: list[str], language: Language) -> Action:
    rack = None
    if fields and fields[0][0] not in "-(" and not _SQUARE.fullmatch(fields[0]):
        rack = read_rack(fields.pop(0), language)
    if not fields:
        raise ValueError("the event stops before saying what the player did")
    head, *rest = fields
    if _SQUARE.fullmatch(head):
        word = _word(rest[0] if rest else "", language)
        return Action("move", rack, *_points(rest[1:]), square=head, letters=word)
    if head.startswith("-"):
        rest = rest or ["+0"]
    if kind := _KINDS.get(head.lower()):
        # Quackle writes this word for a rack that it does not know.
        return Action(kind, None if kind == "challenge_bonus" and rack == "UNKNOWN" else rack, *_points(rest))
    if head.startswith("(") and head.endswith(")"):
        letters = read_rack(head[1:-1], language) or ""
        score, total = _points(rest)
        lost = "-" in rest[0] or (score == 0 and rack == letters)
        if not lost and score == 0 and letters.strip(BLANK):
            raise ValueError(f"{quoted(head)} is neither (challenge), (time) nor a rack that scores")
        return Action("rack_loss" if lost else "rack_gain", rack, score, total, letters=letters)
    if head.startswith("-"):
        letters, count = _swapped(head[1:], language)
        return Action("swap" if count else "skip", rack, *_points(rest), letters=letters, swapped=count)
    raise ValueError(f"{quoted(head)} is not a square such as 8D or D8, a swap, a skip or an adjustment")


def _points(fields: list[str]) -> tuple[int, int | None]:
    text = " ".join(fields)
    # A number alone, with no sign, could be either.
    if not (found := _POINTS.match(text)) or not (found[1] or found[3]):
        raise ValueError(f"expected a score and a total, such as +20 48, and found {quoted(text)}")
    return -int(found[2]) if "-" in found[1] else int(found[2]), int(found[3]) if found[3] else None


def _word(text: str, language: Language) -> str:
    # Some programs put the letters that are already on the board in brackets.
    word = _unaccented(text, language).replace("(", "").replace(")", "")
    if not _WORD.fullmatch(word):
        raise ValueError(f"expected a word after the square, in letters and dots, and found {quoted(text)}")
    return word


def _swapped(text: str, language: Language) -> tuple[str, int]:
    if not (text.isascii() and text.isdigit()):
        letters = read_rack(text, language) or ""
        return ("", len(text)) if NO_RACK in text else (letters, len(letters))
    if int(text) > RACK_SIZE:
        raise ValueError(f"a rack cannot swap {quoted(text)} tiles")
    return "", int(text)


def _unaccented(text: str, language: Language) -> str:
    """Drop French accents. In any other game, such a letter is a tile of another alphabet."""
    if language == "fr":
        text = "".join(plain(char).lower() if char.islower() else plain(char) for char in text)
    if foreign := next((char for char in text if char.isalpha() and not char.isascii()), None):
        raise ValueError(
            f"the tile {foreign} is in neither the English set nor the French, the two supported"
        )
    return text
