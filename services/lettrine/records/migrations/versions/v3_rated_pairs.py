"""Counting a pair's rated games by the day, following up a ban, and knowing the server's own Redis."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.add_column("players", sa.Column("revocations", sa.Integer, nullable=False, server_default="0"))
    op.add_column("players", sa.Column("leaving", sa.Boolean, nullable=False, server_default=sa.false()))
    # Until this revision, a ban or a deletion left the player's games alone.
    op.execute("UPDATE players SET leaving = TRUE WHERE banned OR kind = 'deleted'")
    op.add_column("rated_games", sa.Column("pair", sa.String(65)))
    op.add_column("rated_games", sa.Column("day", sa.Integer))
    op.create_index("ix_rated_games_pair", "rated_games", ["pair", "day"])
    op.create_table(
        "server",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("confirmed", sa.Boolean, nullable=False),
    )
