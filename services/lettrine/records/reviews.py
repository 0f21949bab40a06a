"""The queries of games' reviews."""

import zlib

import msgspec
import sqlalchemy as sa

from lettrine.messages.archive import SaveReview
from lettrine.messages.reviews import Review
from lettrine.records.engine import insert
from lettrine.records.puzzle_store import add_puzzles
from lettrine.records.schema import reviews
from lettrine.streams.envelopes import encode


def save_review(connection: sa.Connection, request: SaveReview) -> None:
    """The first review of a game stays."""
    packed = zlib.compress(encode(request.review))
    row = insert(connection, reviews).values(id=request.review.id, game=request.game, review=packed)
    if connection.execute(row.on_conflict_do_nothing().execution_options(preserve_rowcount=True)).rowcount:
        add_puzzles(connection, request.puzzles, request.game)


def fetch_review(connection: sa.Connection, id: str) -> Review | None:
    packed = connection.scalar(sa.select(reviews.c.review).where(reviews.c.id == id))
    return None if packed is None else msgspec.json.decode(zlib.decompress(packed), type=Review)
