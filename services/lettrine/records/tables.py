"""The schema as it is now. A change needs a migration, and a test checks that the two agree."""

from sqlalchemy import BigInteger, Column, LargeBinary, MetaData, String, Table, Text

metadata = MetaData()

players = Table(
    "players",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("name", Text, nullable=False),
)

games = Table(
    "games",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("ended_at", BigInteger, nullable=False),
    Column("log", LargeBinary, nullable=False),  # its lines, joined by LF, then zlib
)

audits = Table(
    "audits",
    metadata,
    Column("game", String(32), primary_key=True),  # an audit can end before its game is archived
    Column("verdict", String(16), nullable=False, index=True),
    Column("report", Text, nullable=False),
)
