"""Reviews, games entered by hand, and puzzles."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.create_table(
        "reviews",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("game", sa.String(32), nullable=False),
        sa.Column("review", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "entered_games",
        sa.Column("player", sa.String(32), primary_key=True),
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("saved_at", sa.BigInteger, nullable=False),
        sa.Column("lexicon", sa.Text, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
    )
    op.create_table(
        "puzzles",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("lexicon_sha256", sa.String(64), nullable=False),
        sa.Column("game", sa.String(32)),
        sa.Column("themes", sa.Text, nullable=False),
        sa.Column("common", sa.Boolean, nullable=False),
        sa.Column("rating", sa.Double, nullable=False),
        sa.Column("deviation", sa.Double, nullable=False),
        sa.Column("volatility", sa.Double, nullable=False),
        sa.Column("tried", sa.Integer, nullable=False),
        sa.Column("solved", sa.Integer, nullable=False),
        sa.Column("puzzle", sa.Text, nullable=False),
    )
    op.create_index("ix_puzzles_rating", "puzzles", ["lexicon_sha256", "rating"])
    op.create_table(
        "daily_puzzles",
        sa.Column("language", sa.String(8), primary_key=True),
        sa.Column("day", sa.Integer, primary_key=True),
        sa.Column("puzzle", sa.String(32), nullable=False),
    )
    op.create_index("ix_daily_puzzles_puzzle", "daily_puzzles", ["puzzle"])
    op.create_table(
        "puzzle_tries",
        sa.Column("player", sa.String(32), primary_key=True),
        sa.Column("puzzle", sa.String(32), primary_key=True),
        sa.Column("attempt", sa.String(64), nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("first_try", sa.Text, nullable=False),
    )
    op.create_table(
        "solver_ratings",
        sa.Column("player", sa.String(32), primary_key=True),
        sa.Column("language", sa.String(8), primary_key=True),
        sa.Column("rating", sa.Double, nullable=False),
        sa.Column("deviation", sa.Double, nullable=False),
        sa.Column("volatility", sa.Double, nullable=False),
        sa.Column("tried", sa.Integer, nullable=False),
        sa.Column("solved", sa.Integer, nullable=False),
        sa.Column("tried_at", sa.BigInteger, nullable=False),
    )
