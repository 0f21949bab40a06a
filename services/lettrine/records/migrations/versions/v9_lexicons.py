"""Word lists, their names, and the clubs that have had them. A dictionary fills these from its folder."""

import sqlalchemy as sa
from alembic import op

revision = "9"
down_revision = "8"


def upgrade() -> None:
    op.create_table(
        "word_lists",
        sa.Column("sha256", sa.String(64), primary_key=True),
        sa.Column("parts", sa.Integer, nullable=False),
        sa.Column("awaited_since", sa.BigInteger),
    )
    op.create_table(
        "word_list_parts",
        sa.Column("sha256", sa.String(64), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("compressed", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "word_list_holders",
        sa.Column("sha256", sa.String(64), primary_key=True),
        sa.Column("club", sa.String(32), primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
    )
    op.create_index("ix_word_list_holders_club", "word_list_holders", ["club"])
    op.create_table(
        "lexicon_names",
        sa.Column("club", sa.String(32), primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("language", sa.String(8), nullable=False),
        sa.Column("sha256", sa.String(64), nullable=False),
        sa.Column("words", sa.Integer, nullable=False),
        sa.Column("removed", sa.Boolean, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
