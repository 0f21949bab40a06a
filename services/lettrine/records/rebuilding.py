"""Making the ratings anew, from the archived logs."""

import zlib

import sqlalchemy as sa
from msgspec import Struct

from lettrine.formats.log import read_line
from lettrine.records import rating
from lettrine.records.engine import lock
from lettrine.records.history import summary_of
from lettrine.records.results import career_of
from lettrine.records.schema import games, players, rated_games, rating_changes, ratings

BATCH = 500
OPENING_LINES = 3
"""A game's creation and its two joins. With its last line, they are all that a rating needs."""


class Rebuilt(Struct, frozen=True):
    """`changed` counts the ratings that were missing, spare or different."""

    games: int
    ratings: int
    changed: int


def is_behind(connection: sa.Connection) -> bool:
    """Tell whether a player has been taken out of the ratings, or put back, since the last rebuild."""
    return bool(connection.scalar(sa.select(sa.exists().where(players.c.rerating))))


def rebuild(connection: sa.Connection) -> Rebuilt:
    """Rate the same games in the same order, less unrated players'. Games that end meanwhile wait."""
    connection.execute(sa.update(players).where(players.c.rerating).values(rerating=False))
    lock(connection, rating.LOCK)
    unrated = set(connection.scalars(sa.select(players.c.id).where(players.c.unrated)))
    old = {(row.player, row.lexicon): career_of(row) for row in connection.execute(sa.select(ratings))}
    connection.execute(sa.delete(ratings))
    connection.execute(sa.delete(rating_changes))
    logs = (
        sa.select(rated_games.c.number, games.c.log)
        .join_from(rated_games, games, rated_games.c.game == games.c.id)
        .order_by(rated_games.c.number)
        .limit(BATCH)
    )
    careers: rating.Careers = {}
    count = number = 0
    while batch := connection.execute(logs.where(rated_games.c.number > number)).all():
        changes = []
        for number, log in batch:
            texts = zlib.decompress(log).split(b"\n")
            game = summary_of([read_line(text) for text in (*texts[:OPENING_LINES], texts[-1])])
            if unrated.isdisjoint(player.id for player in game.players):
                changes += rating.advance(careers, game, number)
                count += 1
        if changes:
            connection.execute(sa.insert(rating_changes), changes)
    listed = connection.scalars(sa.select(players.c.id).where(rating.IS_LISTED))
    rating.save_careers(connection, careers, dict.fromkeys(listed, True))
    return Rebuilt(count, len(careers), sum(old.get(key) != careers.get(key) for key in {*old, *careers}))
