"""The ids of games, rooms, tournaments, clubs, puzzles and players."""

import hashlib
import re
import secrets

from lettrine.errors import Refused

# No letter that reads like another, and no vowel to spell anything with: links get read aloud.
ALPHABET = "23456789bcdfghjkmnpqrstvwxz"
_LENGTH = 14
_ID = re.compile(f"[{ALPHABET}]{{{_LENGTH}}}")


def new_id() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(_LENGTH))


def derived_id(*parts: str) -> str:
    """Return the id that `parts` always give, so that a repeated request makes nothing twice."""
    digest = hashlib.sha256(repr(parts).encode()).digest()
    return "".join(ALPHABET[byte % len(ALPHABET)] for byte in digest[:_LENGTH])


def review_id(game: str) -> str:
    """From the game alone, since its sheet changes with its players' names."""
    return derived_id("review", game)


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def checked_game_id(text: str) -> str:
    """Refuse what cannot be an id, so that it never becomes part of a key."""
    if not is_id(text):
        raise no_such_game()
    return text


def checked_room_id(text: str) -> str:
    if not is_id(text):
        raise no_such_room()
    return text


def checked_tournament_id(text: str) -> str:
    if not is_id(text):
        raise no_such_tournament()
    return text


def checked_club_id(text: str) -> str:
    if not is_id(text):
        raise no_such_club()
    return text


def checked_player_id(text: str) -> str:
    if not is_id(text):
        raise Refused("not_found", "There is no such player.")
    return text


def checked_puzzle_id(text: str) -> str:
    if not is_id(text):
        raise no_such_puzzle()
    return text


def no_such_puzzle() -> Refused:
    return Refused("not_found", "There is no such puzzle. Check the link.")


def no_such_tournament() -> Refused:
    return Refused("not_found", "There is no such tournament. Check the link.")


def no_such_club() -> Refused:
    return Refused("not_found", "There is no such club, or it is private. Check the link.")


def no_such_room() -> Refused:
    return Refused("not_found", "There is no such room. Check the link.")


def no_such_game() -> Refused:
    return Refused("not_found", "There is no such game. Check the link.")
