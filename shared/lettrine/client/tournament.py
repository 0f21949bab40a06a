"""One tournament, as its director, a player or a spectator."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Literal, Self, TypeVar

import msgspec

from lettrine.client.game import Game
from lettrine.client.link import Link
from lettrine.messages.tournament_views import (
    TournamentRound,
    TournamentStanding,
    TournamentStandings,
    TournamentView,
)
from lettrine.messages.views import View

T = TypeVar("T")


class Tournament:
    """Get one from a Client. `view` is the latest that this object has been sent."""

    def __init__(self, link: Link, view: TournamentView) -> None:
        self._link = link
        self.id = view.id
        self.view = view

    def refresh(self) -> TournamentView:
        self.view = self._read("", TournamentView)
        return self.view

    def join(self) -> Self:
        self._order("/join")
        return self

    def withdraw(self, player: str | None = None) -> TournamentView:
        """Leave the tournament. Its director can name another player."""
        return self._order("/withdraw", {"player": player})

    def games(self) -> Iterator[Game]:
        """Yield each game that this player is called to, until the tournament is over. `join` it to play."""
        yielded: set[str] = set()
        with closing(self._link.frames(lambda: f"/tournaments/{self.id}/live")) as overviews:
            for _ in overviews:
                if self.refresh().status == "finished":
                    return
                last = self.view.me.results[-1] if self.view.me and self.view.me.results else None
                if last and last.kind == "pending" and last.game and last.game not in yielded:
                    yielded.add(last.game)
                    # Answered only once the round's games exist.
                    self.round(last.round)
                    view = self._link.request("GET", f"/games/{last.game}")
                    yield Game(self._link, msgspec.json.decode(view, type=View))

    def round(self, number: int) -> TournamentRound:
        return self._read(f"/rounds/{number}", TournamentRound)

    def standings(self) -> list[TournamentStanding]:
        players, after = list[TournamentStanding](), 0
        while True:
            page = self._read(f"/standings?after={after}", TournamentStandings)
            players += page.players
            if page.next is None:
                return players
            after = page.next

    def export(self, format: Literal["tsh", "tou"]) -> bytes:
        return self._link.request("GET", f"/tournaments/{self.id}/export?format={format}")

    def enter_name(self, name: str, rating: int = 0) -> str:
        """As the director of a tournament over the board, enter a player, and return their id."""
        answer = self._link.request(
            "POST", f"/tournaments/{self.id}/players", {"name": name, "rating": rating}
        )
        return msgspec.json.decode(answer, type=dict[str, str])["id"]

    def start(self) -> TournamentView:
        return self._order("/start")

    def set_result(
        self, pairing: int, scores: tuple[int, int] | None = None, *, absent: Sequence[str] = ()
    ) -> TournamentView:
        """As the director, enter or correct the result of the pairing with this number."""
        return self._order("/results", {"pairing": pairing, "scores": scores, "absent": list(absent)})

    def set_pairing(self, round: int, *players: str) -> TournamentView:
        """As the director, have two players meet in the round in play, or one take its bye."""
        return self._order(f"/rounds/{round}/pairings", {"players": players})

    def finish(self) -> TournamentView:
        return self._order("/finish")

    def _order(self, path: str, body: object = None) -> TournamentView:
        answer = self._link.request("POST", f"/tournaments/{self.id}{path}", body)
        self.view = msgspec.json.decode(answer, type=TournamentView)
        return self.view

    def _read(self, path: str, shape: type[T]) -> T:
        return msgspec.json.decode(self._link.request("GET", f"/tournaments/{self.id}{path}"), type=shape)
