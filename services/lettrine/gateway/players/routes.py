"""Profiles, past games, ratings and leaderboards."""

import re
from collections.abc import Sequence
from typing import Annotated

from litestar import get
from litestar.params import FromPath, FromQuery, QueryParameter
from msgspec import Struct
from msgspec.structs import replace

from lettrine.errors import Refused
from lettrine.gateway.accounts import guards
from lettrine.gateway.context import Connection, gateway_of
from lettrine.gateway.lexicons.routes import Short, clubs_of_caller
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.paging import Limit
from lettrine.gateway.transport.problems import problems
from lettrine.lexicons.club_lists import club_of
from lettrine.messages import results
from lettrine.messages.accounts import Identity
from lettrine.messages.dictionary import FindLexicon
from lettrine.messages.game import ShowGame
from lettrine.messages.ids import checked_game_id
from lettrine.messages.results import MAX_RANK, GameRatings, PastGame, PastPlayer, Ranked, RatingPoint

MAX_POINTS = 500

_CURSOR = re.compile(r"([0-9]{1,15})-([a-z0-9]{1,32})")


class Player(Struct, frozen=True):
    """Guests may share a name, with each other and with an account. `bot` is ours, or a declared one."""

    # A score sheet has a Player too, so OpenAPI names this one by its module, and that name is public.
    __module__ = "lettrine.gateway.api.players"

    id: str
    name: str
    account: bool
    bot: bool


class Profile(Player, frozen=True):
    """`ratings` are by lexicon."""

    counts: results.Counts
    ratings: dict[str, results.LexiconRating]


class History(Struct, frozen=True):
    """`next` is the `before` of the next page, if there is one."""

    games: list[PastGame]
    next: str | None


class Chart(Struct, frozen=True):
    points: list[RatingPoint]


class Leaderboard(Struct, frozen=True):
    """`next` is the `after` of the next page, if there is one."""

    players: list[Ranked]
    next: int | None


@get("/players/{id:str}", guards=[guards.anyone], responses=problems(404))
async def show_player(request: Call[str | None], id: FromPath[str]) -> Profile:
    """Show a player, their results and their ratings."""
    return await profile_of(request, id)


@get("/players/{id:str}/games", guards=[guards.anyone], responses=problems(404))
async def list_past_games(
    request: Call[str | None], id: FromPath[str], before: FromQuery[str | None] = None, limit: Limit = 20
) -> History:
    """List a player's games that are over, newest first. Private ones are shown to that player alone."""
    await gateway_of(request).identities.existing(id)
    return await history_of(request, id, before, limit)


@get("/players/{id:str}/ratings/{lexicon:str}", guards=[guards.anyone], responses=problems(404))
async def show_chart(
    request: Call[str | None],
    id: FromPath[str],
    lexicon: Short,
    limit: Annotated[int, QueryParameter(ge=1, le=MAX_POINTS)] = 200,
) -> Chart:
    """List a player's rating after each of their latest rated games, oldest first."""
    gateway = gateway_of(request)
    await gateway.identities.existing(id)
    asked = results.ListRatingPoints(id, await _known(request, lexicon), limit)
    return Chart(await gateway.bus.ask(asked))


@get("/leaderboards/{lexicon:str}", guards=[guards.anyone], responses=problems(404))
async def show_leaderboard(
    request: Call[str | None],
    lexicon: Short,
    after: Annotated[int, QueryParameter(ge=0, lt=MAX_RANK)] = 0,
    limit: Limit = 50,
) -> Leaderboard:
    """Rank the accounts after rank `after`: settled ratings, then provisional ones. Bots are left out."""
    gateway, limit = gateway_of(request), min(limit, MAX_RANK - after)
    asked = results.ListLeaders(await _known(request, lexicon), after, limit + 1)
    found = await gateway.bus.ask(asked)
    return Leaderboard(
        await gateway.identities.with_names(found[:limit]),
        after + limit if len(found) > limit and after + limit < MAX_RANK else None,
    )


@get("/games/{id:str}/ratings", guards=[guards.anyone], responses=problems(404))
async def show_game_ratings(request: Call[str | None], id: FromPath[str]) -> GameRatings:
    """Show what the game did to each seat's rating."""
    bus, game = gateway_of(request).bus, checked_game_id(id)
    view = await bus.ask(ShowGame(game, None))
    if not view.rated or view.status != "finished":
        return GameRatings(None)
    return await bus.ask(results.FetchGameRatings(game))


async def players_of(connection: Connection, ids: Sequence[str]) -> list[Player]:
    identities = await gateway_of(connection).identities.of(ids)
    return [
        Player(id, each.name, each.account, _is_bot(each)) for id, each in zip(ids, identities, strict=True)
    ]


async def profile_of(connection: Connection, player: str) -> Profile:
    gateway = gateway_of(connection)
    identity = await gateway.identities.existing(player)
    found = await gateway.bus.ask(results.FetchResults(player))
    ratings = found.ratings
    if connection.user != player and any(map(club_of, ratings)):
        clubs = await clubs_of_caller(connection)
        ratings = {name: rating for name, rating in ratings.items() if club_of(name) in (None, *clubs)}
    return Profile(player, identity.name, identity.account, _is_bot(identity), found.counts, ratings)


async def history_of(connection: Connection, player: str, before: str | None, limit: int) -> History:
    asked = results.ListPastGames(player, connection.user == player, history_position(before), limit + 1)
    found = await gateway_of(connection).bus.ask(asked)
    page = found[:limit]
    ids = list({seat.id for game in page for seat in game.players})
    known = dict(zip(ids, await players_of(connection, ids), strict=True))

    def named(seat: PastPlayer) -> PastPlayer:
        who = known[seat.id]
        return replace(seat, name=who.name, account=who.account, bot=who.bot)

    return History(
        [replace(game, players=tuple(map(named, game.players))) for game in page],
        f"{page[-1].ended_at}-{page[-1].id}" if len(found) > limit else None,
    )


def history_position(cursor: str | None) -> tuple[int, str] | None:
    if not cursor:
        return None
    if not (parts := _CURSOR.fullmatch(cursor)):
        raise Refused("invalid_request", "`before` is the `next` of the page before.")
    return int(parts[1]), parts[2]


async def _known(connection: Connection, lexicon: str) -> str:
    return (await gateway_of(connection).bus.ask(FindLexicon(lexicon, connection.user))).name


def _is_bot(identity: Identity) -> bool:
    return identity.kind in ("bot", "house")


ROUTES = (
    show_player,
    list_past_games,
    show_chart,
    show_leaderboard,
    show_game_ratings,
)
