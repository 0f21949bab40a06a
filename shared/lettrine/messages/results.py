"""What the records service can be asked about results and ratings. Answers hold ids, and no names."""

from typing import Literal

from msgspec import Struct

from lettrine.request import (
    RecordsRequest,
)
from lettrine.rules.clock import Clock
from lettrine.rules.events import Result
from lettrine.rules.presets import Rules

MAX_RANK = 1000


class ShownRating(Struct, frozen=True):
    rating: float
    deviation: float
    provisional: bool


class LexiconRating(ShownRating, frozen=True):
    """`games` counts the rated ones."""

    games: int


class RatingPoint(ShownRating, frozen=True):
    """A rating just after the game that ended `at` this time."""

    at: int


class RatingChange(Struct, frozen=True):
    before: ShownRating
    after: ShownRating


class Counts(Struct, frozen=True):
    """Of finished games, rated or not."""

    games: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0


class PlayerResults(Struct, frozen=True):
    """`ratings` are by lexicon, as of now."""

    counts: Counts
    ratings: dict[str, LexiconRating]


class PastPlayer(Struct, frozen=True):
    """The gateway fills in `name`, `account` and `bot`. `rating` is null unless the game was rated."""

    id: str
    score: int
    rating: RatingChange | None = None
    name: str = ""
    account: bool = False
    bot: bool = False


class PastGame(Struct, frozen=True):
    """`players` are by seat. `result` is null if the game was aborted."""

    id: str
    lexicon: str
    rules: Rules
    time_control: Clock | None
    private: bool
    status: Literal["finished", "aborted"]
    ended_at: int
    players: tuple[PastPlayer, ...]
    result: Result | None
    rated: bool = False


class Ranked(LexiconRating, frozen=True):
    """The gateway fills in `name`."""

    rank: int
    id: str
    name: str = ""


class GameRatings(Struct, frozen=True, omit_defaults=True):
    """By seat. Null if the game did not count, or while it is `pending`: finished, but not yet rated."""

    ratings: list[RatingChange] | None
    pending: bool = False


class BestMove(Struct, frozen=True):
    word: str
    score: int
    game: str


class Statistics(Struct, frozen=True):
    """Of the public games for two that were played to their end, with no chosen seed."""

    games: int = 0
    average_score: float | None = None
    bingos_a_game: float | None = None
    best_move: BestMove | None = None


class HeadToHead(Struct, frozen=True):
    """One player's record against the opponent `id`, in public games for two with no chosen seed."""

    id: str
    name: str = ""
    wins: int = 0
    draws: int = 0
    losses: int = 0
    spread: int = 0


class FetchStatistics(RecordsRequest[Statistics], frozen=True, tag="fetch_statistics"):
    player: str


class ListHeadToHead(RecordsRequest[list[HeadToHead]], frozen=True, tag="list_head_to_head"):
    """The opponents most often met come first. With an `opponent`, that one alone, if they have met."""

    player: str
    opponent: str | None
    after: int
    limit: int


class FetchResults(RecordsRequest[PlayerResults], frozen=True, tag="fetch_results"):
    player: str


class ListPastGames(RecordsRequest[list[PastGame]], frozen=True, tag="list_past_games"):
    """Answered with PastGames, newest first. `before` is a game's end and id; `own` shows private ones."""

    player: str
    own: bool
    before: tuple[int, str] | None
    limit: int


class ListRatingPoints(RecordsRequest[list[RatingPoint]], frozen=True, tag="list_rating_points"):
    """Answered with the latest RatingPoints, oldest first."""

    player: str
    lexicon: str
    limit: int


class ListLeaders(RecordsRequest[list[Ranked]], frozen=True, tag="list_leaders"):
    """Answered with those who are Ranked after rank `after`."""

    lexicon: str
    after: int
    limit: int


class FetchGameRatings(RecordsRequest[GameRatings], frozen=True, tag="fetch_game_ratings"):
    game: str
