"""Tables that play game after game, in a thread of their own, until they are told to finish."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random

import httpx

from tests.bench.prepared import prepared_games
from tests.faults.ledger import Ledger
from tests.faults.player import Player, Refusal
from tests.faults.rooms import play_a_room
from tests.faults.tables import CLOCK, play_a_bot, play_prepared, play_rated, wait_for_the_flag
from tests.faults.tournaments import PLAYERS, play_a_tournament
from tests.support.waiting import wait_for

MOST_GAMES_A_TABLE = 2000
RATED_TABLES = 2
ACCOUNTS = 8
PLAYERS_A_ROOM = 4
TOURNAMENTS = 2


class Load:
    """A player gives up on a game after `patience` seconds without progress."""

    def __init__(self, url, seed, tables=20, think_seconds=0.4, patience=90, mixed=True, rooms=3):
        """Unless `mixed`, the only games are prepared ones: no rating, bot, flag or tournament."""
        self._rooms = rooms
        self.ledger = Ledger()
        self.patience = patience
        self.last_sent = [0.0] * tables
        self._url, self._seed, self._think_seconds, self._mixed = url, seed, think_seconds, mixed
        self._finishing = self._abandoned = False

    def __enter__(self):
        prepared_games()
        self._thread = ThreadPoolExecutor(1)
        self._running = self._thread.submit(asyncio.run, self._run())
        return self

    def __exit__(self, error, *_):
        """Play the games in hand to their end, unless the test has failed."""
        self._finishing, self._abandoned = True, error is not None
        self._thread.shutdown()
        self._running.result()

    def wait_for_a_round(self):
        """Wait until each table of prepared games has played a turn that it sent from now on."""
        now = time.monotonic()
        self.wait_for(lambda: min(self.last_sent) > now, "a turn at every table", self.patience)

    def wait_for(self, condition, what, seconds):
        wait_for(lambda: condition() or self._running.done(), what, seconds)
        assert not self._running.done(), self._running.exception()

    async def think(self, random):
        pause = random.uniform(0.5, 1.5) * self._think_seconds
        await asyncio.sleep(0 if self._finishing else pause)

    async def _run(self):
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=8)
        async with httpx.AsyncClient(
            base_url=f"{self._url}/api/v1", limits=limits, trust_env=False, timeout=6
        ) as http:
            async with asyncio.timeout(self.patience):
                games = await self._kinds_of_game(http)
            tables = asyncio.gather(*[self._keep_playing(*table) for table in enumerate(games)])
            while not self._abandoned and not tables.done():
                await asyncio.wait([tables], timeout=0.5)
            if not self._abandoned:
                tables.result()

    async def _kinds_of_game(self, http):
        def guest():
            return Player(http).sign_in("/guests", {"name": "Ada"})

        games = [
            partial(play_prepared, table=table, guests=[await guest(), await guest()])
            for table in range(len(self.last_sent))
        ]
        for _ in range(self._rooms):
            games.append(partial(play_a_room, guests=[await guest() for _ in range(PLAYERS_A_ROOM)]))
        if self._mixed:
            idle = [
                await Player(http).sign_in(
                    "/accounts", {"name": f"Player {name}", "password": "seven tiles a rack"}
                )
                for name in "ABCDEFGH"[:ACCOUNTS]
            ]
            for number in range(RATED_TABLES):
                clock = {"base_seconds": CLOCK["base_seconds"] - number}
                games.append(
                    partial(play_rated, pool={"lexicon": "en", "rated": True, "clock": clock}, idle=idle)
                )
            for director in idle[:TOURNAMENTS]:
                entrants = [await guest() for _ in range(PLAYERS)]
                games.append(partial(play_a_tournament, director=director, guests=entrants))
            games.append(partial(play_a_bot, guest=await guest()))
            games.append(partial(wait_for_the_flag, guests=[await guest(), await guest()]))
        return games

    async def _keep_playing(self, number, play):
        random = Random(f"{self._seed} table {number}")
        for _ in range(MOST_GAMES_A_TABLE):
            if self._finishing:
                return
            try:
                await play(self, random)
            except Refusal as refusal:
                self.ledger.find("refused", "", str(refusal))
                await self.think(random)
            except TimeoutError:
                self.ledger.find("stuck", "", f"table {number} could not start a game")
