"""The games' streams in Redis, and the lists that each append keeps in step with them."""

import asyncio
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files

from lettrine.formats.log import Line, read_line
from lettrine.game.deadlines import deadline_of
from lettrine.game.history import History, Step
from lettrine.game.sight import notice_of
from lettrine.messages.bots import level_of
from lettrine.streams import keys
from lettrine.streams.client import Client, Script
from lettrine.streams.entries import entries_of
from lettrine.streams.envelopes import encode
from lettrine.streams.work import work_entry

_APPEND = Script((files(__package__) / "append.lua").read_text())
_RELEASE = Script((files(__package__) / "release.lua").read_text())

TOMBSTONE_SECONDS = 120


class Store:
    """With `replicated`, an append succeeds only once a replica has it too."""

    def __init__(self, client: Client, replicated: bool) -> None:
        self._client = client
        self.replicated = replicated

    async def read(self, game: str, since: int = 1) -> list[Line]:
        """Return the game's lines from version `since` on."""
        stream = keys.events(game)
        found = await self._client.call("XRANGE", stream, f"0-{since}", "+")
        return [read_line(entry.body) for entry in entries_of(stream, found)]

    async def append(self, before: History | None, new: Sequence[Step], after: History) -> bool:
        """Store `new` durably if the stream still ends where `before` does, and tell whether it did.

        With nothing new, this only sets the deadline again.
        """
        game = after.game.setup.game
        partition = keys.partition_of(game)
        turned = (before.game.status if before else "waiting") != after.game.status
        stored = await self._client.run(
            _APPEND,
            (
                *(keys.events(game), keys.seed(game), keys.tombstone(game), *_keys_of(partition)),
                *[keys.work(kind, partition) for kind in (_work_after(after, turned) if new else ())],
            ),
            game,
            *((before.version, before.hash) if before else (0, "")),
            after.at,
            encode([notice_of(*step) for step in new]),
            deadline_of(after) or "out",
            *(_listings(after) if turned else ("", "")),
            work_entry(game),
            *[part for line, _ in new for part in (line.text, line.hash)],
            replicated=self.replicated,
        )
        return bool(stored)

    async def release(self, game: str, head: str) -> None:
        """Delete the game's stream and seed, if the stream ends with `head`."""
        its_keys = (keys.events(game), keys.seed(game), keys.tombstone(game))
        await self._client.run(_RELEASE, its_keys, head, TOMBSTONE_SECONDS)

    async def watchable(self, count: int) -> list[str]:
        """Return the public games in play that started last."""
        lists = await asyncio.gather(
            *[
                self._client.call("ZRANGE", keys.watchable(p), 0, count - 1, "REV", "WITHSCORES")
                for p in keys.PARTITIONS
            ]
        )
        found = [
            (float(at), game.decode())
            for each in lists
            for game, at in zip(each[::2], each[1::2], strict=True)
        ]
        return [game for _, game in sorted(found, reverse=True)[:count]]


@cache
def _keys_of(partition: int) -> tuple[str, ...]:
    return tuple(
        name(partition) for name in (keys.feed, keys.heartbeat, keys.deadlines, keys.ticking, keys.watchable)
    )


def _listings(history: History) -> tuple[int | str, int | str]:
    """Return the game's place in `ticking` and in `watchable`, once it has started or ended."""
    setup, playing = history.game.setup, history.game.status == "playing"
    return (
        history.at if playing and setup.clock else "out",
        history.at if playing and not setup.private else "out",
    )


def _work_after(history: History, turned: bool) -> Iterator[keys.Work]:
    game = history.game
    if game.over:
        yield from ("archive", "audit")
    if turned and game.setup.origin == "match" and game.status != "finished":
        yield "match"
    # Bots sit first, and a new game lets them get ready.
    if game.seats and not game.over and level_of(game.seats[game.to_move or 0].player):
        yield "bot"
