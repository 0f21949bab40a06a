"""Inviting an account by name, and offering a rematch."""

from litestar import post
from litestar.params import FromPath, JSONBody

from lettrine.gateway.accounts import guards
from lettrine.gateway.chat.announcements import RematchOffered, announce
from lettrine.gateway.context import gateway_of
from lettrine.gateway.games.limits import GAMES
from lettrine.gateway.games.opening import count_new_game, most_open, open_game
from lettrine.gateway.matchmaking.limits import INVITATIONS
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.problems import problems
from lettrine.messages.game import ShowGame
from lettrine.messages.ids import checked_game_id, new_id
from lettrine.messages.invitations import Challenge, Invite, OfferRematch
from lettrine.messages.views import View


@post("/challenges", operation_id="create_challenge", guards=[guards.player], responses=problems(404, 413))
async def invite(request: Call[str], data: JSONBody[Challenge]) -> View:
    """Invite an account: create a game whose seats are kept for it and the caller. Both must then join."""
    gateway = gateway_of(request)
    await gateway.rates.spend(INVITATIONS, request.user)
    await count_new_game(request, with_bots=False)
    return await open_game(request, Invite(new_id(), request.user, data, most_open(gateway)))


@post("/games/{id:str}/rematch", status_code=200, guards=[guards.player], responses=problems(404, 409))
async def offer_rematch(request: Call[str], id: FromPath[str]) -> View:
    """Offer a rematch, or find the one that is offered. It starts once each of its players has joined."""
    gateway = gateway_of(request)
    old = await gateway.bus.ask(ShowGame(checked_game_id(id), request.user))
    await gateway.rates.spend(GAMES, request.user)
    await count_new_game(request, with_bots=any(player.bot for player in old.players))
    view = await open_game(request, OfferRematch(old.id, request.user, most_open(gateway)))
    announce(gateway.bus, RematchOffered(old.id, view.id))
    return view


ROUTES = (invite, offer_rematch)
