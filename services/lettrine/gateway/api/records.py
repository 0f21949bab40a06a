"""The record of a game that is over, and of games played elsewhere."""

import asyncio

from litestar import Response, get, post
from litestar.params import FromPath

from lettrine.formats.gcg.write import write_gcg
from lettrine.formats.log import read_line
from lettrine.formats.log_file import LogFile, write_log
from lettrine.formats.log_sheet import sheet_of_log
from lettrine.formats.record import read_record
from lettrine.formats.sheet import Sheet
from lettrine.formats.unreadable import Unreadable
from lettrine.gateway import guards
from lettrine.gateway.bodies import Call
from lettrine.gateway.context import Connection, gateway_of
from lettrine.gateway.limits import UPLOADS
from lettrine.gateway.problems import problems
from lettrine.messages.ids import checked_game_id
from lettrine.messages.records import Audit, FetchAudit
from lettrine.messages.requests import ShowLog
from lettrine.messages.sizes import MAX_UPLOAD_BYTES
from lettrine.rules.events import PlayerJoined
from lettrine.rules.refusal import Refused

JSON_LINES = "application/jsonl"


@get("/games/{id:str}/log", media_type=JSON_LINES, guards=[guards.anyone], responses=problems(404, 409))
async def download_log(request: Call[str | None], id: FromPath[str]) -> Response[bytes]:
    """Download the log, byte for byte as stored, and then a line of names."""
    log = await log_of(request, id)
    return Response(write_log([line.text for line in log.lines], log.names), headers=_saved_as(f"{id}.jsonl"))


@get("/games/{id:str}/gcg", media_type="text/plain", guards=[guards.anyone], responses=problems(404, 409))
async def download_gcg(request: Call[str | None], id: FromPath[str]) -> Response[str]:
    """Download the game in GCG, which other programs read."""
    return Response(write_gcg(sheet_of_log(await log_of(request, id))), headers=_saved_as(f"{id}.gcg"))


@get("/games/{id:str}/sheet", guards=[guards.anyone], responses=problems(404, 409))
async def show_sheet(request: Call[str | None], id: FromPath[str]) -> Sheet:
    """Show the score sheet, with every rack."""
    return sheet_of_log(await log_of(request, id))


@get("/games/{id:str}/audit", guards=[guards.anyone], responses=problems(404, 409))
async def show_audit(request: Call[str | None], id: FromPath[str]) -> Audit:
    """Show the server's own audit. To trust nobody, run `lettrine audit` on the log."""
    bus, game = gateway_of(request).bus, checked_game_id(id)
    await bus.ask("game", ShowLog(game), list[str])
    return await bus.ask("records", FetchAudit(game), Audit)


@post(
    "/sheets",
    status_code=200,
    guards=[guards.anyone],
    responses=problems(413),
    request_max_body_size=MAX_UPLOAD_BYTES,
)
async def read_sheet(request: Call[str | None]) -> Sheet:
    """Read a log or a GCG file, sent as the body. Nothing is kept."""
    return await uploaded_sheet(request)


async def uploaded_sheet(request: Call[str | None]) -> Sheet:
    await gateway_of(request).limits.spend(UPLOADS, guards.address_of(request))
    try:
        return await asyncio.to_thread(read_record, await request.body())
    except Unreadable as error:
        raise Refused("invalid_request", str(error)) from None


async def log_of(connection: Connection, game: str) -> LogFile:
    gateway = gateway_of(connection)
    texts = await gateway.bus.ask("game", ShowLog(checked_game_id(game)), list[str])
    lines = [read_line(text.encode()) for text in texts]
    players = [line.event.player for line in lines if isinstance(line.event, PlayerJoined)]
    return LogFile(lines, dict(zip(players, await gateway.identities.names(players), strict=True)))


def _saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="lettrine-{name}"'}
