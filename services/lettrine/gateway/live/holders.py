"""Ending the sockets of a token that has ended. One task watches for all, since a task each costs memory."""

import asyncio
from collections.abc import Iterable
from functools import partial
from itertools import cycle

from lettrine.gateway.sign_ins import SignIns, claimed
from lettrine.rules.refusal import Refused
from lettrine.streams import keys
from lettrine.streams.client import Client
from lettrine.streams.connection import Unavailable
from lettrine.streams.follow import follow

RECHECK_SECONDS = 60
"""For a sign-out whose announcement was lost."""
AT_ONCE = 200


class Holders:
    """`run` must be running. Redis is asked only about the players who are in doubt."""

    def __init__(self, sign_ins: SignIns) -> None:
        self._sign_ins = sign_ins
        self._held: dict[str, dict[asyncio.Future[None], str]] = {}
        self._doubted: set[str] = set()
        self._stirred = asyncio.Event()

    def hold(self, token: str) -> asyncio.Future[None]:
        """Return what raises Refused once `token` has ended. Cancel it to let go."""
        player, ending = claimed(token), asyncio.get_running_loop().create_future()
        self._held.setdefault(player, {})[ending] = token
        ending.add_done_callback(partial(self._let_go, player))
        self._doubt([player])
        return ending

    async def run(self, store: Client) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._doubt_each_in_turn())
            tasks.create_task(self._settle_doubts())
            await follow(
                store,
                [keys.SIGN_OUTS],
                lambda entry: self._doubt([entry.body.decode(errors="replace")]),
                lambda _missed: self._doubt(self._held),
            )

    def _let_go(self, player: str, ending: asyncio.Future[None]) -> None:
        del self._held[player][ending]
        if not self._held[player]:
            del self._held[player]

    def _doubt(self, players: Iterable[str]) -> None:
        self._doubted.update(player for player in players if player in self._held)
        self._stirred.set()

    async def _doubt_each_in_turn(self) -> None:
        for second in cycle(range(RECHECK_SECONDS)):
            await asyncio.sleep(1)
            self._doubt([player for player in self._held if hash(player) % RECHECK_SECONDS == second])

    async def _settle_doubts(self) -> None:
        while await self._stirred.wait():
            self._stirred.clear()
            while players := [self._doubted.pop() for _ in range(min(AT_ONCE, len(self._doubted)))]:
                held = [each for player in players for each in self._held.get(player, {}).items()]
                try:
                    await asyncio.gather(*[self._check(ending, token) for ending, token in held])
                except Unavailable:
                    self._doubt(players)
                    await asyncio.sleep(1)

    async def _check(self, ending: asyncio.Future[None], token: str) -> None:
        if await self._sign_ins.player_of(token) is None and not ending.done():
            ending.set_exception(Refused("unauthenticated", "You have been signed out."))
