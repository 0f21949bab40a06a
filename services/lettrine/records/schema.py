"""The schema as it is now. A change needs a migration, and a test checks that the two agree."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    false,
)

metadata = MetaData()

players = Table(
    "players",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("name", Text, nullable=False),
    Column("kind", String(16), nullable=False, server_default="guest"),
    Column("banned", Boolean, nullable=False, server_default=false()),
    Column("wins", Integer, nullable=False, server_default="0"),
    Column("draws", Integer, nullable=False, server_default="0"),
    Column("losses", Integer, nullable=False, server_default="0"),
    # Null for a guest. Deletion leaves only `signed_up_at`, so that it dodges no rated game.
    Column("signed_up_at", BigInteger),
    Column("spelling", Text, index=True, unique=True),
    Column("look", Text, index=True, unique=True),
    Column("password_hash", Text),
    Column("revocations", Integer, nullable=False, server_default="0"),
    # True from a ban or a deletion until the other services are sure to follow it.
    Column("leaving", Boolean, nullable=False, server_default=false()),
)

# One row, with the id that the durable Redis holds too. It is `confirmed` once that has been written.
server = Table(
    "server",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("confirmed", Boolean, nullable=False),
)

blocks = Table(
    "blocks",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("other", String(32), primary_key=True, index=True),
)

games = Table(
    "games",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("ended_at", BigInteger, nullable=False),
    Column("log", LargeBinary, nullable=False),  # its lines, joined by LF, then zlib
)

rooms = Table(
    "rooms",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("ended_at", BigInteger, nullable=False),
    Column("log", LargeBinary, nullable=False),  # as for a game
)

room_results = Table(
    "room_results",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("ended_at", BigInteger, primary_key=True),
    Column("room", String(32), primary_key=True),
    Column("public", Boolean, nullable=False),
    Column("lexicon", Text, nullable=False),
    Column("day", Integer),  # null unless this is a game of the day that was played to its end
    Column("total", Integer, nullable=False),
    Column("summary", Text, nullable=False),  # a PastRoom, as JSON
    Index("ix_room_results_day", "day", "lexicon", "total"),
)

audits = Table(
    "audits",
    metadata,
    Column("game", String(32), primary_key=True),  # or a room; its audit can end before it is archived
    Column("verdict", String(16), nullable=False, index=True),
    Column("report", Text, nullable=False),
)

summaries = Table(
    "summaries",
    metadata,
    Column("game", String(32), primary_key=True),
    Column("summary", Text, nullable=False),  # a PastGame, as JSON, without names or ratings
)

seats = Table(
    "seats",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("ended_at", BigInteger, primary_key=True),
    Column("game", String(32), primary_key=True),
    Column("public", Boolean, nullable=False),
    Index("ix_seats_public", "player", "public", "ended_at", "game"),
)

rated_games = Table(
    "rated_games",
    metadata,
    Column("number", BigInteger, primary_key=True, autoincrement=False),  # the order of rating
    Column("game", String(32), nullable=False, index=True, unique=True),
    # Null unless the players arranged the game: their ids, sorted, and the day of its end.
    Column("pair", String(65)),
    Column("day", Integer),
    Index("ix_rated_games_pair", "pair", "day"),
)

# The last two can be rebuilt from the others.

ratings = Table(
    "ratings",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("lexicon", Text, primary_key=True),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("volatility", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Column("played_at", BigInteger, nullable=False),
    Column("listed", Boolean, nullable=False),
    Column("settled", Boolean, nullable=False),  # not provisional at `played_at`
    Column("settled_until", BigInteger, nullable=False),
    Index("ix_ratings_listed", "lexicon", "listed", "rating", "player"),
    Index("ix_ratings_settled", "lexicon", "listed", "settled", "rating", "player"),
)

rating_changes = Table(
    "rating_changes",
    metadata,
    Column("game", String(32), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("number", BigInteger, nullable=False),
    Column("player", String(32), nullable=False),
    Column("lexicon", Text, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("old_rating", Double, nullable=False),
    Column("old_deviation", Double, nullable=False),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Index("ix_rating_changes_player", "player", "lexicon", "number"),
)
