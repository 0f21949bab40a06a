"""Rooms through outages, crashes, idleness, limits and backups."""

import asyncio

from lettrine.duplicate.rooms import put_entry, read_entry
from lettrine.eventstore.store import EventStore
from lettrine.gateway.duplicates.limits import MAX_OPEN_ROOMS
from lettrine.messages.ids import new_id
from lettrine.messages.room_views import OwnAnswer
from lettrine.messages.rooms import CreateRoom, NewRoom
from lettrine.room_model.entries import with_answer
from lettrine.room_model.kind import ROOM
from lettrine.rules.duplicate.room import IDLE_MS
from lettrine.streams import keys
from lettrine.streams.client import Client
from tests.support.accounts import ask, lettrine
from tests.support.ageing import age_game
from tests.support.api import guest, refusal
from tests.support.frames import next_frame
from tests.support.room_api import SHEET, Room, across, started_room
from tests.support.waiting import wait_for


def test_an_answer_outlives_a_crash_and_the_outage_is_given_back(sacrificial_server):
    server = sacrificial_server
    room, before, (ada, _) = started_room(server, 2, sheet=SHEET, seconds=600)
    room.answer(ada, 1, across(7, 7, "TOE")).raise_for_status()

    with server.down("duplicate"):
        # Each takes four seconds to fail. What was sent in the last five still gets through.
        assert [room.get().status_code for _ in range(2)] == [503, 503]
    with room.socket(ada) as socket:
        credited = next_frame(socket, type="time_credited")

    assert credited["deadline"] - before["deadline"] >= credited["credited_ms"] > 2000
    room.close(1)
    assert room.read("/rounds/1")["mine"]["word"] == "TOE"


def test_a_round_whose_closing_was_cut_short_closes_by_itself(sacrificial_server):
    server = sacrificial_server
    room, _, (ada,) = started_room(server, sheet=SHEET)
    room.answer(ada, 1, across(7, 7, "TOE")).raise_for_status()

    with server.paused("scoring"):
        assert room.do("/close", {"round": 1})["stage"] == "closing"
        assert refusal(room.answer(ada, 1, across(7, 7, "TO"))) == (409, "round_closed")
        server.kill("duplicate", wait=False)

    assert room.open_round(2)["top_total"] == room.read("/rounds/1")["mine"]["score"] == 6


def test_a_round_closes_though_nobody_follows_up_its_last_final_answer(server):
    room, view, (ada,) = started_room(server, sheet=SHEET)

    async def store_as_a_replica_that_then_dies():
        client = Client(server.settings["LETTRINE_REDIS_URL"])
        writing, store = asyncio.create_task(client.write()), EventStore(ROOM, client, None, replicated=False)
        history = await store.current(room.id)
        read = await read_entry(store, history, ada.id)
        await put_entry(
            store, history, read, with_answer(read.entry, OwnAnswer("a", 1, (), True), view["now"])
        )
        writing.cancel()

    asyncio.run(store_as_a_replica_that_then_dies())

    assert room.open_round(2)["rounds_closed"] == 1


def test_an_idle_room_finishes_as_it_stands_and_a_join_counts_as_activity(server):
    ada = guest(server)
    idle, visited = Room(ada), Room(ada).join(ada)
    for room in (visited, idle):
        age_game(server, room.id, IDLE_MS, keys.ROOMS)

    wait_for(lambda: idle.read()["status"] == "finished", "the room's end")
    with server.redis() as store:
        deadlines = keys.ROOMS.deadlines(keys.partition_of(visited.id))
        wait_for(lambda: store.zscore(deadlines, visited.id) > idle.read()["at"], "a later deadline")

    assert (idle.read()["reason"], visited.read()["status"]) == ("idle", "waiting")


def test_a_player_s_unfinished_rooms_are_limited(limited_server):
    ada = guest(limited_server)
    made = [
        ask(limited_server, CreateRoom(new_id(), ada.id, NewRoom(), False, None))
        for _ in range(MAX_OPEN_ROOMS)
    ]
    other = Room(guest(limited_server))

    assert (
        refusal(ada.post("/duplicates", {})) == refusal(other.post("/join", {}, ada)) == (429, "rate_limited")
    )
    Room(ada, made[0][1]["id"]).do("/end")
    assert other.do("/join", {}, ada)["joined"]


def test_a_lexicon_with_no_playable_word_ends_the_game(server, tmp_path):
    (tmp_path / "words.txt").write_text("QQQ\nZZZZ\n")
    added = lettrine(
        "lexicon", "add", "barren", tmp_path / "words.txt", "--language", "en", "--data", server.data
    )
    assert added.returncode == 0, added.stderr

    room, view, _ = started_room(server, lexicon="barren", seed="lundi")

    assert (view["status"], view["reason"], view["rounds_closed"]) == ("finished", "no_move", 0)
    server.wait_until_settled()
    assert room.read("/audit")["report"]["verdict"] == "verified"
