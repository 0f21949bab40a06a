"""Filling in the players' names in what the tournaments service answers."""

from collections.abc import Sequence

from msgspec.structs import replace

from lettrine.gateway.accounts.identities import Identities
from lettrine.messages.tournament_views import (
    Corrections,
    CorrectionView,
    Overview,
    PairingView,
    TournamentStandings,
    TournamentView,
)


async def named_tournament(identities: Identities, view: TournamentView) -> TournamentView:
    return replace(view, me=(await identities.with_names([view.me]))[0]) if view.me else view


async def named_standings(identities: Identities, page: TournamentStandings) -> TournamentStandings:
    return TournamentStandings(await identities.with_names(page.players), page.next)


async def named_pairings(identities: Identities, pairings: Sequence[PairingView]) -> list[PairingView]:
    return _named(
        pairings, await identities.names_by_id(player for each in pairings for player in each.players)
    )


async def named_corrections(identities: Identities, page: Corrections) -> Corrections:
    pairings = [pairing for each in page.corrections for pairing in (*each.before, *each.after)]
    names = await identities.names_by_id(player for each in pairings for player in each.players)
    named = [
        CorrectionView(each.at, _named(each.before, names), _named(each.after, names))
        for each in page.corrections
    ]
    return Corrections(named, page.next)


async def named_overview(identities: Identities, overview: Overview) -> Overview:
    return Overview(
        overview.tournament,
        await named_standings(identities, overview.standings),
        await named_pairings(identities, overview.pairings),
        await named_corrections(identities, overview.corrections),
    )


def _named(pairings: Sequence[PairingView], names: dict[str, str]) -> list[PairingView]:
    return [replace(each, names=tuple(names[player] for player in each.players)) for each in pairings]
