"""Writing ratings. They depend on the order of games, so one lock orders them and each gets a number."""

from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from lettrine.messages.results import PastGame
from lettrine.ratings import eligibility
from lettrine.ratings.career import Career
from lettrine.records.engine import insert, lock
from lettrine.records.results import career_of
from lettrine.records.schema import players, rated_games, rating_changes, ratings
from lettrine.rules.events import Event, GameCreated

LOCK = "ratings"
"""Taken after any lock on a player's row, never before."""

Careers = dict[tuple[str, str], Career]
"""By player and lexicon."""
Row = dict[str, Any]

IS_LISTED = (players.c.kind == "account") & ~players.c.banned


def rate_game(
    connection: sa.Connection, created: GameCreated, events: Sequence[Event], game: PastGame
) -> None:
    """Call once a game, with its players' rows locked. One that does not count is left alone."""
    if not created.rated:
        return
    lock(connection, LOCK)
    ids = [player.id for player in game.players]
    pair, day = " ".join(sorted(ids)), eligibility.day_of(game.ended_at)
    today = sa.select(sa.func.count()).where(rated_games.c.pair == pair, rated_games.c.day == day)
    if not eligibility.changes_ratings(created, events, connection.execute(today).scalar_one()):
        return
    number = 1 + (connection.scalar(sa.select(sa.func.max(rated_games.c.number))) or 0)
    arranged = {"pair": pair, "day": day} if eligibility.is_arranged(created) else {}
    connection.execute(sa.insert(rated_games), {"number": number, "game": game.id, **arranged})
    if connection.scalar(sa.select(sa.exists().where(players.c.id.in_(ids), players.c.unrated))):
        # It has its number, so it will count in its place if the player is put back.
        return
    listed = dict.fromkeys(
        connection.scalars(sa.select(players.c.id).where(players.c.id.in_(ids), IS_LISTED)), True
    )
    known = sa.select(ratings).where(ratings.c.player.in_(ids), ratings.c.lexicon == game.lexicon)
    careers = {(row.player, row.lexicon): career_of(row) for row in connection.execute(known)}
    connection.execute(sa.insert(rating_changes), advance(careers, game, number))
    save_careers(connection, careers, listed)


def advance(careers: Careers, game: PastGame, number: int) -> list[Row]:
    """Apply a finished game to `careers`, and return its rows of `rating_changes`."""
    at, winners = game.ended_at, game.result.winners if game.result else ()
    before = [careers.get((player.id, game.lexicon), Career()) for player in game.players]
    changes = []
    for seat, player in enumerate(game.players):
        score = 1 / len(winners) if seat in winners else 0
        old, after = before[seat].rating_at(at), before[seat].after_game(before[1 - seat], score, at)
        careers[player.id, game.lexicon] = after
        changes.append(
            {
                "game": game.id,
                "seat": seat,
                "number": number,
                "player": player.id,
                "lexicon": game.lexicon,
                "at": after.played_at,
                "old_rating": old.rating,
                "old_deviation": old.deviation,
                "rating": after.rating.rating,
                "deviation": after.rating.deviation,
            }
        )
    return changes


def save_careers(connection: sa.Connection, careers: Careers, listed: Mapping[str, bool]) -> None:
    rows: Sequence[Row] = [
        {
            "player": player,
            "lexicon": lexicon,
            "rating": career.rating.rating,
            "deviation": career.rating.deviation,
            "volatility": career.rating.volatility,
            "games": career.games,
            "played_at": career.played_at,
            "listed": listed.get(player, False),
            "settled": career.settled_until() > 0,
            "settled_until": career.settled_until(),
        }
        for (player, lexicon), career in careers.items()
    ]
    if rows:
        row = insert(connection, ratings)
        anew = {column.name: row.excluded[column.name] for column in ratings.c if not column.primary_key}
        connection.execute(row.on_conflict_do_update(index_elements=["player", "lexicon"], set_=anew), rows)


def relist(connection: sa.Connection, player: str) -> None:
    """Put a player on the leaderboards, or take them off, after a change to their row."""
    lock(connection, LOCK)
    listed = sa.exists().where(players.c.id == player, IS_LISTED)
    connection.execute(sa.update(ratings).where(ratings.c.player == player).values(listed=listed))
