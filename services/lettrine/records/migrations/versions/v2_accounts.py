"""Accounts, blocks, each player's games, and ratings."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    _accounts()
    _history()
    _ratings()


def _accounts() -> None:
    op.add_column("players", sa.Column("kind", sa.String(16), nullable=False, server_default="guest"))
    op.add_column("players", sa.Column("banned", sa.Boolean, nullable=False, server_default=sa.false()))
    for count in ("wins", "draws", "losses"):
        op.add_column("players", sa.Column(count, sa.Integer, nullable=False, server_default="0"))
    op.add_column("players", sa.Column("signed_up_at", sa.BigInteger))
    for key in ("spelling", "look"):
        op.add_column("players", sa.Column(key, sa.Text))
        op.create_index(f"ix_players_{key}", "players", [key], unique=True)
    op.add_column("players", sa.Column("password_hash", sa.Text))
    op.create_table(
        "blocks",
        sa.Column("player", sa.String(32), primary_key=True),
        sa.Column("other", sa.String(32), primary_key=True, index=True),
    )


def _history() -> None:
    op.create_table(
        "summaries",
        sa.Column("game", sa.String(32), primary_key=True),
        sa.Column("summary", sa.Text, nullable=False),
    )
    op.create_table(
        "seats",
        sa.Column("player", sa.String(32), primary_key=True),
        sa.Column("ended_at", sa.BigInteger, primary_key=True),
        sa.Column("game", sa.String(32), primary_key=True),
        sa.Column("public", sa.Boolean, nullable=False),
        sa.Index("ix_seats_public", "player", "public", "ended_at", "game"),
    )


def _ratings() -> None:
    op.create_table(
        "rated_games",
        sa.Column("number", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("game", sa.String(32), nullable=False, index=True, unique=True),
    )
    op.create_table(
        "ratings",
        sa.Column("player", sa.String(32), primary_key=True),
        sa.Column("lexicon", sa.Text, primary_key=True),
        sa.Column("rating", sa.Double, nullable=False),
        sa.Column("deviation", sa.Double, nullable=False),
        sa.Column("volatility", sa.Double, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("played_at", sa.BigInteger, nullable=False),
        sa.Column("listed", sa.Boolean, nullable=False),
        sa.Column("settled", sa.Boolean, nullable=False),
        sa.Column("settled_until", sa.BigInteger, nullable=False),
        sa.Index("ix_ratings_listed", "lexicon", "listed", "rating", "player"),
        sa.Index("ix_ratings_settled", "lexicon", "listed", "settled", "rating", "player"),
    )
    op.create_table(
        "rating_changes",
        sa.Column("game", sa.String(32), primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("number", sa.BigInteger, nullable=False),
        sa.Column("player", sa.String(32), nullable=False),
        sa.Column("lexicon", sa.Text, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("old_rating", sa.Double, nullable=False),
        sa.Column("old_deviation", sa.Double, nullable=False),
        sa.Column("rating", sa.Double, nullable=False),
        sa.Column("deviation", sa.Double, nullable=False),
        sa.Index("ix_rating_changes_player", "player", "lexicon", "number"),
    )
