"""Playing duplicate through the API."""

import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from lettrine.streams import keys
from tests.support.api import Caller, guest, refusal
from tests.support.frames import frames_until, next_frame
from tests.support.room_api import SHEET, Room, across, answer, short_moves, started_room
from tests.support.waiting import wait_for


def sheet_room(server, players=1, **terms):
    return started_room(server, players, sheet=SHEET, **terms)


def test_a_whole_game_is_archived_audited_listed_and_plays_again_from_its_sheet(server):
    room, view, (ada, bo) = started_room(server, 2, lexicon="fr", variant="7et8", joker=True)
    totals, rounds = 0, []
    assert [each["id"] for each in bo.get("/me/duplicates").json()["rooms"]] == [room.id]
    while view["status"] == "playing":
        score, tiles = next(iter(short_moves(view | {"rack": view["rack"].replace("?", "")})), (0, []))
        room.answer(ada, view["round"], tiles, final=True).raise_for_status()
        room.answer(bo, view["round"], [], final=True).raise_for_status()
        rounds.append(room.read(f"/rounds/{view['round']}"))
        assert (rounds[-1]["rack"], rounds[-1]["mine"]["score"]) == (view["rack"], score)
        totals, view = totals + score, room.open_round(view["round"] + 1)
    top_total = sum(each["top"]["score"] for each in rounds)
    live = room.read("/standings"), room.read("/events"), room.get("/log").content
    server.wait_until_settled()

    assert (view["top_total"], view["round"], len(view["seed"])) == (top_total, len(rounds), 64)
    assert [(each["name"], each["rank"], each["negative"]) for each in live[0]["players"]] == [
        (ada.name, 1, totals - top_total),
        (bo.name, 2, -top_total),
    ]
    assert (room.read("/standings"), room.read("/events"), room.get("/log").content) == live
    assert room.read("/audit")["report"]["verdict"] == "verified"
    with server.redis() as store:
        assert store.keys(f"*{room.id}*") == [keys.ROOMS.tombstone(room.id).encode()]
        assert not store.exists(keys.rooms_of(bo.id))
    (past,) = Caller(server.url).get(f"/players/{ada.id}/duplicates").json()["rooms"]
    assert (past["id"], past["total"], past["complete"]) == (room.id, totals, True)
    assert ada.get("/me/export").json()["rooms"] == [past]

    again = Room(ada, lexicon="fr", variant="7et8", joker=True, sheet=room.get("/sheet").text).join(ada)
    again.start()
    for each in rounds[:3]:
        again.close(each["round"])
        replayed = again.read(f"/rounds/{each['round']}")
        assert (replayed["rack"], replayed["top"]) == (each["rack"], each["top"])


def test_a_chosen_seed_gives_one_game_whoever_plays_and_otherwise_nonces_count(server):
    (_, alone, _), (_, three, _) = (started_room(server, count, seed="lundi") for count in (1, 3))
    room, _, (ada, bo) = started_room(server, 2)
    late = guest(server)
    room.close(1)
    missed = room.join(late).read("/rounds/1", late)
    room.close(2)
    room.do("/end")

    assert (missed["mine"]["score"], missed["mine"]["negative"]) == (0, -missed["top"]["score"])
    created, _, started, *_, closed, _, _, _ = map(json.loads, room.get("/log").text.splitlines())
    assert alone["rack"] == three["rack"] == "ADDELNO"
    assert [each["player"] for each in started["players"]] == [ada.id, bo.id]
    assert (created["seeded"], [each["player"] for each in closed["late"]]) == (False, [late.id])


def test_the_last_answer_counts_and_a_repeat_or_a_late_one_changes_nothing(server):
    room, _, (ada, _) = sheet_room(server, 2)
    first, second = answer(1, across(7, 7, "TO")), answer(1, across(7, 7, "TOE"))
    for sent in (first, second, first):
        room.do("/answers", sent)

    assert room.read()["answer"]["id"] == second["id"]
    assert refusal(room.post("/answers", first | {"tiles": second["tiles"]})) == (409, "id_reused")
    assert refusal(room.answer(ada, 2, first["tiles"])) == (409, "too_early")
    assert [room.do("/answers", second | {"final": each})["final"] for each in (True, False)] == [True, True]
    view = room.close(1)
    assert room.do("/close", {"round": 1})["hash"] == view["hash"]
    assert refusal(room.answer(ada, 1, second["tiles"])) == (409, "round_closed")
    assert room.post("/answers", second).status_code == 200
    assert room.read("/rounds/1")["mine"]["word"] == "TOE"


def test_a_bad_placement_is_refused_at_once_and_a_word_only_in_a_checked_room(server):
    room, _, (ada,) = sheet_room(server)
    checked, _, (bo,) = sheet_room(server, checked=True)
    phony = across(7, 7, "QTE")

    assert refusal(room.answer(ada, 1, across(0, 0, "TO"))) == (422, "centre_not_covered")
    assert refusal(room.answer(ada, 1, across(7, 7, "ZA"))) == (422, "tiles_not_on_rack")
    assert refusal(room.answer(ada, 1, [])) == (422, "too_short")
    assert checked.answer(bo, 1, phony).json()["words"] == ["QTE"]
    assert room.answer(ada, 1, phony, final=True).json()["score"] is None
    result = room.read("/rounds/1")
    assert [result["mine"][key] for key in ("score", "valid", "invalid_words")] == [0, False, ["QTE"]]
    assert (result["found"], room.read("/rounds/1", Caller(server.url))["mine"]) == ([], None)


def test_in_a_sheet_s_room_its_words_are_valid_and_nothing_beats_its_top(server):
    room, _, (ada, bo) = sheet_room(server, 2)
    room.answer(ada, 1, across(7, 7, "OAE"), final=True).raise_for_status()
    room.answer(bo, 1, across(7, 7, "TOES"), final=True).raise_for_status()

    assert [room.read("/rounds/1", each)["mine"]["score"] for each in (ada, bo)] == [6, 6]
    assert room.open_round(2)["leave"] == "IQST"
    assert room.close(2)["reason"] == "out"


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"sheet": SHEET.replace(";4", ";5")}, "line 3"),
        ({"sheet": SHEET, "seed": "x"}, "seed"),
        ({"lexicon": "xx"}, "no such lexicon"),
        ({"pause_seconds": 61}, "pause_seconds"),
        ({"variant": "9"}, "variant"),
    ],
)
def test_impossible_terms_are_refused_with_their_cause(server, terms, cause):
    ada = guest(server)
    refused = ada.post("/duplicates", {"lexicon": "en"} | terms)

    assert refusal(refused) == (400, "invalid_request")
    assert cause in refused.json()["detail"]
    assert ada.get("/me/duplicates").json() == {"rooms": []}


def test_a_sheet_s_file_comes_back_as_a_clean_text(server):
    ada, saved = guest(server), SHEET.replace("Club night", "Soirée").replace("\n", "\r\n").encode("utf-16")

    clean = ada.request("POST", "/duplicate-sheets?lexicon=en", content=saved).json()

    assert (clean["rounds"], clean["top_total"]) == (2, 10)
    assert Room(ada, sheet=clean["sheet"]).join(ada).start()["rack"] == "AEIOQST"


def test_time_closes_a_round_and_the_pause_holds_back_the_next_rack(server):
    room, view, (ada,) = sheet_room(server, seconds=1, pause_seconds=1)

    with room.socket(ada) as socket:
        next_frame(socket, type="room_ended")

    stopped, closed, opened = [each for each in socket.events if each["type"] != "time_credited"][4:7]
    assert (stopped["reason"], closed["stage"], opened["round"]) == ("time", "between", 2)
    assert stopped["at"] >= (view["deadline"] or 0)
    assert opened["at"] >= closed["opens_at"] == closed["at"] + 1000


def test_a_pause_is_given_back(server):
    room, before, _ = sheet_room(server, seconds=600)
    paused = room.do("/pause")
    assert room.do("/pause")["hash"] == paused["hash"]

    resumed = room.do("/resume")

    assert (paused["deadline"], paused["paused"], resumed["paused"]) == (None, True, False)
    assert resumed["deadline"] == before["deadline"] + resumed["at"] - paused["at"]


def test_topping_shows_the_score_to_find_and_ends_the_round_when_it_is_found(server):
    room, view, (ada,) = sheet_room(server, topping=True)
    assert refusal(room.post("/join", {}, guest(server))) == (409, "game_full")

    with room.socket(ada) as socket:
        assert socket.send(answer(1, across(7, 7, "QTE")))["code"] == "invalid_words"
        assert socket.send(answer(1, across(7, 7, "TO"), final=True))["score"] == 4
        assert (view["top_score"], room.read()["round"]) == (6, 1)
        assert socket.send(answer(1, across(7, 7, "TOE")))["score"] == 6
    room.open_round(2)
    ended = room.close(2)

    taken = sum(room.read(f"/rounds/{number}")["taken_ms"] for number in (1, 2))
    assert ended["topping_ms"] == taken + 60_000


def test_the_organiser_enters_answers_from_paper_after_time_is_up(server):
    ada, bo = guest(server), guest(server)
    room = Room(ada, sheet=SHEET, seconds=1).join(bo)
    member = room.do("/paper-players", {"id": "one", "name": "=Odile;@1"})
    assert room.do("/paper-players", {"id": "one", "name": "=Odile;@1"}) == member
    room.do("/start")
    wait_for(lambda: room.read()["stage"] == "collecting", "the end of the round's time", 120)

    assert refusal(room.answer(bo, 1, across(7, 7, "TO"))) == (409, "round_closed")
    assert refusal(room.answer(ada, 1, across(7, 7, "TO"), player=bo.id)) == (403, "forbidden")
    assert refusal(room.answer(bo, 1, across(7, 7, "TO"), player=member["id"])) == (403, "forbidden")
    room.answer(ada, 1, across(7, 7, "TO"), player=member["id"]).raise_for_status()
    assert room.read("/paper-players")["players"][0]["answer"]["round"] == 1
    room.do("/close", {"round": 1})

    text = room.get("/results.csv", dialect="fr").content.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(text), delimiter=";")) == [
        ["Place", "Nom", "Total", "Négatif", "Pourcentage", "Coup 1"],
        ["", "Top", "6", "0", "100,00", "6"],
        ["1", "'=Odile;'@1", "4", "-2", "66,67", "4"],
        ["2", "Ada", "0", "-6", "0,00", "0"],
    ]


def test_a_crowd_joins_and_answers_at_once_with_no_event_each_and_one_gains_a_solo(server):
    players = [guest(server) for _ in range(16)]
    room = Room(players[0], sheet=SHEET)

    def reply(player):
        tiles = across(7, 7, "TOE" if player is players[5] else "TO")
        return room.answer(player, 1, tiles, final=True).status_code

    with ThreadPoolExecutor(16) as threads, room.socket(players[5], "counts=always") as socket:
        list(threads.map(room.join, players))
        assert next_frame(socket, type="counts", players=16)["status"] == "waiting"
        assert len(room.read("/standings")["players"]) == 16
        room.start()
        assert set(threads.map(reply, players)) == {200}
        closed = next_frame(socket, type="round_closed")

    assert closed == room.read("/events", players[5], after=5)["events"][0]
    assert (closed["version"], closed["mine"]["solo"], closed["mine"]["total"]) == (6, 10, 16)
    assert [(each["word"], each["players"]) for each in closed["result"]["found"]] == [("TOE", 1), ("TO", 15)]
    first, second = (room.read("/standings", after=after, limit=10) for after in (0, 10))
    assert [each["rank"] for each in first["players"] + second["players"]] == [1] + [2] * 15
    assert (first["next"], second["next"]) == (10, None)


def test_before_a_close_nobody_is_sent_the_top_a_later_rack_or_another_s_answer(server):
    ada, bo, stranger = guest(server), guest(server), Caller(server.url)
    room = Room(ada, seed="lundi").join(ada, bo)
    with room.socket(ada, "counts=always") as organiser, room.socket(stranger, "counts=always") as watcher:
        view = room.start()
        room.do("/answers", answer(1, short_moves(view)[0][1]) | {"id": "secret-of-bo"}, bo)
        for socket in (organiser, watcher):
            frames_until(socket, type="counts", answered=1)
    for caller in (ada, stranger):
        for path in ("", "/events", "/standings", "/results.csv", "/rounds/1", "/log", "/sheet", "/audit"):
            room.get(path, caller)
    sent = "".join(text for caller in (ada, stranger) for _, text in caller.received)

    later = room.close(1)
    top, seed = room.read("/rounds/1")["top"], room.do("/end")["seed"]

    assert view["rack"] in sent
    for secret in ('"letter"', '"score"', "secret-of-bo", top["word"], later["rack"], seed):
        assert secret not in sent


def test_a_room_needs_a_player_and_takes_none_once_it_is_ended(server):
    ada = guest(server)
    key = {"Idempotency-Key": "evening"}
    first, second = (ada.request("POST", "/duplicates", key, json={"private": True}).json() for _ in range(2))
    room = Room(ada, first["id"])

    assert second["id"] == room.id
    assert refusal(room.post("/start")) == (409, "too_early")
    room.join(ada).start()
    room.close(1)
    assert room.do("/end")["reason"] == room.do("/end")["reason"] == "organiser"
    assert refusal(room.post("/join", {}, guest(server))) == (409, "game_over")
    assert refusal(room.answer(ada, 2, [], final=True)) == (409, "round_closed")
    server.wait_until_settled()
    listed = [caller.get(f"/players/{ada.id}/duplicates").json()["rooms"] for caller in (ada, guest(server))]
    assert [[(each["rounds"], each["complete"]) for each in rooms] for rooms in listed] == [[(1, False)], []]
    assert refusal(ada.get(f"/games/{room.id}")) == refusal(ada.get("/duplicates/x")) == (404, "not_found")
