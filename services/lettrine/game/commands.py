"""The way of a command: what time imposes comes first; then check, ask the other services, decide, append."""

from collections.abc import Sequence

from lettrine.eventstore.outages import Outage
from lettrine.eventstore.store import EventStore
from lettrine.formats.log import Line
from lettrine.game_model import proposed_words
from lettrine.game_model.deadlines import check_claim, depends_on_outages, due_at, imposed_by_time
from lettrine.game_model.history import GameHistory, GameStep, next_step
from lettrine.game_model.views import view_of
from lettrine.messages.game import Act, TakeTurn
from lettrine.messages.views import View
from lettrine.rules.check import check
from lettrine.rules.commands import AcceptWord, Command, Forfeit, PlayerCommand
from lettrine.rules.decide import decide, sequel
from lettrine.rules.events import Forfeited, Resigned, WordAccepted
from lettrine.streams.bus import PATIENCE_SECONDS, Bus

GameStore = EventStore[Line, GameHistory]


class Commands:
    def __init__(self, store: GameStore, bus: Bus) -> None:
        self._store = store
        self._bus = bus

    async def take_turn(self, request: TakeTurn, at: int) -> None:
        await self.carry_out(request.game, request.turn, at)

    async def act(self, request: Act, at: int) -> View:
        return view_of(await self.carry_out(request.game, request.command, at), request.command.player)

    async def meet_deadline(self, game: str, at: int) -> None:
        await self._store.change(
            game, lambda history: self.attempt(history, None, at), lambda history: history.game.over
        )

    async def carry_out(self, game: str, command: PlayerCommand, at: int) -> GameHistory:
        """Return the game once `command` is durable, now or from before. Raise Refused if it cannot be."""
        return await self._store.change(
            game, lambda history: self.attempt(history, command, at), lambda history: history.holds(command)
        )

    async def decided(self, history: GameHistory, command: Command | None, at: int) -> list[GameStep]:
        """Return the steps for `command`, and for the start, ending or house words that must follow it."""
        steps: list[GameStep] = []
        while command:
            answers = await self._bus.ask_all(check(history.game, command, at), PATIENCE_SECONDS)
            steps.append(next_step(history, decide(history.game, command, answers, at), at))
            history = steps[-1][1]
            command = sequel(history.game) or await self._word_now_agreed(steps[-1])
        return steps

    async def _word_now_agreed(self, step: GameStep) -> AcceptWord | None:
        """A player who leaves may be the only one who had not agreed to some house words."""
        line, history = step
        if not isinstance(line.event, Resigned | Forfeited | WordAccepted):
            return None
        stored, _ = await self._store.entries.read(history.stream, proposed_words.ENTRY, ())
        return proposed_words.next_to_accept(proposed_words.read_proposals(stored), history.game)

    async def attempt(self, stored: GameHistory, command: PlayerCommand | None, at: int) -> GameHistory:
        """A credit is stored only with what follows it, so that refused requests cannot lengthen a log."""
        at = max(at, stored.at)
        outages: Sequence[Outage] = ()
        if depends_on_outages(stored, command, at):
            outages = await self._store.outages.up_to(stored.stream, at)
        imposed = imposed_by_time(stored, command, at, outages)
        steps = await self.decided(stored, imposed.credit, at) if imposed.credit else []
        history = steps[-1][1] if steps else stored
        if imposed.overdue:
            steps += await self.decided(history, imposed.overdue, at)
            history = stored = await self._store.append(stored, steps)
            steps = []
        if command is None and not steps:
            return (
                history
                if imposed.overdue
                else await self._store.set_deadline(stored, due_at(stored, at, outages))
            )
        if isinstance(command, Forfeit):
            check_claim(history, command, at, outages)
        return await self._store.append(stored, steps + await self.decided(history, command, at))
