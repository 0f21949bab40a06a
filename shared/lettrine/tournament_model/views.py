"""A tournament as its pages and programs read it."""

from collections.abc import Iterable
from functools import cached_property

from lettrine.messages import tournament_views as views
from lettrine.rules.tournament.events import Bye, Pairing, Played
from lettrine.rules.tournament.limits import most_players
from lettrine.rules.tournament.standings import margin_of, standings
from lettrine.rules.tournament.state import Competitor
from lettrine.tournament_model.history import TournamentHistory

MINUTE_MS = 60_000
RESULTS_SHOWN = 50
ARENA_PAIRINGS_SHOWN = 1000
OVERVIEW_LINES = 100
OVERVIEW_CORRECTIONS = 10


class TournamentReader:
    """The views of one history. It ranks the players once, so keep it while the history is current."""

    def __init__(self, history: TournamentHistory) -> None:
        self.history = history
        self._tournament = history.tournament

    def view(self, viewer: str | None) -> views.TournamentView:
        tournament, setup = self._tournament, self._tournament.setup
        own = self._ranked.get(viewer or "")
        return views.TournamentView(
            id=setup.tournament,
            name=setup.name,
            format=setup.format,
            status=tournament.status,
            round=tournament.round,
            rounds=tournament.rounds or setup.rounds,
            director=setup.director,
            club=setup.club,
            lexicon=setup.lexicon,
            rules=setup.rules,
            clock=setup.clock,
            rated=setup.rated,
            private=setup.private,
            over_the_board=setup.over_the_board,
            cycles=setup.cycles,
            king_of_the_hill_rounds=setup.king_of_the_hill_rounds,
            minutes=setup.duration_ms and setup.duration_ms / MINUTE_MS,
            no_show_minutes=setup.no_show_ms / MINUTE_MS,
            spread_cap=setup.spread_cap,
            seed=setup.seed,
            starts_at=setup.starts_at,
            started_at=tournament.started_at,
            ends_at=tournament.ends_at,
            finished_at=tournament.finished_at,
            reason=tournament.reason,
            correctable=not tournament.sealed,
            players=len(self._ranked),
            most_players=most_players(setup),
            corrections=len(tournament.corrections),
            version=self.history.version,
            me=self._standing(*own) if own else None,
        )

    def standings(self, after: int, limit: int) -> views.TournamentStandings:
        page = list(self._ranked.values())[after : after + limit]
        return views.TournamentStandings(
            [self._standing(*each) for each in page], _next(after, limit, len(self._ranked))
        )

    def round(self, number: int) -> views.TournamentRound:
        pairings = self._tournament.pairings_in(number)
        bye = next((each.players[0] for each in pairings if isinstance(each.outcome, Bye)), None)
        games = [each for each in pairings if len(each.players) == 2][-ARENA_PAIRINGS_SHOWN:]
        return views.TournamentRound(number, _shown(games), bye)

    def corrections(self, after: int, limit: int) -> views.Corrections:
        latest_first = self._tournament.corrections[::-1]
        page = latest_first[after : after + limit]
        return views.Corrections(
            [views.CorrectionView(each.at, _shown(each.before), _shown(each.after)) for each in page],
            _next(after, limit, len(latest_first)),
        )

    def overview(self) -> views.Overview:
        tournament = self._tournament
        is_arena = tournament.setup.format == "arena"
        pairings = tournament.unfinished if is_arena else tournament.pairings_in(tournament.round)
        return views.Overview(
            self.view(None),
            self.standings(0, OVERVIEW_LINES),
            _shown(pairings[:OVERVIEW_LINES]),
            self.corrections(0, OVERVIEW_CORRECTIONS),
        )

    @cached_property
    def _ranked(self) -> dict[str, tuple[int, Competitor]]:
        return {competitor.player: (rank, competitor) for rank, competitor in standings(self._tournament)}

    def _standing(self, rank: int, competitor: Competitor) -> views.TournamentStanding:
        tournament, tally = self._tournament, competitor.tally
        latest = [tournament.pairings[number] for number in competitor.pairings[-RESULTS_SHOWN:]]
        return views.TournamentStanding(
            rank=rank,
            id=competitor.player,
            name="",
            wins=tally.wins,
            spread=tally.spread,
            games=tally.games,
            rating=competitor.rating,
            active=competitor.active,
            points=tally.points if tournament.setup.format == "arena" else None,
            streak=tally.streak,
            results=[_cell(each, competitor.player, tournament.setup.spread_cap) for each in latest],
        )


def _cell(pairing: Pairing, player: str, cap: int | None) -> views.CrossTableCell:
    place, outcome = pairing.players.index(player), pairing.outcome
    where = pairing.round, pairing.number
    if isinstance(outcome, Bye):
        return views.CrossTableCell(*where, "bye", None, margin_of(outcome, place, cap))
    opponent = pairing.players[1 - place]
    if outcome is None:
        return views.CrossTableCell(*where, "pending", opponent, None, pairing.game)
    if isinstance(outcome, Played):
        return views.CrossTableCell(*where, "played", opponent, margin_of(outcome, place, cap), pairing.game)
    return views.CrossTableCell(*where, "forfeit", opponent, margin_of(outcome, place, cap))


def _shown(pairings: Iterable[Pairing]) -> list[views.PairingView]:
    return [views.PairingView(p.number, p.round, p.players, (), p.first, p.game, p.outcome) for p in pairings]


def _next(after: int, limit: int, count: int) -> int | None:
    return after + limit if after + limit < count else None
