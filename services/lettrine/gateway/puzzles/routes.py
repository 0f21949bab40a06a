"""Finding a puzzle and trying it."""

from typing import Annotated

from litestar import get, post
from litestar.params import FromPath, FromQuery, JSONBody
from msgspec import Meta, Struct

from lettrine.gateway.accounts import guards
from lettrine.gateway.context import gateway_of
from lettrine.gateway.games.turns import LaidTile, TurnId, laid_tiles, storable_id
from lettrine.gateway.puzzles.limits import PICKS, TRIES
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.problems import problems
from lettrine.messages.advice import Theme
from lettrine.messages.ids import checked_puzzle_id
from lettrine.messages.puzzles import (
    ListSolverRatings,
    PickPuzzle,
    PuzzleOutcome,
    PuzzleView,
    ShowDailyPuzzle,
    ShowPuzzle,
    SolverRating,
    TryPuzzle,
)
from lettrine.rules.tiles import RACK_SIZE, Language


class PuzzleAttempt(Struct, frozen=True, forbid_unknown_fields=True):
    """With no tiles, the player gives up. A misspelt field is refused, or it would count as that."""

    id: TurnId
    tiles: Annotated[list[LaidTile], Meta(max_length=RACK_SIZE)] | None = None


class SolverRatings(Struct, frozen=True):
    ratings: list[SolverRating]


@get("/puzzles/next", guards=[guards.anyone], responses=problems(404))
async def pick_puzzle(
    request: Call[str | None],
    language: FromQuery[Language] = "en",
    theme: FromQuery[Theme | None] = None,
    common: FromQuery[bool] = False,
) -> PuzzleView:
    """Pick a puzzle near the caller's rating that they have not tried: on a `theme`, or in `common` words."""
    gateway = gateway_of(request)
    await gateway.rates.spend(PICKS, request.user or guards.address_of(request))
    return await gateway.bus.ask(PickPuzzle(request.user, language, theme, common))


@get("/puzzles/daily", guards=[guards.anyone], responses=problems(404))
async def show_daily_puzzle(request: Call[str | None], language: FromQuery[Language] = "en") -> PuzzleView:
    """Show the puzzle of the day, which changes at midnight UTC."""
    return await gateway_of(request).bus.ask(ShowDailyPuzzle(request.user, language))


@get("/puzzles/{id:str}", guards=[guards.anyone], responses=problems(404))
async def show_puzzle(request: Call[str | None], id: FromPath[str]) -> PuzzleView:
    """Show a puzzle. Its answer comes only with the outcome of the caller's own try."""
    return await gateway_of(request).bus.ask(ShowPuzzle(request.user, checked_puzzle_id(id)))


@post(
    "/puzzles/{id:str}/attempts", status_code=200, guards=[guards.player], responses=problems(404, 413, 422)
)
async def try_puzzle(request: Call[str], id: FromPath[str], data: JSONBody[PuzzleAttempt]) -> PuzzleOutcome:
    """Try a move, or give up. Only a first try is rated, and a move that is not legal is no try."""
    gateway, puzzle = gateway_of(request), checked_puzzle_id(id)
    await gateway.rates.spend(TRIES, request.user)
    gateway.identities.renew(request.user, guards.token_of(request))
    return await gateway.bus.ask(
        TryPuzzle(request.user, puzzle, storable_id(data.id), laid_tiles(data.tiles or []))
    )


@get("/me/puzzles", guards=[guards.player], responses=problems())
async def list_solver_ratings(request: Call[str]) -> SolverRatings:
    """Show the caller's rating in puzzles, and their counts, for each language."""
    return SolverRatings(await gateway_of(request).bus.ask(ListSolverRatings(request.user)))


ROUTES = (pick_puzzle, show_daily_puzzle, show_puzzle, try_puzzle, list_solver_ratings)
