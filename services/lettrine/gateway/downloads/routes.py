"""The record of a game that is over, and of games played elsewhere."""

import asyncio
from collections.abc import Callable

from litestar import Response, get, post
from litestar.params import FromPath

from lettrine.errors import Refused
from lettrine.eventstore.pacing import PAGE_LINES
from lettrine.formats.gcg.write import write_gcg
from lettrine.formats.log import read_line
from lettrine.formats.log_file import LogFile, write_log
from lettrine.formats.log_sheet import sheet_of_log
from lettrine.formats.record import read_record
from lettrine.formats.sheet import Sheet
from lettrine.formats.unreadable import Unreadable
from lettrine.gateway.accounts import guards
from lettrine.gateway.context import Connection, gateway_of
from lettrine.gateway.downloads.limits import UPLOADS
from lettrine.gateway.games.routes import ask_view
from lettrine.gateway.transport.bodies import Call, ready_json
from lettrine.gateway.transport.problems import problems
from lettrine.messages.archive import Audit, FetchAudit
from lettrine.messages.game import ShowGameIfOver, ShowLog
from lettrine.messages.ids import checked_game_id
from lettrine.messages.sizes import MAX_UPLOAD_BYTES
from lettrine.messages.views import View
from lettrine.rules.events import PlayerJoined
from lettrine.streams.envelopes import encode

JSON_LINES = "application/jsonl"


@get("/games/{id:str}/log", media_type=JSON_LINES, guards=[guards.anyone], responses=problems(404, 409))
async def download_log(request: Call[str | None], id: FromPath[str]) -> Response[bytes]:
    """Download the log, byte for byte as stored, and then a line of names."""
    body = await _rendered(request, await view_if_over(request, id), _as_log)
    return Response(body, headers=saved_as(f"{id}.jsonl"))


@get("/games/{id:str}/gcg", media_type="text/plain", guards=[guards.anyone], responses=problems(404, 409))
async def download_gcg(request: Call[str | None], id: FromPath[str]) -> Response[str]:
    """Download the game in GCG, which other programs read."""
    body = await _rendered(request, await view_if_over(request, id), _as_gcg)
    return Response(body.decode(), headers=saved_as(f"{id}.gcg"))


@get("/games/{id:str}/sheet", guards=[guards.anyone], responses=problems(404, 409))
async def show_sheet(request: Call[str | None], id: FromPath[str]) -> Response[Sheet]:
    """Show the score sheet, with every rack."""
    return ready_json(await sheet_json(request, await view_if_over(request, id)))


@get("/games/{id:str}/audit", guards=[guards.anyone], responses=problems(404, 409))
async def show_audit(request: Call[str | None], id: FromPath[str]) -> Audit:
    """Show the server's own audit. To trust nobody, run `lettrine audit` on the log."""
    bus, game = gateway_of(request).bus, checked_game_id(id)
    await bus.ask(ShowGameIfOver(game))
    return await bus.ask(FetchAudit(game))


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
    await gateway_of(request).rates.spend(UPLOADS, guards.address_of(request))
    try:
        return await asyncio.to_thread(read_record, await request.body())
    except Unreadable as error:
        raise Refused("invalid_request", str(error)) from None


async def view_if_over(connection: Connection, game: str) -> View:
    return await ask_view(connection, ShowGameIfOver(checked_game_id(game)))


async def sheet_json(connection: Connection, view: View) -> bytes:
    return await _rendered(connection, view, _as_sheet)


async def _rendered(connection: Connection, view: View, write: Callable[[LogFile], bytes]) -> bytes:
    gateway, names = gateway_of(connection), {player.id: player.name for player in view.players}

    def written(texts: list[str]) -> bytes:
        lines = [read_line(text.encode()) for text in texts]
        joined = [line.event.player for line in lines if isinstance(line.event, PlayerJoined)]
        return write(LogFile(lines, {player: names[player] for player in joined}))

    async def render() -> bytes:
        if view.version <= PAGE_LINES:
            return written(await gateway.bus.ask(ShowLog(view.id)))
        await gateway.pacer.wait(view.version)
        return await asyncio.to_thread(written, await gateway.bus.ask(ShowLog(view.id)))

    return await gateway.rendered.once(view, write.__name__, render)


def _as_log(log: LogFile) -> bytes:
    return write_log([line.text for line in log.lines], log.names)


def _as_gcg(log: LogFile) -> bytes:
    return write_gcg(sheet_of_log(log)).encode()


def _as_sheet(log: LogFile) -> bytes:
    return encode(sheet_of_log(log))


def saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="lettrine-{name}"'}


ROUTES = (download_log, download_gcg, show_sheet, show_audit, read_sheet)
