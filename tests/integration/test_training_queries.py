"""The queries of training cards, on both databases."""

from fsrs import Rating

from lettrine.lexicons.builtin import shipped
from lettrine.messages.training import AnswerQuestion, Deck, DeleteDeck, ExportCards
from lettrine.records import private_rows, training_cards
from lettrine.rules.clock import DAY_MS


def answer(connection, letters, grade, at=0, id=None, player="a"):
    sent = AnswerQuestion(player, id or str(at), shipped()["en"], letters, [], 0)
    return training_cards.record_answer(connection, sent, letters, grade, at)


def cards(connection, player="a", after=""):
    return {
        card.letters: card.answers
        for card in training_cards.export_cards(connection, ExportCards(player, after))
    }


def test_a_known_card_comes_back_ever_later_and_a_repeat_counts_once(connection):
    first = answer(connection, "AT", Rating.Easy)
    second = answer(connection, "AT", Rating.Good, first)
    missed = answer(connection, "IQ", Rating.Again)

    assert missed < DAY_MS < first < second - first
    assert answer(connection, "AT", Rating.Easy, first + 1, id="0") == second
    assert (cards(connection), cards(connection, after="en AT")) == ({"AT": 2, "IQ": 1}, {"IQ": 1})
    assert training_cards.list_due(connection, "a", "en", DAY_MS, 10) == (["IQ"], 1)
    assert training_cards.not_yet_due(connection, "a", "en", ["AT", "IQ"], DAY_MS) == {"AT"}
    assert training_cards.list_decks(connection, "a", DAY_MS) == [Deck("en", 2, 1, missed)]


def test_cards_are_bounded_and_go_with_their_deck_or_their_player(connection, monkeypatch):
    monkeypatch.setattr(training_cards, "MOST_CARDS", 2)
    for player in "abc":
        for letters, grade in (("AT", Rating.Again), ("IQ", Rating.Easy), ("AZ", Rating.Good)):
            answer(connection, letters, grade, player=player)

    training_cards.delete_deck(connection, DeleteDeck("b", "en"))
    private_rows.forget(connection, "c")

    assert [cards(connection, player) for player in "abc"] == [{"AT": 1, "AZ": 1}, {}, {}]
