"""A profile's average score, bingos, best move and head-to-head, summed as games are archived."""

import zlib
from collections.abc import Sequence
from contextlib import suppress

import sqlalchemy as sa

from lettrine.formats.log import Line, read_line
from lettrine.messages.results import BestMove, HeadToHead, ListHeadToHead, Statistics
from lettrine.ratings.eligibility import ended_by_operator
from lettrine.records.engine import insert, lock
from lettrine.records.history import summary_of
from lettrine.records.schema import games, head_to_head, player_statistics, uncounted_games
from lettrine.rules.events import Challenged, GameCreated, Moved
from lettrine.rules.tiles import RACK_SIZE

OLDER_GAMES_AT_ONCE = 20


def count_game(connection: sa.Connection, lines: Sequence[Line]) -> None:
    """Call once a game. A private one would show who played whom, and a chosen seed makes records cheap."""
    game, created = summary_of(lines), lines[0].event
    assert isinstance(created, GameCreated)
    if game.result is None or game.private or created.seeded or created.seats != 2:
        return
    if ended_by_operator(line.event for line in lines):
        return
    winners = game.result.winners
    for seat, player in sorted(enumerate(game.players), key=lambda each: each[1].id):
        opponent = game.players[1 - seat]
        record = {"wins": winners == (seat,), "draws": len(winners) == 2, "losses": seat not in winners}
        sums = {name: int(value) for name, value in record.items()} | {
            "spread": player.score - opponent.score
        }
        _add(connection, head_to_head, {"player": player.id, "opponent": opponent.id}, sums, {})
        if game.result.reason in ("out", "stalemate"):
            _add_moves(connection, player.id, game.id, player.score, _moves_that_stood(lines, seat))


def count_older_games(connection: sa.Connection) -> bool:
    """Count a few of the games that a release with no statistics archived. Tell whether there were any."""
    lock(connection, "older games")
    waiting = sa.select(games.c.id, games.c.log).join(uncounted_games, uncounted_games.c.game == games.c.id)
    found = connection.execute(waiting.limit(OLDER_GAMES_AT_ONCE)).all()
    for game, log in found:
        # A damaged log must not stop the others, nor the service.
        with suppress(ValueError, zlib.error):
            count_game(connection, [read_line(text) for text in zlib.decompress(log).split(b"\n")])
        connection.execute(sa.delete(uncounted_games).where(uncounted_games.c.game == game))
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


def _moves_that_stood(lines: Sequence[Line], seat: int) -> list[Moved]:
    moves: list[Moved] = []
    for event in (line.event for line in lines):
        if isinstance(event, Moved):
            moves.append(event)
        elif isinstance(event, Challenged) and event.withdrawal:
            moves.pop()
    return [move for move in moves if move.seat == seat]


def _add_moves(connection: sa.Connection, player: str, game: str, score: int, moves: list[Moved]) -> None:
    sums = {"games": 1, "points": score, "bingos": sum(len(move.tiles) == RACK_SIZE for move in moves)}
    no_best = {"best_score": -1, "best_word": "", "best_game": ""}
    _add(connection, player_statistics, {"player": player}, sums, no_best)
    if best := max(moves, key=lambda move: move.score, default=None):
        is_beaten = player_statistics.c.player == player, player_statistics.c.best_score < best.score
        new_best = {"best_score": best.score, "best_word": best.words[0].word, "best_game": game}
        connection.execute(sa.update(player_statistics).where(*is_beaten).values(new_best))


def _add(
    connection: sa.Connection,
    table: sa.Table,
    key: dict[str, str],
    sums: dict[str, int],
    if_new: dict[str, object],
) -> None:
    row = insert(connection, table).values(**key, **sums, **if_new)
    added = {name: table.c[name] + value for name, value in sums.items()}
    connection.execute(row.on_conflict_do_update(index_elements=list(key), set_=added))
