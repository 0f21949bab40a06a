"""What GCG has no syntax for: our rules, the seats, players who leave, and the true final count.

Some programs refuse an unknown pragma, so these go as sentences in `#description` and `#note`. They
are taken for more than text only in a file whose `#id` names us.
"""

import re
from collections.abc import Sequence
from typing import cast

from msgspec import Struct

from lettrine.formats.sheet import Kind
from lettrine.rules.events import EndReason
from lettrine.rules.presets import PRESETS, ChallengeRule

AUTHORITY = "lettrine"
USUAL_BONUS = PRESETS["club"].seven_tile_bonus
END_REASONS: dict[Kind, EndReason] = {
    "resignation": "resignation",
    "timeout": "time",
    "abandonment": "abandoned",
}

_VERBS: dict[Kind, str] = {
    "resignation": "resigned",
    "timeout": "ran out of time",
    "abandonment": "abandoned",
}
_LEAVING = re.compile(rf"(\S+) ({'|'.join(_VERBS.values())})(?: holding ([A-Z?]{{1,42}}))?\.")
_COUNT = "The line above has the right margin. The final count is "
_SETUP = re.compile(
    r"Seven-tile bonus: (?P<bonus>[0-9]{1,4})\. Player 1 has seat (?P<first>[1-4])\."
    r"(?: Lexicon: (?P<lexicon>\S+), SHA-256 (?P<sha256>[0-9a-f]{64})\.)?"
    r"(?: (?P<status>Waiting|Aborted) with (?P<seated>[0-4]) seated\.)?"
    r"(?: Challenge rule: (?P<challenge>single|double|five|fisf)\.)?"
    r"(?: House words: (?P<house_words>[A-Z]{2,15}(?:, [A-Z]{2,15})*)\.)?"
)


class Setup(Struct, frozen=True, gc=False):
    """`first` is the seat of `#player1`. `seated` is set only for a game that is aborted or waiting."""

    bonus: int = USUAL_BONUS
    first: int = 0
    lexicon: str | None = None
    sha256: str | None = None
    aborted: bool = False
    seated: int | None = None
    challenge: ChallengeRule = "void"
    house_words: tuple[str, ...] = ()


def write_setup(setup: Setup) -> str:
    text = f"Seven-tile bonus: {setup.bonus}. Player 1 has seat {setup.first + 1}."
    if setup.lexicon and setup.sha256:
        text += f" Lexicon: {setup.lexicon}, SHA-256 {setup.sha256}."
    if setup.seated is not None:
        text += f" {'Aborted' if setup.aborted else 'Waiting'} with {setup.seated} seated."
    if setup.challenge != "void":
        text += f" Challenge rule: {setup.challenge}."
    if setup.house_words:
        text += f" House words: {', '.join(setup.house_words)}."
    return text


def read_setup(description: str) -> tuple[Setup, str]:
    """Return the set-up that a description starts with, or the usual one, and the rest of the text."""
    if not (found := _SETUP.match(description)):
        return Setup(), description
    bonus, first, seated = int(found["bonus"]), int(found["first"]) - 1, found["seated"]
    aborted, challenge = found["status"] == "Aborted", cast(ChallengeRule, found["challenge"] or "void")
    lexicon, words = (
        (found["lexicon"], found["sha256"]),
        tuple(re.findall("[A-Z]+", found["house_words"] or "")),
    )
    setup = Setup(bonus, first, *lexicon, aborted, int(seated) if seated else None, challenge, words)
    return setup, description[found.end() :].strip()


def write_leaving(nickname: str, kind: Kind, rack: str | None) -> str:
    return f"{nickname} {_VERBS[kind]}{f' holding {rack}' if rack else ''}."


def read_leaving(note: str) -> tuple[str, Kind, str | None] | None:
    """Return the nickname, the kind and the rack, if that is all that the note says."""
    if not (found := _LEAVING.fullmatch(note)):
        return None
    return found[1], next(kind for kind, verb in _VERBS.items() if verb == found[2]), found[3]


def write_count(events: Sequence[tuple[str, str]]) -> str:
    """Return the note on an ending's one line. It has no `>`, which Macondo would take for an event."""
    return _COUNT + "; ".join(f"{nickname}: {text}" for nickname, text in events)


def read_count(note: str) -> list[tuple[str, str]]:
    """Return the nickname and the text of each event that the note stands for, if it is such a note."""
    return re.findall(r"(\w+): ([^;]+)", note.removeprefix(_COUNT)) if note.startswith(_COUNT) else []
