"""Proposals of house words.

They are kept beside the log, which records only a word that all have agreed to. So one player cannot put
their own text in a log that is kept for ever, or an event that the other's older verifier would refuse.
"""

import msgspec

from lettrine.errors import Refused
from lettrine.messages.game import ProposedWord
from lettrine.rules.check import seat_in_play
from lettrine.rules.commands import AcceptWord
from lettrine.rules.game import Game
from lettrine.rules.house_words import check_house_word, is_agreed

ENTRY = "proposed-words"
MOST_PROPOSALS = 20
"""By seat. Agreeing to another's is not counted."""

Proposals = list[ProposedWord]
"""All of a game's, accepted or not."""


def read_proposals(stored: bytes | None) -> Proposals:
    return msgspec.json.decode(stored, type=Proposals) if stored else []


def with_proposal(proposals: Proposals, game: Game, player: str, word: str) -> Proposals:
    """Have `player` agree to the word if it is proposed already, and otherwise propose it."""
    seat = seat_in_play(game, player)
    check_house_word(game, word)
    if any(each.word == word for each in proposals):
        return [
            ProposedWord(word, (*each.seats, seat)) if each.word == word and seat not in each.seats else each
            for each in proposals
        ]
    if sum(each.seats[0] == seat for each in proposals) >= MOST_PROPOSALS:
        raise Refused(
            "forbidden", f"You have proposed {MOST_PROPOSALS} words in this game, which is the most."
        )
    return [*proposals, ProposedWord(word, (seat,))]


def waiting(proposals: Proposals, game: Game) -> Proposals:
    """Return those that are not accepted yet, and that somebody still playing wants."""
    if game.over:
        return []
    return [each for each in proposals if each.word not in game.house_words and game.people & set(each.seats)]


def next_to_accept(proposals: Proposals, game: Game) -> AcceptWord | None:
    agreed = (each for each in waiting(proposals, game) if is_agreed(game, each.seats))
    return next((AcceptWord(each.word, each.seats) for each in agreed), None)
