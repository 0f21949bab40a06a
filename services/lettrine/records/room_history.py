"""Each player's past duplicate rooms, and the standings of the game of the day."""

import msgspec
import sqlalchemy as sa

from lettrine.messages.past_rooms import ListDailyStandings, ListPastRooms, PastRoom
from lettrine.messages.room_views import RoomStanding
from lettrine.records.schema import players, room_results
from lettrine.room_model.daily import date_of, day_number
from lettrine.room_model.history import RoomHistory
from lettrine.rules.duplicate.topping import topping_ms

_decode = msgspec.json.Decoder(PastRoom).decode


def add_room(connection: sa.Connection, ended: RoomHistory) -> None:
    """Call once a room. One in which no round was played is in nobody's history."""
    room, setup = ended.room, ended.room.setup
    complete = room.ending is not None and room.ending.reason in ("out", "no_move")
    rows = []
    for placing in room.rounds[-1].placings.values() if room.rounds else ():
        summary = PastRoom(
            id=setup.room,
            lexicon=setup.lexicon,
            variant=setup.variant,
            joker=setup.joker,
            topping=setup.topping,
            private=setup.private,
            day=None if setup.day is None else date_of(setup.day),
            ended_at=ended.at,
            complete=complete,
            rounds=len(room.rounds),
            players=len(room.totals),
            top_total=room.top_total,
            rank=placing.rank,
            total=placing.total,
            negative=placing.negative,
            percent=placing.percent,
            topping_ms=topping_ms(room.rounds) if setup.topping else None,
        )
        rows.append(
            {
                "player": placing.player,
                "ended_at": ended.at,
                "room": setup.room,
                "public": not setup.private,
                "lexicon": setup.lexicon,
                "day": setup.day if complete else None,
                "total": placing.total,
                "summary": msgspec.json.encode(summary).decode(),
            }
        )
    if rows:
        connection.execute(sa.insert(room_results), rows)


def list_rooms(connection: sa.Connection, request: ListPastRooms) -> list[PastRoom]:
    result = room_results.c
    page = (
        sa.select(result.summary)
        .where(result.player == request.player)
        .order_by(result.ended_at.desc(), result.room.desc())
        .limit(request.limit)
    )
    if not request.own:
        page = page.where(result.public == sa.true())
    if request.before:
        page = page.where(sa.tuple_(result.ended_at, result.room) < request.before)
    return [_decode(summary) for summary in connection.scalars(page)]


def list_daily_standings(connection: sa.Connection, request: ListDailyStandings) -> list[RoomStanding]:
    """Declared bots and banned accounts are left out. Among equals, the first to finish comes first."""
    result = room_results.c
    rank = sa.func.rank().over(order_by=result.total.desc())
    page = (
        sa.select(rank, result.player, result.summary)
        .join_from(room_results, players, result.player == players.c.id)
        .where(result.day == day_number(request.day), result.lexicon == request.lexicon)
        .where(players.c.kind == "account", ~players.c.banned)
        .order_by(result.total.desc(), result.ended_at, result.player)
        .offset(request.after)
        .limit(request.limit)
    )
    found = [(place, player, _decode(summary)) for place, player, summary in connection.execute(page)]
    return [RoomStanding(place, id, "", own.total, own.negative, own.percent) for place, id, own in found]
