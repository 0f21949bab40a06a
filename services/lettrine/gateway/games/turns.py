"""A turn as players send it, and the command that it stands for."""

import hashlib
import re
from typing import Annotated

from msgspec import Meta, Struct

from lettrine.errors import Refused
from lettrine.rules.board import Tile
from lettrine.rules.commands import Challenge, Move, Resign, Skip, Swap, Turn
from lettrine.rules.letters import is_spelled, plain
from lettrine.rules.tiles import BLANK

TurnId = Annotated[str, Meta(min_length=1, max_length=200, description="Your own, new for each turn.")]
Number = Annotated[int, Meta(ge=-(2**31), lt=2**31)]

_LONGEST_SPELLING = 100
"""Far more than any rack needs. Taking off a long run of accents takes quadratic time."""
_STORABLE_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")


class LaidTile(Struct, frozen=True, gc=False):
    """Rows and columns count from 0. A blank has the letter that it stands for."""

    row: Number
    col: Number
    letter: str
    blank: bool = False


class _SentTurn(Struct, frozen=True, tag_field="type", gc=False):
    id: TurnId


class MoveTurn(_SentTurn, frozen=True, tag="move"):
    turn: Number
    tiles: Annotated[list[LaidTile], Meta(min_length=1)]


class SwapTurn(_SentTurn, frozen=True, tag="swap"):
    turn: Number
    tiles: Annotated[str, Meta(min_length=1)]


class SkipTurn(_SentTurn, frozen=True, tag="skip"):
    turn: Number


class ChallengeTurn(_SentTurn, frozen=True, tag="challenge"):
    """Without `words`, it names every word of the last move."""

    turn: Number
    words: Annotated[list[str], Meta(min_length=1, max_length=20)] | None = None


class ResignTurn(_SentTurn, frozen=True, tag="resign"):
    pass


SentTurn = MoveTurn | SwapTurn | SkipTurn | ChallengeTurn | ResignTurn


def command_for(player: str, sent: SentTurn) -> Turn:
    """Return the turn in its one spelling, so that a repeat is equal to the original."""
    turn_id = storable_id(sent.id)
    match sent:
        case MoveTurn():
            return Move(player, turn_id, sent.turn, laid_tiles(sent.tiles))
        case SwapTurn():
            swapped = on_tiles(sent.tiles)
            if not is_spelled(swapped.replace(BLANK, "A")):
                raise Refused(
                    "invalid_request", "Name the tiles to swap by their letters, with ? for a blank."
                )
            return Swap(player, turn_id, sent.turn, "".join(sorted(swapped)))
        case SkipTurn():
            return Skip(player, turn_id, sent.turn)
        case ChallengeTurn():
            words = {on_tiles(word) for word in sent.words or ()}
            return Challenge(player, turn_id, sent.turn, tuple(sorted(words)))
        case ResignTurn():
            return Resign(player, turn_id)


def on_tiles(text: str) -> str:
    """Return what a player wrote as tiles spell it."""
    return plain(text[:_LONGEST_SPELLING])


def laid_tiles(sent: list[LaidTile]) -> tuple[Tile, ...]:
    return tuple(sorted([Tile(tile.row, tile.col, _letter(tile.letter), tile.blank) for tile in sent]))


def _letter(text: str) -> str:
    letter = on_tiles(text)
    if len(letter) != 1 or not is_spelled(letter):
        raise Refused("invalid_request", "Each tile needs one letter from A to Z, and so does a blank.")
    return letter


def storable_id(turn_id: str) -> str:
    """The log can never be erased, so an id that could be free text goes in as a digest."""
    return (
        turn_id
        if _STORABLE_ID.fullmatch(turn_id)
        else "#" + hashlib.sha256(turn_id.encode()).hexdigest()[:32]
    )
