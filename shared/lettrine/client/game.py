"""One game, from one seat or from none."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any, Self

import msgspec

from lettrine.client.fairness import Witness
from lettrine.client.link import Link
from lettrine.messages.views import View
from lettrine.rules.board import Tile
from lettrine.rules.notation import tiles_of

_LAST_EVENTS = ("game_ended", "game_aborted")


class Game:
    """Get one from a Client. `view` is the latest that this object has been sent."""

    def __init__(self, link: Link, view: View) -> None:
        self._link = link
        self._witness = Witness(view.commitment)
        self.id = view.id
        self.view = self._witness.saw(view)

    def join(self) -> Self:
        """Take a seat, with a nonce made after the server committed to its seed."""
        if self.view.seat is None:
            self._witness.joined(self._ask("POST", "/join", {"nonce": self._witness.nonce}).seat)
        return self

    def refresh(self) -> View:
        return self._ask("GET", "")

    def turns(self) -> Iterator[View]:
        """Yield the view each time that it is this player's turn, until the game is over."""
        if self.refresh().status in ("finished", "aborted"):
            return
        # From the event before the view's own, so that the first to come is the present.
        with closing(self._link.events(f"/games/{self.id}", self.view.version - 1)) as events:
            for event in events:
                if event["type"] in _LAST_EVENTS or event.get("to_move", -1) == self.view.seat:
                    while self.refresh().to_move == self.view.seat is not None:
                        yield self.view
                    if self.view.status in ("finished", "aborted"):
                        return

    def events(self, after: int = 0) -> Iterator[dict[str, Any]]:
        """Yield each event as the API serves it, waiting for new ones, up to the last."""
        if self.refresh().seed and after >= self.view.version:
            return
        with closing(self._link.events(f"/games/{self.id}", after)) as events:
            for event in events:
                yield event
                if event["type"] in _LAST_EVENTS:
                    return

    def move(self, tiles: Iterable[Tile]) -> View:
        return self._take("move", tiles=list(tiles))

    def play(self, start: str, word: str) -> View:
        """Lay a whole word from its first square, in the game's notation. Lower case is a blank."""
        return self.move(tiles_of(self.view.board, start, word, self.view.language))

    def swap(self, tiles: str) -> View:
        return self._take("swap", tiles=tiles)

    def skip(self) -> View:
        return self._take("skip")

    def challenge(self, *words: str) -> View:
        """Challenge these words of the last move, or else all of `view.challengeable`."""
        return self._take("challenge", words=words or None)

    def propose_word(self, word: str) -> View:
        """Propose a house word, or agree to one. Once all have, it is in `view.house_words`."""
        return self._ask("POST", "/words", {"word": word})

    def call_off(self) -> View:
        """Offer to end the game with no result, or agree to."""
        return self._ask("POST", "/call-off")

    def resign(self) -> View:
        return self._take("resign")

    def log(self) -> bytes:
        """Return the log of a game that is over."""
        return self._link.request("GET", f"/games/{self.id}/log")

    def verify(self) -> bool:
        """Audit the log against all that this object was shown, or raise Unfair.

        Return False if nothing is wrong but not all is proved: the lexicon is not a built-in one, or
        the game's creator chose the seed.
        """
        return self._witness.verify(self.log())

    def _take(self, kind: str, **fields: object) -> View:
        return self._ask(
            "POST", "/turns", {"type": kind, "id": secrets.token_hex(8), "turn": self.view.turn, **fields}
        )

    def _ask(self, method: str, path: str, body: object = None) -> View:
        answer = self._link.request(method, f"/games/{self.id}{path}", body)
        self.view = self._witness.saw(msgspec.json.decode(answer, type=View))
        return self.view
