"""Senses, the finder and drills, through the client."""

import pytest

from lettrine.client import Client, Refused
from lettrine.messages.training import Miss
from tests.support.api import Caller, guest, refusal, started, turn
from tests.support.waiting import wait_for
from tests.support.words import lexicon


def test_a_visitor_reads_a_sense_and_pages_through_a_search(server):
    with Client(server.url) as client:
        french = client.lexicon("fr")
        (entry,) = wait_for(lambda: french.look_up("Bruma").entries, "the senses", 120)
        assert (entry.spelling, entry.lemma, entry.source) == ("bruma", "brumer", "Wiktionnaire")
        assert list(french.search("pattern", "??é")) == [w for w in lexicon("fr") if w[2:] == "E"]
        assert list(french.search("pattern", "???")) == [w for w in lexicon("fr") if len(w) == 3]
        with pytest.raises(Refused, match="Only a pattern"):
            next(french.search("hooks", "*"))
    assert refusal(Caller(server.url).get("/lexicons/fr/drill", kind="due")) == (401, "unauthenticated")


def test_a_guest_drills_and_their_cards_are_exported(server):
    ada = guest(server)
    with Client(server.url, ada.token) as client:
        french = client.lexicon("fr")
        drill = french.drill("probability", length=7, limit=2)
        first, second = drill.questions
        assert french.drill(after=1, limit=1).questions == [second]
        assert {len(each.letters) for each in french.drill("length", length=5).questions} == {5}
        assert {len(each.letters) for each in french.drill("short").questions} == {2}

        right = french.answer(first.letters[::-1], [word.lower() for word in first.words], 1)
        wrong = french.answer(second.letters, ["zzz", *second.words[1:]], 1)

    assert (drill.next, right.right, wrong.right) == (2, True, False)
    assert (wrong.missed, wrong.wrong) == (second.words[:1], ["ZZZ"])
    assert ada.get("/me/training").json()["decks"] == [
        {"lexicon": "fr", "cards": 2, "due": 0, "next_due": wrong.due}
    ]
    assert {card["letters"] for card in ada.get("/me/export").json()["training_cards"]} == {
        first.letters,
        second.letters,
    }


def test_a_word_missed_in_a_reviewed_game_is_asked_until_it_is_answered(server):
    game, (ada, bo) = started(server, rules="club", seed="missed words")
    ada.take(game, turn("skip", 0))
    bo.take(game, turn("resign", 1))
    with Client(server.url, ada.token) as client:
        english = client.lexicon("en")
        assert wait_for(lambda: english.drill("missed").unreviewed, "the archive") == (game,)
        best = client.coach.review(game).turns[0].choices[0]

        (question,) = wait_for(lambda: english.drill("missed").questions, "the stored review")

        assert question.missed == Miss(game, 1, best.word.upper(), best.score)
        assert question.missed.word in question.words
        english.answer(question.letters, question.words, 1)
        assert english.drill("missed").questions == []
    assert bo.get("/lexicons/en/drill", kind="missed").json()["questions"] == []
