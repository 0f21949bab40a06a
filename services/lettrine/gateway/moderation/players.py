"""Finding a player, and what an operator can do to one."""

import asyncio
from contextlib import aclosing, suppress
from typing import Annotated

from litestar import get, post
from litestar.handlers import HTTPRouteHandler
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter
from msgspec import Meta, Struct
from msgspec.structs import replace

from lettrine.gateway.accounts import guards
from lettrine.gateway.accounts.devices import SignInCode, shown_code
from lettrine.gateway.accounts.guests import Name
from lettrine.gateway.accounts.names_in_redis import read_identities
from lettrine.gateway.context import gateway_of
from lettrine.gateway.moderation.acts import Noted, count_act, note_in
from lettrine.gateway.moderation.limits import SEARCHES
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.paging import After, Limit, page_of
from lettrine.gateway.transport.problems import problems
from lettrine.messages import codes
from lettrine.messages import moderation as asked
from lettrine.messages.ids import checked_player_id, is_id
from lettrine.messages.lookalikes import spelling
from lettrine.messages.moderation import Mark, ModeratedPlayer
from lettrine.messages.names import MAX_NAME, checked_name, checked_text
from lettrine.streams import keys
from lettrine.streams.client import Client
from lettrine.streams.scanning import scan

MOST_FOUND = 200
SCAN_SECONDS = 2
ACT_SECONDS = 8
MOST_MUTED_HOURS = 10 * 365 * 24

_PROBLEMS = problems(404, 409, 413)


class ModeratedPlayers(Struct, frozen=True):
    players: list[ModeratedPlayer]
    next: int | None


class Renaming(Noted, frozen=True, kw_only=True):
    name: Name


class Muting(Noted, frozen=True, kw_only=True):
    hours: Annotated[int, Meta(ge=1, le=MOST_MUTED_HOURS)] = 24


@get("/operator/players", guards=[guards.operator], responses=problems())
async def find_players(
    request: Call[str],
    name: Annotated[str, QueryParameter(max_length=100)] = "",
    mark: FromQuery[Mark | None] = None,
    after: After = 0,
    limit: Limit = 50,
) -> ModeratedPlayers:
    """Find players by a part of their name, or by their id. Or list those who have a `mark`."""
    gateway, text = gateway_of(request), name.strip() and checked_text(name, "A name", MAX_NAME)
    await gateway.rates.spend(SEARCHES, request.user)
    if mark or not text:
        found = await gateway.bus.ask(asked.SearchPlayers(text, mark, after, limit + 1))
    else:
        ids = await gateway.bus.ask(asked.SearchPlayers(text, None, 0, MOST_FOUND))
        ids += await _guests_named(gateway.store, text) + ([text] if is_id(text) else [])
        known = await gateway.identities.unhidden(list(set(ids)))
        found = sorted(known, key=lambda id: (len(known[id].name), known[id].name, id))[after:]
    page, following = page_of(found, after, limit)
    return ModeratedPlayers(await described(request, page), following)


@get("/operator/players/{id:str}", guards=[guards.operator], responses=problems(404))
async def show_moderated_player(request: Call[str], id: FromPath[str]) -> ModeratedPlayer:
    """Show a player as operators see them."""
    await gateway_of(request).identities.existing(checked_player_id(id))
    return (await described(request, [id]))[0]


@post("/operator/players/{id:str}/rename", status_code=200, guards=[guards.operator], responses=_PROBLEMS)
async def rename_player(request: Call[str], id: FromPath[str], data: JSONBody[Renaming]) -> ModeratedPlayer:
    """Give a player a name that they cannot change. An account signs in by it from now on."""
    return await _moderate(request, id, asked.Rename(checked_name(data.name)), data)


@post("/operator/players/{id:str}/mute", status_code=200, guards=[guards.operator], responses=_PROBLEMS)
async def mute_player(
    request: Call[str], id: FromPath[str], data: JSONBody[Muting | None] = None
) -> ModeratedPlayer:
    """Keep a player from chatting, and from proposing words, for some `hours`."""
    return await _moderate(request, id, asked.Mute((data or Muting()).hours), data)


def _act(name: str, change: asked.Change, description: str) -> HTTPRouteHandler:
    @post(
        f"/operator/players/{{id:str}}/{name}",
        status_code=200,
        guards=[guards.operator],
        responses=_PROBLEMS,
        operation_id=f"{name}_player",
        description=description,
    )
    async def act(
        request: Call[str], id: FromPath[str], data: JSONBody[Noted | None] = None
    ) -> ModeratedPlayer:
        return await _moderate(request, id, change, data)

    return act


@post("/operator/players/{id:str}/sign-in-link", guards=[guards.operator], responses=_PROBLEMS)
async def give_sign_in_link(
    request: Call[str], id: FromPath[str], data: JSONBody[Noted | None] = None
) -> SignInCode:
    """Make a link that signs the player in once, within a day, and lets an account choose a password."""
    code = codes.new_code(codes.LONG)
    shown = await shown_code(request, code, codes.SIGN_IN_LINK_MS)
    await _moderate(request, id, asked.GiveLink(codes.code_hash(code)), data)
    return shown


async def described(call: Call[str], ids: list[str]) -> list[ModeratedPlayer]:
    gateway = gateway_of(call)
    players, known = await asyncio.gather(
        gateway.bus.ask(asked.DescribePlayers(ids)), gateway.identities.unhidden(ids)
    )
    return [
        replace(each, name=known[each.id].name, account=known[each.id].account)
        if each.id in known
        else replace(each, name=each.id)
        for each in players
    ]


async def _moderate(call: Call[str], id: str, change: asked.Change, data: Noted | None) -> ModeratedPlayer:
    gateway, note = gateway_of(call), note_in(data)
    await count_act(call)
    await gateway.identities.existing(checked_player_id(id))
    await gateway.bus.ask(asked.Moderate(id, change, call.user, note), ACT_SECONDS)
    return (await described(call, [id]))[0]


async def _guests_named(store: Client, text: str) -> list[str]:
    """Only Redis knows a guest who has finished no game. It has no index of names, so this is cut short."""
    wanted, found = spelling(text) or text, list[str]()
    with suppress(TimeoutError):
        async with asyncio.timeout(SCAN_SECONDS), aclosing(scan(store, keys.name("*"))) as batches:
            async for names in batches:
                identities = await read_identities(store, list(map(keys.player_in, names)))
                found += [
                    id for id, it in identities.items() if it.kind == "guest" and wanted in spelling(it.name)
                ]
                if len(found) >= MOST_FOUND:
                    break
    return found[:MOST_FOUND]


ROUTES = (
    *(find_players, show_moderated_player, rename_player, mute_player, give_sign_in_link),
    _act("unmute", asked.Mute(0), "Lift a mute."),
    _act("ban", asked.SetBanned(True), "Sign a player out for good, and hide their name and their chat."),
    _act("unban", asked.SetBanned(False), "Lift a ban."),
    _act(
        "unrate",
        asked.SetUnrated(True),
        "Take all of a player's games, past and to come, out of the ratings.",
    ),
    _act("rerate", asked.SetUnrated(False), "Put a player's games back in the ratings."),
)
