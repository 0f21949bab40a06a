"""Around a game: who is connected, chat, and whether a rematch is offered."""

import asyncio
from contextlib import suppress
from typing import Annotated

from litestar import get, post
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from lettrine.gateway import guards
from lettrine.gateway.bodies import Call
from lettrine.gateway.context import Gateway, gateway_of
from lettrine.gateway.limits import CHAT, DAILY_CHAT
from lettrine.gateway.problems import problems
from lettrine.gateway.rematches import find_rematch
from lettrine.gateway.tables import ChatLine
from lettrine.messages.entrants import Entrant, FetchEntrant
from lettrine.messages.ids import checked_game_id
from lettrine.messages.names import checked_text
from lettrine.messages.requests import ShowGame
from lettrine.messages.views import View
from lettrine.rules.refusal import Refused
from lettrine.streams.connection import Unavailable

MAX_CHAT = 300


class Said(Struct, frozen=True):
    text: Annotated[str, Meta(description=f"1 to {MAX_CHAT} characters, on one line.")]


class Table(Struct, frozen=True):
    """`connected` is by seat. `chat` is empty for a spectator. `rematch` is a game's id."""

    connected: list[bool]
    chat: list[ChatLine]
    rematch: str | None


@get("/games/{id:str}/table", guards=[guards.anyone], responses=problems(404))
async def show_table(request: Call[str | None], id: FromPath[str]) -> Table:
    """Show what goes on around the game. A socket opened with `nudges=1` says when to ask again."""
    gateway = gateway_of(request)
    view = await gateway.bus.ask("game", ShowGame(checked_game_id(id), request.user), View)
    connected = await asyncio.gather(*[gateway.tables.is_connected(id, player.id) for player in view.players])
    return Table(
        [here or player.bot is not None for here, player in zip(connected, view.players, strict=True)],
        [] if view.seat is None else await gateway.tables.chat(id),
        await _rematch_of(gateway, view),
    )


@post("/games/{id:str}/chat", status_code=204, guards=[guards.player], responses=problems(404, 413))
async def say(request: Call[str], id: FromPath[str], data: JSONBody[Said]) -> None:
    """Write to the game's other players."""
    gateway, text = gateway_of(request), checked_text(data.text, "A message", MAX_CHAT)
    await gateway.limits.spend(CHAT, request.user)
    await gateway.limits.spend(DAILY_CHAT, guards.address_of(request))
    view = await gateway.bus.ask("game", ShowGame(checked_game_id(id), request.user), View)
    if view.seat is None:
        raise Refused("not_a_player", "Only a game's players can write to each other.")
    # Live play needs no database, so chat goes on without one.
    with suppress(Unavailable):
        entrant = await gateway.bus.ask("records", FetchEntrant(request.user, view.lexicon), Entrant, 1)
        if any(player.id in entrant.avoided for player in view.players):
            raise Refused("forbidden", "You cannot write to this player.")
    await gateway.tables.say(id, view.seat, text)


async def _rematch_of(gateway: Gateway, view: View) -> str | None:
    if view.status == "finished":
        with suppress(Unavailable):
            last, _ = await find_rematch(gateway.bus, view.id)
            return last.id if last else None
    return None
