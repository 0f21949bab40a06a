"""Rooms as this service stores them: each one's log, and its players' entries."""

from typing import NamedTuple

import msgspec
from msgspec.structs import astuple

from lettrine.eventstore.store import EventStore
from lettrine.formats.room_log import RoomLine
from lettrine.room_model.deadlines import TAKE_OVER_MS
from lettrine.room_model.entries import MAX_PAPER_PLAYERS, Counts, PlayerEntry
from lettrine.room_model.history import RoomHistory
from lettrine.streams.envelopes import encode

RoomStore = EventStore[RoomLine, RoomHistory]

_decode = msgspec.json.Decoder(PlayerEntry).decode


class ReadEntry(NamedTuple):
    """One player's entry, as stored and as read, and the room's counts for its current round."""

    stored: bytes | None
    entry: PlayerEntry | None
    counts: Counts


async def read_entry(store: RoomStore, history: RoomHistory, player: str | None) -> ReadEntry:
    stored, counts = await store.entries.read(history.stream, player, _counters(history))
    return ReadEntry(stored, _decode(stored) if stored else None, Counts(*counts))


async def read_entries(store: RoomStore, room: str) -> dict[str, PlayerEntry]:
    return {player: _decode(stored) for player, stored in (await store.entries.read_all(room)).items()}


async def put_entry(store: RoomStore, history: RoomHistory, read: ReadEntry, entry: PlayerEntry) -> Counts:
    """Return the counts once `entry` is durable. Raise Conflict unless all is still as it was read."""
    number = history.room.position.round
    before, after = read.entry.counts(number) if read.entry else Counts(), entry.counts(number)
    changes = [new - old for old, new in zip(astuple(before), astuple(after), strict=True)]
    counts = await store.entries.put(
        history,
        entry.entrant.player,
        read.stored,
        encode(entry),
        changes=dict(zip(_counters(history), changes, strict=True)),
        limits={"players": history.room.most_players, "paper": MAX_PAPER_PLAYERS},
        # In case this is the last final answer, and this replica dies before it has closed the round.
        wake_by=entry.at + TAKE_OVER_MS if after.final > before.final else None,
    )
    return Counts(*counts)


def _counters(history: RoomHistory) -> tuple[str, ...]:
    """Name the stored counter behind each field of `Counts`."""
    number = history.room.position.round
    return "players", "paper", f"answered:{number}", f"final:{number}"
