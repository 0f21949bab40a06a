"""What the server does with nobody connected."""

import hashlib
import json

import pytest

from lettrine.game_model.deadlines import UNFILLED_MS
from lettrine.streams import keys
from tests.support.accounts import account
from tests.support.api import guest, started
from tests.support.waiting import wait_for


def test_a_game_that_nobody_joins_for_a_week_is_aborted(server):
    ada, store = guest(server), server.redis()
    game = ada.create()
    stream, deadlines = keys.GAMES.events(game), keys.GAMES.deadlines(keys.partition_of(game))
    ((_, fields),) = store.xrange(stream)
    at = json.loads(fields[b"line"])["at"]
    assert store.zscore(deadlines, game) == at + UNFILLED_MS["link"]

    aged = fields[b"line"].replace(str(at).encode(), str(at - UNFILLED_MS["link"]).encode())
    store.delete(stream)
    store.xadd(stream, {"line": aged, "hash": hashlib.sha256(aged).hexdigest()}, "0-1")
    store.zadd(deadlines, {game: at})

    wait_for(lambda: ada.view(game)["status"] == "aborted", "the abort")
    assert ada.events(game)[-1]["reason"] == "expired"
    assert store.zscore(deadlines, game) is None


def test_a_started_game_keeps_its_seed(server):
    game, _ = started(server)

    assert server.redis().ttl(keys.seed(game)) == -1


@pytest.mark.parametrize(("clock", "minutes"), [({"base_seconds": 300}, 3), ({"days_per_turn": 1}, 7 * 1440)])
def test_a_challenge_with_a_live_clock_stands_only_for_minutes(server, clock, minutes):
    view = account(server).post("/challenges", {"name": account(server).name, "clock": clock}).json()

    deadline = server.redis().zscore(keys.GAMES.deadlines(keys.partition_of(view["id"])), view["id"])
    assert deadline == view["at"] + minutes * 60_000
