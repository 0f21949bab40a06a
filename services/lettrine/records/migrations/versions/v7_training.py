"""The cards of anagram drills."""

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.create_table(
        "training_cards",
        sa.Column("player", sa.String(32), primary_key=True),
        sa.Column("lexicon", sa.Text, primary_key=True),
        sa.Column("letters", sa.String(15), primary_key=True),
        sa.Column("answers", sa.Integer, nullable=False),
        sa.Column("right_answers", sa.Integer, nullable=False),
        sa.Column("last_ids", sa.Text, nullable=False),
        sa.Column("answered_at", sa.BigInteger, nullable=False),
        sa.Column("due", sa.BigInteger, nullable=False),
        sa.Column("memory", sa.Text, nullable=False),
    )
    op.create_index("ix_training_cards_due", "training_cards", ["player", "lexicon", "due"])
