"""What an append tells the gateways that listen: its events, in the forms that players may see."""

from collections.abc import Mapping, Sequence

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from lettrine.streams import keys
from lettrine.streams.envelopes import encode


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
    """Players, each with a JSON object for their channel, whatever stream they are watching."""
    followers: Sequence[str] = ()
    """Players whose channel is given this notice itself, which costs little unless one is open."""
    additions: Mapping[str, Raw] = {}
    """By player, a JSON object whose fields go with `public`. It spares a crowd a whole copy each."""

    def text_for(self, viewer: str | None) -> bytes:
        text = bytes(self.own.get(viewer or "", self.public))
        addition = self.additions.get(viewer or "")
        return text if addition is None else text[:-1] + b"," + bytes(addition)[1:]


_decode_notice = msgspec.json.Decoder(Notice).decode


def publications(notices: Sequence[Notice], partition: int) -> list[str | bytes]:
    """Return what to publish, in turns: some feeds between spaces, and then their message."""
    parts: list[str | bytes] = []
    for notice in notices:
        for player, frame in notice.channels:
            parts += keys.player_feed(player, partition), bytes(frame)
        followers = [keys.player_feed(player, partition) for player in notice.followers]
        feeds = " ".join([keys.stream_feed(notice.stream), *followers])
        parts += feeds, encode(replace(notice, channels=()) if notice.channels else notice)
    return parts


def read_publication(message: bytes) -> Notice | bytes:
    """Return a notice, or a frame for a player's channel. Raise ValueError if it is neither."""
    return message if message.startswith(b"{") else _decode_notice(message)
