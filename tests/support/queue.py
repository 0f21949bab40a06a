"""Players in the queue. A test that takes a pool of its own can share a server."""

import asyncio
import json
from collections import defaultdict
from contextlib import asynccontextmanager
from itertools import count

import uvloop
from msgspec.structs import replace

from lettrine.matchmaking.ticket_store import TicketStore
from lettrine.streams import keys
from lettrine.streams.bus import Bus
from lettrine.streams.client import Client
from tests.support.waiting import wait_for

_seconds = count(1000)


def own_pool(**fields):
    return {"lexicon": "en", "clock": {"base_seconds": next(_seconds)}} | fields


def enter(player, pool):
    answer = player.post("/queue", pool)
    assert answer.status_code == 202, answer.text
    return answer.json()


def standing(player):
    return player.get("/queue").raise_for_status().json()


def leave(player):
    return player.request("DELETE", "/queue").raise_for_status().json()


def game_of(player):
    return wait_for(lambda: standing(player)["game"], "a match")


def meet(pool, *players):
    """Queue two players, and return the game that they get."""
    for player in players:
        enter(player, pool)
    (game,) = {game_of(player) for player in players}
    return game


def waiting_in(caller, pool):
    pools = caller.get("/pools").raise_for_status().json()["pools"]
    return sum(each["waiting"] for each in pools if each["clock"] == pool["clock"])


@asynccontextmanager
async def connected(store_url, bus_url=None):
    """Yield the ticket store and a bus, as a service has them."""
    client = Client(store_url)
    bus = Bus(Client(bus_url or store_url), client, "test")
    async with asyncio.TaskGroup() as tasks:
        loops = [tasks.create_task(client.write()), tasks.create_task(bus.run())]
        await bus.time.known.wait()
        yield TicketStore(client, bus.now, replicated=False), bus
        for loop in loops:
            loop.cancel()


def beside(server, work):
    """Return what `work(store, bus)` does, with the server's own Redis."""

    async def run():
        settings = server.settings
        async with connected(settings["LETTRINE_REDIS_URL"], settings["LETTRINE_BUS_URL"]) as both:
            return await work(*both)

    return uvloop.run(run())


def age(server, players, milliseconds):
    """Put back the times on these players' tickets, as if that long had gone by."""

    young = {player.id for player in players}

    def older(ticket):
        seeker = replace(ticket.seeker, since=ticket.seeker.since - milliseconds)
        return ticket, replace(ticket, seeker=seeker, until=ticket.until - milliseconds)

    async def work(store, _bus):
        by_partition = defaultdict(list)
        for player in young:
            place, ticket = await store.find(player)
            by_partition[place.partition].append(ticket)
        for tickets in by_partition.values():
            if await store.change(*map(older, tickets)):
                young.difference_update(ticket.player for ticket in tickets)
        return not young

    wait_for(lambda: beside(server, work), "the tickets to age")


def ticket_of(server, player):
    """Return the stored ticket, which a poll would change."""
    with server.redis() as store:
        place = store.get(keys.ticket_place(player.id))
        return json.loads((place and store.hget(keys.tickets(int(place.split()[1])), player.id)) or "{}")


def wait_for_a_look(server, player):
    """Wait until a whole search for this player's opponent has found nobody."""
    with server.redis() as store:
        ticket, times = ticket_of(server, player), set()

        def looked():
            times.add(store.zscore(keys.looks(ticket["partition"]), player.id))
            assert None not in times, "the player was paired"
            return len(times - {ticket["seeker"]["since"]}) > 1

        wait_for(looked, "another look")
