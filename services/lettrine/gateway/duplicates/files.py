"""What goes in and out of a room as a file: sheets, its log, its results and its QR code."""

import asyncio
import io
from typing import Annotated

import segno
from litestar import Response, get, post
from litestar.params import FromPath, FromQuery, QueryParameter

from lettrine.errors import Refused
from lettrine.formats.log_file import write_log
from lettrine.formats.spreadsheet import Cell, write_csv
from lettrine.formats.text import decode
from lettrine.gateway.accounts import guards
from lettrine.gateway.context import gateway_of
from lettrine.gateway.downloads.limits import UPLOADS
from lettrine.gateway.downloads.routes import JSON_LINES, saved_as
from lettrine.gateway.duplicates.limits import MAX_SHEET_BYTES, ROOM_DOWNLOADS
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.problems import problems
from lettrine.messages import rooms
from lettrine.messages.archive import Audit, FetchAudit
from lettrine.messages.ids import checked_room_id
from lettrine.rules.duplicate.variants import VariantName
from lettrine.rules.tiles import Language

MAX_ADDRESS = 400
_HEADINGS: dict[Language, tuple[str, ...]] = {
    "en": ("Rank", "Name", "Total", "Negative", "Percent", "Round {}"),
    "fr": ("Place", "Nom", "Total", "Négatif", "Pourcentage", "Coup {}"),
}


@get("/duplicates/{id:str}/log", media_type=JSON_LINES, guards=[guards.anyone], responses=problems(404, 409))
async def download_room_log(request: Call[str | None], id: FromPath[str]) -> Response[bytes]:
    """Download the log of a room that is over, byte for byte as stored, and then a line of names."""
    gateway, finished = gateway_of(request), await _finished(request, id)

    async def chain() -> bytes:
        return "\n".join(await gateway.bus.ask(rooms.ShowRoomLog(id))).encode()

    await gateway.rates.spend(ROOM_DOWNLOADS, guards.address_of(request))
    names = dict(zip(finished.players, await gateway.identities.names(finished.players), strict=True))
    body = write_log([await gateway.rendered.once_for(finished.hash, chain)], names)
    return Response(body, headers=saved_as(f"{id}.jsonl"))


@get(
    "/duplicates/{id:str}/sheet",
    media_type="text/plain",
    guards=[guards.anyone],
    responses=problems(404, 409),
)
async def download_room_sheet(request: Call[str | None], id: FromPath[str]) -> Response[str]:
    """Download the racks and tops of a room that is over, in the clubs' layout."""
    return Response((await _finished(request, id)).sheet, headers=saved_as(f"{id}.txt"))


@get("/duplicates/{id:str}/audit", guards=[guards.anyone], responses=problems(404, 409))
async def show_room_audit(request: Call[str | None], id: FromPath[str]) -> Audit:
    """Show the server's own audit. To trust nobody, run `lettrine audit` on the log."""
    await _finished(request, id)
    return await gateway_of(request).bus.ask(FetchAudit(id))


@get(
    "/duplicates/{id:str}/results.csv", media_type="text/csv", guards=[guards.anyone], responses=problems(404)
)
async def download_room_results(
    request: Call[str | None], id: FromPath[str], dialect: FromQuery[Language] = "en"
) -> Response[bytes]:
    """Download every player's standing and scores so far, under a first row of tops."""
    gateway = gateway_of(request)
    await gateway.rates.spend(ROOM_DOWNLOADS, guards.address_of(request))
    results = await gateway.bus.ask(rooms.ShowRoomResults(checked_room_id(id), request.user))
    named = await gateway.identities.with_names([standing for standing, _ in results.players])
    *headings, of_round = _HEADINGS[dialect]
    rows: list[list[Cell]] = [
        [*headings, *[of_round.format(number + 1) for number in range(len(results.tops))]],
        ["", "Top", sum(results.tops), 0, 100.0, *results.tops],
    ]
    for each, (_, scores) in zip(named, results.players, strict=True):
        rows.append([each.rank, each.name, each.total, each.negative, each.percent, *scores])
    return Response(write_csv(rows, dialect), headers=saved_as(f"{id}.csv"))


@get(
    "/duplicates/{id:str}/qr.svg", media_type="image/svg+xml", guards=[guards.anyone], responses=problems(404)
)
async def show_room_qr_code(request: Call[str | None], id: FromPath[str]) -> Response[bytes]:
    """Draw a QR code of the room's page, at the address that the caller used."""
    await gateway_of(request).bus.ask(rooms.CountRoom(checked_room_id(id)))
    address, picture = (
        f"{request.scope['scheme']}://{request.headers.get('host', '')}/duplicates/{id}",
        io.BytesIO(),
    )
    if len(address) > MAX_ADDRESS:
        raise Refused("invalid_request", f"The room's address is over {MAX_ADDRESS} characters long.")
    code = await asyncio.to_thread(segno.make_qr, address, "m")
    code.save(picture, kind="svg", light="white", omitsize=True)
    return Response(picture.getvalue())


@post(
    "/duplicate-sheets",
    status_code=200,
    guards=[guards.anyone],
    responses=problems(413),
    request_max_body_size=MAX_SHEET_BYTES,
)
async def check_room_sheet(
    request: Call[str | None],
    lexicon: Annotated[str, QueryParameter(max_length=100)] = "fr",
    variant: FromQuery[VariantName] = "standard",
    joker: FromQuery[bool] = False,
) -> rooms.CleanSheet:
    """Read a sheet's file, sent as the body, and give a text to create a room with. Nothing is kept."""
    gateway = gateway_of(request)
    await gateway.rates.spend(UPLOADS, guards.address_of(request))
    text = await asyncio.to_thread(decode, await request.body())
    return await gateway.bus.ask(
        rooms.CheckSheet(rooms.NewRoom(lexicon, variant, joker, sheet=text), request.user)
    )


async def _finished(call: Call[str | None], id: str) -> rooms.FinishedRoom:
    return await gateway_of(call).bus.ask(rooms.ShowFinishedRoom(checked_room_id(id), call.user))


ROUTES = (
    *(download_room_log, download_room_sheet, show_room_audit, download_room_results),
    *(show_room_qr_code, check_room_sheet),
)
