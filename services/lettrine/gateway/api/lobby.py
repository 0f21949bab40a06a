"""Finding games: one's own, those to watch, challenges and rematches."""

import asyncio
from typing import Annotated

from litestar import get, post
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from lettrine.gateway import guards
from lettrine.gateway.api.games import ask_view, open_game
from lettrine.gateway.bodies import Call
from lettrine.gateway.context import Gateway, gateway_of
from lettrine.gateway.limits import CHALLENGES, GAMES
from lettrine.gateway.problems import problems
from lettrine.gateway.rematches import MAX_OFFERS, find_rematch
from lettrine.messages.entrants import Entrant, FetchEntrant, FindAccount
from lettrine.messages.ids import checked_game_id, new_id
from lettrine.messages.requests import CreateGame, ListWatchable, ShowGame
from lettrine.messages.views import View
from lettrine.rules.clock import Clock
from lettrine.rules.presets import PRESETS, Preset, Rules, rules_of
from lettrine.rules.refusal import Refused

WATCHABLE = 20


class Games(Struct, frozen=True):
    games: list[View]


class Challenge(Struct, frozen=True, forbid_unknown_fields=True):
    """`name` is an account's. The rules are `club` if it is rated, and otherwise `classic`."""

    name: Annotated[str, Meta(max_length=200)]
    lexicon: Annotated[str, Meta(max_length=100)] = "en"
    rules: Preset | Rules | None = None
    clock: Clock | None = None
    rated: bool = False
    private: bool = False


@get("/me/games", guards=[guards.player], responses=problems())
async def list_my_games(request: Call[str]) -> Games:
    """List the caller's games under way and invitations, those that wait for them first."""
    gateway = gateway_of(request)
    views = await gateway.open_games.views(request.user)
    views.sort(key=lambda view: (not _awaits(view, request.user), view.status != "playing", -view.at))
    return await _named(gateway, views)


@get("/games", guards=[guards.anyone], responses=problems())
async def list_games(request: Call[str | None]) -> Games:
    """List the newest public games in play, as a spectator sees them."""
    gateway = gateway_of(request)
    return await _named(gateway, await gateway.bus.ask("game", ListWatchable(WATCHABLE), list[View]))


@post("/challenges", guards=[guards.player], responses=problems(404, 413))
async def create_challenge(request: Call[str], data: JSONBody[Challenge]) -> View:
    """Create a game whose seats are kept for the caller and an account. Both must then join it."""
    gateway, rules = gateway_of(request), rules_of(data.rules or ("club" if data.rated else "classic"))
    await gateway.limits.spend(CHALLENGES, request.user)
    other = await gateway.bus.ask("records", FindAccount(data.name), str)
    if other == request.user:
        raise Refused("invalid_request", "You cannot challenge yourself.")
    entrant = await _unblocked(gateway, request.user, data.lexicon, [other])
    if data.rated and not (entrant.account and rules == PRESETS["club"]):
        raise Refused("invalid_request", "A rated game needs an account and the `club` rules.")
    await gateway.open_games.check_invitation(request.user, other)
    game = CreateGame(
        *(new_id(), request.user, data.lexicon, rules, 2, None),
        clock=data.clock,
        rated=data.rated,
        private=data.private,
        origin="challenge",
        reserved=(request.user, other),
    )
    view = await open_game(request, game)
    gateway.open_games.invite(other, view.id)
    return view


@post("/games/{id:str}/rematch", status_code=200, guards=[guards.player], responses=problems(404, 409))
async def offer_rematch(request: Call[str], id: FromPath[str]) -> View:
    """Offer a rematch, or find the one that is offered. It starts once each of its players has joined."""
    gateway, old = gateway_of(request), await ask_view(request, ShowGame(checked_game_id(id), request.user))
    if old.seat is None:
        raise Refused("not_a_player", "You had no seat in this game.")
    if old.status != "finished":
        raise Refused("game_in_progress", "A rematch follows a game that was played to its end.")
    await gateway.limits.spend(GAMES, request.user)
    others = [player.id for player in old.players if not player.bot and player.id != request.user]
    if others:
        await _unblocked(gateway, request.user, old.lexicon, others)
    _, offer = await find_rematch(gateway.bus, old.id)
    if offer is None:
        raise Refused("game_over", f"This rematch has been called off {MAX_OFFERS} times. Start a new game.")
    game = CreateGame(
        *(offer, request.user, old.lexicon, old.rules, old.seats, None),
        may_exist=True,
        clock=old.time_control,
        rated=old.rated,
        private=old.private,
        origin="rematch",
        reserved=tuple(player.id for player in old.players),
        bots=tuple(player.id for player in old.players if player.bot),
    )
    view = await open_game(request, game)
    for other in others:
        gateway.open_games.invite(other, view.id)
    gateway.tables.nudge(old.id)
    return view


def _awaits(view: View, player: str) -> bool:
    if view.status == "playing":
        return view.seat is not None and view.seat == view.to_move
    return any(each.id == player and not each.joined for each in view.players)


async def _unblocked(gateway: Gateway, player: str, lexicon: str, others: list[str]) -> Entrant:
    entrant = await gateway.bus.ask("records", FetchEntrant(player, lexicon), Entrant)
    if set(others) & set(entrant.avoided):
        raise Refused("forbidden", "You cannot invite this player.")
    return entrant


async def _named(gateway: Gateway, views: list[View]) -> Games:
    return Games(await asyncio.gather(*map(gateway.identities.named_view, views)))
