"""Matchmaking behind the gateway: replicas, crashes, repeats and crowds."""

import asyncio
import json
import random
from collections import Counter
from contextlib import suppress

from lettrine.errors import Unavailable
from lettrine.matchmaking.matches import Matches
from lettrine.matchmaking.policy import ANYONE_MS, Seeker
from lettrine.matchmaking.ticket_commands import TicketCommands
from lettrine.matchmaking.tickets import Matched, Place, Waiting, moved, pool_partition, waiting
from lettrine.messages.game import JoinGame
from lettrine.messages.ids import new_id
from lettrine.messages.queue import EnterQueue, LeaveQueue, PollQueue, Pool, Wish
from lettrine.rules.clock import Clock
from lettrine.rules.commands import Join
from lettrine.rules.presets import Rules
from lettrine.streams import keys
from lettrine.streams.envelopes import REQUEST_LIFE_MS
from tests.support.api import guest
from tests.support.queue import beside, game_of, meet, own_pool, standing
from tests.support.waiting import wait_for

PLAYERS = 2000
AT_ONCE = 64


def new_pool():
    return Pool("en", Rules(), Clock(**own_pool()["clock"]), False)


def wish_for(pool):
    return Wish(pool.lexicon, pool.rules, pool.clock, pool.rated)


def ticket(pool, now, rating=1500, waited=0, **fields):
    return waiting(pool, Seeker(new_id(), rating, now - waited, **fields), now, now)


async def insist(bus, request):
    for _ in range(10):
        try:
            return await bus.ask(request)
        except Unavailable:
            continue
    raise TimeoutError(request)


async def match_of(store, ticket):
    async with asyncio.timeout(10):
        while True:
            (found,) = await store.read(ticket.partition, ticket.player)
            if isinstance(found, Matched):
                return found.match
            await asyncio.sleep(0.02)


def test_distant_players_are_paired_by_the_passing_of_time_alone(server):
    async def work(store, bus):
        pool, began = new_pool(), bus.now()
        low, high = ticket(pool, began, -50, ANYONE_MS - 1000), ticket(pool, began, 12_000)
        assert await store.change((None, low), (None, high))
        assert (await match_of(store, high)).at >= began + 1000

    beside(server, work)


def test_an_opponent_is_found_beyond_a_crowd_of_blocked_players(server):
    async def work(store, bus):
        pool, now = new_pool(), bus.now()
        crowd = [ticket(pool, now, 1510, waited=-60_000) for _ in range(100)]
        avoided = frozenset(each.player for each in crowd)
        one, other = ticket(pool, now, avoided=avoided), ticket(pool, now, 1520, waited=-60_000)
        # Those who have yet to arrive are not due a look, so only `one` searches.
        assert await store.change(*[(None, each) for each in (*crowd, one, other)])
        assert (await match_of(store, one)).players == (one.player, other.player)
        await store.change(*[(each, None) for each in await store.read(one.partition, *avoided)])

    beside(server, work)


def test_a_request_that_is_delivered_again_does_not_undo_a_later_one(server):
    async def work(store, bus):
        player, pool = new_id(), new_pool()
        commands = TicketCommands(store, bus, Matches(store, bus))
        now = bus.now()
        await commands.enter(EnterQueue(player, wish_for(pool)), now)
        await commands.leave(player, now + 1)
        assert (await commands.enter(EnterQueue(player, wish_for(pool)), now)).status == "idle"
        await commands.enter(EnterQueue(player, wish_for(pool)), now + 2)
        assert (await commands.leave(player, now + 1)).status == "waiting"
        assert (await commands.enter(EnterQueue(player, wish_for(new_pool())), now)).pool == pool
        await commands.leave(player, now + 3)

    beside(server, work)


def pools_apart(count):
    """Return pools that are each in a partition of their own."""
    pools = {}
    while len(pools) < count:
        pool = new_pool()
        pools[pool_partition(pool)] = pool
    return list(pools.values())


async def tickets_anywhere(store, player):
    found = await asyncio.gather(*[store.read(partition, player) for partition in keys.PARTITIONS])
    return [ticket for (ticket,) in found if isinstance(ticket, Waiting | Matched)]


def test_requests_that_race_for_pools_in_different_partitions_leave_one_ticket_the_latest_s(server):
    async def race(store, bus, commands, pools, seed):
        player, chance, now = new_id(), random.Random(seed), bus.now()
        asked = [(chance.choice(pools), now + number) for number in range(4)]

        async def enter(pool, at):
            await asyncio.sleep(chance.random() / 100)
            for _ in range(10):
                with suppress(Unavailable):
                    return await commands.enter(EnterQueue(player, wish_for(pool)), at)
            raise TimeoutError(pool)

        await asyncio.gather(*[enter(*each) for each in asked])
        assert [(each.pool, each.heard) for each in await tickets_anywhere(store, player)] == asked[-1:]
        await commands.leave(player, now + 4)
        assert not await tickets_anywhere(store, player)

    async def work(store, bus):
        commands = TicketCommands(store, bus, Matches(store, bus))
        await asyncio.gather(*[race(store, bus, commands, pools_apart(3), seed) for seed in range(50)])

    beside(server, work)


def test_a_move_whose_replica_died_is_finished_and_never_lets_a_ticket_in_behind_it(server):
    async def work(store, bus):
        player, (old, new) = new_id(), pools_apart(2)
        await bus.ask(EnterQueue(player, wish_for(old)))
        place, first = await store.find(player)
        intended = waiting(new, first.seeker, first.heard, bus.now())
        assert await store.change((first, moved(place, intended, bus.now() - REQUEST_LIFE_MS)))

        async with asyncio.timeout(10):
            while not (await store.read(place.partition, player))[0].settled:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        assert await store.place(player, None) == Place(1, intended.partition)
        assert not await store.change((None, first))

        assert (await bus.ask(EnterQueue(player, wish_for(old)))).pool == old
        assert [each.pool for each in await tickets_anywhere(store, player)] == [old]
        await bus.ask(LeaveQueue(player))

    beside(server, work)


def test_the_tickets_of_a_release_with_no_partitions_keep_their_wait_and_their_match(sacrificial_server):
    server, game = sacrificial_server, new_id()
    alone, one, other, gone, newcomer = (guest(server) for _ in range(5))
    pools = own_pool(), own_pool()

    def released(player, kind, pool, **more):
        """As fa683d7 stores a ticket."""
        terms = pool | {"rules": {}, "rated": False}
        seeker = {"player": player.id, "rating": 1500, "since": now - 9000}
        fields = {"pool": terms, "seeker": seeker} if kind != "closed" else {}
        common = {
            "player": player.id,
            "heard": now - 9000,
            "until": now + 40_000,
            "stamp": "0123456789abcdef",
        }
        store.hset("{queue}:tickets", player.id, json.dumps({"type": kind, **fields, **more, **common}))
        store.zadd("{queue}:expiries", {player.id: common["until"]})

    with server.redis() as store:
        with server.down("matchmaking"):
            now = store.time()[0] * 1000
            match = {"game": game, "players": [one.id, other.id], "at": now, "stage": "paired"}
            released(alone, "waiting", pools[0])
            released(gone, "closed", pools[0])
            for player in (one, other):
                released(player, "matched", pools[1], match=match, leaving=False)

        assert alone.insist("GET", "/queue").json()["waited_ms"] >= 9000
        assert not store.keys("{queue}:*")
    assert standing(gone)["status"] == "idle"
    assert game_of(one) == game_of(other) == game
    assert meet(pools[0], newcomer) == game_of(alone)


def test_the_lists_of_a_release_are_deleted_though_nobody_was_waiting(sacrificial_server):
    server = sacrificial_server
    with server.redis() as store:
        with server.down("matchmaking"):
            for key in keys.OLDER_TICKET_LISTS:
                store.zadd(key, {"left": 0})
        wait_for(lambda: not store.keys("{queue}:*"), "the release's keys to go")


class Crowd:
    """Players who queue, change pool and cancel at random, and who join any game that they are given."""

    def __init__(self, bus):
        self.bus = bus
        self.pools = [new_pool() for _ in range(150)]
        self.last = {}

    async def ask(self, request):
        told = self.last[request.player] = await insist(self.bus, request)
        if told.game:
            await insist(self.bus, JoinGame(told.game, Join(request.player, "")))
        return told.status

    async def visit(self, number):
        player, chance = new_id(), random.Random(number)
        for _ in range(chance.choice((1, 1, 2))):
            if await self.ask(EnterQueue(player, wish_for(chance.choice(self.pools)))) == "matched":
                return
            if chance.random() < 0.5 and await self.ask(LeaveQueue(player)) == "matched":
                return

    def having(self, status):
        return {player for player, told in self.last.items() if told.status == status}

    async def poll(self):
        """Tell whether anybody's standing has changed."""
        before = self.having("waiting")
        await each_of(self.ask(PollQueue(player)) for player in before)
        return before != self.having("waiting")


async def each_of(calls):
    async def work():
        for call in calls:
            await call

    await asyncio.gather(*[work() for _ in range(AT_ONCE)])


def test_a_crowd_ends_in_one_game_each_or_waiting_though_a_matchmaker_is_killed(start_server):
    server = start_server()
    victim = server.add_replica("matchmaking")
    with server.redis("BUS") as bus_redis:

        def consumers():
            return bus_redis.xinfo_consumers(keys.requests("matchmaking"), "matchmaking")

        async def both_answer(_store, bus):
            await bus.ask(PollQueue(new_id()))
            return len(consumers()) == 2

        wait_for(lambda: beside(server, both_answer), "two matchmakers")

    async def work(_store, bus):
        crowd = Crowd(bus)

        def visits(numbers):
            for number in numbers:
                if number == PLAYERS * 3 // 5:
                    victim.kill()
                yield crowd.visit(number)

        for first in range(0, PLAYERS, 250):
            await each_of(visits(range(first, first + 250)))
            await crowd.poll()
        while await crowd.poll():
            pass
        return crowd

    crowd = beside(server, work)

    with server.redis() as store:
        streams = store.keys("*:events:*")
        created = [json.loads(store.xrange(stream, count=1)[0][1][b"line"]) for stream in streams]
        assert not store.exists(keys.DEAD_LETTERS)
        for partition in keys.PARTITIONS:
            counted = sum(count for _, count in store.zrange(keys.pools(partition), 0, -1, withscores=True))
            assert counted == store.zcard(keys.ladder(partition)) == store.zcard(keys.looks(partition))
    seated = [(player, game["game"]) for game in created for player in game["reserved"]]
    statuses = Counter(told.status for told in crowd.last.values())
    assert sorted(seated) == sorted((player, crowd.last[player].game) for player in crowd.having("matched"))
    assert statuses.total() == PLAYERS
    assert min(statuses["matched"], statuses["idle"]) > 100
    assert 0 < statuses["waiting"] <= 2 * len(crowd.pools)
