"""What time imposes on a tournament: its start, its end, and the look for results that never came."""

from lettrine.rules.clock import DAY_MS
from lettrine.rules.tournament.events import TournamentFinished, TournamentSealed
from lettrine.tournament_model.history import TournamentHistory

CORRECTABLE_MS = 7 * DAY_MS
"""From its finish."""
IDLE_MS = 90 * DAY_MS
"""A tournament that waits this long for its director is finished."""
LOOK_MS = 60_000
"""A backup holds no queue of work, so the games in play are asked after this often."""


def deadline_of(history: TournamentHistory, now: int) -> int | None:
    tournament, starts_at = history.tournament, history.tournament.setup.starts_at
    if tournament.sealed:
        return None
    if tournament.status == "waiting" and starts_at is not None and now < starts_at:
        return starts_at
    if tournament.status != "playing" or tournament.setup.over_the_board:
        return _lapses_at(history)
    return min(now + LOOK_MS, tournament.ends_at or now + LOOK_MS)


def imposed_by_time(history: TournamentHistory, at: int) -> TournamentFinished | TournamentSealed | None:
    """Call once every game that has ended is counted. A start is a sequel, and so is not found here."""
    tournament = history.tournament
    if tournament.status == "playing" and not tournament.setup.over_the_board:
        return TournamentFinished("played") if tournament.ends_at and at >= tournament.ends_at else None
    if tournament.sealed or at < _lapses_at(history):
        return None
    return TournamentSealed() if tournament.status == "finished" else TournamentFinished("expired")


def _lapses_at(history: TournamentHistory) -> int:
    tournament = history.tournament
    if tournament.finished_at is not None:
        return tournament.finished_at + CORRECTABLE_MS
    return max(history.at, tournament.setup.starts_at or 0) + IDLE_MS
