"""Duplicate rooms, and each player's result in them."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.create_table(
        "rooms",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("ended_at", sa.BigInteger, nullable=False),
        sa.Column("log", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "room_results",
        sa.Column("player", sa.String(32), primary_key=True),
        sa.Column("ended_at", sa.BigInteger, primary_key=True),
        sa.Column("room", sa.String(32), primary_key=True),
        sa.Column("public", sa.Boolean, nullable=False),
        sa.Column("lexicon", sa.Text, nullable=False),
        sa.Column("day", sa.Integer),
        sa.Column("total", sa.Integer, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
    )
    op.create_index("ix_room_results_day", "room_results", ["day", "lexicon", "total"])
