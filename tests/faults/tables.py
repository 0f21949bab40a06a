"""The four kinds of game under load. Each function plays one."""

import asyncio
import json
import time

from tests.bench.prepared import prepared_games
from tests.faults.player import Refusal
from tests.faults.sitting import seated
from tests.support.api import best_turn

CLOCK = {"base_seconds": 3600}
SHORT_CLOCK = {"base_seconds": 5}
POLL_SECONDS = 0.5


async def play_prepared(load, random, table, guests):
    """A whole seeded game, whose turns are known beforehand."""
    prepared = random.choice(prepared_games())
    wanted = {"lexicon": prepared.lexicon, "seed": prepared.seed, "rules": "club"}
    game, began = await _started(load, guests, wanted | ({"clock": CLOCK} if random.random() < 0.5 else {}))
    async with seated(load, random, game, dict(enumerate(guests)), began) as sitting:
        for seat, text in prepared.turns:
            await load.think(random)
            sent = time.monotonic()
            await sitting.take(seat, json.loads(text))
            load.ledger.waits.append((sent, time.monotonic()))
            load.last_sent[table] = sent


async def wait_for_the_flag(load, random, guests):
    """Nobody plays. The flag must fall, and not early."""
    game, began = await _started(load, guests, {"lexicon": "en", "clock": SHORT_CLOCK})
    async with seated(load, random, game, dict(enumerate(guests)), began):
        pass


async def play_a_bot(load, random, guest):
    game, began = await _started(load, [guest], {"lexicon": "en", "bots": ["beginner"]})
    async with seated(load, random, game, {1: guest}, began) as sitting:
        await improvise(load, random, sitting)


async def play_rated(load, random, pool, idle):
    """Two of the `idle` accounts meet in the queue. They come back shuffled, so ratings depend on order."""
    accounts = [idle.pop(random.randrange(len(idle))) for _ in range(2)]
    began = time.monotonic()
    try:
        async with asyncio.timeout(load.patience):
            view = await _matched(accounts, pool)
        by_id = {account.id: account for account in accounts}
        players = {seat: by_id[player["id"]] for seat, player in enumerate(view["players"])}
        async with seated(load, random, view["id"], players, began) as sitting:
            await improvise(load, random, sitting)
    finally:
        idle += accounts


async def _started(load, guests, wanted):
    """Return the game, and a time before its start."""
    async with asyncio.timeout(load.patience):
        game = (await guests[0].insist("POST", "/games", wanted))["id"]
        for guest in guests:
            began = time.monotonic()
            await guest.insist("POST", f"/games/{game}/join", {})
    return game, began


async def _matched(accounts, pool):
    for account in accounts:
        await account.insist("POST", "/queue", pool)
    while True:
        standings = [await account.insist("GET", "/queue") for account in accounts]
        games = {standing["game"] for standing in standings}
        if len(games) == 1 and (game := games.pop()):
            try:
                return [await account.insist("POST", f"/games/{game}/join", {}) for account in accounts][-1]
            except Refusal as refusal:
                # An outage can outlast the time to join.
                if "game_over" not in str(refusal):
                    raise
        for account, standing in zip(accounts, standings, strict=True):
            if standing["status"] == "idle":
                await account.insist("POST", "/queue", pool)
        await asyncio.sleep(POLL_SECONDS)


async def improvise(load, random, sitting):
    """A few turns worked out on the spot, and a resignation."""
    line = next(iter(sitting.lines.values()))
    for left in reversed(range(random.randint(3, 7))):
        await sitting.until(lambda line: line.standing.get("to_move") in sitting.lines)
        await load.think(random)
        seat = line.standing.get("to_move")
        if seat in sitting.lines and left:
            await sitting.take(seat, await asyncio.to_thread(best_turn, await sitting.view(seat)))
    if not line.over:
        await sitting.take(random.choice(list(sitting.lines)), {"type": "resign", "id": "resign"})
