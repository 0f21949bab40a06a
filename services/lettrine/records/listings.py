"""The lists of coming and past events, and a club's table over a season."""

from collections.abc import Sequence
from datetime import UTC, datetime

import msgspec
import sqlalchemy as sa
from msgspec.structs import asdict

from lettrine.messages.clubs import SeasonLine, SeasonTable, ShowSeason
from lettrine.messages.listed_events import EventResult, FindEvents, ListedEvent
from lettrine.records.clubs import show_club
from lettrine.records.engine import insert, lock
from lettrine.records.schema import clubs, event_results, listed_events, players

_decode = msgspec.json.Decoder(ListedEvent).decode


def save_event(
    connection: sa.Connection, event: ListedEvent, version: int, results: Sequence[EventResult]
) -> None:
    """Put the event and its results in place of any earlier version's."""
    lock(connection, f"event {event.id}")
    if version <= (
        connection.scalar(sa.select(listed_events.c.version).where(listed_events.c.id == event.id)) or 0
    ):
        return
    values = {
        "kind": event.kind,
        "club": event.club,
        "organiser": event.organiser,
        "private": event.private,
        "finished": event.status == "finished",
        "at": event.at,
        "version": version,
        "summary": msgspec.json.encode(event).decode(),
    }
    row = insert(connection, listed_events).values(id=event.id, **values)
    connection.execute(row.on_conflict_do_update(index_elements=["id"], set_=values))
    connection.execute(sa.delete(event_results).where(event_results.c.event == event.id))
    if results:
        connection.execute(
            sa.insert(event_results), [{"event": event.id, **asdict(each)} for each in results]
        )


def find_events(connection: sa.Connection, request: FindEvents) -> list[ListedEvent]:
    event, is_past = listed_events.c, request.when == "past"
    is_own = event.organiser == (request.viewer or "")
    wanted: sa.ColumnElement[bool]
    if request.every:
        wanted = event.kind == "tournament"
    elif request.club is None:
        in_a_private_club = sa.exists().where(clubs.c.id == event.club, clubs.c.private)
        wanted = (event.kind == "tournament") & (is_own | ~(event.private | in_a_private_club))
        # Its name is its organiser's own text.
        wanted &= ~sa.exists().where(players.c.id == event.organiser, players.c.banned)
    else:
        wanted = _visible_in(connection, request.club, request.viewer)
    # One that was finished before any result is of no interest.
    has_results = sa.exists().where(event_results.c.event == event.id) if is_past else sa.true()
    page = (
        sa.select(event.summary)
        .where(wanted, event.finished == is_past, has_results)
        .order_by(event.at.desc() if is_past else event.at, event.id)
        .offset(request.after)
        .limit(request.limit)
    )
    return [_decode(summary) for summary in connection.scalars(page)]


def show_season(connection: sa.Connection, request: ShowSeason, now: int) -> SeasonTable:
    month, today = show_club(connection, request.club, request.viewer).season_month, _date_of(now)
    season = request.season or today.year - (today.month < month)
    start, end = (
        round(datetime(year, month, 1, tzinfo=UTC).timestamp() * 1000) for year in (season, season + 1)
    )
    event, result, is_duplicate = listed_events.c, event_results.c, request.kind == "duplicate"
    wins, spread = sa.func.sum(result.wins), sa.func.sum(result.spread)
    percent = (
        sa.cast(sa.func.sum(result.total), sa.Double) * 100 / sa.func.nullif(sa.func.sum(result.top_total), 0)
    )
    percent = sa.func.coalesce(percent, 0)
    rank = sa.func.rank().over(order_by=[percent.desc()] if is_duplicate else [wins.desc(), spread.desc()])
    page = (
        sa.select(
            rank.label("place"),
            result.player,
            sa.func.count(),
            sa.func.sum(result.games),
            wins,
            spread,
            percent,
        )
        .join_from(listed_events, event_results, event.id == result.event)
        .where(
            _visible_in(connection, request.club, request.viewer),
            event.finished,
            event.at >= start,
            event.at < end,
        )
        .where(event.kind == ("duplicate" if is_duplicate else "tournament"))
        .group_by(result.player)
        .order_by("place", result.player)
        .offset(request.after)
        .limit(request.limit + 1)
    )
    lines = [
        SeasonLine(place, player, "", events, games, None, None, round(share, 2))
        if is_duplicate
        else SeasonLine(place, player, "", events, games, won, margin, None)
        for place, player, events, games, won, margin, share in connection.execute(page)
    ]
    following = request.after + request.limit if len(lines) > request.limit else None
    return SeasonTable(season, start, end, lines[: request.limit], following)


def _visible_in(connection: sa.Connection, club: str, viewer: str | None) -> sa.ColumnElement[bool]:
    """A club's private events are listed for its members alone."""
    is_member = show_club(connection, club, viewer).role not in (None, "applicant")
    return (listed_events.c.club == club) & (sa.true() if is_member else ~listed_events.c.private)


def _date_of(at: int) -> datetime:
    return datetime.fromtimestamp(at / 1000, UTC)
