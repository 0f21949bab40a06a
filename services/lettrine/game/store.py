"""The games' streams in Redis."""

from collections.abc import Sequence
from importlib.resources import files

from lettrine.formats.log import Line, read_line
from lettrine.game.deadlines import deadline_of
from lettrine.game.history import History, Step
from lettrine.game.sight import notice_of
from lettrine.streams import keys
from lettrine.streams.client import Client, Script
from lettrine.streams.entries import entries_of
from lettrine.streams.envelopes import encode

_APPEND = Script((files(__package__) / "append.lua").read_text())
_RELEASE = Script((files(__package__) / "release.lua").read_text())

TOMBSTONE_SECONDS = 120


async def read_lines(store: Client, game: str, since: int = 1) -> list[Line]:
    """Return the game's lines from version `since` on."""
    stream = keys.events(game)
    return [
        read_line(entry.body)
        for entry in entries_of(stream, await store.call("XRANGE", stream, f"0-{since}", "+"))
    ]


async def append(store: Client, before: History | None, new: Sequence[Step], after: History) -> bool:
    """Store `new` durably if the stream still ends where `before` does, and tell whether it did."""
    game = after.game.setup.game
    partition = keys.partition_of(game)
    stored = await store.run(
        _APPEND,
        (
            *(keys.events(game), keys.seed(game), keys.tombstone(game)),
            *(keys.feed(partition), keys.deadlines(partition)),
            *[keys.work(kind, partition) for kind in _work_after(after)],
        ),
        game,
        *((before.version, before.hash) if before else (0, "")),
        encode([notice_of(*step) for step in new]),
        deadline_of(after) or "",
        *[part for line, _ in new for part in (line.text, line.hash)],
    )
    return bool(stored)


async def release(store: Client, game: str, head: str) -> None:
    """Delete the game's stream and seed, if the stream ends with `head`."""
    await store.run(
        _RELEASE, (keys.events(game), keys.seed(game), keys.tombstone(game)), head, TOMBSTONE_SECONDS
    )


def _work_after(history: History) -> tuple[keys.Work, ...]:
    return ("archive", "audit") if history.game.over else ()
