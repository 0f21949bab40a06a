"""What an append tells every gateway: its events, ready to send, in the forms that players may see."""

from collections.abc import Mapping, Sequence

import msgspec
from msgspec import Raw, Struct

from lettrine.streams import keys
from lettrine.streams.client import Client
from lettrine.streams.follow import RETENTION_SECONDS
from lettrine.streams.trimming import keep_trimmed


class Notice(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """One event as JSON: `own` for the players who may see more, by id, and `public` for the rest."""

    stream: str
    version: int
    hash: str
    prev: str | None
    unnamed: bool
    """The event has a player's name, which only a gateway can fill in."""
    public: Raw
    own: dict[str, Raw]
    channels: Sequence[tuple[str, Raw]] = ()
    """Players, each with a frame for their channel, whatever stream they are watching."""
    followers: Sequence[str] = ()
    """Players whose channel is given this notice itself, which costs nothing unless one is open."""
    additions: Mapping[str, Raw] = {}
    """By player, a JSON object whose fields go with `public`. It spares a crowd a whole copy each."""

    def text_for(self, viewer: str | None) -> bytes:
        text = bytes(self.own.get(viewer or "", self.public))
        addition = self.additions.get(viewer or "")
        return text if addition is None else text[:-1] + b"," + bytes(addition)[1:]


decode_notices = msgspec.json.Decoder(list[Notice]).decode


async def trim_feeds(store: Client) -> None:
    """A gateway that falls further behind than the feed goes back asks for the events instead."""
    await keep_trimmed(store, [keys.feed(partition) for partition in keys.PARTITIONS], RETENTION_SECONDS)
