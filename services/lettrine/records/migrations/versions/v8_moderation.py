"""Operators and their acts, reports, the codes that let a player in, and the key of notifications."""

import sqlalchemy as sa
from alembic import op

revision = "8"
down_revision = "7"


def upgrade() -> None:
    for flag in ("operator", "untold", "unrated", "rerating"):
        op.add_column("players", sa.Column(flag, sa.Boolean, nullable=False, server_default=sa.false()))
    for time in ("muted_until", "moderated_at"):
        op.add_column("players", sa.Column(time, sa.BigInteger, nullable=False, server_default="0"))
    op.add_column("players", sa.Column("imposed_name", sa.Text))
    # Until this revision, the gateways did not know who was banned, and showed their names.
    op.execute("UPDATE players SET untold = TRUE WHERE banned")
    op.add_column("server", sa.Column("push_key", sa.Text))
    op.create_table(
        "sign_in_codes",
        sa.Column("player", sa.String(32), primary_key=True),
        sa.Column("kind", sa.String(16), primary_key=True),
        sa.Column("hash", sa.String(64), nullable=False, index=True),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
        sa.Column("used_in", sa.String(32)),
    )
    op.create_table(
        "invitation_codes",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("hash", sa.String(64), nullable=False, index=True),
        sa.Column("note", sa.Text, nullable=False),
        sa.Column("made_at", sa.BigInteger, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
        sa.Column("used_by", sa.String(32), index=True),
    )
    op.create_table(
        "reports",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("reporter", sa.String(32), nullable=False, index=True),
        sa.Column("player", sa.String(32), nullable=False, index=True),
        sa.Column("reported_as", sa.Text, nullable=False),
        sa.Column("game", sa.String(32)),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("closed_at", sa.BigInteger, index=True),
    )
    op.create_table(
        "reported_lines",
        sa.Column("report", sa.String(32), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("player", sa.String(32), nullable=False, index=True),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "operator_acts",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("at", sa.BigInteger, nullable=False, index=True),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("operator", sa.String(32)),
        sa.Column("player", sa.String(32), index=True),
        sa.Column("subject", sa.Text),
        sa.Column("detail", sa.Text, nullable=False),
        sa.Column("note", sa.Text, nullable=False),
    )
