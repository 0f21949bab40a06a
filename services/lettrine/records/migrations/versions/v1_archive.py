"""Games, their players' names and their audits."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "players",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
    )
    op.create_table(
        "games",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("ended_at", sa.BigInteger, nullable=False),
        sa.Column("log", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "audits",
        sa.Column("game", sa.String(32), primary_key=True),
        sa.Column("verdict", sa.String(16), nullable=False, index=True),
        sa.Column("report", sa.Text, nullable=False),
    )
