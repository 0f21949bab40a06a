"""Whole games and single turns, over HTTP."""

import pytest

from lettrine.rules import bag
from lettrine.streams import keys
from tests.support.api import Caller, best_turn, guest, play, refusal, started, turn


@pytest.mark.parametrize(
    ("lexicon", "seats", "rules"), [("en", 2, "classic"), ("fr", 3, "club"), ("en", 4, "club")]
)
def test_a_game_is_played_to_its_end(server, lexicon, seats, rules):
    game, players = started(server, seats, lexicon=lexicon, rules=rules)

    view = play(game, players)

    events = players[0].events(game)
    points = [
        sum(e["score"] for e in events if e["type"] == "moved" and e["seat"] == s) for s in range(seats)
    ]
    scores = [player["score"] for player in view["players"]]
    assert scores == [made + lost for made, lost in zip(points, events[-1]["adjustments"], strict=True)]
    assert (view["status"], view["to_move"], view["bag"]) == ("finished", None, 0)
    assert {scores[seat] for seat in view["result"]["winners"]} == {max(scores)}
    assert bag.commitment(game, bytes.fromhex(view["seed"])) == view["commitment"]
    assert [event["version"] for event in events] == list(range(1, view["version"] + 1))
    assert events[-1]["hash"] == view["hash"]


def test_a_new_game_waits_with_its_creator_unseated(server):
    answer = guest(server).post("/games", {"lexicon": "fr"})

    view = answer.json()
    assert answer.status_code == 201
    assert (view["status"], view["players"], view["seat"], view["rack"]) == ("waiting", [], None, None)
    assert (view["version"], view["turn"], view["bag"], view["seed"], view["clock"]) == (
        1,
        0,
        102,
        None,
        None,
    )
    assert view["board"] == ["." * 15] * 15


def test_a_chosen_seed_gives_the_published_deal_whatever_the_nonces(server):
    game, players = started(server, 3, lexicon="fr", seed="noël")

    views = [player.view(game) for player in players]

    assert {view["seat"]: view["rack"] for view in views} == {0: "OOPMETL", 1: "MLNAEPC", 2: "RATTXDE"}
    assert (views[0]["to_move"], views[0]["seeded"]) == (2, True)


def test_the_deal_follows_from_the_seed_and_both_nonces(server):
    ada, bo = guest(server), guest(server)
    game = ada.create()
    ada.join(game, "alpha")
    dealt = bo.join(game, "bravo")

    seed = bytes.fromhex(ada.take(game, turn("resign", 0))["seed"])

    tiles = "".join(tile * count for tile, count in ada.events(game)[0]["tiles"]["counts"].items())
    expected = bag.deal(bag.draw_key(seed, ["alpha", "bravo"]), tiles, 2)
    assert (dealt["rack"], dealt["to_move"]) == (expected.racks[1], expected.first)


def test_tiles_come_in_any_order_case_and_accent(server):
    game, (first, *_) = started(server, 3, lexicon="fr", seed="noël")
    tiles = [{"row": 7, "col": 9, "letter": "t"}, {"row": 7, "col": 10, "letter": "é"}]
    tiles += [{"row": 7, "col": 7, "letter": "D"}, {"row": 7, "col": 8, "letter": "a\u0302"}]

    view = first.take(game, turn("move", 0, tiles=tiles))

    assert view["board"][7] == ".......DATE...."
    assert view["players"][2]["score"] == 10


def test_rule_fields_can_be_set_one_by_one(server):
    game, (first, second) = started(server, rules={"idle_rounds": 1})

    first.take(game, turn("skip", 0))
    view = second.take(game, turn("skip", 1))

    assert view["rules"] == {"seven_tile_bonus": 0, "swap_min_bag": 1, "idle_rounds": 1}
    assert view["result"]["reason"] == "stalemate"


def test_a_skip_sent_twice_around_the_answer_is_one_skip(server):
    game, (first, second) = started(server)
    skip = turn("skip", 0)
    first.take(game, skip)
    second.take(game, turn("skip", 1))

    view = first.take(game, skip)

    assert (view["turn"], view["to_move"]) == (2, view["seat"])


def test_a_move_sent_again_after_the_end_succeeds_and_changes_nothing(server):
    game, (first, second) = started(server, seed="again")
    move = best_turn(first.view(game)) | {"id": "any text: at all, é"}
    first.take(game, move)
    last = second.take(game, turn("resign", 0))

    again = first.take(game, move | {"tiles": move["tiles"][::-1]})

    assert (again["version"], again["hash"]) == (last["version"], last["hash"])


def test_an_id_belongs_to_one_turn_of_one_seat(server):
    game, (first, second) = started(server)
    first.take(game, turn("skip", 0, id="a"))
    second.take(game, turn("skip", 1, id="a"))

    assert refusal(first.send(game, turn("skip", 2, id="a"))) == (409, "id_reused")
    assert refusal(first.send(game, turn("resign", 0, id="a"))) == (409, "id_reused")


def test_a_refused_turn_leaves_its_id_free(server):
    game, (first, _) = started(server)
    assert refusal(first.send(game, turn("skip", 5, id="a"))) == (409, "stale_turn")

    assert first.take(game, turn("skip", 0, id="a"))["turn"] == 1


def test_joining_again_is_harmless_and_needs_no_body(server):
    ada = guest(server)
    game = ada.create()
    joined = ada.post(f"/games/{game}/join")

    assert joined.status_code == 200
    assert ada.join(game, "another") == joined.json()


def test_resigning_needs_no_turn_number_and_no_turn(server):
    game, (first, second) = started(server)

    view = second.take(game, {"type": "resign", "id": "r"})

    assert view["result"]["reason"] == "resignation"
    assert view["result"]["winners"] == [first.view(game)["seat"]]


def test_a_waiting_game_can_be_called_off_by_its_creator_alone(server):
    ada, bo = guest(server), guest(server)
    game = ada.create()
    assert refusal(bo.post(f"/games/{game}/abort")) == (403, "not_a_player")

    view = ada.post(f"/games/{game}/abort").json()

    assert view["status"] == "aborted"
    assert bag.commitment(game, bytes.fromhex(view["seed"])) == view["commitment"]
    assert refusal(bo.post(f"/games/{game}/join")) == (409, "game_over")


def test_every_past_version_is_the_view_that_the_live_game_gave(server):
    game, players = started(server, seed="past")
    spectator, live = Caller(server.url), []
    for _ in range(6):
        play(game, players, 1)
        live += [(caller, caller.view(game)) for caller in (*players, spectator)]

    assert [caller.view(game, version=view["version"]) for caller, view in live] == [view for _, view in live]


def test_names_are_served_as_they_were_typed(server):
    player = guest(server, '  <b>Zoe\u0308</b>  & "co" ')
    game = player.create()

    view = player.join(game)

    assert view["players"][0]["name"] == player.events(game)[1]["name"] == '<b>Zoë</b> & "co"'


def test_a_creation_sent_again_with_its_key_makes_no_second_game(server):
    ada, key = guest(server), {"Idempotency-Key": "first"}
    game = ada.request("POST", "/games", key, json={}).json()["id"]
    assert ada.post(f"/games/{game}/abort").json() == ada.post(f"/games/{game}/abort").json()
    server.wait_until_settled()
    server.redis().delete(keys.GAMES.tombstone(game))

    again = ada.request("POST", "/games", key, json={}).json()

    assert (again["id"], again["status"]) == (game, "aborted")
    assert guest(server).request("POST", "/games", key, json={}).json()["id"] != game
    assert ada.request("POST", "/games", key, json={"seed": "known"}).json()["id"] != game
