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
    Column("operator", Boolean, nullable=False, server_default=false()),
    Column("muted_until", BigInteger, nullable=False, server_default="0"),
    Column("imposed_name", Text),
    # The gateways have a copy of the three above and of `banned`: its version, and whether it is behind.
    Column("moderated_at", BigInteger, nullable=False, server_default="0"),
    Column("untold", Boolean, nullable=False, server_default=false()),
    # Whether the player's games are left out of the ratings, and whether those have yet to follow that.
    Column("unrated", Boolean, nullable=False, server_default=false()),
    Column("rerating", Boolean, nullable=False, server_default=false()),
)

# One row, with the id that the durable Redis holds too. It is `confirmed` once that has been written.
server = Table(
    "server",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("confirmed", Boolean, nullable=False),
    # The private VAPID key. It is in this row since a restore replaces it, even on a server that has run.
    Column("push_key", Text),
)

# A player has at most one of each kind: a recovery code, and a link from an operator.
sign_in_codes = Table(
    "sign_in_codes",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("kind", String(16), primary_key=True),
    Column("hash", String(64), nullable=False, index=True),
    Column("expires_at", BigInteger, nullable=False),
    Column("used_in", String(32)),  # the attempt that spent it
)

invitation_codes = Table(
    "invitation_codes",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("hash", String(64), nullable=False, index=True),
    Column("note", Text, nullable=False),
    Column("made_at", BigInteger, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
    Column("used_by", String(32), index=True),
)

reports = Table(
    "reports",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("at", BigInteger, nullable=False),
    Column("reporter", String(32), nullable=False, index=True),
    Column("player", String(32), nullable=False, index=True),
    Column("reported_as", Text, nullable=False),
    Column("game", String(32)),
    Column("reason", Text, nullable=False),
    Column("closed_at", BigInteger, index=True),
)

reported_lines = Table(
    "reported_lines",
    metadata,
    Column("report", String(32), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("player", String(32), nullable=False, index=True),
    Column("text", Text, nullable=False),
    Column("at", BigInteger, nullable=False),
)

operator_acts = Table(
    "operator_acts",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("at", BigInteger, nullable=False, index=True),
    Column("kind", String(32), nullable=False),
    Column("operator", String(32)),  # null for the command line
    Column("player", String(32), index=True),
    Column("subject", Text),
    Column("detail", Text, nullable=False),
    Column("note", Text, nullable=False),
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

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("ended_at", BigInteger, nullable=False),
    Column("log", LargeBinary, nullable=False),  # as for a game
)

clubs = Table(
    "clubs",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("name", Text, nullable=False),
    Column("description", Text, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("lexicon", Text, nullable=False),
    Column("rules", Text, nullable=False),  # as JSON
    Column("season_month", Integer, nullable=False),
    Column("code", String(32), nullable=False),  # in the link by which one joins
)

club_members = Table(
    "club_members",
    metadata,
    Column("club", String(32), primary_key=True),
    Column("player", String(32), primary_key=True, index=True),
    Column("role", String(16), nullable=False),
    Column("since", BigInteger, nullable=False),
)

# Every tournament, and the duplicate rooms of clubs.
listed_events = Table(
    "listed_events",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("kind", String(16), nullable=False),
    Column("club", String(32)),
    Column("organiser", String(32), nullable=False),
    Column("private", Boolean, nullable=False),
    Column("finished", Boolean, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("version", Integer, nullable=False),  # of its stream, so that a late write undoes nothing
    Column("summary", Text, nullable=False),  # a ListedEvent, as JSON
    Index("ix_listed_events_club", "club", "finished", "at"),
    Index("ix_listed_events_kind", "kind", "finished", "at"),
)

event_results = Table(
    "event_results",
    metadata,
    Column("event", String(32), primary_key=True),
    Column("player", String(32), primary_key=True),
    Column("games", Integer, nullable=False),
    Column("wins", Double, nullable=False),
    Column("spread", Integer, nullable=False),
    Column("total", Integer, nullable=False),
    Column("top_total", Integer, nullable=False),
)

# The sums behind a profile's averages, with its best move.
player_statistics = Table(
    "player_statistics",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("games", Integer, nullable=False),
    Column("points", BigInteger, nullable=False),
    Column("bingos", Integer, nullable=False),
    Column("best_score", Integer, nullable=False),
    Column("best_word", Text, nullable=False),
    Column("best_game", String(32), nullable=False),
)

head_to_head = Table(
    "head_to_head",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("opponent", String(32), primary_key=True),
    Column("wins", Integer, nullable=False),
    Column("draws", Integer, nullable=False),
    Column("losses", Integer, nullable=False),
    Column("spread", BigInteger, nullable=False),
)

# The games that were archived before the two tables above existed, and are not in them yet.
uncounted_games = Table("uncounted_games", metadata, Column("game", String(32), primary_key=True))

audits = Table(
    "audits",
    metadata,
    Column("game", String(32), primary_key=True),  # or a room; its audit can end before it is archived
    Column("verdict", String(16), nullable=False, index=True),
    Column("report", Text, nullable=False),
)

reviews = Table(
    "reviews",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("game", String(32), nullable=False),
    Column("review", LargeBinary, nullable=False),  # a Review, as JSON, then zlib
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

entered_games = Table(
    "entered_games",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("id", String(64), primary_key=True),
    Column("saved_at", BigInteger, nullable=False),
    Column("lexicon", Text, nullable=False),  # a LexiconInfo, as JSON
    Column("summary", Text, nullable=False),  # an EnteredGameSummary, as JSON
    Column("game", Text, nullable=False),  # a SavedGame, as JSON
)

puzzles = Table(
    "puzzles",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("lexicon_sha256", String(64), nullable=False),
    Column("game", String(32)),  # null for one that is shipped
    Column("themes", Text, nullable=False),  # each between commas
    Column("common", Boolean, nullable=False),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("volatility", Double, nullable=False),
    Column("tried", Integer, nullable=False),
    Column("solved", Integer, nullable=False),
    Column("puzzle", Text, nullable=False),  # a Puzzle, as JSON
    Index("ix_puzzles_rating", "lexicon_sha256", "rating"),
)

daily_puzzles = Table(
    "daily_puzzles",
    metadata,
    Column("language", String(8), primary_key=True),
    Column("day", Integer, primary_key=True),
    Column("puzzle", String(32), nullable=False, index=True),
)

# Only first tries, which are the rated ones.
puzzle_tries = Table(
    "puzzle_tries",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("puzzle", String(32), primary_key=True),
    Column("attempt", String(64), nullable=False),  # the player's own id for it
    Column("at", BigInteger, nullable=False),
    Column("first_try", Text, nullable=False),  # a FirstTry, as JSON
)

solver_ratings = Table(
    "solver_ratings",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("language", String(8), primary_key=True),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("volatility", Double, nullable=False),
    Column("tried", Integer, nullable=False),
    Column("solved", Integer, nullable=False),
    Column("tried_at", BigInteger, nullable=False),
)

training_cards = Table(
    "training_cards",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("lexicon", Text, primary_key=True),
    Column("letters", String(15), primary_key=True),  # in alphabetical order
    Column("answers", Integer, nullable=False),
    Column("right_answers", Integer, nullable=False),
    Column("last_ids", Text, nullable=False),  # the player's own, of the last few answers, as JSON
    Column("answered_at", BigInteger, nullable=False),
    Column("due", BigInteger, nullable=False),
    Column("memory", Text, nullable=False),  # a Card of FSRS, as JSON
    Index("ix_training_cards_due", "player", "lexicon", "due"),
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

word_lists = Table(
    "word_lists",
    metadata,
    Column("sha256", String(64), primary_key=True),
    Column("parts", Integer, nullable=False),
    Column("awaited_since", BigInteger),  # null once the list is whole, and kept for good
)

word_list_parts = Table(
    "word_list_parts",
    metadata,
    Column("sha256", String(64), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("compressed", LargeBinary, nullable=False),
)

word_list_holders = Table(
    "word_list_holders",
    metadata,
    Column("sha256", String(64), primary_key=True),
    Column("club", String(32), primary_key=True),
    Column("name", Text, nullable=False),
    Index("ix_word_list_holders_club", "club"),
)

lexicon_names = Table(
    "lexicon_names",
    metadata,
    Column("club", String(32), primary_key=True),  # empty for the server's own
    Column("key", Text, primary_key=True),  # the name in lower case
    Column("name", Text, nullable=False),
    Column("language", String(8), nullable=False),
    Column("sha256", String(64), nullable=False),
    Column("words", Integer, nullable=False),
    Column("removed", Boolean, nullable=False),  # the row stays, so that no old folder brings it back
    Column("at", BigInteger, nullable=False),
)
