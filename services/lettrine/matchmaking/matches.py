"""From a stored match to a game in play, or back to the queue."""

import msgspec
from msgspec.structs import replace

from lettrine.errors import Refused, Unavailable
from lettrine.matchmaking.policy import Seeker
from lettrine.matchmaking.ticket_store import Change, TicketStore
from lettrine.matchmaking.tickets import (
    Match,
    Matched,
    Stage,
    Ticket,
    Waiting,
    closed,
    pool_partition,
    waiting,
)
from lettrine.messages.entrants import FetchEntrant
from lettrine.messages.game import CreateGame, ListEvents, ShowGame
from lettrine.messages.queue import Pool
from lettrine.messages.views import SeenAborted, View
from lettrine.streams.bus import Bus

ATTEMPTS = 8
PATIENCE_SECONDS = 3

STAGE_MS: dict[Stage, int] = {"ordered": 2000, "open": 30_000, "started": 60_000}
"""How long until the order is repeated, the open game is checked on, or the match is forgotten."""


class Matches:
    def __init__(self, store: TicketStore, bus: Bus) -> None:
        self._store = store
        self._bus = bus

    async def bring_up_to_date(self, ticket: Matched) -> None:
        """Bring the match up to date for a player who asks or listens, making its game if need be.

        The game waits for this because the time to join runs from its creation.
        """
        for _ in range(ATTEMPTS):
            tickets = await self._tickets_in(ticket.partition, ticket.match.game, ticket.match.players)
            if not tickets:
                return
            before = match = tickets[0].match
            if before.stage == "paired" and await self._blocked(ticket):
                await self._store.change(
                    *[(each, _requeued_after_block(each, self._bus.now())) for each in tickets]
                )
                continue
            if before.stage == "paired":
                match = replace(before, stage="ordered")
                if not await self._store.change(*[self._with_match(each, match) for each in tickets]):
                    continue
                for each in tickets:
                    self._bus.counters.time("queue_wait_seconds", (match.at - each.seeker.since) / 1000)
            await self._make_or_find_game(ticket, match, may_exist=before.stage != "paired")
            return
        raise Unavailable("the match keeps changing")

    async def expire(self, ticket: Matched) -> None:
        """Deal with a match whose time is up."""
        if ticket.match.stage in ("ordered", "open"):
            await self._make_or_find_game(ticket, ticket.match, may_exist=True)
            return
        tickets = await self._tickets_in(ticket.partition, ticket.match.game, ticket.match.players)
        if ticket in tickets:
            await self._store.change(*[(each, None) for each in tickets])

    async def follow_game(self, game: str) -> None:
        """A matched game has started, or was aborted."""
        view = await self._bus.ask(ShowGame(game, None), PATIENCE_SECONDS)
        partition = pool_partition(Pool(view.lexicon, view.rules, view.time_control, view.rated))
        await self._update_tickets(partition, game, tuple(player.id for player in view.players), view)

    async def _blocked(self, ticket: Matched) -> bool:
        """Look for a block that is newer than the tickets. The older ones must do if records is down."""
        asked = FetchEntrant(ticket.player, ticket.pool.lexicon)
        try:
            return ticket.opponent in (await self._bus.ask(asked, 1)).avoided
        except Unavailable:
            return False

    async def _make_or_find_game(self, ticket: Matched, match: Match, may_exist: bool) -> None:
        pool = ticket.pool
        request: CreateGame | ShowGame = ShowGame(match.game, None)
        if match.stage == "ordered":
            self._store.note_opponents(*match.players)
            order = CreateGame(match.game, match.players[0], pool.lexicon, pool.rules, 2, None, may_exist)
            request = replace(
                order, clock=pool.clock, rated=pool.rated, origin="match", reserved=match.players
            )
        try:
            view = await self._bus.ask(request, PATIENCE_SECONDS)
        except Refused:
            view = None
        await self._update_tickets(ticket.partition, match.game, match.players, view)

    async def _update_tickets(
        self, partition: int, game: str, players: tuple[str, ...], view: View | None
    ) -> None:
        """Make the tickets agree with the game. None is a game that cannot be made."""
        for _ in range(ATTEMPTS):
            tickets = await self._tickets_in(partition, game, players)
            changes = await self._changes(tickets, view) if tickets else []
            if not changes or await self._store.change(*changes):
                return
        raise Unavailable("the match keeps changing")

    async def _changes(self, tickets: list[Matched], view: View | None) -> list[Change]:
        match, now = tickets[0].match, self._bus.now()
        if view is None or view.status in ("aborted", "finished"):
            left_waiting = (
                await self._left_waiting(match, view) if view and view.status == "aborted" else None
            )
            return [(each, _after_game(each, each.player == left_waiting, now)) for each in tickets]
        stage: Stage = "open" if view.status == "waiting" else "started"
        if match.stage == "started" or (match.stage == stage and tickets[0].until > now):
            return []
        return [self._with_match(each, replace(match, stage=stage)) for each in tickets]

    async def _left_waiting(self, match: Match, view: View) -> str | None:
        """Return the player who joined an aborted game and did not call it off, if any."""
        joined = next((player.id for player in view.players if player.joined), None)
        asked = ListEvents(match.game, None, view.version - 1)
        (last,) = (await self._bus.ask(asked, PATIENCE_SECONDS)).events
        return joined if msgspec.json.decode(last.text, type=SeenAborted).by != joined else None

    async def _tickets_in(self, partition: int, game: str, players: tuple[str, ...]) -> list[Matched]:
        found = await self._store.read(partition, *players)
        return [each for each in found if isinstance(each, Matched) and each.match.game == game]

    def _with_match(self, ticket: Matched, match: Match) -> Change:
        return ticket, replace(ticket, match=match, until=self._bus.now() + STAGE_MS[match.stage])


def _after_game(ticket: Matched, left_waiting: bool, now: int) -> Ticket:
    if left_waiting and not ticket.leaving:
        return _requeued(ticket, replace(ticket.seeker, last=ticket.opponent), now)
    return closed(ticket.player, ticket.partition, ticket.heard, now)


def _requeued_after_block(ticket: Matched, now: int) -> Waiting:
    return _requeued(ticket, replace(ticket.seeker, avoided=ticket.seeker.avoided | {ticket.opponent}), now)


def _requeued(ticket: Matched, seeker: Seeker, now: int) -> Waiting:
    """The player keeps their time of arrival, which puts them at the front."""
    return replace(waiting(ticket.pool, seeker, ticket.heard, now), partition=ticket.partition)
