"""The words that a player missed, read from the reviews of their last games."""

from collections.abc import Iterator

import sqlalchemy as sa

from lettrine.lexicons.finder.kinds import letters_of
from lettrine.messages.ids import review_id
from lettrine.messages.results import ListPastGames
from lettrine.messages.reviews import Review
from lettrine.messages.training import Miss
from lettrine.records.history import list_games
from lettrine.records.reviews import fetch_review
from lettrine.records.training_cards import not_yet_due
from lettrine.rules.tiles import RACK_SIZE

GAMES_READ = 30
LEAST_EQUITY_LOST = 10


def list_misses(
    connection: sa.Connection, player: str, lexicon: str, at: int
) -> tuple[dict[str, Miss], tuple[str, ...]]:
    """Return the misses by their letters, the latest game's first, and the games that have no review.

    One that has been asked is left out until its card is due.
    """
    misses: dict[str, Miss] = {}
    unreviewed = []
    for game in list_games(connection, ListPastGames(player, True, None, GAMES_READ)):
        if game.lexicon == lexicon and game.status == "finished":
            if review := fetch_review(connection, review_id(game.id)):
                seat = [each.id for each in game.players].index(player)
                for miss in misses_in(review, game.id, seat):
                    misses.setdefault(letters_of(miss.word), miss)
            else:
                unreviewed.append(game.id)
    resting = not_yet_due(connection, player, lexicon, list(misses), at)
    return {letters: miss for letters, miss in misses.items() if letters not in resting}, tuple(unreviewed)


def misses_in(review: Review, game: str, seat: int) -> Iterator[Miss]:
    """Yield the word of each bingo that was missed, or else of the best move when a turn lost much."""
    for turn in review.turns:
        if turn.seat != seat or turn.played is None:
            continue
        bingos = [move for move in turn.best if len(move.tiles) == RACK_SIZE]
        if bingos and not (turn.played.type == "move" and len(turn.played.tiles) == RACK_SIZE):
            yield Miss(game, turn.turn, bingos[0].word.upper(), bingos[0].score)
        elif (turn.equity_lost or 0) >= LEAST_EQUITY_LOST and (best := turn.choices[0]).type == "move":  # noqa: SIM102
            if best.word.upper() != turn.played.word.upper():
                yield Miss(game, turn.turn, best.word.upper(), best.score)
