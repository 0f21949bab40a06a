"""Showing a tournament, its rounds, its standings and its corrections, and downloading it."""

import asyncio
from typing import Literal

from litestar import Response, get
from litestar.params import FromPath, FromQuery
from msgspec.structs import replace

from lettrine.formats.wall_chart.tou import write_tou
from lettrine.formats.wall_chart.tsh import write_tsh
from lettrine.gateway.accounts import guards
from lettrine.gateway.context import gateway_of
from lettrine.gateway.downloads.routes import JSON_LINES, saved_as
from lettrine.gateway.tournaments import naming
from lettrine.gateway.tournaments.limits import TOURNAMENT_DOWNLOADS
from lettrine.gateway.tournaments.routes import RoundNumber
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.paging import MAX_PAGE, After, Limit
from lettrine.gateway.transport.problems import problems
from lettrine.messages import tournaments as asked
from lettrine.messages.ids import checked_tournament_id
from lettrine.messages.tournament_views import (
    Corrections,
    TournamentRound,
    TournamentStandings,
    TournamentView,
)


@get("/tournaments/{id:str}", guards=[guards.anyone], responses=problems(404))
async def show_tournament(request: Call[str | None], id: FromPath[str]) -> TournamentView:
    """Show the tournament, with the caller's own standing."""
    gateway = gateway_of(request)
    view = await gateway.bus.ask(asked.ShowTournament(checked_tournament_id(id), request.user))
    return await naming.named_tournament(gateway.identities, view)


@get("/tournaments/{id:str}/rounds/{n:int}", guards=[guards.anyone], responses=problems(404))
async def show_tournament_round(
    request: Call[str | None], id: FromPath[str], n: RoundNumber
) -> TournamentRound:
    """Show a round's pairings and its bye. Each player then joins their `game`."""
    gateway = gateway_of(request)
    found = await gateway.bus.ask(asked.ShowTournamentRound(checked_tournament_id(id), request.user, n))
    pairings = await naming.named_pairings(gateway.identities, found.pairings)
    bye_name = (await gateway.identities.names([found.bye]))[0] if found.bye else None
    return replace(found, pairings=pairings, bye_name=bye_name)


@get("/tournaments/{id:str}/standings", guards=[guards.anyone], responses=problems(404))
async def list_tournament_standings(
    request: Call[str | None], id: FromPath[str], after: After = 0, limit: Limit = MAX_PAGE
) -> TournamentStandings:
    """List the players after the first `after`, the best first, each with their line of the cross-table."""
    gateway = gateway_of(request)
    page = asked.ListTournamentStandings(checked_tournament_id(id), request.user, after, limit)
    return await naming.named_standings(gateway.identities, await gateway.bus.ask(page))


@get("/tournaments/{id:str}/corrections", guards=[guards.anyone], responses=problems(404))
async def list_corrections(
    request: Call[str | None], id: FromPath[str], after: After = 0, limit: Limit = 20
) -> Corrections:
    """List what the director has corrected, the latest first."""
    gateway = gateway_of(request)
    page = await gateway.bus.ask(asked.ListCorrections(checked_tournament_id(id), request.user, after, limit))
    return await naming.named_corrections(gateway.identities, page)


@get(
    "/tournaments/{id:str}/export",
    media_type="text/plain",
    guards=[guards.anyone],
    responses=problems(404, 413),
)
async def export_tournament(
    request: Call[str | None], id: FromPath[str], format: FromQuery[Literal["tsh", "tou"]]
) -> Response[str]:
    """Download the results so far, for tsh or as a TOU file."""
    gateway = gateway_of(request)
    await _check_download(request, id)
    chart = await gateway.bus.ask(asked.ShowWallChart(id))
    (division,) = chart.divisions
    names = await gateway.identities.names_by_id(line.name for line in division.lines)
    division = replace(division, lines=tuple(replace(line, name=names[line.name]) for line in division.lines))
    if format == "tsh":
        return Response(await asyncio.to_thread(write_tsh, division), headers=saved_as(f"{id}.t"))
    text = await asyncio.to_thread(write_tou, replace(chart, divisions=(division,)))
    return Response(text, headers=saved_as(f"{id}.tou"))


@get("/tournaments/{id:str}/log", media_type=JSON_LINES, guards=[guards.anyone], responses=problems(404))
async def download_tournament_log(request: Call[str | None], id: FromPath[str]) -> Response[bytes]:
    """Download the tournament's events so far, byte for byte as stored."""
    await _check_download(request, id)
    lines = await gateway_of(request).bus.ask(asked.ShowTournamentLog(id))
    return Response("".join(f"{line}\n" for line in lines).encode(), headers=saved_as(f"{id}.jsonl"))


async def _check_download(call: Call[str | None], id: str) -> None:
    await gateway_of(call).rates.spend(TOURNAMENT_DOWNLOADS, guards.address_of(call))
    await gateway_of(call).bus.ask(asked.ShowTournament(checked_tournament_id(id), call.user))


ROUTES = (
    *(show_tournament, show_tournament_round, list_tournament_standings, list_corrections),
    *(export_tournament, download_tournament_log),
)
