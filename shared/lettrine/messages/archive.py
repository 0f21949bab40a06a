"""What the records service can be asked about the archive."""

from msgspec import Struct

from lettrine.audit.report import Report
from lettrine.messages.advice import Puzzle
from lettrine.messages.reviews import Review
from lettrine.request import (
    RecordsRequest,
)


class Audit(Struct, frozen=True):
    """The server's own audit of a game. `report` is null until a worker has made it."""

    report: Report | None


class FetchLog(RecordsRequest[list[str]], frozen=True, tag="fetch_log"):
    """Answered with the game's lines, as a list of strings."""

    game: str


class SaveAudit(RecordsRequest[None], frozen=True, tag="save_audit"):
    game: str
    report: Report


class FetchAudit(RecordsRequest[Audit], frozen=True, tag="fetch_audit"):
    game: str


class SaveReview(RecordsRequest[None], frozen=True, tag="save_review"):
    """`puzzles` are those that the game gave."""

    game: str
    review: Review
    puzzles: list[Puzzle]


class FetchReview(RecordsRequest[Review | None], frozen=True, tag="fetch_review"):
    id: str
