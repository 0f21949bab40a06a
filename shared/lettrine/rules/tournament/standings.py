"""What each result is worth, and who ranks where."""

from collections.abc import Iterable

from lettrine.rules.events import Result
from lettrine.rules.ranking import ranks
from lettrine.rules.tournament.events import Bye, NoShow, Outcome, Pairing, Played, TournamentCreated
from lettrine.rules.tournament.state import Competitor, Tally, Tournament

UNPLAYED_MARGIN = 50
"""Of a bye and of a forfeit, and the least by which a player who leaves a game loses it."""
STREAK_THAT_DOUBLES = 2


def played(scores: tuple[int, int], result: Result, first: int | None) -> Played:
    """Return the outcome of a game that has ended."""
    margin = scores[0] - scores[1]
    if result.reason not in ("out", "stalemate"):
        margin = max(margin, UNPLAYED_MARGIN) if result.winners == (0,) else min(margin, -UNPLAYED_MARGIN)
    return Played(scores, margin, first)


def margin_of(outcome: Outcome, place: int, cap: int | None) -> int:
    """Return what the outcome adds to the spread of the player at `place`. Above zero, it is a win."""
    match outcome:
        case Played():
            margin = -outcome.margin if place else outcome.margin
        case NoShow():
            margin = -UNPLAYED_MARGIN if place in outcome.absent else UNPLAYED_MARGIN
        case Bye():
            margin = UNPLAYED_MARGIN
    return margin if cap is None else max(-cap, min(cap, margin))


def tally_of(setup: TournamentCreated, player: str, pairings: Iterable[Pairing]) -> Tally:
    games = half_wins = spread = byes = starts = points = streak = 0
    for pairing in pairings:
        if (outcome := pairing.outcome) is None:
            continue
        place = pairing.players.index(player)
        margin = margin_of(outcome, place, setup.spread_cap)
        earned = 2 if margin > 0 else 1 if margin == 0 else 0
        games, half_wins, spread = games + 1, half_wins + earned, spread + margin
        byes += isinstance(outcome, Bye)
        starts += isinstance(outcome, Played) and outcome.first == place
        points += 2 * earned if streak >= STREAK_THAT_DOUBLES else earned
        streak = streak + 1 if margin > 0 else 0
    return Tally(games, half_wins / 2, spread, byes, starts, points, streak)


def merit(setup: TournamentCreated, competitor: Competitor) -> tuple[float, int]:
    """The higher ranks first."""
    tally = competitor.tally
    return tally.points if setup.format == "arena" else tally.wins, tally.spread


def listed(tournament: Tournament) -> list[Competitor]:
    """Return all who are in or were ever paired, in the order of entry."""
    found = [each for each in tournament.competitors.values() if each.active or each.pairings]
    return sorted(found, key=lambda each: each.number)


def standings(tournament: Tournament) -> list[tuple[int, Competitor]]:
    """Return each rank with its player, the best first."""
    competitors = listed(tournament)
    found = zip(ranks([merit(tournament.setup, each) for each in competitors]), competitors, strict=True)
    return sorted(found, key=lambda each: each[0])
