"""Ending the sockets of a token that has ended. One task watches for all, since a task each costs memory."""

import asyncio
from collections.abc import Iterable
from functools import partial
from itertools import cycle

from lettrine.errors import Refused, Unavailable
from lettrine.gateway.accounts.tokens import Tokens, owner_named_in
from lettrine.streams import keys
from lettrine.streams.client import Client
from lettrine.streams.follow import follow

RECHECK_SECONDS = 60
"""For a sign-out whose announcement was lost."""
AT_ONCE = 200


class TokenRevocation:
    """`run` must be running. Redis is asked only about the players who may have been signed out."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._watched: dict[str, dict[asyncio.Future[None], str]] = {}
        self._to_check: set[str] = set()
        self._check_wanted = asyncio.Event()

    def watch(self, token: str) -> asyncio.Future[None]:
        """Return what raises Refused once `token` has ended. Cancel it to stop watching."""
        player, ending = owner_named_in(token), asyncio.get_running_loop().create_future()
        self._watched.setdefault(player, {})[ending] = token
        ending.add_done_callback(partial(self._stop_watching, player))
        self._check_soon([player])
        return ending

    async def run(self, store: Client) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._recheck_each_in_turn())
            tasks.create_task(self._make_checks())
            await follow(
                store,
                keys.SIGN_OUTS,
                lambda entry: self._check_soon([entry.body.decode(errors="replace")]),
                lambda: self._check_soon(self._watched),
            )

    def _stop_watching(self, player: str, ending: asyncio.Future[None]) -> None:
        del self._watched[player][ending]
        if not self._watched[player]:
            del self._watched[player]

    def _check_soon(self, players: Iterable[str]) -> None:
        self._to_check.update(player for player in players if player in self._watched)
        self._check_wanted.set()

    async def _recheck_each_in_turn(self) -> None:
        for second in cycle(range(RECHECK_SECONDS)):
            await asyncio.sleep(1)
            self._check_soon([player for player in self._watched if hash(player) % RECHECK_SECONDS == second])

    async def _make_checks(self) -> None:
        while await self._check_wanted.wait():
            self._check_wanted.clear()
            while players := [self._to_check.pop() for _ in range(min(AT_ONCE, len(self._to_check)))]:
                watched = [each for player in players for each in self._watched.get(player, {}).items()]
                try:
                    await asyncio.gather(*[self._check(ending, token) for ending, token in watched])
                except Unavailable:
                    self._check_soon(players)
                    await asyncio.sleep(1)

    async def _check(self, ending: asyncio.Future[None], token: str) -> None:
        if await self._tokens.player_of(token) is None and not ending.done():
            ending.set_exception(Refused("unauthenticated", "You have been signed out."))
