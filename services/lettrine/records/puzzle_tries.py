"""The queries of what players have made of puzzles. A first try is a game of Glicko-2 against the puzzle."""

import msgspec
import sqlalchemy as sa
from msgspec.structs import asdict

from lettrine.messages.puzzles import (
    ExportFirstTries,
    FirstTry,
    PuzzleOutcome,
    PuzzleView,
    SolverRating,
    SolverRatingChange,
    TryPuzzle,
)
from lettrine.ratings.career import Career, is_provisional
from lettrine.ratings.glicko import Rating
from lettrine.records import private_rows
from lettrine.records.engine import insert, lock
from lettrine.records.puzzle_store import StoredPuzzle, fetch_puzzle
from lettrine.records.schema import puzzle_tries, puzzles, solver_ratings
from lettrine.rules.tiles import TILE_SETS, Language
from lettrine.streams.envelopes import encode

EXPORTED_AT_ONCE = 500

_try = puzzle_tries.c
_decode_try = msgspec.json.Decoder(FirstTry).decode


def view_of(connection: sa.Connection, puzzle: str, player: str | None) -> PuzzleView:
    stored = fetch_puzzle(connection, puzzle)
    first = _first_try(connection, player, puzzle) if player else None
    return PuzzleView(
        id=stored.id,
        language=stored.puzzle.language,
        lexicon=stored.puzzle.language,
        board=stored.puzzle.board,
        # Sorted, so that its order can never hint at the answer.
        rack="".join(sorted(stored.puzzle.rack)),
        rating=round(stored.rating.rating),
        tried=stored.tried,
        solved=stored.solved,
        outcome=_outcome(stored, first[1], rated=True) if first else None,
    )


def record_try(connection: sa.Connection, request: TryPuzzle, score: int, at: int) -> PuzzleOutcome:
    """The move is legal, and scores `score`. A repeat of the first try gets that try's outcome."""
    player = request.player
    private_rows.lock_for_writing(connection, player)
    lock(connection, f"puzzle {request.puzzle}")
    stored, first = fetch_puzzle(connection, request.puzzle), _first_try(connection, player, request.puzzle)
    if first and first[0] == request.attempt:
        return _outcome(stored, first[1], rated=True)
    solved = set(request.tiles) == set(stored.puzzle.answer.tiles)
    before, _ = solver_of(connection, player, stored.puzzle.language)
    after = before if first else _rate(connection, player, stored, solved, at)
    change = SolverRatingChange(round(before.rating.rating), round(after.rating.rating))
    made = FirstTry(stored.id, at, solved, request.tiles, score, change)
    if not first:
        row = {"player": player, "puzzle": stored.id, "attempt": request.attempt, "at": at}
        connection.execute(sa.insert(puzzle_tries).values(**row, first_try=encode(made).decode()))
    return _outcome(stored, made, rated=not first)


def solver_of(connection: sa.Connection, player: str | None, language: Language) -> tuple[Career, int]:
    """Return the player's career in puzzles, and how many they have solved."""
    own = (solver_ratings.c.player == player) & (solver_ratings.c.language == language)
    if (row := connection.execute(sa.select(solver_ratings).where(own)).first()) is None:
        return Career(), 0
    return Career(Rating(row.rating, row.deviation, row.volatility), row.tried, row.tried_at), row.solved


def list_ratings(connection: sa.Connection, player: str, at: int) -> list[SolverRating]:
    ratings = []
    for language in TILE_SETS:
        career, solved = solver_of(connection, player, language)
        now = career.rating_at(at)
        ratings.append(
            SolverRating(language, round(now.rating), is_provisional(now.deviation), career.games, solved)
        )
    return ratings


def export_tries(connection: sa.Connection, request: ExportFirstTries) -> list[FirstTry]:
    own = sa.select(_try.first_try).where(_try.player == request.player, _try.puzzle > request.after)
    return list(map(_decode_try, connection.scalars(own.order_by(_try.puzzle).limit(EXPORTED_AT_ONCE))))


def _rate(connection: sa.Connection, player: str, stored: StoredPuzzle, solved: bool, at: int) -> Career:
    """Rate both sides, and return the player's new career."""
    language = stored.puzzle.language
    solver, solved_before = solver_of(connection, player, language)
    # A puzzle does not change while it waits, so idleness adds nothing to its deviation.
    puzzle = Career(stored.rating, stored.tried, at)
    connection.execute(
        sa.update(puzzles)
        .where(puzzles.c.id == stored.id)
        .values(**asdict(puzzle.after_game(solver, not solved, at).rating))
        .values(tried=stored.tried + 1, solved=stored.solved + solved)
    )
    after = solver.after_game(puzzle, solved, at)
    values = asdict(after.rating) | {
        "tried": after.games,
        "solved": solved_before + solved,
        "tried_at": after.played_at,
    }
    row = insert(connection, solver_ratings).values(player=player, language=language, **values)
    connection.execute(row.on_conflict_do_update(index_elements=["player", "language"], set_=values))
    return after


def _first_try(connection: sa.Connection, player: str, puzzle: str) -> tuple[str, FirstTry] | None:
    """Return it with the id that the player gave it."""
    row = connection.execute(
        sa.select(puzzle_tries).where(_try.player == player, _try.puzzle == puzzle)
    ).first()
    return None if row is None else (row.attempt, _decode_try(row.first_try))


def _outcome(stored: StoredPuzzle, made: FirstTry, *, rated: bool) -> PuzzleOutcome:
    return PuzzleOutcome(
        solved=made.solved,
        tiles=made.tiles,
        score=made.score,
        answer=stored.puzzle.answer,
        themes=stored.puzzle.themes,
        lead=stored.puzzle.lead,
        game=stored.game,
        rated=rated,
        rating=made.rating,
    )
