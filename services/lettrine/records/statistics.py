"""A profile's average score, bingos, best move and head-to-head, summed as games are archived."""

import zlib
from collections.abc import Sequence
from contextlib import suppress
from operator import itemgetter

import sqlalchemy as sa

from lettrine.formats.log import read_line
from lettrine.messages.results import BestMove, HeadToHead, ListHeadToHead, Statistics
from lettrine.ratings.eligibility import ended_by_operator
from lettrine.records.engine import Row, lock, prepared, upserting
from lettrine.records.history import OUTCOMES, EndedGame, outcome_for
from lettrine.records.schema import games, head_to_head, player_statistics, uncounted_games
from lettrine.rules.events import Challenged, Event, Moved
from lettrine.rules.tiles import RACK_SIZE

OLDER_GAMES_AT_ONCE = 20

_NO_BEST = {"best_score": -1, "best_word": "", "best_game": ""}
_add_meetings = upserting(head_to_head, summed=(*OUTCOMES, "spread"))
_add_totals = upserting(player_statistics, summed=("games", "points", "bingos"))


def count_games(connection: sa.Connection, ended: Sequence[EndedGame]) -> None:
    """Call once a game. A private one would show who played whom, and a chosen seed makes records cheap."""
    meetings: list[Row] = []
    totals: list[Row] = []
    best_moves: list[Row] = []
    for each in ended:
        game, created = each.summary, each.created
        if game.result is None or game.private or created.seeded or created.seats != 2:
            continue
        if ended_by_operator(each.events):
            continue
        for seat, player in enumerate(game.players):
            opponent = game.players[1 - seat]
            met = {"player": player.id, "opponent": opponent.id, "spread": player.score - opponent.score}
            meetings.append(met | dict.fromkeys(OUTCOMES, 0) | {outcome_for(seat, game.result): 1})
            if game.result.reason not in ("out", "stalemate"):
                continue
            moves = _moves_that_stood(each.events, seat)
            bingos = sum(len(move.tiles) == RACK_SIZE for move in moves)
            totals.append(
                {"player": player.id, "games": 1, "points": player.score, "bingos": bingos, **_NO_BEST}
            )
            if best := max(moves, key=lambda move: move.score, default=None):
                word = best.words[0].word
                best_moves.append({"of": player.id, "score": best.score, "word": word, "game": game.id})
    # Rows are locked in the order of their keys, so that two callers cannot deadlock.
    _add_meetings(connection, sorted(meetings, key=itemgetter("player", "opponent")))
    _add_totals(connection, sorted(totals, key=itemgetter("player")))
    _beat_best_moves(connection, best_moves)


def count_older_games(connection: sa.Connection) -> bool:
    """Count a few of the games that a release with no statistics archived. Tell whether there were any."""
    lock(connection, "older games")
    waiting = sa.select(games.c.id, games.c.log).join(uncounted_games, uncounted_games.c.game == games.c.id)
    found, ended = connection.execute(waiting.limit(OLDER_GAMES_AT_ONCE)).all(), []
    for game, log in found:
        # A damaged log must not stop the others, nor the service.
        with suppress(ValueError, zlib.error):
            ended.append(EndedGame([read_line(text) for text in zlib.decompress(log).split(b"\n")]))
        connection.execute(sa.delete(uncounted_games).where(uncounted_games.c.game == game))
    count_games(connection, ended)
    return bool(found)


def fetch_statistics(connection: sa.Connection, player: str) -> Statistics:
    row = connection.execute(sa.select(player_statistics).where(player_statistics.c.player == player)).first()
    if row is None:
        return Statistics()
    best = BestMove(row.best_word, row.best_score, row.best_game) if row.best_word else None
    return Statistics(row.games, round(row.points / row.games, 1), round(row.bingos / row.games, 2), best)


def list_head_to_head(connection: sa.Connection, request: ListHeadToHead) -> list[HeadToHead]:
    met = head_to_head.c
    page = (
        sa.select(head_to_head)
        .where(
            met.player == request.player, *([met.opponent == request.opponent] if request.opponent else [])
        )
        .order_by((met.wins + met.draws + met.losses).desc(), met.opponent)
        .offset(request.after)
        .limit(request.limit)
    )
    return [HeadToHead(r.opponent, "", r.wins, r.draws, r.losses, r.spread) for r in connection.execute(page)]


def _moves_that_stood(events: Sequence[Event], seat: int) -> list[Moved]:
    moves: list[Moved] = []
    for event in events:
        if isinstance(event, Moved):
            moves.append(event)
        elif isinstance(event, Challenged) and event.withdrawal:
            moves.pop()
    return [move for move in moves if move.seat == seat]


@prepared
def _beat_best_moves(_connection: sa.Connection) -> sa.Executable:
    best = player_statistics.c
    return (
        sa.update(player_statistics)
        .where(best.player == sa.bindparam("of"), best.best_score < sa.bindparam("score"))
        .values({f"best_{name}": sa.bindparam(name) for name in ("score", "word", "game")})
    )
