"""The way of a command: recall the game, check, consult, decide, append.

Any replica can take any game. Each works from its own cache, and the append settles their races.
"""

from collections.abc import Sequence

from cachetools import LRUCache

from lettrine.formats.log import Line, read_line, write_line
from lettrine.game.consult import PATIENCE_SECONDS, consult
from lettrine.game.deadlines import overdue
from lettrine.game.history import History, Step, extended, rebuilt, steps
from lettrine.game.pulse import Pulse
from lettrine.game.store import Store
from lettrine.messages.records import FetchLog
from lettrine.rules.check import check
from lettrine.rules.commands import Command, Credit, Forfeit, Join, PlayerCommand
from lettrine.rules.decide import decide, sequel
from lettrine.rules.events import GameCreated
from lettrine.rules.evolve import evolve
from lettrine.rules.refusal import Refused
from lettrine.streams.bus import Bus
from lettrine.streams.connection import Unavailable

CACHED_GAMES = 10_000
ATTEMPTS = 8


class _Conflict(Exception):
    """The stream has moved on from the history that a decision rested on."""


class Games:
    def __init__(self, store: Store, bus: Bus, pulse: Pulse) -> None:
        self._store = store
        self._bus = bus
        self._pulse = pulse
        self._cache: LRUCache[str, History] = LRUCache(CACHED_GAMES)

    async def create(self, created: GameCreated, bots: Sequence[str], at: int) -> History:
        """Store a game's first event and its bots' joins, unless it exists."""
        new = list(steps([write_line(created, 1, None, at)]))
        for bot in bots:
            new += await self._decided(extended(None, new), Join(bot, ""), at)
        try:
            return await self._append(None, new)
        except _Conflict:
            try:
                return await self._confirmed(await self.current(created.game))
            except (Refused, _Conflict):
                raise Unavailable("a failover has taken back the game or its seed") from None

    async def carry_out(self, game: str, command: PlayerCommand | None, at: int) -> History:
        """Return the game once `command` is durable, now or from before. Raise Refused if it cannot be.

        With no command, do only what the time `at` imposes.
        """
        cached = self._cache.get(game)
        history, current = cached or await self.current(game), cached is None
        for _ in range(ATTEMPTS):
            try:
                if command is None or not history.holds(command):
                    return await self._attempt(history, command, max(at, history.at))
                if current:
                    return await self._confirmed(history)
            except _Conflict:
                pass
            except Refused:
                # A refusal never rests on the cache.
                if current:
                    raise
                tried, history, current = history, await self.current(game), True
                if history.hash == tried.hash:
                    raise
                continue
            history, current = await self.current(game), True
        raise Unavailable("the game keeps changing")

    async def current(self, game: str) -> History:
        """Return the game as it is now."""
        return await self.in_redis(game) or rebuilt(await self._archived(game))

    async def in_redis(self, game: str) -> History | None:
        if cached := self._cache.get(game):
            lines = await self._store.read(game, cached.version)
            # After a failover, a version can come to name another event.
            if lines and lines[0].hash == cached.hash:
                return self._remember(extended(cached, list(steps(lines[1:], cached.game))))
            self._cache.pop(game, None)
        lines = await self._store.read(game)
        return self._remember(rebuilt(lines)) if lines else None

    async def lines(self, game: str) -> list[Line]:
        """Return the game's whole log, from Redis or else from the archive."""
        return await self._store.read(game) or await self._archived(game)

    async def lasting_lines(self, game: str) -> list[Line]:
        """Like `lines`, for a log that will be kept elsewhere: a failover must not take back its end."""
        lines = await self._store.read(game)
        if lines and self._store.replicated and (history := rebuilt(lines)).game.over:
            try:
                await self._confirmed(history)
            except _Conflict:
                raise Unavailable("a failover has changed the game") from None
        return lines or await self._archived(game)

    async def uncredited(self, history: History, at: int) -> int:
        """Return the time lost to outages since the game's last event, if a clock is running."""
        if history.game.flag_at is None:
            return 0
        return await self._pulse.lost(history.game.setup.game, history.at, at)

    async def _archived(self, game: str) -> list[Line]:
        texts = await self._bus.ask("records", FetchLog(game), list[str], PATIENCE_SECONDS)
        return [read_line(text.encode()) for text in texts]

    async def _attempt(self, history: History, command: PlayerCommand | None, at: int) -> History:
        """A credit comes before any flag, and a flag before the turn that was too late.

        The credit is stored only with what follows it, so that refused requests cannot lengthen a log.
        """
        new: list[Step] = []
        if history.game.setup.clock and (lost := await self.uncredited(history, at)):
            new = await self._decided(history, Credit(lost), at)
        credited = extended(history, new)
        if (imposed := overdue(credited, at)) and not _races_a_turn(credited, imposed, command):
            history = credited = await self._append(history, new + await self._decided(credited, imposed, at))
            new = []
        if command is None and history.game.over:
            return history
        if isinstance(command, Forfeit):
            # Nobody abandons a game while the server is down.
            game = credited.game
            check(game, command, at - await self._pulse.lost(game.setup.game, game.since, at))
        return await self._append(history, new + await self._decided(credited, command, at))

    async def _confirmed(self, history: History) -> History:
        """A repeat is acknowledged on the same terms as the original, which a replica may have missed."""
        if not self._store.replicated or await self._store.append(history, [], history):
            return history
        # The stream ends otherwise: it has left for the archive, or a failover has taken this end back.
        if not history.game.over or await self._store.read(history.game.setup.game):
            raise _Conflict
        return history

    async def _decided(self, history: History, command: Command | None, at: int) -> list[Step]:
        """Return the lines for `command` and for what must follow it."""
        new: list[Step] = []
        game, tip = history.game, history.hash
        while command:
            event = decide(game, command, await consult(self._bus, check(game, command, at)), at)
            game = evolve(game, event, at)
            line = write_line(event, history.version + len(new) + 1, tip, at)
            new.append((line, game))
            command, tip = sequel(game), line.hash
        return new

    async def _append(self, before: History | None, new: list[Step]) -> History:
        after = extended(before, new)
        if not await self._store.append(before, new, after):
            raise _Conflict
        return self._remember(after)

    def _remember(self, history: History) -> History:
        if history.game.over:
            self._cache.pop(history.game.setup.game, None)
        else:
            self._cache[history.game.setup.game] = history
        return history


def _races_a_turn(history: History, imposed: Command, command: PlayerCommand | None) -> bool:
    """An opponent's request must not drop the flag while a turn that came in time is being checked."""
    game = history.game
    return (
        command is not None and isinstance(imposed, Forfeit) and game.seat_of(command.player) != game.to_move
    )
