"""Offering a rematch. Each offer's id follows from the game's, so none needs storing."""

import asyncio

from lettrine.errors import Refused
from lettrine.matchmaking.invitations import cannot_invite
from lettrine.matchmaking.matches import PATIENCE_SECONDS
from lettrine.messages.entrants import FetchEntrant
from lettrine.messages.game import CreateGame, ShowGame
from lettrine.messages.ids import derived_id
from lettrine.messages.invitations import FindRematch, OfferRematch
from lettrine.messages.views import View
from lettrine.streams.bus import Bus

MAX_OFFERS = 5
"""So that nobody is pestered."""


async def offer_rematch(bus: Bus, request: OfferRematch, _at: int) -> View:
    sender = request.sender
    old = await bus.ask(ShowGame(request.game, sender), PATIENCE_SECONDS)
    if old.seat is None:
        raise Refused("not_a_player", "You had no seat in this game.")
    if old.status != "finished":
        raise Refused("game_in_progress", "A rematch follows a game that was played to its end.")
    others = [player.id for player in old.players if not player.bot and player.id != sender]
    entrants = await asyncio.gather(
        *[bus.ask(FetchEntrant(each, old.lexicon), PATIENCE_SECONDS) for each in others]
    )
    if any(entrant.gone or sender in entrant.avoided for entrant in entrants):
        raise cannot_invite()
    _, offer = await _offers(bus, old.id)
    if offer is None:
        raise Refused("game_over", f"This rematch has been called off {MAX_OFFERS} times. Start a new game.")
    game = CreateGame(
        game=offer,
        creator=sender,
        lexicon=old.lexicon,
        rules=old.rules,
        seats=old.seats,
        may_exist=True,
        clock=old.time_control,
        rated=old.rated,
        private=old.private,
        origin="rematch",
        reserved=tuple(player.id for player in old.players),
        bots=tuple(player.id for player in old.players if player.bot),
        most_open=request.most_open,
    )
    return await bus.ask(game, PATIENCE_SECONDS)


async def find_rematch(bus: Bus, request: FindRematch, _at: int) -> str | None:
    last, _ = await _offers(bus, request.game)
    return last


async def _offers(bus: Bus, game: str) -> tuple[str | None, str | None]:
    """Return the id of the last offer, and that of an offer made now: None once all have been called off."""
    last = None
    for number in range(MAX_OFFERS):
        offer = derived_id("rematch", game, str(number))
        try:
            view = await bus.ask(ShowGame(offer, None), PATIENCE_SECONDS)
        except Refused:
            return last, offer
        if view.status != "aborted":
            return offer, offer
        last = offer
    return last, None
