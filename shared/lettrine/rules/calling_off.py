"""Ending a game with no result, by the consent of everybody who is still playing."""

from lettrine.errors import Refused
from lettrine.rules.game import Game, is_house_bot

MOST_OFFERS = 3
"""By seat. So that nobody is pestered, and a log stays bounded."""


def all_others_agree(game: Game, seat: int) -> bool:
    """A house bot always agrees."""
    others = [other for other in game.remaining if other != seat]
    return all(other in game.calling_off or is_house_bot(game.seats[other].player) for other in others)


def check_offer(game: Game, seat: int) -> None:
    if game.setup.tournament:
        raise Refused("forbidden", "A tournament's game is played to its end. Ask the director.")
    if seat in game.calling_off:
        raise Refused("too_early", "Your offer to call off the game still stands.")
    if game.seats[seat].call_offs >= MOST_OFFERS and not game.calling_off:
        raise Refused("forbidden", f"You have offered {MOST_OFFERS} times to call off this game.")
