"""Offers to call a game off.

An offer is kept beside the log, which records only an agreement. So one player cannot put in a game's log
an event that the other's older verifier would refuse.
"""

from msgspec import Struct

from lettrine.errors import Refused
from lettrine.messages.game import CallOffOffer
from lettrine.rules.game import Game

MOST_OFFERS = 3
"""By seat, so that nobody is pestered."""


class Offers(Struct, frozen=True):
    """The latest offer, and the seat that opened each one."""

    latest: CallOffOffer | None = None
    openers: tuple[int, ...] = ()

    def standing(self, game: Game) -> CallOffOffer | None:
        return self.latest if self.latest and not game.over and game.turn < self.latest.until_turn else None


def with_consent(offers: Offers, game: Game, seat: int) -> Offers:
    """Have `seat` join the offer that stands, or open one, which lapses once another player takes a turn."""
    if offer := offers.standing(game):
        return Offers(CallOffOffer(tuple(sorted({*offer.seats, seat})), offer.until_turn), offers.openers)
    if offers.openers.count(seat) >= MOST_OFFERS:
        raise Refused("forbidden", f"You have offered {MOST_OFFERS} times to call off this game.")
    return Offers(CallOffOffer((seat,), game.turn + 1 + (game.to_move == seat)), (*offers.openers, seat))


def all_agree(offers: Offers, game: Game) -> bool:
    """A house bot always does."""
    offer = offers.standing(game)
    return offer is not None and game.people <= set(offer.seats)
