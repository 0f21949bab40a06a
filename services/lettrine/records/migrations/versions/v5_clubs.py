"""Clubs, tournaments, and the statistics of profiles."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("ended_at", sa.BigInteger, nullable=False),
        sa.Column("log", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "clubs",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("description", sa.Text, nullable=False),
        sa.Column("private", sa.Boolean, nullable=False),
        sa.Column("lexicon", sa.Text, nullable=False),
        sa.Column("rules", sa.Text, nullable=False),
        sa.Column("season_month", sa.Integer, nullable=False),
        sa.Column("code", sa.String(32), nullable=False),
    )
    op.create_table(
        "club_members",
        sa.Column("club", sa.String(32), primary_key=True),
        sa.Column("player", sa.String(32), primary_key=True),
        sa.Column("role", sa.String(16), nullable=False),
        sa.Column("since", sa.BigInteger, nullable=False),
    )
    op.create_index("ix_club_members_player", "club_members", ["player"])
    op.create_table(
        "listed_events",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("club", sa.String(32)),
        sa.Column("organiser", sa.String(32), nullable=False),
        sa.Column("private", sa.Boolean, nullable=False),
        sa.Column("finished", sa.Boolean, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
    )
    op.create_index("ix_listed_events_club", "listed_events", ["club", "finished", "at"])
    op.create_index("ix_listed_events_kind", "listed_events", ["kind", "finished", "at"])
    op.create_table(
        "event_results",
        sa.Column("event", sa.String(32), primary_key=True),
        sa.Column("player", sa.String(32), primary_key=True),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("wins", sa.Double, nullable=False),
        sa.Column("spread", sa.Integer, nullable=False),
        sa.Column("total", sa.Integer, nullable=False),
        sa.Column("top_total", sa.Integer, nullable=False),
    )
    op.create_table(
        "player_statistics",
        sa.Column("player", sa.String(32), primary_key=True),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("points", sa.BigInteger, nullable=False),
        sa.Column("bingos", sa.Integer, nullable=False),
        sa.Column("best_score", sa.Integer, nullable=False),
        sa.Column("best_word", sa.Text, nullable=False),
        sa.Column("best_game", sa.String(32), nullable=False),
    )
    op.create_table(
        "head_to_head",
        sa.Column("player", sa.String(32), primary_key=True),
        sa.Column("opponent", sa.String(32), primary_key=True),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("draws", sa.Integer, nullable=False),
        sa.Column("losses", sa.Integer, nullable=False),
        sa.Column("spread", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "uncounted_games",
        sa.Column("game", sa.String(32), primary_key=True),
    )
    op.execute("INSERT INTO uncounted_games (game) SELECT id FROM games")
