"""Writing ratings. They depend on the order of games, so one lock orders them and each gets a number."""

from collections.abc import Mapping, Sequence

import sqlalchemy as sa

from lettrine.messages.results import PastGame
from lettrine.ratings import eligibility
from lettrine.ratings.career import Career
from lettrine.records.engine import Row, inserting, lock, upserting
from lettrine.records.history import EndedGame
from lettrine.records.results import career_of
from lettrine.records.schema import players, rated_games, rating_changes, ratings

LOCK = "ratings"
"""Taken after any lock on a player's row, never before."""

Careers = dict[tuple[str, str], Career]
"""By player and lexicon."""

IS_LISTED = (players.c.kind == "account") & ~players.c.banned

_IDS: sa.BindParameter[list[str]] = sa.bindparam("ids", expanding=True)
_PLAYERS = sa.select(players.c.id, players.c.unrated, IS_LISTED.label("listed")).where(players.c.id.in_(_IDS))
_CAREERS = sa.select(ratings).where(ratings.c.player.in_(_IDS))
_LAST_NUMBER = sa.select(sa.func.max(rated_games.c.number))
_ARRANGED = sa.select(sa.func.count()).where(
    rated_games.c.pair == sa.bindparam("pair"), rated_games.c.day == sa.bindparam("day")
)
_add_numbers, _add_changes, _save_ratings = (
    inserting(rated_games),
    inserting(rating_changes),
    upserting(ratings),
)


def rate_games(connection: sa.Connection, games: Sequence[EndedGame]) -> None:
    """Call once a game, with its players' rows locked. Those that count are rated in the order given."""
    if not (rated := [game for game in games if game.created.rated]):
        return
    lock(connection, LOCK)
    ids = {"ids": list({player.id for game in rated for player in game.summary.players})}
    known = connection.execute(_PLAYERS, ids).all()
    unrated = {row.id for row in known if row.unrated}
    before = {(row.player, row.lexicon): career_of(row) for row in connection.execute(_CAREERS, ids)}
    careers, changes = dict(before), []
    for number, game in _numbered(connection, rated).items():
        # It has its number all the same, so it will count in its place if the player is put back.
        if unrated.isdisjoint(player.id for player in game.players):
            changes += advance(careers, game, number)
    _add_changes(connection, changes)
    changed = {key: career for key, career in careers.items() if career is not before.get(key)}
    save_careers(connection, changed, {row.id: row.listed for row in known})


def _numbered(connection: sa.Connection, games: Sequence[EndedGame]) -> dict[int, PastGame]:
    """Store a number for each game that counts, and return those games by it."""
    first, numbered = 1 + (connection.scalar(_LAST_NUMBER) or 0), dict[int, PastGame]()
    rows: list[Row] = []
    for game in games:
        summary, today = game.summary, 0
        arranged: Row = {"pair": None, "day": None}
        if eligibility.is_arranged(game.created):
            pair = " ".join(sorted(player.id for player in summary.players))
            arranged = {"pair": pair, "day": eligibility.day_of(summary.ended_at)}
            today = connection.execute(_ARRANGED, arranged).scalar_one()
            today += sum(arranged.items() <= row.items() for row in rows)
        if eligibility.changes_ratings(game.created, game.events, today):
            number = first + len(rows)
            numbered[number] = summary
            rows.append({"number": number, "game": summary.id, **arranged})
    _add_numbers(connection, rows)
    return numbered


def advance(careers: Careers, game: PastGame, number: int) -> list[Row]:
    """Apply a finished game to `careers`, and return its rows of `rating_changes`."""
    at, winners = game.ended_at, game.result.winners if game.result else ()
    before = [careers.get((player.id, game.lexicon), Career()) for player in game.players]
    changes: list[Row] = []
    for seat, player in enumerate(game.players):
        score = 1 / len(winners) if seat in winners else 0
        old, after = before[seat].rating_at(at), before[seat].after_game(before[1 - seat], score, at)
        careers[player.id, game.lexicon] = after
        changes.append(
            {
                "game": game.id,
                "seat": seat,
                "number": number,
                "player": player.id,
                "lexicon": game.lexicon,
                "at": after.played_at,
                "old_rating": old.rating,
                "old_deviation": old.deviation,
                "rating": after.rating.rating,
                "deviation": after.rating.deviation,
            }
        )
    return changes


def save_careers(connection: sa.Connection, careers: Careers, listed: Mapping[str, bool]) -> None:
    rows: Sequence[Row] = [
        {
            "player": player,
            "lexicon": lexicon,
            "rating": career.rating.rating,
            "deviation": career.rating.deviation,
            "volatility": career.rating.volatility,
            "games": career.games,
            "played_at": career.played_at,
            "listed": listed.get(player, False),
            "settled": career.settled_until() > 0,
            "settled_until": career.settled_until(),
        }
        for (player, lexicon), career in careers.items()
    ]
    _save_ratings(connection, rows)


def relist(connection: sa.Connection, player: str) -> None:
    """Put a player on the leaderboards, or take them off, after a change to their row."""
    lock(connection, LOCK)
    listed = sa.exists().where(players.c.id == player, IS_LISTED)
    connection.execute(sa.update(ratings).where(ratings.c.player == player).values(listed=listed))
