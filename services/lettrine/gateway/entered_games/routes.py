"""The caller's entered games, which nobody else can read."""

from typing import Annotated

from litestar import Response, delete, get, put
from litestar.params import JSONBody, PathParameter
from msgspec import Struct
from msgspec.structs import replace

from lettrine.formats.gcg.write import write_gcg
from lettrine.gateway.accounts import guards
from lettrine.gateway.context import gateway_of
from lettrine.gateway.downloads.routes import saved_as
from lettrine.gateway.entered_games.limits import DAILY_SAVES, MAX_GAME_BYTES, READS, SAVES
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.paging import After, Limit, page_of
from lettrine.gateway.transport.problems import problems
from lettrine.messages.chosen_lexicon import chosen_lexicon
from lettrine.messages.entered_games import (
    MAX_NOTE,
    MAX_TITLE,
    DeleteEnteredGame,
    EnteredGame,
    EnteredGameSummary,
    ListEnteredGames,
    SaveEnteredGame,
    ScoredGame,
    ShowEnteredGame,
)
from lettrine.messages.names import MAX_NAME, checked_line, checked_text

OwnId = Annotated[str, PathParameter(pattern=r"^[A-Za-z0-9_-]{1,64}$(?!\n)")]


class EnteredGames(Struct, frozen=True):
    """`next` is the `after` of the next page, if there is one."""

    games: list[EnteredGameSummary]
    next: int | None


@put(
    "/me/entered-games/{id:str}",
    guards=[guards.player],
    responses=problems(409, 413, 422),
    request_max_body_size=MAX_GAME_BYTES,
)
async def save_entered_game(request: Call[str], id: OwnId, data: JSONBody[EnteredGame]) -> ScoredGame:
    """Store a game that was played over the board, under an id of the caller's choice, and score it."""
    gateway = gateway_of(request)
    await gateway.rates.spend(SAVES, request.user)
    await gateway.rates.spend(DAILY_SAVES, guards.address_of(request))
    lexicon = await chosen_lexicon(gateway.bus, data.lexicon, request.user)
    game = replace(
        data,
        title=_optional_line(data.title, "A title", MAX_TITLE),
        lexicon=lexicon.name,
        players=tuple(checked_text(name, "A name", MAX_NAME) for name in data.players),
        turns=tuple(replace(turn, note=_optional_line(turn.note, "A note", MAX_NOTE)) for turn in data.turns),
    )
    gateway.identities.renew(request.user, guards.token_of(request))
    return await gateway.bus.ask(SaveEnteredGame(request.user, id, game, lexicon))


@get("/me/entered-games", guards=[guards.player], responses=problems())
async def list_entered_games(request: Call[str], after: After = 0, limit: Limit = 50) -> EnteredGames:
    """List the caller's entered games, the last saved first."""
    found = await gateway_of(request).bus.ask(ListEnteredGames(request.user, after, limit + 1))
    return EnteredGames(*page_of(found, after, limit))


@get("/me/entered-games/{id:str}", guards=[guards.player], responses=problems(404))
async def show_entered_game(request: Call[str], id: OwnId) -> ScoredGame:
    """Show one of the caller's entered games, with its score sheet."""
    return await _scored(request, id)


@get(
    "/me/entered-games/{id:str}/gcg", media_type="text/plain", guards=[guards.player], responses=problems(404)
)
async def download_entered_game(request: Call[str], id: OwnId) -> Response[str]:
    """Download an entered game in GCG, to review it or to open it in another program."""
    return Response(write_gcg((await _scored(request, id)).sheet), headers=saved_as(f"{id}.gcg"))


@delete("/me/entered-games/{id:str}", guards=[guards.player], responses=problems())
async def delete_entered_game(request: Call[str], id: OwnId) -> None:
    """Delete one of the caller's entered games, if there is one with this id."""
    await gateway_of(request).rates.spend(SAVES, request.user)
    await gateway_of(request).bus.ask(DeleteEnteredGame(request.user, id))


async def _scored(request: Call[str], id: str) -> ScoredGame:
    await gateway_of(request).rates.spend(READS, request.user)
    return await gateway_of(request).bus.ask(ShowEnteredGame(request.user, id))


def _optional_line(text: str, what: str, longest: int) -> str:
    line = " ".join(text.split())
    return line and checked_line(line, what, longest)


ROUTES = (
    save_entered_game,
    list_entered_games,
    show_entered_game,
    download_entered_game,
    delete_entered_game,
)
