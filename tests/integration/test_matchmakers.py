"""Matchmaking behind the gateway: replicas, crashes, repeats and crowds."""

import asyncio
import json
import random
from collections import Counter

from lettrine.errors import Unavailable
from lettrine.matchmaking.matches import Matches
from lettrine.matchmaking.policy import ANYONE_MS, Seeker
from lettrine.matchmaking.ticket_commands import TicketCommands
from lettrine.matchmaking.tickets import PRESENCE_MS, Matched, Waiting
from lettrine.messages.game import JoinGame
from lettrine.messages.ids import new_id
from lettrine.messages.queue import EnterQueue, LeaveQueue, PollQueue, Pool, Wish
from lettrine.rules.clock import Clock
from lettrine.rules.commands import Join
from lettrine.rules.presets import Rules
from lettrine.streams import keys
from tests.support.queue import beside, own_pool
from tests.support.waiting import wait_for

PLAYERS = 2000
AT_ONCE = 64


def new_pool():
    return Pool("en", Rules(), Clock(**own_pool()["clock"]), False)


def wish_for(pool):
    return Wish(pool.lexicon, pool.rules, pool.clock, pool.rated)


def ticket(pool, now, rating=1500, waited=0, **fields):
    player = new_id()
    seeker = Seeker(player, rating, now - waited, **fields)
    return Waiting(pool, seeker, player=player, heard=now, until=now + PRESENCE_MS)


async def insist(bus, request):
    for _ in range(10):
        try:
            return await bus.ask(request)
        except Unavailable:
            continue
    raise TimeoutError(request)


async def match_of(store, player):
    async with asyncio.timeout(10):
        while True:
            (found,) = await store.read(player)
            if isinstance(found, Matched):
                return found.match
            await asyncio.sleep(0.02)


def test_distant_players_are_paired_by_the_passing_of_time_alone(server):
    async def work(store, bus):
        pool, began = new_pool(), bus.now()
        low, high = ticket(pool, began, -50, ANYONE_MS - 1000), ticket(pool, began, 12_000)
        assert await store.change((None, low), (None, high))
        assert (await match_of(store, high.player)).at >= began + 1000

    beside(server, work)


def test_an_opponent_is_found_beyond_a_crowd_of_blocked_players(server):
    async def work(store, bus):
        pool, now = new_pool(), bus.now()
        crowd = [ticket(pool, now, 1510, waited=-60_000) for _ in range(100)]
        avoided = frozenset(each.player for each in crowd)
        one, other = ticket(pool, now, avoided=avoided), ticket(pool, now, 1520, waited=-60_000)
        # Those who have yet to arrive are not due a look, so only `one` searches.
        assert await store.change(*[(None, each) for each in (*crowd, one, other)])
        assert (await match_of(store, one.player)).players == (one.player, other.player)
        await store.change(*[(each, None) for each in await store.read(*avoided)])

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


class Crowd:
    """Players who queue, change pool and cancel at random, and who join any game that they are given."""

    def __init__(self, bus):
        self.bus = bus
        self.pools = [new_pool() for _ in range(150)]
        self.last = {}

    async def ask(self, request):
        standing = self.last[request.player] = await insist(self.bus, request)
        if standing.game:
            await insist(self.bus, JoinGame(standing.game, Join(request.player, "")))
        return standing.status

    async def visit(self, number):
        player, chance = new_id(), random.Random(number)
        for _ in range(chance.choice((1, 1, 2))):
            if await self.ask(EnterQueue(player, wish_for(chance.choice(self.pools)))) == "matched":
                return
            if chance.random() < 0.5 and await self.ask(LeaveQueue(player)) == "matched":
                return

    def having(self, status):
        return {player for player, standing in self.last.items() if standing.status == status}

    async def poll(self):
        """Tell whether anybody's standing has changed."""
        waiting = self.having("waiting")
        await each_of(self.ask(PollQueue(player)) for player in waiting)
        return waiting != self.having("waiting")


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
        counted = sum(count for _, count in store.zrange(keys.POOLS, 0, -1, withscores=True))
        assert counted == store.zcard(keys.LADDER) == store.zcard(keys.LOOKS)
    seated = [(player, game["game"]) for game in created for player in game["reserved"]]
    statuses = Counter(standing.status for standing in crowd.last.values())
    assert sorted(seated) == sorted((player, crowd.last[player].game) for player in crowd.having("matched"))
    assert statuses.total() == PLAYERS
    assert min(statuses["matched"], statuses["idle"]) > 100
    assert 0 < statuses["waiting"] <= 2 * len(crowd.pools)
