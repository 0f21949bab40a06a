"""What one gateway tells the others that serve a game's table."""

from msgspec import Struct

from lettrine.gateway.chat.lines import ChatLine
from lettrine.messages.game import CallOffOffer, ProposedWord
from lettrine.streams import keys
from lettrine.streams.bus import Bus
from lettrine.streams.envelopes import encode


class _Announcement(Struct, frozen=True, tag_field="type"):
    game: str


class PresenceChanged(_Announcement, frozen=True, tag="presence"):
    """It does not say how, since the player may also have a socket on another gateway."""

    player: str
    seat: int


class LineSaid(_Announcement, frozen=True, tag="chat"):
    line: ChatLine
    readers: list[str]


class RematchOffered(_Announcement, frozen=True, tag="rematch"):
    rematch: str


class CallOffOffered(_Announcement, frozen=True, tag="call_off"):
    offer: CallOffOffer
    readers: list[str]


class WordProposed(_Announcement, frozen=True, tag="proposed_word"):
    proposed: ProposedWord
    readers: list[str]


Announcement = PresenceChanged | LineSaid | RematchOffered | CallOffOffered | WordProposed


def announce(bus: Bus, announcement: Announcement) -> None:
    game = announcement.game
    bus.client_for(game).send("SPUBLISH", keys.table_feed(game), encode(announcement))
