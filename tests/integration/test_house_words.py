"""House words, through the API."""

from tests.integration.test_challenges import non_word
from tests.support.api import guest, refusal, started
from tests.support.waiting import wait_for


def test_a_refused_word_is_proposed_agreed_to_played_and_audited(server):
    game, (mover, other) = started(server, seed="challenged")
    before = mover.view(game)
    move = non_word(before)
    (word,) = mover.send(game, move).json()["words"]
    with other.socket(game, f"after={before['version']}&table=1") as socket:
        assert "proposed_words" not in socket.read()
        assert mover.post(f"/games/{game}/words", {"word": word.lower()}).json()["hash"] == before["hash"]
        while (frame := socket.read())["type"] != "proposed_word":
            pass
    proposal = {"word": word, "seats": [before["seat"]]}
    assert frame == {"type": "proposed_word", **proposal}
    assert other.get(f"/games/{game}/table").json()["proposed_words"] == [proposal]
    assert "proposed_words" not in guest(server).get(f"/games/{game}/table").json()
    assert refusal(mover.send(game, move)) == (422, "invalid_words")

    views = [other.post(f"/games/{game}/words", {"word": word}).json() for _ in range(2)]

    assert [(view["house_words"], view["version"]) for view in views] == [([word], before["version"] + 1)] * 2
    assert "proposed_words" not in other.get(f"/games/{game}/table").json()
    mover.take(game, move)
    other.take(game, {"type": "resign", "id": "r"})
    audit = wait_for(lambda: mover.get(f"/games/{game}/audit").json()["report"], "the audit")
    assert (audit["verdict"], audit["house_words"]) == ("verified", [word])


def test_words_are_accepted_when_the_only_player_who_had_not_agreed_leaves(server):
    game, (first, second, third) = started(server, seats=3)
    for player in (first, second):
        for word in ("ZORG", "BLURP"):
            assert player.post(f"/games/{game}/words", {"word": word}).json()["house_words"] == []
    third.take(game, {"type": "resign", "id": "r"})
    assert first.view(game)["house_words"] == ["ZORG", "BLURP"]


def test_a_block_stops_proposals_as_it_does_chat(server):
    game, (ada, bo) = started(server)
    bo.request("PUT", f"/me/blocks/{ada.id}").raise_for_status()

    assert refusal(ada.post(f"/games/{game}/words", {"word": "INSULT"})) == (403, "forbidden")
    assert "proposed_words" not in bo.get(f"/games/{game}/table").json()
