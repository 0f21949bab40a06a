"""Writing in a game's chat, and reading its table: the chat, who is connected, and any offer."""

import asyncio
from contextlib import suppress
from typing import Annotated

from litestar import get, post
from litestar.params import FromPath, JSONBody
from msgspec import UNSET, Meta, Struct, UnsetType

from lettrine.errors import Refused, Unavailable
from lettrine.gateway.accounts import guards
from lettrine.gateway.chat.announcements import LineSaid, announce
from lettrine.gateway.chat.limits import DAILY_MESSAGES, MAX_MESSAGE, MESSAGES
from lettrine.gateway.chat.lines import ChatLine, add_line, read_lines
from lettrine.gateway.context import Gateway, gateway_of
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.problems import problems
from lettrine.messages.entrants import FetchEntrant
from lettrine.messages.game import CallOffOffer, ListProposedWords, ProposedWord, ShowCallOffOffer, ShowGame
from lettrine.messages.ids import checked_game_id
from lettrine.messages.invitations import FindRematch
from lettrine.messages.names import checked_line
from lettrine.messages.views import View

BRIEF_SECONDS = 1
"""For a service that the table can do without."""


class Said(Struct, frozen=True):
    text: Annotated[str, Meta(description=f"1 to {MAX_MESSAGE} characters, on one line.")]


class Table(Struct, frozen=True):
    """`connected` is by seat. `chat` is empty for a spectator. `rematch` is a game's id.

    `call_off` is there for a player, while an offer to call the game off stands, and `proposed_words`
    while any house word waits for somebody's agreement.
    """

    connected: list[bool]
    chat: list[ChatLine]
    rematch: str | None
    call_off: CallOffOffer | UnsetType = UNSET
    proposed_words: list[ProposedWord] | UnsetType = UNSET


@get("/games/{id:str}/table", guards=[guards.anyone], responses=problems(404))
async def show_table(request: Call[str | None], id: FromPath[str]) -> Table:
    """Show what goes on around the game. A socket opened with `table=1` is sent this, and each change."""
    return await table_of(gateway_of(request), checked_game_id(id), request.user)


@post("/games/{id:str}/chat", status_code=204, guards=[guards.player], responses=problems(404, 413))
async def say(request: Call[str], id: FromPath[str], data: JSONBody[Said]) -> None:
    """Write to the game's other players."""
    gateway, text = gateway_of(request), checked_line(data.text, "A message", MAX_MESSAGE)
    await gateway.rates.spend(MESSAGES, request.user)
    await gateway.rates.spend(DAILY_MESSAGES, guards.address_of(request))
    view = await gateway.bus.ask(ShowGame(checked_game_id(id), request.user))
    if view.seat is None:
        raise Refused("not_a_player", "Only a game's players can write to each other.")
    await check_may_write(gateway, view, request.user)
    line = ChatLine(view.seat, text, gateway.bus.now())
    await add_line(gateway.store, view.id, line)
    announce(gateway.bus, LineSaid(view.id, line, [player.id for player in view.players if player.joined]))


async def check_may_write(gateway: Gateway, view: View, writer: str) -> None:
    """Refuse the muted and the blocked. Live play needs no database, so without one no block holds."""
    if (until := (await gateway.identities.moderation(writer)).muted_until) > gateway.bus.now():
        raise Refused("forbidden", "An operator has muted you for now.", about={"muted_until": until})
    with suppress(Unavailable):
        entrant = await gateway.bus.ask(FetchEntrant(writer, view.lexicon), BRIEF_SECONDS)
        if any(player.id in entrant.avoided for player in view.players):
            raise Refused("forbidden", "You cannot write to this player.")


async def table_of(gateway: Gateway, game: str, viewer: str | None) -> Table:
    view, rematch = await gateway.bus.ask(ShowGame(game, viewer)), None
    if view.status == "finished":
        with suppress(Unavailable):
            rematch = await gateway.bus.ask(FindRematch(game), BRIEF_SECONDS)
    offer, proposed = None, None
    if view.status == "playing" and view.seat is not None:
        offer, proposed = await asyncio.gather(
            gateway.bus.ask(ShowCallOffOffer(game)), gateway.bus.ask(ListProposedWords(game))
        )
    connected = await asyncio.gather(*[gateway.presence.is_connected(game, each.id) for each in view.players])
    return Table(
        [here or player.bot is not None for here, player in zip(connected, view.players, strict=True)],
        [] if view.seat is None else await _shown_lines(gateway, view),
        rematch,
        offer or UNSET,
        proposed or UNSET,
    )


async def _shown_lines(gateway: Gateway, view: View) -> list[ChatLine]:
    """A banned player's stay stored, so that they can be reported, and come back if the ban is lifted."""
    lines = await read_lines(gateway.store, view.id)
    writers = await gateway.identities.of([player.id for player in view.players]) if lines else []
    banned = {seat for seat, writer in enumerate(writers) if writer.banned}
    return [line for line in lines if line.seat not in banned]


ROUTES = (show_table, say)
