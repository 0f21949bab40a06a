"""Which games can have house words, and what one may be."""

from lettrine.errors import Refused
from lettrine.rules.board import SIZE
from lettrine.rules.commands import AcceptWord
from lettrine.rules.game import Game
from lettrine.rules.letters import is_spelled


def check_house_word(game: Game, word: str) -> None:
    """Refuse a word that this game could not accept, whoever agreed to it."""
    if game.setup.rated or game.setup.tournament:
        raise Refused("forbidden", "A rated game, or a tournament's, is played with its lexicon alone.")
    if not (2 <= len(word) <= SIZE and is_spelled(word)):
        raise Refused("invalid_request", f"A word has 2 to {SIZE} of the letters A to Z.")


def is_agreed(game: Game, seats: tuple[int, ...]) -> bool:
    """Every person still playing must agree. A house bot always does."""
    return bool(game.people) and game.people <= set(seats)


def check_acceptance(game: Game, accept: AcceptWord) -> None:
    check_house_word(game, accept.word)
    if accept.word in game.house_words:
        raise Refused("invalid_request", f"{accept.word} is already accepted.")
    if not is_agreed(game, accept.seats):
        raise Refused("too_early", "Every person still playing must agree to the word.")
