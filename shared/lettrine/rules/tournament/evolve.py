"""A tournament is the fold of its events."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from lettrine.rules.tournament import events
from lettrine.rules.tournament.events import Outcome, Pairing
from lettrine.rules.tournament.standings import tally_of
from lettrine.rules.tournament.state import Competitor, Correction, Tournament


def evolve(tournament: Tournament, event: events.TournamentEvent, at: int) -> Tournament:
    """Return the tournament after `event`, which happened at the time `at`."""
    match event:
        case events.TournamentCreated():
            return Tournament(event)
        case events.Entered() if known := tournament.competitors.get(event.player):
            return _with(tournament, replace(known, active=True, removed=False, entries=known.entries + 1))
        case events.Entered():
            return _with(tournament, Competitor(event.player, len(tournament.competitors) + 1, event.rating))
        case events.Withdrew():
            leaver = tournament.competitors[event.player]
            return _with(tournament, replace(leaver, active=False, removed=event.by_director))
        case events.TournamentStarted():
            is_arena = tournament.setup.format == "arena"
            return replace(
                tournament, status="playing", rounds=event.rounds, started_at=at, round=int(is_arena)
            )
        case events.Paired():
            return _changed(replace(tournament, round=event.round), (), event.pairings, at)
        case events.ResultRecorded():
            return _changed(tournament, *_with_outcome(tournament, event.pairing, event.outcome), at)
        case events.ResultCorrected():
            return _corrected(tournament, *_with_outcome(tournament, event.pairing, event.outcome), at)
        case events.PairingsCorrected():
            removed = tuple(tournament.pairings[number] for number in event.removed)
            return _corrected(tournament, removed, event.pairings, at)
        case events.TournamentFinished():
            return replace(tournament, status="finished", finished_at=at, reason=event.reason)
        case events.TournamentSealed():
            return replace(tournament, sealed=True)


def _with(tournament: Tournament, competitor: Competitor) -> Tournament:
    return replace(tournament, competitors=tournament.competitors.insert(competitor.player, competitor))


def _with_outcome(
    tournament: Tournament, number: int, outcome: Outcome
) -> tuple[tuple[Pairing], tuple[Pairing]]:
    before = tournament.pairings[number]
    return (before,), (replace(before, outcome=outcome),)


def _corrected(
    tournament: Tournament, before: tuple[Pairing, ...], after: tuple[Pairing, ...], at: int
) -> Tournament:
    unfinished = [each.game for each in before if each.game and each.outcome is None]
    return replace(
        _changed(tournament, before, after, at),
        corrections=(*tournament.corrections, Correction(at, before, after)),
        overruled=(*tournament.overruled, *unfinished),
    )


def _changed(
    tournament: Tournament, before: Sequence[Pairing], after: Sequence[Pairing], at: int
) -> Tournament:
    """Put some pairings in place of others, and count their players' results again."""
    pairings, pending, competitors = tournament.pairings, tournament.pending, tournament.competitors
    for each in before:
        pairings, pending = pairings.remove(each.number), pending.discard(each.number)
    for each in after:
        pairings = pairings.insert(each.number, each)
        pending = pending if each.outcome else pending.insert(each.number, at)
    removed, added = _numbers_by_player(before), _numbers_by_player(after)
    for player in removed.keys() | added.keys():
        kept = [number for number in competitors[player].pairings if number != removed.get(player)]
        own = sorted([*kept, added[player]]) if player in added else kept
        tally = tally_of(tournament.setup, player, [pairings[number] for number in own])
        competitors = competitors.insert(
            player, replace(competitors[player], pairings=tuple(own), tally=tally)
        )
    last_number = max([tournament.last_number, *[each.number for each in after]])
    return replace(
        tournament, pairings=pairings, pending=pending, competitors=competitors, last_number=last_number
    )


def _numbers_by_player(pairings: Iterable[Pairing]) -> dict[str, int]:
    return {player: each.number for each in pairings for player in each.players}
