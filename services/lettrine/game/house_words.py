"""Proposing a house word, and agreeing to one."""

from lettrine.game.commands import Commands, GameStore
from lettrine.game.queries import Queries
from lettrine.game_model.history import GameHistory
from lettrine.game_model.proposed_words import ENTRY, next_to_accept, read_proposals, waiting, with_proposal
from lettrine.messages.game import ListProposedWords, ProposedWord, ProposeWord
from lettrine.messages.views import View
from lettrine.streams.envelopes import encode


class HouseWords:
    def __init__(self, store: GameStore, commands: Commands, queries: Queries) -> None:
        self._store = store
        self._commands = commands
        self._queries = queries

    async def propose(self, request: ProposeWord, at: int) -> View:
        async def attempt(history: GameHistory) -> GameHistory:
            stored, _ = await self._store.entries.read(request.game, ENTRY, ())
            proposals = with_proposal(read_proposals(stored), history.game, request.player, request.word)
            await self._store.entries.put(
                history, ENTRY, stored, encode(proposals), changes={}, limits={}, wake_by=None
            )
            accept = next_to_accept(proposals, history.game)
            return await self._commands.attempt(history, accept, at) if accept else history

        def is_accepted(history: GameHistory) -> bool:
            return request.word in history.game.house_words and history.game.has_joined(request.player)

        history = await self._store.change(request.game, attempt, is_accepted)
        return await self._queries.view(history, request.player, at)

    async def list_proposed(self, request: ListProposedWords, _at: int) -> list[ProposedWord]:
        stored, _ = await self._store.entries.read(request.game, ENTRY, ())
        return (
            waiting(read_proposals(stored), (await self._store.current(request.game)).game) if stored else []
        )
