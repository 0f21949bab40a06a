"""Creating a tournament."""

from contextlib import suppress

from lettrine.errors import Refused, Unavailable
from lettrine.lexicons.club_lists import club_of
from lettrine.messages.bag import Commit
from lettrine.messages.chosen_lexicon import chosen_lexicon
from lettrine.messages.clubs import CheckOrganiser
from lettrine.messages.entrants import FetchEntrant
from lettrine.messages.ids import checked_club_id
from lettrine.messages.listed_events import RecordTournament, check_start
from lettrine.messages.names import checked_text
from lettrine.messages.tournament_views import TournamentView
from lettrine.messages.tournaments import CreateTournament, NewTournament
from lettrine.ratings.eligibility import obstacle_to_rating
from lettrine.rules.clock import Clock
from lettrine.rules.presets import rules_of
from lettrine.rules.questions import Reveal
from lettrine.rules.tournament.events import TournamentCreated
from lettrine.streams.bus import PATIENCE_SECONDS, Bus
from lettrine.tournament_model.history import next_step
from lettrine.tournament_model.views import MINUTE_MS, TournamentReader
from lettrine.tournaments.changes import TournamentStore

LONGEST_NAME = 80
USUAL_CLOCK = Clock(base_seconds=25 * 60)


async def create(store: TournamentStore, bus: Bus, request: CreateTournament, at: int) -> TournamentView:
    if request.may_exist:
        with suppress(Refused):
            return TournamentReader(await store.current(request.tournament)).view(request.director)
    _check_terms(request.terms, at)
    history = await store.create([next_step(None, await _first_event(bus, request), at)])
    with suppress(Unavailable):
        await bus.ask(RecordTournament(request.tournament), 1)
    return TournamentReader(history).view(request.director)


def _check_terms(terms: NewTournament, at: int) -> None:
    if terms.over_the_board and (terms.rated or terms.format == "arena"):
        raise Refused("invalid_request", "A tournament over the board can be neither rated nor an arena.")
    if terms.format == "swiss" and terms.rounds and terms.king_of_the_hill_rounds > terms.rounds:
        raise Refused(
            "invalid_request", "`king_of_the_hill_rounds` are among the `rounds`, so cannot be more."
        )
    check_start(terms.starts_at, at)


async def _first_event(bus: Bus, request: CreateTournament) -> TournamentCreated:
    terms, id, director = request.terms, request.tournament, request.director
    name = checked_text(terms.name, "A tournament's name", LONGEST_NAME)
    if not (await bus.ask(FetchEntrant(director, ""), PATIENCE_SECONDS)).account:
        raise Refused("forbidden", "A director needs an account. Sign up first.")
    club = None
    if terms.club is not None:
        club = await bus.ask(CheckOrganiser(checked_club_id(terms.club), director), PATIENCE_SECONDS)
    rules = rules_of(terms.rules or (club.rules if club else "club"))
    if terms.rated and obstacle_to_rating(rules, 2, all_accounts=True):
        raise Refused(
            "invalid_request", "Rated games are played under `club` rules, with any challenge rule."
        )
    lexicon = await chosen_lexicon(
        bus, terms.lexicon or (club.lexicon if club else "en"), director, PATIENCE_SECONDS
    )
    commitment = await bus.ask(Commit(id, None), PATIENCE_SECONDS)
    is_swiss, is_arena = terms.format == "swiss", terms.format == "arena"
    members_only = club is not None and club.private
    return TournamentCreated(
        tournament=id,
        director=director,
        name=name,
        format=terms.format,
        lexicon=lexicon.name,
        rules=rules,
        clock=terms.clock or USUAL_CLOCK,
        no_show_ms=round(terms.no_show_minutes * MINUTE_MS),
        seed=(await bus.ask(Reveal(id, commitment), PATIENCE_SECONDS)).seed,
        rounds=terms.rounds if is_swiss else None,
        cycles=terms.cycles if terms.format == "round_robin" else 1,
        king_of_the_hill_rounds=terms.king_of_the_hill_rounds if is_swiss else 0,
        duration_ms=round(terms.minutes * MINUTE_MS) if is_arena else None,
        spread_cap=terms.spread_cap,
        starts_at=terms.starts_at,
        rated=terms.rated,
        over_the_board=terms.over_the_board,
        private=terms.private or members_only or club_of(lexicon.name) is not None,
        club=terms.club,
        members_only=members_only,
    )
