"""Lists of games, rematches, presence and chat."""

import pytest

from lettrine.matchmaking.invitations import MAX_INVITATIONS
from tests.support.accounts import account
from tests.support.api import Caller, guest, refusal, started, turn


def ids(answer):
    return [view["id"] for view in answer.raise_for_status().json()["games"]]


def test_my_games_puts_my_turn_first_and_drops_those_that_are_over(server):
    ada, bo = guest(server), guest(server)
    mine, theirs, over, waiting = (ada.create(seed="demo") for _ in range(4))
    for game in (mine, theirs, over):
        ada.join(game)
        bo.join(game)
    ada.take(theirs, turn("skip", 0))
    ada.take(over, turn("resign", 0))

    assert ids(ada.get("/me/games")) == [mine, theirs, waiting]
    assert ids(bo.get("/me/games")) == [theirs, mine]


def test_only_public_games_in_play_are_listed_to_watch(server):
    (public, _), (private, _), (over, (player, _)) = (
        started(server, private=p) for p in (False, True, False)
    )
    player.take(over, turn("resign", 0))

    listed = player.get("/games").json()["games"]

    assert {public, private, over} & {view["id"] for view in listed} == {public}
    assert {view["rack"] for view in listed} == {None}


def test_both_players_ask_for_a_rematch_and_get_one_game_like_the_last(server):
    game, (first, second) = started(server, lexicon="fr", clock={"days_per_turn": 2}, seed="old")
    assert refusal(first.post(f"/games/{game}/rematch")) == (409, "game_in_progress")
    first.take(game, turn("resign", 0))
    assert refusal(guest(server).post(f"/games/{game}/rematch")) == (403, "not_a_player")

    offered = first.post(f"/games/{game}/rematch").json()["id"]
    first.join(offered)

    assert second.get(f"/games/{game}/table").json()["rematch"] == offered
    assert ids(second.get("/me/games")) == [offered]
    assert refusal(guest(server).post(f"/games/{offered}/join")) == (409, "game_full")
    view = second.join(second.post(f"/games/{game}/rematch").json()["id"])
    assert (view["id"], view["status"], view["lexicon"], view["seeded"]) == (offered, "playing", "fr", False)
    assert view["time_control"] == {"days_per_turn": 2}


def test_a_rematch_that_is_called_off_can_be_offered_again_five_times_in_all(server):
    game, players = started(server)
    players[0].take(game, turn("resign", 0))
    offers = set()

    for number in range(5):
        offering, declining = players[number % 2], players[1 - number % 2]
        offer = offering.post(f"/games/{game}/rematch").json()
        assert (offer["status"], offer["creator"]) == ("waiting", offering.id)
        assert declining.get(f"/games/{game}/table").json()["rematch"] == offer["id"]
        offers.add(declining.post(f"/games/{offer['id']}/abort").json()["id"])

    assert len(offers) == 5
    assert refusal(players[0].post(f"/games/{game}/rematch")) == (409, "game_over")


def test_a_rematch_with_a_bot_starts_at_once(server):
    player = guest(server)
    game = player.create(bots=["club"])
    player.join(game)
    player.take(game, turn("resign", 0))

    assert player.join(player.post(f"/games/{game}/rematch").json()["id"])["status"] == "playing"


def test_a_page_is_nudged_when_its_opponent_comes_and_goes(server):
    game, (first, second) = started(server)
    seat = second.view(game)["seat"]

    def nudged_until(socket, connected):
        while first.get(f"/games/{game}/table").json()["connected"][seat] != connected:
            assert socket.read() == {"type": "nudge"}

    with first.socket(game, "after=4&nudges=1") as socket:
        nudged_until(socket, False)
        with second.socket(game):
            nudged_until(socket, True)
        nudged_until(socket, False)


def test_chat_is_between_the_players_and_outside_the_log(server):
    game, (first, second) = started(server)
    stranger, text = guest(server), "<b>bien joué</b>"

    assert first.post(f"/games/{game}/chat", {"text": text}).status_code == 204

    assert [line["text"] for line in second.get(f"/games/{game}/table").json()["chat"]] == [text]
    assert stranger.get(f"/games/{game}/table").json()["chat"] == []
    assert refusal(stranger.post(f"/games/{game}/chat", {"text": "hi"})) == (403, "not_a_player")
    first.take(game, turn("resign", 0))
    assert "bien" not in Caller(server.url).get(f"/games/{game}/log").text


@pytest.mark.parametrize(
    "text", ["", "x" * 10_000, "\u202eevil", "two\nlines"], ids=["empty", "long", "rtl", "lines"]
)
def test_a_message_that_cannot_be_shown_is_refused(server, text):
    game, (first, _) = started(server)
    assert refusal(first.post(f"/games/{game}/chat", {"text": text})) == (400, "invalid_request")


def test_a_challenge_keeps_both_seats_and_can_be_declined(server):
    ada, bo = account(server), account(server)

    game = ada.post("/challenges", {"name": bo.name.upper(), "rated": True}).raise_for_status().json()

    assert (game["rated"], game["rules"]["seven_tile_bonus"]) == (True, 50)
    assert ids(bo.get("/me/games")) == [game["id"]]
    assert refusal(guest(server).post(f"/games/{game['id']}/join")) == (409, "game_full")
    assert bo.post(f"/games/{game['id']}/abort").json()["status"] == "aborted"
    assert bo.events(game["id"])[-1]["by"] == bo.id


def test_a_challenge_needs_another_account_that_has_not_blocked_you(server):
    ada, bo = account(server), account(server)
    bo.request("PUT", f"/me/blocks/{ada.id}").raise_for_status()

    assert refusal(ada.post("/challenges", {"name": bo.name})) == (403, "forbidden")
    assert refusal(ada.post("/challenges", {"name": ada.name})) == (400, "invalid_request")
    assert refusal(ada.post("/challenges", {"name": "nobody at all"})) == (404, "not_found")
    assert refusal(guest(server).post("/challenges", {"name": bo.name, "rated": True})) == (
        400,
        "invalid_request",
    )


def test_a_block_ends_the_chat(server):
    game, (first, second) = started(server)
    first.request("PUT", f"/me/blocks/{second.id}").raise_for_status()

    assert refusal(second.post(f"/games/{game}/chat", {"text": "hi"})) == (403, "forbidden")


def test_accepted_challenges_do_not_push_out_one_that_waits(server):
    ada, bo = guest(server), account(server)
    waiting = ada.post("/challenges", {"name": bo.name}).json()["id"]
    for _ in range(MAX_INVITATIONS):
        game = ada.post("/challenges", {"name": bo.name}).json()["id"]
        ada.join(game)
        bo.join(game)

    assert waiting in ids(bo.get("/me/games"))
