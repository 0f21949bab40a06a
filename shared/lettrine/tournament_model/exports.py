"""A tournament as a director's wall chart, and as the database keeps it."""

from datetime import UTC, datetime

from lettrine.errors import Refused
from lettrine.formats.wall_chart import chart
from lettrine.formats.wall_chart.rows import MAX_ROUNDS
from lettrine.messages.listed_events import EventResult, ListedEvent, Winner
from lettrine.rules.tournament.events import Pairing, Played
from lettrine.rules.tournament.standings import listed, margin_of, standings
from lettrine.rules.tournament.state import Tournament
from lettrine.tournament_model.history import TournamentHistory


def wall_chart(history: TournamentHistory) -> chart.WallChart:
    """Each line has its player's id for a name."""
    tournament, competitors = history.tournament, listed(history.tournament)
    index_of = {each.player: index for index, each in enumerate(competitors)}
    cells: dict[str, dict[int, chart.Round]] = {player: {} for player in index_of}
    for number in sorted(tournament.pairings):
        pairing, round = tournament.pairings[number], tournament.pairings[number].round
        if tournament.setup.format == "arena":
            # An arena has no rounds, so a game goes in the first column that follows both players' last.
            round = 1 + max(next(reversed(cells[player]), 0) for player in pairing.players)
        if pairing.outcome or tournament.status != "finished":
            for place, player in enumerate(pairing.players):
                cells[player][round] = _cell(tournament, pairing, place, index_of)
    rounds = range(1, 1 + max([max(own, default=0) for own in cells.values()], default=0))
    if len(rounds) > MAX_ROUNDS:
        raise Refused(
            "too_large", f"These games need over {MAX_ROUNDS} rounds of a file. Download the log instead."
        )
    lines = tuple(
        chart.Line(c.player, c.rating, tuple(cells[c.player].get(n, chart.Unplayed(0)) for n in rounds))
        for c in competitors
    )
    day = datetime.fromtimestamp((tournament.started_at or history.created_at) / 1000, UTC).date()
    return chart.WallChart(tournament.setup.name, day, (chart.Division("A", lines),))


def _cell(tournament: Tournament, pairing: Pairing, place: int, index_of: dict[str, int]) -> chart.Round:
    outcome, opponent = pairing.outcome, index_of[pairing.players[place - 1]]
    if outcome is None:
        return chart.Pending(opponent)
    margin = margin_of(outcome, place, tournament.setup.spread_cap)
    if not isinstance(outcome, Played):
        return chart.Unplayed(margin)
    # The loser's score stands, and the winner's gives the margin that the standings used.
    score = outcome.scores[1 - place] + margin if margin > 0 else outcome.scores[place]
    return chart.Played(opponent, score, None if outcome.first is None else outcome.first == place)


def listing_of(history: TournamentHistory) -> ListedEvent:
    tournament, setup = history.tournament, history.tournament.setup
    ranked = standings(tournament) if tournament.status == "finished" else None
    return ListedEvent(
        id=setup.tournament,
        kind="tournament",
        name=setup.name,
        format=setup.format,
        club=setup.club,
        organiser=setup.director,
        lexicon=setup.lexicon,
        status=tournament.status,
        starts_at=tournament.started_at or setup.starts_at,
        at=tournament.finished_at or tournament.started_at or setup.starts_at or history.created_at,
        private=setup.private,
        rated=setup.rated,
        over_the_board=setup.over_the_board,
        players=None if ranked is None else len(ranked),
        winners=[Winner(each.player) for rank, each in (ranked or [])[:3] if rank == 1 and each.tally.games],
    )


def results_of(tournament: Tournament) -> list[EventResult]:
    """Return nothing until the tournament is finished."""
    counted = [each for each in listed(tournament) if each.tally.games and tournament.status == "finished"]
    return [
        EventResult(each.player, each.tally.games, each.tally.wins, each.tally.spread) for each in counted
    ]
