"""`bag-v1`: every draw follows from a committed seed and the players' nonces.

This is a stored format. Old games are verified with it for ever, so it never changes.
"""

import hashlib
import hmac
from collections.abc import Iterable
from itertools import count

from msgspec import Struct

from lettrine.rules.tiles import RACK_SIZE

ALGORITHM = "bag-v1"
SEED_BYTES = 32


class Dealt(Struct, frozen=True):
    """The opening racks, by seat, and the seat that starts."""

    racks: tuple[str, ...]
    first: int


def chosen_seed(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


def commitment(game_id: str, seed: bytes) -> str:
    return hashlib.sha256(_frame(b"bag-v1/seed", game_id.encode(), seed)).hexdigest()


def draw_key(seed: bytes, nonces: Iterable[str]) -> bytes:
    """Return the key of all a game's draws. `nonces` are in seat order."""
    return hmac.digest(seed, _frame(b"bag-v1/key", *[nonce.encode() for nonce in nonces]), "sha256")


def uniform(key: bytes, label: str, k: int, n: int) -> int:
    """Return the `k`-th number below `n` of the series `label`, without modulo bias."""
    limit = 2**32 - 2**32 % n
    for attempt in count():
        message = _frame(label.encode(), k.to_bytes(4), attempt.to_bytes(4))
        x = int.from_bytes(hmac.digest(key, message, "sha256")[:4])
        if x < limit:
            break
    return x % n


def draw(key: bytes, bag: str, drawn: int, wanted: int) -> str:
    """Return the next `wanted` tiles of `bag`, in a game that has drawn `drawn` tiles so far."""
    left = sorted(bag)
    return "".join([left.pop(uniform(key, "draw", k, len(left))) for k in range(drawn, drawn + wanted)])


def deal(key: bytes, bag: str, seats: int) -> Dealt:
    tiles = draw(key, bag, 0, seats * RACK_SIZE)
    racks = tuple(tiles[at : at + RACK_SIZE] for at in range(0, len(tiles), RACK_SIZE))
    return Dealt(racks, uniform(key, "first", 0, seats))


def _frame(*parts: bytes) -> bytes:
    return b"".join([len(part).to_bytes(4) + part for part in parts])
