"""All that the event store is told about tournaments."""

from collections.abc import Sequence

from msgspec import Raw

from lettrine.eventstore.effects import Effects
from lettrine.eventstore.feed import Notice
from lettrine.eventstore.kind import StreamKind
from lettrine.formats.tournament_log import TournamentLine, read_tournament_line
from lettrine.rules.tournament import events
from lettrine.streams import keys
from lettrine.tournament_model.deadlines import deadline_of
from lettrine.tournament_model.history import TournamentHistory, TournamentStep, after_line

_CHANGES_GAMES = (
    events.Paired
    | events.PairingsCorrected
    | events.ResultCorrected
    | events.Withdrew
    | events.TournamentFinished
)


def effects(
    before: TournamentHistory | None, steps: Sequence[TournamentStep], after: TournamentHistory
) -> Effects:
    """Gateways are told only that something has changed, and each then fetches one overview for all."""
    tournament = after.tournament
    work: list[keys.Work] = []
    if not tournament.setup.over_the_board and any(
        isinstance(line.event, _CHANGES_GAMES) for line, _ in steps
    ):
        work.append("tournament-games")
    has_new_status = before is None or before.tournament.status != tournament.status
    if steps and (has_new_status or tournament.status == "finished"):
        work.append("tournament-record")
    notice = Notice(after.stream, after.version, after.hash, None, False, Raw(b"{}"), {})
    return Effects(deadline=deadline_of(after, after.at), notices=[notice] if steps else (), work=work)


def _is_last(line: TournamentLine) -> bool:
    return isinstance(line.event, events.TournamentSealed)


TOURNAMENT: StreamKind[TournamentLine, TournamentHistory] = StreamKind(
    keys=keys.TOURNAMENTS,
    read_line=read_tournament_line,
    is_last=_is_last,
    evolve=after_line,
    effects=effects,
    attachment=keys.seed,
)
