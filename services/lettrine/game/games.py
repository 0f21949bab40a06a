"""The way of a command: recall the game, check, consult, decide, append.

Any replica can take any game. Each works from its own cache, and the append settles their races.
"""

from cachetools import LRUCache

from lettrine.formats.log import Line, read_line, write_line
from lettrine.game.consult import PATIENCE_SECONDS, consult
from lettrine.game.history import History, Step, extended, rebuilt, steps
from lettrine.game.store import append, read_lines
from lettrine.messages.records import FetchLog
from lettrine.rules.check import check
from lettrine.rules.commands import Command
from lettrine.rules.decide import decide, sequel
from lettrine.rules.events import GameCreated
from lettrine.rules.evolve import evolve
from lettrine.rules.refusal import Refused
from lettrine.streams.bus import Bus
from lettrine.streams.client import Client
from lettrine.streams.connection import Unavailable

CACHED_GAMES = 10_000
ATTEMPTS = 8


class Games:
    def __init__(self, store: Client, bus: Bus) -> None:
        self._store = store
        self._bus = bus
        self._cache: LRUCache[str, History] = LRUCache(CACHED_GAMES)

    async def create(self, created: GameCreated, at: int) -> History:
        """Store a game's first event, unless it has one."""
        stored = await self._append(None, list(steps([write_line(created, 1, None, at)])))
        return stored or await self.current(created.game)

    async def carry_out(self, game: str, command: Command, at: int) -> History:
        """Return the game once `command` is durable, now or from before. Raise Refused if it cannot be."""
        cached = self._cache.get(game)
        history, current = cached or await self.current(game), cached is None
        for _ in range(ATTEMPTS):
            try:
                if not history.holds(command):
                    if stored := await self._append(history, await self._decided(history, command, at)):
                        return stored
                elif current:
                    return history
            except Refused:
                # A refusal never rests on the cache.
                if current:
                    raise
                tried, history, current = history, await self.current(game), True
                if history.hash == tried.hash:
                    raise
            else:
                history, current = await self.current(game), True
        raise Unavailable("the game keeps changing")

    async def current(self, game: str) -> History:
        """Return the game as Redis has it now."""
        if cached := self._cache.get(game):
            lines = await read_lines(self._store, game, cached.version)
            # After a failover, a version can come to name another event.
            if lines and lines[0].hash == cached.hash:
                new = list(steps(lines[1:], cached.game))
                return self._remember(extended(cached, new)) if new else cached
            self._cache.pop(game, None)
        return self._remember(rebuilt(await self.lines(game)))

    async def lines(self, game: str) -> list[Line]:
        """Return the game's whole log, from Redis or else from the archive."""
        if lines := await read_lines(self._store, game):
            return lines
        archived = await self._bus.ask("records", FetchLog(game), list[str], PATIENCE_SECONDS)
        return [read_line(text.encode()) for text in archived]

    async def _decided(self, history: History, command: Command | None, at: int) -> list[Step]:
        """Return the lines for `command` and for what must follow it."""
        new: list[Step] = []
        game, tip, at = history.game, history.hash, max(at, history.at)
        while command:
            event = decide(game, command, await consult(self._bus, check(game, command)))
            game = evolve(game, event)
            line = write_line(event, history.version + len(new) + 1, tip, at)
            new.append((line, game))
            command, tip = sequel(game), line.hash
        return new

    async def _append(self, before: History | None, new: list[Step]) -> History | None:
        after = extended(before, new)
        return self._remember(after) if await append(self._store, before, new, after) else None

    def _remember(self, history: History) -> History:
        if history.game.over:
            self._cache.pop(history.game.setup.game, None)
        else:
            self._cache[history.game.setup.game] = history
        return history
