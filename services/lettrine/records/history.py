"""Each player's past games, and how many they have won."""

from collections.abc import Sequence

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace

from lettrine.formats.log import Line
from lettrine.messages.results import ListPastGames, PastGame, PastPlayer
from lettrine.ratings.eligibility import ended_by_operator
from lettrine.records.results import changes_in
from lettrine.records.schema import players, seats, summaries
from lettrine.rules.events import GameAborted, GameCreated, GameEnded, PlayerJoined

_decode = msgspec.json.Decoder(PastGame).decode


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


def add_game(connection: sa.Connection, game: PastGame, lines: Sequence[Line]) -> None:
    """Call once a game."""
    connection.execute(sa.insert(summaries), {"game": game.id, "summary": msgspec.json.encode(game).decode()})
    joined, is_counted = _joined(lines), not ended_by_operator(line.event for line in lines)
    for seat, player in enumerate(game.players):
        # Or else anybody could fill a player's public history with challenges.
        public = not game.private and player.id in joined
        row = {"player": player.id, "ended_at": game.ended_at, "game": game.id, "public": public}
        connection.execute(sa.insert(seats), row)
        if game.result and is_counted:
            winners = game.result.winners
            count = players.c["losses" if seat not in winners else "wins" if len(winners) == 1 else "draws"]
            connection.execute(sa.update(players).where(players.c.id == player.id).values({count: count + 1}))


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
