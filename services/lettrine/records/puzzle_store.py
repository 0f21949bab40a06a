"""The queries that store puzzles and choose among them. All are in their language's built-in lexicon."""

import random
from collections.abc import Sequence
from typing import get_args

import msgspec
import sqlalchemy as sa
from msgspec import Struct

from lettrine.errors import Refused
from lettrine.lexicons.builtin import shipped
from lettrine.messages.advice import Puzzle
from lettrine.messages.ids import derived_id, no_such_puzzle
from lettrine.messages.puzzles import PickPuzzle
from lettrine.ratings.glicko import Rating
from lettrine.records.engine import insert
from lettrine.records.schema import daily_puzzles, puzzle_tries, puzzles, seats
from lettrine.rules.tiles import Language
from lettrine.streams.envelopes import encode

MAX_PUZZLES = 50_000
"""In each language."""
FIRST_DEVIATION = 250
"""Less than a new player's, since a puzzle's first rating is an informed guess."""
NEAREST = 10
"""The next puzzle is one of so many above the player's rating, and as many below."""

_row = puzzles.c


class StoredPuzzle(Struct, frozen=True):
    id: str
    lexicon_sha256: str
    game: str | None
    rating: Rating
    tried: int
    solved: int
    puzzle: Puzzle


def add_puzzles(connection: sa.Connection, found: Sequence[Puzzle], game: str | None) -> None:
    """They are of one language. A position that is stored already keeps its rating."""
    if not found:
        return
    sha256 = _lexicon_of(found[0].language)
    stored = connection.execute(sa.select(sa.func.count()).where(_row.lexicon_sha256 == sha256)).scalar_one()
    if game and stored >= MAX_PUZZLES:
        return
    rows = [
        {
            "id": derived_id("puzzle", sha256, *puzzle.board, *sorted(puzzle.rack)),
            "lexicon_sha256": sha256,
            "game": game,
            "themes": f",{','.join(puzzle.themes)},",
            "common": puzzle.common,
            **msgspec.structs.asdict(Rating(puzzle.difficulty, FIRST_DEVIATION)),
            "tried": 0,
            "solved": 0,
            "puzzle": encode(puzzle).decode(),
        }
        for puzzle in found
    ]
    connection.execute(insert(connection, puzzles).on_conflict_do_nothing(), rows)


def languages_without_puzzles(connection: sa.Connection) -> list[Language]:
    return [
        language
        for language in get_args(Language)
        if not connection.scalar(sa.exists().where(_row.lexicon_sha256 == _lexicon_of(language)).select())
    ]


def fetch_puzzle(connection: sa.Connection, id: str) -> StoredPuzzle:
    if (row := connection.execute(sa.select(puzzles).where(_row.id == id)).first()) is None:
        raise no_such_puzzle()
    rating, puzzle = (
        Rating(row.rating, row.deviation, row.volatility),
        msgspec.json.decode(row.puzzle, type=Puzzle),
    )
    return StoredPuzzle(row.id, row.lexicon_sha256, row.game, rating, row.tried, row.solved, puzzle)


def pick_near(connection: sa.Connection, request: PickPuzzle, rating: float) -> str:
    """A player's own games are left out, since their reviews show the answers."""
    wanted = sa.select(_row.id).where(_row.lexicon_sha256 == _lexicon_of(request.language)).limit(NEAREST)
    if request.theme:
        wanted = wanted.where(_row.themes.contains(f",{request.theme},"))
    if request.common:
        wanted = wanted.where(_row.common)
    if request.player:
        tried = sa.exists().where(puzzle_tries.c.player == request.player, puzzle_tries.c.puzzle == _row.id)
        played = sa.select(seats.c.game).where(seats.c.player == request.player)
        wanted = wanted.where(~tried, _row.game.is_(None) | _row.game.not_in(played))
    near = [
        *connection.scalars(wanted.where(_row.rating >= rating).order_by(_row.rating)),
        *connection.scalars(wanted.where(_row.rating < rating).order_by(_row.rating.desc())),
    ]
    if not near:
        raise Refused("not_found", "No puzzle of this kind is left for you. Try another theme.")
    return str(random.choice(near))


def find_daily(connection: sa.Connection, language: Language, day: int) -> str | None:
    chosen = daily_puzzles.c
    found: str | None = connection.scalar(
        sa.select(chosen.puzzle).where(chosen.language == language, chosen.day == day)
    )
    return found


def choose_daily(connection: sa.Connection, language: Language, day: int) -> str:
    """Take the shipped puzzle that has waited longest. No player's words then reach the front page."""
    last_day = sa.select(sa.func.max(daily_puzzles.c.day)).where(daily_puzzles.c.puzzle == _row.id)
    waiting = (
        sa.select(_row.id)
        .where(_row.lexicon_sha256 == _lexicon_of(language), _row.game.is_(None))
        .order_by(_row.common.desc(), sa.func.coalesce(last_day.scalar_subquery(), -1), _row.id)
    )
    if (puzzle := connection.scalar(waiting.limit(1))) is None:
        raise no_such_puzzle()
    chosen = insert(connection, daily_puzzles).values(language=language, day=day, puzzle=puzzle)
    connection.execute(chosen.on_conflict_do_nothing())
    # Another replica may have chosen first.
    return find_daily(connection, language, day) or str(puzzle)


def _lexicon_of(language: Language) -> str:
    """A puzzle of an older release's list may have another answer now, so it is offered no more."""
    return shipped()[language].sha256
