"""A player's channel."""

import json
from contextlib import closing

import pytest
from websockets import ConnectionClosed

from lettrine.client import Client, Refused
from lettrine.streams import keys
from tests.support.accounts import account
from tests.support.api import Caller, best_turn, guest, started, turn
from tests.support.frames import channel, frames_until, next_frame


def invite(sender, invited):
    return sender.post("/challenges", {"name": invited.name}).raise_for_status().json()["id"]


def test_the_channel_opens_with_the_player_s_games(server):
    _, (ada, _) = started(server)
    ada.create()

    with channel(ada) as socket:
        assert socket.read() == {"type": "games"} | ada.get("/me/games").json()


def test_every_open_channel_hears_of_an_invitation_and_of_its_withdrawal(server):
    ada, bo = account(server), account(server)
    with channel(bo) as one, channel(bo) as other:
        assert one.read() == other.read() == {"type": "games", "games": []}

        game = invite(ada, bo)
        assert one.read() == other.read() == {"type": "invitation", "game": game, "view": bo.view(game)}
        ada.post(f"/games/{game}/abort").raise_for_status()

        for socket in (one, other):
            assert next_frame(socket, type="game", game=game)["view"]["status"] == "aborted"
    assert [player["name"] for player in bo.view(game)["players"]] == [ada.name, bo.name]


def test_a_rematch_that_is_accepted_in_one_tab_is_no_longer_an_offer_in_another(server):
    game, (ada, bo) = started(server)
    ada.take(game, turn("resign", 0))
    with channel(bo) as other_tab:
        other_tab.read()
        rematch = ada.post(f"/games/{game}/rematch").json()["id"]
        assert next_frame(other_tab, type="invitation", game=rematch)["view"]["origin"] == "rematch"

        seat = bo.join(rematch)["seat"]

        assert next_frame(other_tab, type="game", game=rematch)["view"]["seat"] == seat


def test_a_player_is_told_of_each_turn_and_of_the_end_and_sees_no_other_rack(server):
    game, (first, second) = started(server, seed="channel")
    before = first.view(game)
    with channel(first) as mine, channel(second) as theirs:
        mine.read(), theirs.read()

        after = first.take(game, best_turn(before))

        told = {key: after[key] for key in ("version", "at", "turn", "to_move")}
        told["tiles"] = first.events(game, before["version"])[0]["tiles"]
        told |= {"type": "turn", "game": game, "scores": [player["score"] for player in after["players"]]}
        assert (mine.read(), theirs.read()) == (told | {"yours": False}, told | {"yours": True})
        assert not any(view["rack"] in json.dumps(second.received) for view in (before, after))
        second.take(game, turn("resign", 0))
        assert mine.read()["view"]["result"]["winners"] == [before["seat"]]


def test_a_channel_hears_nothing_of_other_people_s_games(server):
    stranger = guest(server)
    with channel(stranger) as socket:
        socket.read()
        game, (first, _) = started(server)
        first.take(game, turn("skip", 0))

        own = stranger.create()

        assert [frame["game"] for frame in frames_until(socket, game=own)] == [own]


def test_a_channel_that_may_have_missed_something_is_sent_the_whole_list_again(server):
    game, (ada, _) = started(server)
    with channel(ada) as socket:
        socket.read()

        server.redis().spublish(keys.player_feed(ada.id, 0), "unreadable")

        assert [view["id"] for view in next_frame(socket, type="games")["games"]] == [game]


def test_a_channel_needs_a_token_ends_with_it_and_takes_no_frame(server):
    ada, bo = guest(server), guest(server)
    with channel(Caller(server.url)) as nobody, channel(ada) as signed_out, channel(bo) as talkative:
        signed_out.read(), talkative.read()
        ada.request("DELETE", "/sessions").raise_for_status()
        talkative.connection.send("{}")

        sockets = (nobody, signed_out, talkative)
        assert [each.read()["code"] for each in sockets] == ["unauthenticated"] * 2 + ["invalid_request"]
        for socket in sockets:
            with pytest.raises(ConnectionClosed):
                socket.read()


def test_a_program_accepts_an_invitation_from_its_channel(server):
    ada, bo = account(server), account(server)
    with Client(server.url, bo.token) as client, closing(client.channel()) as frames:
        assert next(frames) == {"type": "games", "games": []}
        ada.join(invite(ada, bo))

        offer = next(frame for frame in frames if frame["type"] == "invitation")

        assert client.game(offer["game"]).join().view.status == "playing"
    with Client(server.url) as nobody, pytest.raises(Refused, match="unauthenticated"):
        next(nobody.channel())
