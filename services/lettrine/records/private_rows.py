"""The rows that only their player can read, and that go when the player is deleted."""

import sqlalchemy as sa

from lettrine.errors import Refused
from lettrine.records.engine import lock
from lettrine.records.schema import entered_games, players, puzzle_tries, solver_ratings, training_cards


def lock_for_writing(connection: sa.Connection, player: str) -> None:
    """Refuse a deleted player, so that a late request leaves nothing of theirs behind."""
    _lock(connection, player)
    if connection.scalar(sa.select(players.c.kind).where(players.c.id == player)) == "deleted":
        raise Refused("forbidden", "This player has been deleted.")


def forget(connection: sa.Connection, player: str) -> None:
    _lock(connection, player)
    for table in (entered_games, puzzle_tries, solver_ratings, training_cards):
        connection.execute(sa.delete(table).where(table.c.player == player))


def _lock(connection: sa.Connection, player: str) -> None:
    lock(connection, f"private rows of {player}")
