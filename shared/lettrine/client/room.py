"""One duplicate room, as its organiser, a player or a spectator."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any, Self, TypeVar

import msgspec

from lettrine.client.fairness import RoomWitness
from lettrine.client.link import Link
from lettrine.messages.room_views import OwnAnswer, RoomStanding, RoomStandings, RoomView, RoundView
from lettrine.rules.board import Tile
from lettrine.rules.notation import tiles_of

T = TypeVar("T")


class Room:
    """Get one from a Client. `view` is the latest that this object has been sent."""

    def __init__(self, link: Link, view: RoomView) -> None:
        self._link = link
        self._path = f"/duplicates/{view.id}"
        self._witness = RoomWitness(view.commitment)
        self.id = view.id
        self.view = self._witness.saw(view)

    def join(self) -> Self:
        """Become a player, with a nonce made after the server committed to its seed."""
        if not self.view.joined:
            self._witness.joined(self._ask_view("POST", "/join", {"nonce": self._witness.nonce}))
        return self

    def refresh(self) -> RoomView:
        return self._ask_view("GET", "")

    def rounds(self) -> Iterator[RoomView]:
        """Yield the view once for each round that is open, until the room is over."""
        last = 0
        for view in self._views():
            if view.stage == "open" and view.round > last:
                last = view.round
                yield view

    def events(self, after: int = 0) -> Iterator[dict[str, Any]]:
        """Yield each event as the API serves it, waiting for new ones, up to the last."""
        if self.refresh().status == "finished" and after >= self.view.version:
            return
        with closing(self._link.events(self._path, after)) as events:
            for event in events:
                yield event
                if event["type"] == "room_ended":
                    return

    def answer(self, tiles: Iterable[Tile], *, final: bool = False) -> OwnAnswer:
        """Answer the round that `view` shows. No tiles, with `final`, is a pass."""
        sent = {"id": secrets.token_hex(8), "round": self.view.round, "tiles": list(tiles), "final": final}
        return self._ask(OwnAnswer, "POST", "/answers", sent)

    def play(self, start: str, word: str, *, final: bool = False) -> OwnAnswer:
        """Answer with a whole word from its first square, in the room's notation. Lower case is a blank."""
        return self.answer(tiles_of(self.view.board, start, word, self.view.language), final=final)

    def result(self, round: int) -> RoundView:
        """Wait until that round has closed, and return its result."""
        next((view for view in self._views() if view.rounds_closed >= round), None)
        return self._ask(RoundView, "GET", f"/rounds/{round}")

    def standings(self) -> list[RoomStanding]:
        page = self._ask(RoomStandings, "GET", "/standings")
        players = page.players
        while page.next:
            page = self._ask(RoomStandings, "GET", f"/standings?after={page.next}")
            players += page.players
        return players

    def start(self) -> RoomView:
        return self._ask_view("POST", "/start")

    def close_round(self) -> RoomView:
        """Close the round that `view` shows."""
        return self._ask_view("POST", "/close", {"round": self.view.round})

    def pause(self) -> RoomView:
        return self._ask_view("POST", "/pause")

    def resume(self) -> RoomView:
        return self._ask_view("POST", "/resume")

    def end(self) -> RoomView:
        return self._ask_view("POST", "/end")

    def log(self) -> bytes:
        """Return the log of a room that is over."""
        return self._link.request("GET", f"{self._path}/log")

    def sheet(self) -> str:
        return self._link.request("GET", f"{self._path}/sheet").decode()

    def verify(self) -> bool:
        """Audit the draws, words and scores against all that this object was shown, or raise Unfair.

        Return False if nothing is wrong but not all of that is proved: the lexicon is not a built-in
        one, or the organiser chose the seed or a sheet.
        """
        return self._witness.verify(self.log())

    def _views(self) -> Iterator[RoomView]:
        """Yield the view now, and again whenever the room has changed."""
        version = self.refresh().version
        yield self.view
        for event in self.events(version):
            yield self.view if event["version"] <= self.view.version else self.refresh()

    def _ask_view(self, method: str, path: str, body: object = None) -> RoomView:
        self.view = self._witness.saw(self._ask(RoomView, method, path, body))
        return self.view

    def _ask(self, shape: type[T], method: str, path: str, body: object = None) -> T:
        return msgspec.json.decode(self._link.request(method, self._path + path, body), type=shape)
