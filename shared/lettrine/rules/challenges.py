"""Which words a challenge names, and what it costs under each rule."""

from lettrine.errors import Refused
from lettrine.rules.commands import Challenge
from lettrine.rules.events import Challenged, Withdrawal
from lettrine.rules.game import Game

POINTS_A_WORD = 5


def named_words(game: Game, challenge: Challenge) -> tuple[str, ...]:
    """Return the words that are challenged, sorted, or refuse the challenge."""
    if not game.challengeable:
        raise Refused("nothing_to_challenge", "There is no move to challenge.")
    if not set(challenge.words) <= set(game.challengeable):
        made = ", ".join(game.challengeable)
        raise Refused("nothing_to_challenge", f"The last move made only these words: {made}.")
    return tuple(sorted(set(challenge.words or game.challengeable)))


def ruling(game: Game, challenge: Challenge, all_valid: bool) -> Challenged:
    """Return the outcome of a challenge, with no time charged yet. It never says which word was wrong."""
    words, rule = named_words(game, challenge), game.setup.rules.challenge_rule
    assert game.open_move is not None
    move, points = game.open_move.move, POINTS_A_WORD * len(words)
    if not all_valid:
        return Challenged(1 - move.seat, challenge.id, words, Withdrawal(move.tiles, move.score, move.drawn))
    return Challenged(
        1 - move.seat,
        challenge.id,
        words,
        bonus=points if rule == "five" else 0,
        penalty=points if rule == "fisf" else 0,
        turn_lost=rule == "double",
    )
