"""Two game services, each with a cache of its own."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from lettrine.streams import keys
from tests.support.api import guest, play, refusal, started, turn
from tests.support.waiting import wait_for


@pytest.fixture(scope="module", autouse=True)
def _second_replica(server):
    before = consumers(server)
    with server.temporary_replicas():
        server.add_replica("game")
        wait_for(lambda: consumers(server) - before or server.wait_until_healthy(), "the second replica")
        yield


def consumers(server):
    return {each["name"] for each in server.redis("BUS").xinfo_consumers(keys.requests("game"), "game")}


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(lambda call: call[0](*call[1:]), calls))


def test_racing_turns_have_exactly_one_winner(server):
    game, players = started(server, rules={"idle_rounds": 20})
    for number in range(30):
        player = players[number % 2]
        rack = player.view(game)["rack"]

        answers = at_once(*[(player.send, game, turn("swap", number, tiles=rack[:n])) for n in range(1, 7)])

        assert [refusal(a) for a in answers if a.status_code != 200] == [(409, "stale_turn")] * 5
    assert players[0].view(game)["version"] == 4 + 30


def test_two_replicas_that_both_hold_a_turn_store_only_one(server):
    game, (first, _) = started(server)
    rack, bus = first.view(game)["rack"], server.redis("BUS")

    def askers():
        return {
            entry[b"m"].split(b'"')[3]
            for _, entry in bus.xrange(keys.requests("bag"))
            if game.encode() in entry[b"m"] and b'"draw"' in entry[b"m"]
        }

    with ThreadPoolExecutor(8) as threads:
        with server.paused("bag"):
            sent = []
            while len(askers()) < 2:
                swap = turn("swap", 0, tiles=rack[0])
                sent.append(threads.submit(first.insist, "POST", f"/games/{game}/turns", swap))
                wait_for(
                    lambda swap=swap: swap["id"] in str(bus.xrevrange(keys.requests("game"), count=9)), "it"
                )
        statuses = sorted(each.result().status_code for each in sent)

    assert statuses == [200] + [409] * (len(sent) - 1)
    assert first.view(game)["version"] == 5


def test_copies_of_one_turn_all_succeed_and_count_once(server):
    game, (first, _) = started(server)
    swap = turn("swap", 0, tiles=first.view(game)["rack"])

    answers = at_once(*[(first.send, game, swap)] * 6)

    assert {(answer.status_code, answer.json()["version"]) for answer in answers} == {(200, 5)}


def test_one_of_those_who_race_for_the_last_seat_gets_it(server):
    host, rivals = guest(server), [guest(server) for _ in range(4)]
    for _ in range(10):
        game = host.create()
        host.join(game)

        answers = at_once(*[(rival.post, f"/games/{game}/join") for rival in rivals])

        assert [refusal(a) for a in answers if a.status_code != 200] == [(409, "game_full")] * 3


def test_no_turn_is_refused_from_a_stale_cache(server):
    game, players = started(server)
    assert play(game, players)["status"] == "finished"


def test_a_dead_replica_s_turn_is_taken_over(server):
    game, (first, _) = started(server)

    bus, stream = server.redis("BUS"), keys.requests("game")

    answers, stuck = [], False
    with ThreadPoolExecutor(1) as threads:
        while not stuck:
            assert len(answers) < 60
            # If it is paused while it waits on the stream, it is handed one of these, and never answers.
            with server.paused("game"):
                for _ in range(3):
                    sent = threads.submit(first.send, game, turn("skip", 0, id="once"))
                    while not sent.done():
                        stuck |= bool(bus.xpending_range(stream, "game", "-", "+", 9, idle=300))
                    answers.append(sent.result())

    assert {(answer.status_code, answer.json()["version"]) for answer in answers} == {(200, 5)}
