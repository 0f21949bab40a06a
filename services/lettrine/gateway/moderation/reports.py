"""Reporting a player, and reading what was reported. No other route shows an operator any chat."""

import asyncio
from typing import Annotated

from litestar import get, post
from litestar.params import FromPath, FromQuery, JSONBody
from msgspec import Meta, Struct
from msgspec.structs import replace

from lettrine.errors import Refused
from lettrine.gateway.accounts import guards
from lettrine.gateway.chat.lines import read_lines
from lettrine.gateway.context import Gateway, gateway_of
from lettrine.gateway.moderation.acts import Noted, count_act, note_in, real_names
from lettrine.gateway.moderation.limits import DAILY_REPORTS, MAX_REASON, REPORTS
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.paging import After, Limit, page_of
from lettrine.gateway.transport.problems import problems
from lettrine.messages import reports as asked
from lettrine.messages.game import ListOpenGames, ShowGame
from lettrine.messages.ids import checked_game_id, checked_player_id, is_id, new_id
from lettrine.messages.names import checked_line
from lettrine.messages.reports import PlayerReport, ReportedLine, ReportStatus, WholeReport
from lettrine.messages.results import ListPastGames

RECENT_GAMES = 50


class NewReport(Struct, frozen=True, kw_only=True):
    """`player` and `game` are ids."""

    player: str
    game: str | None = None
    reason: Annotated[str, Meta(description=f"1 to {MAX_REASON:,} characters.")]


class FiledReport(Struct, frozen=True):
    id: str


class PlayerReports(Struct, frozen=True):
    reports: list[PlayerReport]
    next: int | None


@post("/reports", guards=[guards.player], responses=problems(404, 413))
async def report_player(request: Call[str], data: JSONBody[NewReport]) -> FiledReport:
    """Report a player to the operators. The server attaches the chat that the caller shares with them."""
    gateway, player = gateway_of(request), data.player
    reason = checked_line(" ".join(data.reason.split()), "A reason", MAX_REASON)
    if (await gateway.identities.existing(player)).kind == "house" or player == request.user:
        raise Refused("invalid_request", "You cannot report yourself, or one of the server's bots.")
    await gateway.rates.spend(REPORTS, request.user)
    await gateway.rates.spend(DAILY_REPORTS, guards.address_of(request))
    if data.game is None:
        game, chat = await _latest_chat(gateway, request.user, player)
    else:
        game, chat = data.game, await _chat_in(gateway, checked_game_id(data.game), request.user, player)
    name = (await real_names(request, [player]))[player]
    filed = asked.FileReport(new_id(), request.user, player, name, game, reason, chat)
    return FiledReport(await gateway.bus.ask(filed))


@get("/operator/reports", guards=[guards.operator], responses=problems(404))
async def list_reports(
    request: Call[str],
    status: FromQuery[ReportStatus | None] = None,
    player: FromQuery[str | None] = None,
    after: After = 0,
    limit: Limit = 50,
) -> PlayerReports:
    """List the reports, without their chat, the latest first."""
    wanted = asked.ListReports(status, after, limit + 1, checked_player_id(player) if player else None)
    page, following = page_of(await gateway_of(request).bus.ask(wanted), after, limit)
    names = await real_names(request, [each for report in page for each in (report.reporter, report.player)])
    return PlayerReports(
        [replace(each, reporter_name=names[each.reporter], player_name=names[each.player]) for each in page],
        following,
    )


@get("/operator/reports/{id:str}", guards=[guards.operator], responses=problems(404))
async def read_report(request: Call[str], id: FromPath[str]) -> WholeReport:
    """Show a report with its chat. That an operator has read it is recorded."""
    report = await gateway_of(request).bus.ask(asked.ReadReport(_checked_id(id), request.user))
    names = await real_names(
        request, [report.reporter, report.player, *[line.player for line in report.chat]]
    )
    chat = [replace(line, name=names[line.player]) for line in report.chat]
    return replace(report, reporter_name=names[report.reporter], player_name=names[report.player], chat=chat)


@post(
    "/operator/reports/{id:str}/close",
    status_code=204,
    guards=[guards.operator],
    responses=problems(404, 413),
)
async def close_report(request: Call[str], id: FromPath[str], data: JSONBody[Noted | None] = None) -> None:
    """Mark a report as dealt with. Repeating it is harmless."""
    await count_act(request)
    await gateway_of(request).bus.ask(asked.CloseReport(_checked_id(id), request.user, note_in(data)))


async def _chat_in(gateway: Gateway, game: str, reporter: str, player: str) -> list[ReportedLine]:
    """A spectator's report has none, or an operator could read any chat by reporting it."""
    view = await gateway.bus.ask(ShowGame(game, reporter))
    seats = [each.id for each in view.players]
    if player not in (*seats, view.creator):
        raise Refused("invalid_request", "This player is not in this game.")
    return [] if view.seat is None else await _lines(gateway, game, seats)


async def _latest_chat(gateway: Gateway, reporter: str, player: str) -> tuple[str | None, list[ReportedLine]]:
    """Of the reporter's recent games, find the one in which `player` wrote last, if they have."""
    open_games, past_games = await asyncio.gather(
        gateway.bus.ask(ListOpenGames(reporter)),
        gateway.bus.ask(ListPastGames(reporter, True, None, RECENT_GAMES)),
    )
    seats = {view.id: [each.id for each in view.players] for view in open_games}
    seats |= {game.id: [each.id for each in game.players] for game in past_games}
    shared = [game for game, seated in seats.items() if player in seated and reporter in seated]
    chats = await asyncio.gather(*[_lines(gateway, game, seats[game]) for game in shared])
    written = [(line.at, n) for n, chat in enumerate(chats) for line in chat if line.player == player]
    return (shared[max(written)[1]], chats[max(written)[1]]) if written else (None, [])


async def _lines(gateway: Gateway, game: str, seats: list[str]) -> list[ReportedLine]:
    return [
        ReportedLine(seats[line.seat], line.text, line.at) for line in await read_lines(gateway.store, game)
    ]


def _checked_id(text: str) -> str:
    if not is_id(text):
        raise asked.no_such_report()
    return text


ROUTES = (report_player, list_reports, read_report, close_report)
