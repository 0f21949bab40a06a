"""Calling a game off by consent."""

import msgspec

from lettrine.game.commands import Commands, GameStore
from lettrine.game.queries import Queries
from lettrine.game_model.calling_off import Offers, all_agree, with_consent
from lettrine.game_model.history import GameHistory
from lettrine.messages.game import AskToCallOff, CallOffOffer, ShowCallOffOffer
from lettrine.messages.views import View
from lettrine.rules.check import check, seat_of
from lettrine.rules.commands import CallOff
from lettrine.streams.envelopes import encode

ENTRY = "call-off"


class CallingOff:
    def __init__(self, store: GameStore, commands: Commands, queries: Queries) -> None:
        self._store = store
        self._commands = commands
        self._queries = queries

    async def ask(self, request: AskToCallOff, at: int) -> View:
        command = CallOff(request.player)

        async def attempt(history: GameHistory) -> GameHistory:
            check(history.game, command)
            stored, offers = await self._read(request.game)
            offers = with_consent(offers, history.game, seat_of(history.game, request.player))
            if all_agree(offers, history.game):
                return await self._commands.attempt(history, command, at)
            await self._store.entries.put(
                history, ENTRY, stored, encode(offers), changes={}, limits={}, wake_by=None
            )
            return history

        def is_called_off(history: GameHistory) -> bool:
            return history.game.status == "aborted" and history.game.has_joined(request.player)

        return await self._queries.view(
            await self._store.change(request.game, attempt, is_called_off), request.player, at
        )

    async def show_offer(self, request: ShowCallOffOffer, _at: int) -> CallOffOffer | None:
        stored, offers = await self._read(request.game)
        return offers.standing((await self._store.current(request.game)).game) if stored else None

    async def _read(self, game: str) -> tuple[bytes | None, Offers]:
        stored, _ = await self._store.entries.read(game, ENTRY, ())
        return stored, msgspec.json.decode(stored, type=Offers) if stored else Offers()
