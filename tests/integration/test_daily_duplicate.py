"""The game of the day, on a server whose date the test moves."""

import time

from tests.support.accounts import account
from tests.support.api import Caller, guest, refusal
from tests.support.frames import next_frame
from tests.support.room_api import Room, short_moves
from tests.support.server import Server
from tests.support.shifted_clock import ShiftedClock

DAY = 24 * 3600
SECRET = ("/rounds/1", "/events", "/standings", "/results.csv", "/log", "/sheet", "/audit")


def play_today(player, lexicon="en"):
    room = Room(player, player.insist("POST", f"/daily-duplicates/{lexicon}").json()["id"])
    return room, room.open_round()


def finish(room, view):
    while view["status"] == "playing":
        view = room.close(view["round"])


def test_everybody_has_one_try_at_one_game_which_is_secret_until_the_day_is_over(tmp_path):
    clock = ShiftedClock(tmp_path)
    clock.step(int(DAY / 2 - time.time() % DAY))
    with Server(tmp_path, **clock.variables) as server:
        ada, bo, cy, stranger = account(server), account(server), account(server), Caller(server.url)
        (first, view), (second, same), (unfinished, _) = map(play_today, (ada, bo, cy))
        score, tiles = short_moves(view)[0]
        second.answer(bo, 1, tiles, final=True).raise_for_status()
        finish(first, view)

        assert (same["rack"], play_today(ada)[0].id) == (view["rack"], first.id)
        assert refusal(guest(server).post("/daily-duplicates/en")) == (403, "forbidden")
        assert refusal(second.post("/join", {}, ada)) == (403, "forbidden")
        assert refusal(second.post("/end")) == (403, "forbidden")
        for caller in (bo, stranger):
            hidden = first.read(by=caller)
            assert (hidden["secret"], hidden["seed"], set("".join(hidden["board"]))) == (True, None, {"."})
            assert {refusal(first.get(path, caller)) for path in SECRET} == {(403, "forbidden")}
            with first.socket(caller) as socket:
                assert socket.read()["code"] == "forbidden"
        assert (unfinished.read(by=bo)["rack"], unfinished.read(by=ada)["rack"]) == (None, view["rack"])

        finish(second, second.open_round(2))
        server.wait_until_settled()
        today = ada.get("/daily-duplicates/en").json()
        assert [(each["name"], each["total"]) for each in today["players"]] == [
            (bo.name, score),
            (ada.name, 0),
        ]
        assert first.get("/sheet", bo).text == second.get("/sheet").text
        assert first.read("/audit")["report"]["verdict"] == "verified"
        idle = Room(ada).join(ada)
        server.stop()

        clock.step(31 * DAY)
        server.start()
        with unfinished.socket(cy) as socket:
            assert next_frame(socket, type="room_ended")["reason"] == "day_over"
        assert {first.get(path, stranger).status_code for path in SECRET} == {200}
        assert play_today(ada)[0].id != first.id
        assert stranger.get("/daily-duplicates/en", day=today["day"]).json()["players"] == today["players"]
        # The month in which the server was stopped does not count as idle.
        assert idle.read()["status"] == "waiting"
