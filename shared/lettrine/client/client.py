"""One player of one server."""

import json
import secrets
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from typing import Any, Self
from urllib.parse import quote

import msgspec

from lettrine.client.coach import Coach
from lettrine.client.errors import LettrineError, Refused
from lettrine.client.game import Game
from lettrine.client.link import Link
from lettrine.client.room import Room
from lettrine.client.tournament import Tournament
from lettrine.client.words import Lexicon
from lettrine.messages.room_views import RoomView
from lettrine.messages.tournament_views import TournamentView
from lettrine.messages.views import View
from lettrine.rules.clock import Clock

SILENCE_SECONDS = 10
"""After this long with no news of a ticket, ask: the channel may be dead without having closed."""


class Client:
    """Whatever gets no answer is sent again, unchanged, for `patience` seconds."""

    def __init__(self, url: str, token: str | None = None, *, patience: float = 120) -> None:
        self._link = Link(url, token, patience)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._link.close()

    @property
    def token(self) -> str | None:
        """Keep it to be the same player later."""
        return self._link.token

    @property
    def coach(self) -> Coach:
        """Reviews, analyses, puzzles and entered games."""
        return Coach(self._link)

    def as_guest(self, name: str, *, invitation: str | None = None) -> Self:
        return self._become("/guests", name=name, invitation=invitation)

    def sign_up(self, name: str, password: str, *, invitation: str | None = None) -> Self:
        """A server that is by invitation needs one of its codes."""
        return self._become("/accounts", name=name, password=password, invitation=invitation)

    def sign_in(self, name: str, password: str) -> Self:
        return self._become("/sessions", name=name, password=password)

    def sign_in_with_code(self, code: str) -> Self:
        """Use a device link's code, so that a program plays as you without knowing your password."""
        return self._become("/sessions", code=code)

    def declare_bot(self) -> None:
        """Mark this account as a bot, for good. People then meet it only if they choose to."""
        self._ask("PATCH", "/me", {"bot": True})

    def create_game(
        self,
        lexicon: str = "en",
        *,
        rules: str | dict[str, int | str] = "classic",
        seats: int | None = None,
        clock: Clock | None = None,
        bots: Sequence[str] = (),
        seed: str | None = None,
        private: bool = False,
    ) -> Game:
        """Create a game. To play in it, `join` it."""
        game: dict[str, object] = {
            "lexicon": lexicon,
            "rules": rules,
            "seats": seats,
            "clock": clock,
            "seed": seed,
        }
        game |= {"bots": list(bots), "private": private}
        return self._game(self._link.request("POST", "/games", game, key=secrets.token_hex(16)))

    def game(self, id: str) -> Game:
        """Return a game, to watch, join or resume."""
        return self._game(self._link.request("GET", f"/games/{quote(id, safe='')}"))

    def find_game(
        self,
        lexicon: str = "en",
        *,
        rules: str | dict[str, int | str] | None = None,
        clock: Clock | None = None,
        rated: bool = False,
        bots: bool = False,
    ) -> Game:
        """Queue until an opponent turns up, and return the game once it has started."""
        pool = {"lexicon": lexicon, "clock": clock, "rated": rated, "bots": bots} | (
            {"rules": rules} if rules else {}
        )
        try:
            while True:
                if game := self._started(self._next_match(pool)):
                    return game
        except KeyboardInterrupt:
            with suppress(LettrineError):
                self._ask("DELETE", "/queue")
            raise

    def create_room(
        self,
        lexicon: str = "fr",
        *,
        variant: str = "standard",
        joker: bool = False,
        topping: bool = False,
        checked: bool = False,
        seconds: int | None = None,
        pause_seconds: int = 0,
        seed: str | None = None,
        sheet: str | None = None,
        private: bool = False,
        club: str | None = None,
    ) -> Room:
        """Create a duplicate room, as its organiser. To play in it, `join` it."""
        terms: dict[str, object] = {
            "lexicon": lexicon,
            "variant": variant,
            "joker": joker,
            "topping": topping,
        }
        terms |= {"checked": checked, "seconds": seconds, "pause_seconds": pause_seconds}
        terms |= {"seed": seed, "sheet": sheet, "private": private, "club": club}
        return self._room(self._link.request("POST", "/duplicates", terms, key=secrets.token_hex(16)))

    def room(self, id: str) -> Room:
        """Return a duplicate room, to watch, join or resume."""
        return self._room(self._link.request("GET", f"/duplicates/{quote(id, safe='')}"))

    def daily_room(self, lexicon: str = "fr") -> Room:
        """Start the game of the day, or go back to it. It takes an account."""
        return self._room(self._link.request("POST", f"/daily-duplicates/{quote(lexicon, safe='')}"))

    def create_tournament(self, name: str, format: str, **terms: object) -> Tournament:
        """Create a tournament, as its director. `terms` are the other fields of `POST /tournaments`."""
        body = {"name": name, "format": format, **terms}
        return self._tournament(self._link.request("POST", "/tournaments", body, key=secrets.token_hex(16)))

    def tournament(self, id: str) -> Tournament:
        """Return a tournament, to follow, join or direct."""
        return self._tournament(self._link.request("GET", f"/tournaments/{quote(id, safe='')}"))

    def join_club(self, id: str, code: str | None = None) -> bool:
        """Join a club with its link's code, or else ask to. Tell whether this account is now a member."""
        return bool(
            self._ask("POST", f"/clubs/{quote(id, safe='')}/join", {"code": code})["role"] != "applicant"
        )

    def channel(self) -> Iterator[dict[str, Any]]:
        """Yield the frames of this player's channel for ever: their games, then each change to them."""
        return self._link.frames(lambda: "/me/live")

    def lexicon(self, name: str) -> Lexicon:
        """Return a lexicon, to look words up in, to search and to train on."""
        return Lexicon(self._link, name)

    def is_word(self, lexicon: str, word: str) -> bool:
        return bool(
            self._ask("GET", f"/lexicons/{quote(lexicon, safe='')}/words/{quote(word, safe='')}")["valid"]
        )

    def _next_match(self, pool: object) -> str:
        """Wait on the channel, which keeps the ticket alive, and return the id of the game."""
        standing = self._ask("POST", "/queue", pool)
        with closing(self._link.frames(lambda: "/me/live", SILENCE_SECONDS)) as frames:
            while standing["status"] != "matched":
                if standing["status"] == "idle":
                    standing = self._ask("POST", "/queue", pool)
                elif (frame := next(frames))["type"] == "queue":
                    standing = frame
                # The list of games comes first, and whenever a frame may have been missed.
                elif frame["type"] in ("games", "silence"):
                    standing = self._ask("GET", "/queue")
        return str(standing["game"])

    def _started(self, id: str) -> Game | None:
        try:
            game = self.game(id).join()
        except Refused as refusal:
            if refusal.code != "game_over":
                raise
            return None
        next((event for event in game.events() if event["type"] == "game_started"), None)
        return None if game.refresh().status == "aborted" else game

    def _become(self, path: str, **body: str | None) -> Self:
        self._link.token = self._ask("POST", path, body)["token"]
        return self

    def _game(self, view: bytes) -> Game:
        return Game(self._link, msgspec.json.decode(view, type=View))

    def _room(self, view: bytes) -> Room:
        return Room(self._link, msgspec.json.decode(view, type=RoomView))

    def _tournament(self, view: bytes) -> Tournament:
        return Tournament(self._link, msgspec.json.decode(view, type=TournamentView))

    def _ask(self, method: str, path: str, body: object = None) -> Any:
        return json.loads(self._link.request(method, path, body) or "null")
