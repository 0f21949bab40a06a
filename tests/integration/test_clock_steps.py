"""The date steps, under a server that is running or stopped. Only the server's own processes see it."""

import asyncio
import json
import time

import pytest

from lettrine.gateway.accounts.limits import GUESTS
from lettrine.streams import keys
from lettrine.streams.client import Client
from lettrine.streams.envelopes import encode
from lettrine.streams.server_time import CATCH_UP_AFTER_MS, TOLERANCE_MS, Lead, ServerTime
from tests.support.ageing import deadline_of
from tests.support.api import Caller, guest, my_turn_or_the_end, started, turn
from tests.support.queue import own_pool
from tests.support.server import Server
from tests.support.shifted_clock import ShiftedClock
from tests.support.waiting import wait_for

HOUR, DAY = 3600, 24 * 3600
LONG = {"base_seconds": 600}
SLACK_MS = 500
WARNING = "has stepped"


@pytest.fixture(scope="module")
def clock(tmp_path_factory):
    return ShiftedClock(tmp_path_factory.mktemp("clock"))


@pytest.fixture(scope="module")
def server(clock, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), LETTRINE_RATE_LIMITS="on", **clock.variables) as running:
        yield running


def step_and_wait(server, clock, seconds):
    bus = server.redis("BUS")
    before = bus.get(keys.CLOCK_LEAD)
    clock.step(seconds)
    wait_for(lambda: bus.get(keys.CLOCK_LEAD) != before, "the step to be noticed")


def used_ms(player, game, out_of_seconds):
    """Return what the player on turn has used of their clock."""
    view = player.insist("GET", f"/games/{game}").json()
    return 1000 * out_of_seconds - view["clock"]["remaining_ms"][view["to_move"]]


def skip(player, game):
    """Return the time that the turn was charged, of a long clock, and the outages given back."""
    view = player.insist("POST", f"/games/{game}/turns", turn("skip", 0)).raise_for_status().json()
    credited = sum(each.get("credited_ms", 0) for each in player.events(game, 4))
    return 1000 * LONG["base_seconds"] - view["clock"]["remaining_ms"][view["seat"]], credited


def ms_since(moment):
    return 1000 * (time.monotonic() - moment)


def audited(server, player, game):
    player.insist("POST", f"/games/{game}/turns", turn("resign", 0))
    return wait_for(lambda: player.get(f"/games/{game}/audit").json().get("report"), "the audit")["verdict"]


@pytest.mark.parametrize("steps", [[-HOUR], [HOUR], [DAY, -DAY], [-1]])
def test_a_step_under_a_running_server_costs_and_gives_no_time(server, clock, steps):
    before_the_start = time.monotonic()
    game, (first, _) = started(server, clock=LONG)
    after_the_start = time.monotonic()
    short, (watcher, _) = started(server, clock={"base_seconds": 2})

    for seconds in steps:
        step_and_wait(server, clock, seconds)
    ended = wait_for(lambda: watcher.insist("GET", f"/games/{short}").json()["result"], "the flag")
    least = ms_since(after_the_start)
    charged, credited = skip(first, game)

    assert least - SLACK_MS < charged + credited < ms_since(before_the_start) + SLACK_MS
    assert (ended["reason"], audited(server, first, game)) == ("time", "verified")
    assert WARNING in server.log.read_text()


def test_a_step_back_does_not_lengthen_a_limit(server, clock):
    address, bus = {"X-Forwarded-For": "192.0.2.7"}, server.redis("BUS")
    window = keys.rate_window(GUESTS.name, "192.0.2.7")

    def new_guest():
        return Caller(server.url).request("POST", "/guests", address, json={"name": "Ada"})

    new_guest()
    bus.incrby(keys.rate(GUESTS.name, "192.0.2.7"), GUESTS.count)
    step_and_wait(server, clock, -HOUR)

    assert 0 < int(new_guest().headers["Retry-After"]) <= GUESTS.seconds
    bus.decrby(window, 1000 * GUESTS.seconds)
    assert new_guest().status_code == 201


def test_a_service_gets_its_replies_though_their_stream_expired_around_a_step_back(server, clock):
    player, bus = guest(server), server.redis("BUS")
    player.post("/queue", own_pool()).raise_for_status()
    step_and_wait(server, clock, -HOUR)
    player.insist("POST", "/queue", own_pool()).raise_for_status()

    bus.delete(*bus.keys(keys.replies("matchmaking-*")))

    assert player.insist("POST", "/queue", own_pool()).json()["status"] == "waiting"


def test_work_that_a_dead_process_took_before_a_step_back_is_done(server, clock):
    player, store = guest(server), server.redis()
    game = player.create(bots=["beginner"], seed="demo")
    queue = keys.work("bot", keys.partition_of(game))
    player.join(game)
    view = my_turn_or_the_end(player, game)
    wait_for(lambda: not store.xlen(queue), "the bot to rest")

    with server.down("workers"):
        player.take(game, turn("skip", view["turn"]))
        store.xreadgroup("work", "dying", {queue: ">"})
        assert store.xpending(queue, "work")["pending"] == 1
        step_and_wait(server, clock, -HOUR)

    wait_for(lambda: player.view(game)["turn"] == view["turn"] + 2, "the bot's turn", 60)


def test_a_step_forward_that_lasts_is_followed_and_given_back(server, clock):
    began, bus = time.monotonic(), server.redis("BUS")
    game, (first, _) = started(server, clock=LONG)
    step_and_wait(server, clock, DAY)
    lead = json.loads(bus.get(keys.CLOCK_LEAD))

    # As if it had stepped a while ago.
    bus.set(keys.CLOCK_LEAD, json.dumps(lead | {"since": lead["since"] - CATCH_UP_AFTER_MS}))

    wait_for(lambda: first.insist("GET", f"/games/{game}").json()["version"] > 4, "the time to be given back")
    assert skip(first, game)[0] < ms_since(began)
    assert abs(first.view(game)["at"] / 1000 - clock.seconds - time.time()) < 60


def test_a_step_back_while_stopped_neither_freezes_a_clock_nor_hides_the_next_outage(server, clock):
    slow, (correspondent, _) = started(server, clock={"days_per_turn": 3})
    server.stop()
    clock.step(-HOUR)
    server.start()
    began = time.monotonic()
    game, (first, _) = started(server, clock={"base_seconds": 20})

    server.stop()
    up_for = ms_since(began)
    # Longer than the clock, without the wait.
    clock.step(HOUR + 30)
    server.start()
    again = time.monotonic()

    assert 0 < used_ms(first, game, 20) < up_for + ms_since(again) + 5000
    assert 0 < used_ms(correspondent, slow, 3 * DAY) < 1000 * HOUR / 10
    assert audited(server, first, game) == "verified"


def test_ninety_one_days_off_forfeit_no_game_and_call_off_none(server, clock):
    game, (first, _) = started(server)
    waiting = first.create()
    before = [deadline_of(server, each) for each in (game, waiting)]

    server.stop()
    clock.step(91 * DAY)
    server.start()

    for each, was in zip((game, waiting), before, strict=True):
        wait_for(lambda each=each, was=was: deadline_of(server, each) != was, "the deadline to be looked at")
        assert deadline_of(server, each) == pytest.approx(was + 91 * DAY * 1000, abs=2 * HOUR * 1000)
    assert first.take(game, turn("skip", 0))["status"] == "playing"
    assert first.view(waiting)["status"] == "waiting"


def test_a_process_that_starts_on_a_step_does_not_take_the_others_with_it(server):
    async def lead_after_a_late_cancellation():
        # A database of its own, where no other process reads the lead.
        client = Client(server.settings["LETTRINE_BUS_URL"] + "?db=9")
        new = ServerTime(client, client)
        tasks = [asyncio.create_task(each) for each in (client.write(), new.run())]
        await new.known.wait()
        await client.call("SET", keys.CLOCK_LEAD, encode(Lead(-1000, new.now() - 1000)))
        while abs(await client.now() + (lead := await lead_in(client)) - new.now()) > TOLERANCE_MS:
            pass
        for task in tasks:
            task.cancel()
        return lead

    async def lead_in(client):
        return json.loads(await client.call("GET", keys.CLOCK_LEAD))["ms"]

    assert asyncio.run(lead_after_a_late_cancellation()) == -1000
