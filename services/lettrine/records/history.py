"""Each player's past games, and how many they have won."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import cast

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace

from lettrine.formats.log import Line
from lettrine.messages.results import ListPastGames, PastGame, PastPlayer
from lettrine.ratings.eligibility import ended_by_operator
from lettrine.records.engine import inserting, prepared
from lettrine.records.results import changes_in
from lettrine.records.schema import players, seats, summaries
from lettrine.rules.events import GameAborted, GameCreated, GameEnded, PlayerJoined, Result

OUTCOMES = ("wins", "draws", "losses")

_decode = msgspec.json.Decoder(PastGame).decode
_add_summaries, _add_seats = inserting(summaries), inserting(seats)


class EndedGame:
    """A log, with what the tables need of it. Raise ValueError unless its game is over."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.summary = summary_of(lines)
        self.events = [line.event for line in lines]
        self.created = cast(GameCreated, self.events[0])

    @cached_property
    def log(self) -> bytes:
        return b"\n".join([line.text for line in self.lines])

    @cached_property
    def compressed(self) -> bytes:
        """The log as the archive stores it, and as it travels to its audit."""
        return zlib.compress(self.log)


def summary_of(lines: Sequence[Line]) -> PastGame:
    created, last = lines[0].event, lines[-1].event
    if not isinstance(created, GameCreated) or not isinstance(last, GameEnded | GameAborted):
        raise ValueError("this is not the log of a game that is over")
    seated, ended = created.reserved or _joined(lines), last if isinstance(last, GameEnded) else None
    return PastGame(
        id=created.game,
        lexicon=created.lexicon,
        rules=created.rules,
        time_control=created.clock,
        private=created.private,
        status="finished" if ended else "aborted",
        ended_at=lines[-1].link.at,
        players=tuple(
            PastPlayer(each, ended.scores[seat] if ended else 0) for seat, each in enumerate(seated)
        ),
        result=ended.result if ended else None,
    )


def add_games(connection: sa.Connection, games: Sequence[EndedGame]) -> None:
    """Call once a game, with its players' rows locked."""
    seated, results = [], defaultdict[str, Counter[str]](Counter)
    for game in games:
        summary, joined = game.summary, _joined(game.lines)
        result = None if ended_by_operator(game.events) else summary.result
        for seat, player in enumerate(summary.players):
            # Or else anybody could fill a player's public history with challenges.
            public = not summary.private and player.id in joined
            seated.append(
                {"player": player.id, "ended_at": summary.ended_at, "game": summary.id, "public": public}
            )
            if result:
                results[player.id][outcome_for(seat, result)] += 1
    _add_summaries(
        connection,
        [{"game": each.summary.id, "summary": msgspec.json.encode(each.summary).decode()} for each in games],
    )
    _add_seats(connection, seated)
    added = [
        {"player": player, **{f"more_{name}": counts[name] for name in OUTCOMES}}
        for player, counts in sorted(results.items())
    ]
    _count_results(connection, added)


def outcome_for(seat: int, result: Result) -> str:
    """Return the column that counts this result, one of `OUTCOMES`."""
    return "losses" if seat not in result.winners else "wins" if len(result.winners) == 1 else "draws"


@prepared
def _count_results(_connection: sa.Connection) -> sa.Executable:
    added = {name: players.c[name] + sa.bindparam(f"more_{name}") for name in OUTCOMES}
    return sa.update(players).where(players.c.id == sa.bindparam("player")).values(added)


def list_games(connection: sa.Connection, request: ListPastGames) -> list[PastGame]:
    page = (
        sa.select(summaries.c.summary)
        .join_from(seats, summaries, seats.c.game == summaries.c.game)
        .where(seats.c.player == request.player)
        .order_by(seats.c.ended_at.desc(), seats.c.game.desc())
        .limit(request.limit)
    )
    if not request.own:
        page = page.where(seats.c.public == sa.true())
    if request.before:
        page = page.where(sa.tuple_(seats.c.ended_at, seats.c.game) < request.before)
    games = [_decode(summary) for summary in connection.scalars(page)]
    changes = changes_in(connection, [game.id for game in games])
    for place, game in enumerate(games):
        if game.id in changes:
            rated = [replace(p, rating=c) for p, c in zip(game.players, changes[game.id], strict=True)]
            games[place] = replace(game, rated=True, players=tuple(rated))
    return games


def _joined(lines: Sequence[Line]) -> tuple[str, ...]:
    return tuple(line.event.player for line in lines if isinstance(line.event, PlayerJoined))
