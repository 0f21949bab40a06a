"""Reading ratings: a player's, a game's and a lexicon's. Each query follows an index."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from lettrine.messages.entrants import Entrant, FetchEntrant
from lettrine.messages.results import (
    Counts,
    GameRatings,
    LexiconRating,
    ListLeaders,
    ListRatingPoints,
    PlayerResults,
    Ranked,
    RatingChange,
    RatingPoint,
    ShownRating,
)
from lettrine.ratings.career import Career, is_provisional
from lettrine.ratings.glicko import CENTRE, Rating
from lettrine.records.blocking import avoided
from lettrine.records.schema import players, rating_changes, ratings, summaries

Row = sa.Row[*tuple[Any, ...]]

_ENTRANTS = (
    sa.select(players.c.id, players.c.kind, players.c.banned, ratings.c.lexicon, ratings.c.rating)
    .outerjoin_from(players, ratings, ratings.c.player == players.c.id)
    .where(players.c.id.in_(sa.bindparam("ids", expanding=True)))
)


def career_of(row: Row) -> Career:
    return Career(Rating(row.rating, row.deviation, row.volatility), row.games, row.played_at)


def fetch_entrant(connection: sa.Connection, player: str, lexicon: str) -> Entrant:
    return fetch_entrants(connection, [FetchEntrant(player, lexicon)])[0]


def fetch_entrants(connection: sa.Connection, asked: Sequence[FetchEntrant]) -> list[Entrant]:
    ids = list({each.player for each in asked})
    rows = connection.execute(_ENTRANTS, {"ids": ids}).all()
    known = {row.id: (row.kind, row.banned) for row in rows}
    rated = {(row.id, row.lexicon): row.rating for row in rows}
    blocks = avoided(connection, ids)

    def entrant(player: str, lexicon: str) -> Entrant:
        kind, banned = known.get(player, ("guest", False))
        return Entrant(
            account=kind in ("account", "bot"),
            bot=kind == "bot",
            rating=rated.get((player, lexicon), CENTRE),
            avoided=blocks[player],
            gone=banned or kind == "deleted",
        )

    return [entrant(each.player, each.lexicon) for each in asked]


def fetch_results(connection: sa.Connection, player: str, now: int) -> PlayerResults:
    results = sa.select(players.c.wins, players.c.draws, players.c.losses).where(players.c.id == player)
    counts = connection.execute(results).first()
    rows = connection.execute(
        sa.select(ratings).where(ratings.c.player == player).order_by(ratings.c.lexicon)
    )
    return PlayerResults(
        Counts(sum(counts), *counts) if counts else Counts(),
        {row.lexicon: LexiconRating(*_shown_at(row, now), row.games) for row in rows},
    )


def list_points(connection: sa.Connection, request: ListRatingPoints) -> list[RatingPoint]:
    change = rating_changes.c
    latest = (
        sa.select(change.rating, change.deviation, change.at)
        .where(change.player == request.player, change.lexicon == request.lexicon)
        .order_by(change.number.desc())
        .limit(request.limit)
    )
    rows = connection.execute(latest).all()
    return [RatingPoint(*_shown(rating, deviation), at) for rating, deviation, at in reversed(rows)]


def changes_in(connection: sa.Connection, games: Sequence[str]) -> dict[str, list[RatingChange]]:
    """Return the changes by seat, for those of `games` that were rated."""
    change, found = rating_changes.c, dict[str, list[RatingChange]]()
    wanted = sa.select(change.game, change.old_rating, change.old_deviation, change.rating, change.deviation)
    for game, *numbers in connection.execute(wanted.where(change.game.in_(games)).order_by(change.seat)):
        before, after = ShownRating(*_shown(*numbers[:2])), ShownRating(*_shown(*numbers[2:]))
        found.setdefault(game, []).append(RatingChange(before, after))
    return found


def fetch_game_ratings(connection: sa.Connection, game: str) -> GameRatings:
    # Read first: a game is rated in the transaction that archives it, so one that is there has been.
    if connection.scalar(sa.select(summaries.c.game).where(summaries.c.game == game)) is None:
        return GameRatings(None, pending=True)
    return GameRatings(changes_in(connection, [game]).get(game))


def list_leaders(connection: sa.Connection, request: ListLeaders, now: int) -> list[Ranked]:
    """Settled ratings come first. Provisional ones follow, so that a new server has a board."""
    board = (
        sa.select(ratings)
        .where(ratings.c.lexicon == request.lexicon, ratings.c.listed == sa.true())
        .order_by(ratings.c.rating.desc(), ratings.c.player.desc())
    )
    settled = board.where(ratings.c.settled == sa.true(), ratings.c.settled_until >= now)
    rows = list(connection.execute(settled.offset(request.after).limit(request.limit)))
    if len(rows) < request.limit:
        counted = sa.select(sa.func.count()).select_from(settled.limit(request.after).subquery())
        skipped = 0 if rows else request.after - connection.execute(counted).scalar_one()
        provisional = board.where(ratings.c.settled_until < now)
        rows += connection.execute(provisional.offset(skipped).limit(request.limit - len(rows)))
    return [
        Ranked(*_shown_at(row, now), row.games, rank, row.player)
        for rank, row in enumerate(rows, request.after + 1)
    ]


def _shown(rating: float, deviation: float) -> tuple[float, float, bool]:
    return round(rating, 2), round(deviation, 2), is_provisional(deviation)


def _shown_at(row: Row, now: int) -> tuple[float, float, bool]:
    return _shown(row.rating, career_of(row).rating_at(now).deviation)
