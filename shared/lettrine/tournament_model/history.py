"""A tournament as of one line of its log."""

from collections.abc import Iterable

from lettrine.eventstore.kind import History, Step
from lettrine.formats.tournament_log import TournamentLine
from lettrine.messages.ids import derived_id
from lettrine.rules.tournament.decide import sequel
from lettrine.rules.tournament.events import TournamentCreated, TournamentEvent
from lettrine.rules.tournament.evolve import evolve
from lettrine.rules.tournament.state import Tournament


class TournamentHistory(History, frozen=True):
    tournament: Tournament
    created_at: int


TournamentStep = Step[TournamentLine, TournamentHistory]


def game_id(tournament: str, pairing: int, players: tuple[str, ...]) -> str:
    return derived_id("tournament", tournament, str(pairing), *players)


def after_line(history: TournamentHistory | None, line: TournamentLine) -> TournamentHistory:
    event, link = line.event, line.link
    if history is not None:
        tournament, created_at = evolve(history.tournament, event, link.at), history.created_at
    elif isinstance(event, TournamentCreated):
        tournament, created_at = Tournament(event), link.at
    else:
        raise ValueError("the log does not start with the tournament's creation")
    return TournamentHistory(
        tournament.setup.tournament, link.version, line.hash, link.at, tournament, created_at
    )


def next_step(history: TournamentHistory | None, event: TournamentEvent, at: int) -> TournamentStep:
    """Write `event` as the line that follows `history`, or else starts a log."""
    version, tip, since = (history.version, history.hash, history.at) if history else (0, None, at)
    line = TournamentLine.write(event, version + 1, tip, max(at, since))
    return line, after_line(history, line)


def steps_for(history: TournamentHistory, events: Iterable[TournamentEvent], at: int) -> list[TournamentStep]:
    """Return the steps for `events`, and for all that follows from them by itself."""
    steps, at = [], max(at, history.at)
    for event in events:
        steps.append(next_step(history, event, at))
        history = steps[-1][1]
    while following := sequel(history.tournament, at, game_id):
        steps.append(next_step(history, following, at))
        history = steps[-1][1]
    return steps
