"""Each player's list of the rooms that they organise or have joined, until those are archived."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from lettrine.duplicate.queries import Queries
from lettrine.duplicate.rooms import RoomStore
from lettrine.errors import Refused
from lettrine.messages.room_views import RoomView
from lettrine.messages.rooms import ListOpenRooms, ReleaseRoom
from lettrine.streams import keys
from lettrine.streams.client import Client
from lettrine.streams.reservations import LIFE_MS


class OpenRooms:
    def __init__(self, store: RoomStore, client: Client, queries: Queries) -> None:
        self._store = store
        self._client = client
        self._queries = queries

    @asynccontextmanager
    async def entering(self, player: str, room: str, most_open: int | None, at: int) -> AsyncIterator[None]:
        """List the room first, so that the limit holds when requests race. A refusal takes it out again."""
        key = keys.rooms_of(player)
        is_new, count = await asyncio.gather(
            self._client.call("ZADD", key, "NX", at, room), self._client.call("ZCARD", key)
        )
        try:
            if is_new and most_open is not None and count > most_open:
                await self.list_all(ListOpenRooms(player), at)
                if await self._client.call("ZCARD", key) > most_open:
                    detail = f"You are in {most_open} unfinished rooms. Finish or end one first."
                    raise Refused("rate_limited", detail, retry_after=60)
            yield
        except Refused:
            if is_new:
                self._client.send("ZREM", key, room)
            raise

    async def list_all(self, request: ListOpenRooms, at: int) -> list[RoomView]:
        """Return the latest first, and forget those that are over or that a failed request left."""
        player, key = request.player, keys.rooms_of(request.player)

        async def view_if_open(room: str, listed_at: int) -> RoomView | None:
            history = await self._store.in_redis(room)
            view = await self._queries.view(history, player, at) if history else None
            is_over = view is not None and view.status == "finished"
            if view and not is_over and (view.joined or view.organiser == player):
                return view
            if is_over or at - listed_at > LIFE_MS:
                await self._client.call("ZREM", key, room)
            return None

        found = await self._client.call("ZRANGE", key, 0, -1, "REV", "WITHSCORES")
        listed = zip(map(bytes.decode, found[::2]), map(int, found[1::2]), strict=True)
        return [view for view in await asyncio.gather(*[view_if_open(*each) for each in listed]) if view]

    async def release(self, request: ReleaseRoom, _at: int) -> None:
        if history := await self._store.in_redis(request.room):
            players = [history.room.setup.organiser, *await self._store.entries.read_all(request.room)]
            await asyncio.gather(
                *[self._client.call("ZREM", keys.rooms_of(p), request.room) for p in players]
            )
            await self._store.redis.release(request.room, request.head)
            # A large room that has ended stays cached, until it is found to be gone.
            await self._store.in_redis(request.room)
