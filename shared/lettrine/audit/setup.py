"""The first event. Nothing is built from it before it is known to be an ordinary game."""

import re

from msgspec.structs import replace

from lettrine.audit.mismatch import Mismatch, difference, type_of
from lettrine.rules.bag import ALGORITHM
from lettrine.rules.board import PREMIUMS
from lettrine.rules.duplicate.events import RoomCreated
from lettrine.rules.events import Event, GameCreated
from lettrine.rules.tiles import TILE_SETS

HEX_256 = re.compile(r"[0-9a-f]{64}")
"""A hash, a commitment or a seed."""


def checked_setup(event: Event) -> GameCreated:
    if not isinstance(event, GameCreated):
        raise Mismatch("setup", "game_created", type_of(event))
    check_standard(event)
    if event.reserved and not len(set(event.reserved)) == len(event.reserved) == event.seats:
        raise Mismatch("setup", f"{event.seats} different reserved players", str(len(set(event.reserved))))
    if event.seeded and (event.rated or event.origin != "link"):
        raise Mismatch("setup", "a chosen seed only in an unrated game made by link", "a seeded game")
    if event.rules.challenge and event.seats != 2:
        raise Mismatch("setup", "challenges only in a game for two", f"{event.seats} seats")
    if event.first is not None and not (event.tournament and event.first < event.seats):
        raise Mismatch("setup", "a first seat that a tournament chose, or none", f"first {event.first}")
    return event


def check_standard(event: GameCreated | RoomCreated) -> None:
    """Check the tiles, the board, the bag and the form of the hashes."""
    standard = replace(event, tiles=TILE_SETS[event.language], board=PREMIUMS, bag=ALGORITHM)
    if event != standard:
        _, expected, found = difference(standard, event)
        raise Mismatch("setup", f"{expected}, as is standard for language {event.language}", found)
    for name, digest in (("lexicon_sha256", event.lexicon_sha256), ("commitment", event.commitment)):
        if not HEX_256.fullmatch(digest):
            raise Mismatch("setup", f"a {name} of 64 hexadecimal digits", repr(digest))
