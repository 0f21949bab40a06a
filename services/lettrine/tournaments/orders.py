"""The orders of players and of the director."""

from msgspec.structs import replace

from lettrine.errors import Refused
from lettrine.messages.entrants import FetchEntrant
from lettrine.messages.tournament_views import TournamentView
from lettrine.messages.tournaments import GiveTournamentOrder
from lettrine.rules.tournament.decide import decide
from lettrine.rules.tournament.events import TournamentEvent
from lettrine.rules.tournament.orders import Enter
from lettrine.streams.bus import PATIENCE_SECONDS, Bus
from lettrine.tournament_model.history import TournamentHistory, game_id
from lettrine.tournaments.changes import Changes
from lettrine.tournaments.queries import Queries


class Orders:
    def __init__(self, bus: Bus, changes: Changes, queries: Queries) -> None:
        self._bus = bus
        self._changes = changes
        self._queries = queries

    async def obey(self, request: GiveTournamentOrder, at: int) -> TournamentView:
        order = request.order
        if isinstance(order, Enter) and order.player == order.by:
            order = await self._admitted(request.tournament, order)

        def decision(history: TournamentHistory) -> list[TournamentEvent]:
            event = decide(history.tournament, order, game_id)
            return [event] if event else []

        return self._queries.reader_of(await self._changes.make(request.tournament, decision, at)).view(
            order.by
        )

    async def _admitted(self, tournament: str, order: Enter) -> Enter:
        """Return the order with the player's rating, unless the tournament is not open to them."""
        setup = (await self._queries.open_to(tournament, order.by)).history.tournament.setup
        entrant = await self._bus.ask(FetchEntrant(order.by, setup.lexicon), PATIENCE_SECONDS)
        if setup.rated and not entrant.account:
            raise Refused("forbidden", "A rated tournament is for accounts. Sign up to enter it.")
        return replace(order, rating=round(entrant.rating) if entrant.account else 0)
