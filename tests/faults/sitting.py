"""Players at one game, who note each turn that is acknowledged."""

import asyncio
import time
from contextlib import asynccontextmanager

from tests.faults.line import Line
from tests.faults.player import RETRY_SECONDS, Refusal

# Some turns go both ways at once, so that replicas race for them.
WAYS = [("socket",)] * 6 + [("http",)] * 2 + [("socket", "http")] * 2


class Sitting:
    def __init__(self, load, random, game, players, began):
        """`players` are by seat."""
        self._load, self._random, self._players = load, random, players
        self.played = load.ledger.open(game, list(players.values()), began)
        self.lines = {seat: Line(player, self.played, load.ledger) for seat, player in players.items()}

    async def take(self, seat, turn):
        """Return once the turn is acknowledged, and every socket has it."""
        ways = self._random.choice(WAYS)
        async with asyncio.timeout(self._load.patience):
            while not any(await asyncio.gather(*[self._attempt(way, seat, turn) for way in ways])):
                self._load.ledger.resent += 1
                await asyncio.sleep(RETRY_SECONDS)
            self.played.acknowledged.append((seat, turn))
            await self.until(lambda line: line.standing.get("turn", -1) > turn.get("turn", 1000))

    async def until(self, condition):
        """Wait until each socket meets `condition`, or has heard the end."""
        async with asyncio.timeout(self._load.patience):
            for line in self.lines.values():
                await line.until(lambda line=line: line.over or condition(line))

    async def hear_the_end(self):
        """A failover can take back an ending that a socket has heard. It must then be sent the true one."""
        await self.until(lambda line: line.over)
        self.played.ended = time.monotonic()
        last = (await self.view(min(self.lines)))["hash"]
        async with asyncio.timeout(self._load.patience):
            for line in self.lines.values():
                await line.until(lambda line=line: line.standing.get("hash") == last)

    async def view(self, seat):
        async with asyncio.timeout(self._load.patience):
            return await self._players[seat].insist("GET", f"/games/{self.played.game}")

    def _attempt(self, way, seat, turn):
        if way == "socket":
            return self.lines[seat].attempt(turn)
        return self._players[seat].attempt("POST", f"/games/{self.played.game}/turns", turn)


@asynccontextmanager
async def seated(load, random, game, players, began):
    """Keep the players' sockets open until they have heard the end. A game that cannot go on is a finding."""
    sitting = Sitting(load, random, game, players, began)
    running = [asyncio.create_task(line.run()) for line in sitting.lines.values()]
    try:
        yield sitting
        await sitting.hear_the_end()
    except Refusal as refusal:
        load.ledger.find("refused", game, str(refusal))
    except TimeoutError:
        load.ledger.find("stuck", game, f"no progress for {load.patience} s")
    finally:
        sitting.played.ended = min(sitting.played.ended, time.monotonic())
        for task in running:
            task.cancel()
