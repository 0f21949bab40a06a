"""Past what it can hold, a process refuses at once, and recovers."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from lettrine.errors import Unavailable
from lettrine.messages.game import ShowGame
from lettrine.streams.bus import MAX_WAITING
from tests.support.api import refusal, started, turn
from tests.support.queue import beside


def test_requests_past_the_limit_are_refused_without_waiting(sacrificial_server):
    server = sacrificial_server
    game, (first, _) = started(server)

    async def flood(_store, bus):
        asked = [bus.ask(ShowGame(game, None)) for _ in range(MAX_WAITING + 1)]
        assert [each.done() for each in asked] == [False] * MAX_WAITING + [True]
        with pytest.raises(Unavailable, match="too many requests"):
            await asked.pop()
        outcomes = await asyncio.gather(*asked, return_exceptions=True)
        assert {type(outcome) for outcome in outcomes} == {Unavailable}

    with server.paused("game"), ThreadPoolExecutor(1) as thread:
        shown = thread.submit(first.get, f"/games/{game}")
        beside(server, flood)
        assert refusal(shown.result()) == (503, "unavailable")

    assert first.insist("POST", f"/games/{game}/turns", turn("skip", 0)).json()["turn"] == 1
