"""Challenges and calling off, through the API and real bots."""

from lettrine.client import Client
from tests.support.accounts import account
from tests.support.api import best_turn, guest, my_turn_or_the_end, refusal, started, turn
from tests.support.room_api import across
from tests.support.waiting import wait_for

CLUB = {"seven_tile_bonus": 50, "swap_min_bag": 7}


def non_word(view):
    """Return a turn that lays the whole rack in alphabetical order, along the first free edge of a tile."""
    letters, board = sorted(view["rack"].replace("?", "")), view["board"]
    row, col = next(((r - 1, c) for r in range(15) for c in range(15) if board[r][c] != "."), (7, 7))
    return turn("move", view["turn"], tiles=across(row, min(col, 15 - len(letters)), letters))


def test_a_non_word_is_laid_then_withdrawn_once_however_often_the_challenge_is_sent(server):
    game, (mover, challenger) = started(server, rules={"challenge": "five"}, seed="challenged")
    before = mover.view(game)
    assert refusal(mover.send(game, turn("challenge", 0))) == (409, "nothing_to_challenge")
    laid = mover.take(game, non_word(before))
    (word,) = laid["challengeable"]
    assert refusal(challenger.send(game, turn("challenge", 1, words=["CAT"]))) == (
        409,
        "nothing_to_challenge",
    )

    challenge = turn("challenge", 1, words=[word.lower()])
    first, second = challenger.take(game, challenge), challenger.take(game, challenge)

    assert first == second
    assert (first["board"], first["turn"], first["to_move"]) == (before["board"], 1, first["seat"])
    assert mover.view(game)["rack"] == before["rack"]
    mover.take(game, turn("resign", 1))
    report = wait_for(lambda: mover.get(f"/games/{game}/audit").json()["report"], "the audit")
    assert report["verdict"] == "verified"
    assert " -- -" in mover.get(f"/games/{game}/gcg").text


def test_a_challenge_rule_needs_two_seats_and_void_is_never_shown(server):
    player = guest(server)
    assert refusal(player.post("/games", {"rules": {"challenge": "five"}, "seats": 3})) == (
        400,
        "invalid_request",
    )
    assert "challenge" not in player.view(player.create(rules={"challenge": "void"}))["rules"]


def test_an_expert_bot_challenges_a_non_word_and_no_word_and_sees_a_game_to_its_end(server):
    player = guest(server)
    game = player.create(bots=["expert"], rules={"challenge": "double"}, seed="challenged")
    player.join(game)
    player.take(game, non_word(my_turn_or_the_end(player, game)))
    while (view := my_turn_or_the_end(player, game))["status"] == "playing":
        went_out = not view["players"][0]["tiles"]
        player.take(game, turn("challenge", view["turn"]) if went_out else best_turn(view))

    by_bot = [each for each in player.events(game) if each["type"] == "challenged" and each["seat"] == 0]
    assert [bool(each["withdrawal"]) for each in by_bot] == [True]
    assert view["result"]["reason"] == "out"


def test_the_queue_and_invitations_carry_the_rule_and_such_a_game_can_be_rated(server):
    one, other, wish = account(server), account(server), {"lexicon": "en", "rated": True}
    rules = CLUB | {"challenge": "fisf"}
    invited = one.post("/challenges", {"name": other.name, "rules": rules, "rated": True}).json()
    assert (invited["rules"]["challenge"], invited["rated"]) == ("fisf", True)

    for player in (one, other):
        player.post("/queue", wish | {"rules": rules}).raise_for_status()
    view = one.view(wait_for(lambda: one.get("/queue").json()["game"], "the match"))

    assert (view["rules"]["challenge"], view["rated"]) == ("fisf", True)


def test_the_client_challenges_and_calls_off(server):
    with Client(server.url).as_guest("Ada") as ada, Client(server.url).as_guest("Bo") as bo:
        made = ada.create_game(rules={"challenge": "single"}).join()
        games = [made, bo.game(made.id).join()]
        mover = games.pop(made.refresh().to_move)
        (other,) = games
        mover.refresh()
        mover.play("8H", "".join(sorted(mover.view.rack.replace("?", ""))))
        other.refresh()
        assert other.challenge().challengeable == ()
        assert mover.call_off().status == "playing"
        assert other.call_off().status == "aborted"
        assert other.verify()


def test_an_offer_to_call_off_reaches_the_opponent_and_leaves_no_trace_in_the_log_once_declined(server):
    game, (mover, other) = started(server)
    before = mover.view(game)
    with mover.socket(game, f"after={before['version']}&table=1") as socket:
        assert "call_off" not in socket.read()
        assert other.post(f"/games/{game}/call-off").json()["hash"] == before["hash"]
        while (frame := socket.read())["type"] != "call_off":
            pass
    offer = {"seats": [1 - before["seat"]], "until_turn": 1}
    assert frame == {"type": "call_off", **offer}
    assert mover.get(f"/games/{game}/table").json()["call_off"] == offer

    mover.take(game, turn("skip", 0))

    assert "call_off" not in mover.get(f"/games/{game}/table").json()
    assert mover.post(f"/games/{game}/call-off").json()["status"] == "playing"
    assert [other.post(f"/games/{game}/call-off").json()["status"] for _ in range(2)] == ["aborted"] * 2
