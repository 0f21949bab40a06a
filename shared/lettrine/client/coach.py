"""A server's reviews, analyses and puzzles, and the games that a player enters by hand."""

import secrets
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar
from urllib.parse import quote, urlencode

import msgspec
from msgspec import Struct

from lettrine.client.errors import LettrineError, Refused
from lettrine.client.link import Link
from lettrine.messages.advice import Advice
from lettrine.messages.analyses import PositionAnalysis
from lettrine.messages.entered_games import EnteredGameSummary, ScoredGame
from lettrine.messages.puzzles import PuzzleOutcome, PuzzleView, SolverRating
from lettrine.messages.reviews import Review
from lettrine.rules.board import Tile

T = TypeVar("T")
Followed = TypeVar("Followed", Review, PositionAnalysis)

POLL_SECONDS = 0.25
RESTARTS = 3


class _EnteredGames(Struct):
    games: list[EnteredGameSummary]
    next: int | None


class _Ratings(Struct):
    ratings: list[SolverRating]


class Coach:
    def __init__(self, link: Link) -> None:
        self._link = link

    def review(self, game: str) -> Review:
        """Return the review of a game that is over, once it is done."""
        return self._follow(Review, f"/games/{quote(game, safe='')}/review", None, "/reviews")

    def review_file(self, record: bytes, lexicon: str | None = None) -> Review:
        """Return the review of a log or a GCG file, once it is done."""
        return self._follow(Review, f"/reviews?{_query(lexicon=lexicon)}", record, "/reviews")

    def analyse(self, board: Sequence[str], rack: str, *, seconds: float = 4, **position: object) -> Advice:
        """Return the last advice on a position. `position` is the other fields of `POST /analyses`."""
        body = {"board": list(board), "rack": rack, "seconds": seconds, **position}
        advice = self._follow(PositionAnalysis, "/analyses", body, "/analyses").advice
        assert advice is not None
        return advice

    def next_puzzle(
        self, language: str = "en", *, theme: str | None = None, common: bool = False
    ) -> PuzzleView:
        query = _query(language=language, theme=theme, common="true" if common else None)
        return self._ask(PuzzleView, "GET", f"/puzzles/next?{query}")

    def daily_puzzle(self, language: str = "en") -> PuzzleView:
        return self._ask(PuzzleView, "GET", f"/puzzles/daily?{_query(language=language)}")

    def puzzle(self, id: str) -> PuzzleView:
        return self._ask(PuzzleView, "GET", f"/puzzles/{quote(id, safe='')}")

    def try_puzzle(self, id: str, tiles: Sequence[Tile | Mapping[str, object]] = ()) -> PuzzleOutcome:
        """With no tiles, give up."""
        attempt = {"id": secrets.token_hex(8), "tiles": list(tiles)}
        return self._ask(PuzzleOutcome, "POST", f"/puzzles/{quote(id, safe='')}/attempts", attempt)

    def puzzle_ratings(self) -> list[SolverRating]:
        return self._ask(_Ratings, "GET", "/me/puzzles").ratings

    def enter_game(
        self, id: str, players: Sequence[str], turns: Sequence[Mapping[str, object]], **terms: object
    ) -> ScoredGame:
        """Store a game under `id`. `terms` are the other fields of `PUT /me/entered-games/{id}`."""
        return self._ask(
            ScoredGame, "PUT", _entered(id), {"players": list(players), "turns": list(turns), **terms}
        )

    def entered_game(self, id: str) -> ScoredGame:
        return self._ask(ScoredGame, "GET", _entered(id))

    def entered_games(self) -> Iterator[EnteredGameSummary]:
        """Yield this player's entered games, the last saved first."""
        after: int | None = 0
        while after is not None:
            page = self._ask(_EnteredGames, "GET", f"/me/entered-games?after={after}")
            yield from page.games
            after = page.next

    def entered_gcg(self, id: str) -> bytes:
        return self._link.request("GET", f"{_entered(id)}/gcg")

    def delete_entered_game(self, id: str) -> None:
        self._link.request("DELETE", _entered(id))

    def _follow(self, shape: type[Followed], start: str, body: object, listed: str) -> Followed:
        """The server forgets work whose worker has died, and it is then started again."""
        for _ in range(RESTARTS):
            state = self._ask(shape, "POST", start, body)
            try:
                while state.status == "running":
                    time.sleep(POLL_SECONDS)
                    state = self._ask(shape, "GET", f"{listed}/{state.id}")
            except Refused as refusal:
                if refusal.code != "not_found":
                    raise
            if state.status == "done":
                return state
        raise LettrineError("The server's engine failed, and has logged why.")

    def _ask(self, shape: type[T], method: str, path: str, body: object = None) -> T:
        return msgspec.json.decode(self._link.request(method, path, body), type=shape)


def _entered(id: str) -> str:
    return f"/me/entered-games/{quote(id, safe='')}"


def _query(**parameters: str | None) -> str:
    return urlencode({name: value for name, value in parameters.items() if value})
