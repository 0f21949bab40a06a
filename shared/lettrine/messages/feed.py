"""What the game service tells every gateway: new events, ready to send, with no salt."""

import msgspec
from msgspec import Raw, Struct


class Notice(Struct, frozen=True, array_like=True, gc=False):
    """One event as JSON: `own` for the players who may see more, by id, and `public` for the rest."""

    game: str
    version: int
    hash: str
    prev: str | None
    unnamed: bool
    """The event has a player's name, which only a gateway can fill in."""
    public: Raw
    own: dict[str, Raw]


decode_notices = msgspec.json.Decoder(list[Notice]).decode
