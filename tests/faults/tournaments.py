"""Swiss tournaments under load, and what is held against them afterwards."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass, field

from tests.faults.player import Refusal
from tests.faults.sitting import seated
from tests.faults.tables import CLOCK, POLL_SECONDS, improvise

PLAYERS = 5
ROUNDS = 3
LEAST_MARGIN = 50
"""Every game here ends by a resignation."""


@dataclass
class PlayedTournament:
    """`told` has, for each round, the games that its players were sent to."""

    id: str
    told: list = field(default_factory=list)


async def play_a_tournament(load, random, director, guests):
    terms = {"name": "Open", "format": "swiss", "rounds": ROUNDS, "clock": CLOCK, "no_show_minutes": 600}
    async with asyncio.timeout(load.patience):
        played = PlayedTournament((await director.insist("POST", "/tournaments", terms))["id"])
    load.ledger.tournaments.append(played)
    path, by_id = f"/tournaments/{played.id}", {guest.id: guest for guest in guests}

    async def until(condition):
        while not condition(await director.insist("GET", path)):  # noqa: ASYNC110
            await asyncio.sleep(POLL_SECONDS)

    try:
        async with asyncio.timeout(load.patience):
            await asyncio.gather(*[guest.insist("POST", f"{path}/join") for guest in guests])
            # Twice at once, so that replicas race to pair the first round.
            await asyncio.gather(*[director.insist("POST", f"{path}/start") for _ in range(2)])
        for number in range(1, ROUNDS + 1):
            async with asyncio.timeout(load.patience):
                await until(lambda view, number=number: view["round"] >= number)
                pairings = (await director.insist("GET", f"{path}/rounds/{number}"))["pairings"]
            played.told.append([each["game"] for each in pairings])
            await asyncio.gather(*[_play(load, random, each, by_id) for each in pairings])
        async with asyncio.timeout(load.patience):
            await until(lambda view: view["status"] == "finished")
    except Refusal as refusal:
        load.ledger.find("refused", played.id, str(refusal))
    except TimeoutError:
        load.ledger.find("stuck tournament", played.id, f"no progress for {load.patience} s")


async def _play(load, random, pairing, by_id):
    players = {seat: by_id[id] for seat, id in enumerate(pairing["players"])}
    async with asyncio.timeout(load.patience):
        for player in players.values():
            began = time.monotonic()
            await player.insist("POST", f"/games/{pairing['game']}/join", {})
    async with seated(load, random, pairing["game"], players, began) as sitting:
        await improvise(load, random, sitting)


def findings_in(played, events, standings, game_logs):
    """Yield the kind and the detail of all that is wrong, given the tournament's log and its games' logs."""
    rounds = [event for event in events if event["type"] == "paired"]
    if [[each["game"] for each in event["pairings"] if "game" in each] for event in rounds] != played.told:
        yield "paired twice", f"its log has rounds {[event['round'] for event in rounds]}, unlike those told"
    counted = Counter(event["pairing"] for event in events if event["type"] == "result_recorded")
    wins, spread = Counter(), Counter()
    for pairing in (each for event in rounds for each in event["pairings"]):
        if "game" in pairing and counted[pairing["number"]] != 1:
            kind = "result counted twice" if counted[pairing["number"]] else "lost result"
            yield kind, f"game {pairing['game']} is counted {counted[pairing['number']]} times"
        for player, margin in zip(pairing["players"], _margins(pairing, game_logs), strict=False):
            wins[player] += margin > 0
            spread[player] += margin
    if {each["id"]: (each["wins"], each["spread"]) for each in standings} != {
        p: (wins[p], spread[p]) for p in wins
    }:
        yield "standings", "they are not what its games' own logs give"


def _margins(pairing, game_logs):
    if "game" not in pairing:
        return [LEAST_MARGIN]
    ended = (game_logs.get(pairing["game"]) or [{}])[-1]
    if "result" not in ended:
        return []
    winner = ended["result"]["winners"][0]
    lead = max(LEAST_MARGIN, ended["scores"][winner] - ended["scores"][1 - winner])
    return [lead if seat == winner else -lead for seat in (0, 1)]
