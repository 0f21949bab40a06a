"""What a director enters or corrects: a result, or who meets whom."""

from lettrine.errors import Refused
from lettrine.rules.tournament import events, limits
from lettrine.rules.tournament.events import Bye, NoShow, Outcome, Pairing, Played
from lettrine.rules.tournament.orders import SetPairing, SetResult
from lettrine.rules.tournament.pairing import Meeting, NameGame, numbered
from lettrine.rules.tournament.state import Tournament


def result_set(
    tournament: Tournament, order: SetResult
) -> events.ResultRecorded | events.ResultCorrected | None:
    """Over the board, a pairing's first result is no correction."""
    pairing = tournament.pairings.get(order.pairing)
    if pairing is None:
        raise Refused("not_found", f"This tournament has no pairing {order.pairing}.")
    outcome = _outcome(pairing, order)
    if outcome == pairing.outcome:
        return None
    if pairing.outcome is None and pairing.game is None and not tournament.sealed:
        return events.ResultRecorded(pairing.number, outcome)
    _check_correctable(tournament)
    _check_no_escape(tournament, [pairing])
    return events.ResultCorrected(pairing.number, outcome)


def pairing_set(
    tournament: Tournament, order: SetPairing, name_game: NameGame
) -> events.PairingsCorrected | None:
    if tournament.setup.format != "swiss":
        raise Refused("invalid_request", "Only a Swiss has pairings that can be changed.")
    named, in_round = set(order.players), tournament.pairings_in(order.round)
    if any(set(each.players) == named for each in in_round):
        return None
    if tournament.status != "playing" or order.round != tournament.round:
        raise Refused("round_closed", "Only the pairings of the round in play can be changed.")
    if len(named) != len(order.players) or not named <= {each.player for each in tournament.active}:
        raise Refused("invalid_request", "Name one or two different players who are in the tournament.")
    _check_correctable(tournament)
    removed = [each for each in in_round if named.intersection(each.players)]
    if any(isinstance(each.outcome, Played | NoShow) for each in removed):
        raise Refused(
            "round_closed", "One of these players has a result in this round. Correct that instead."
        )
    _check_no_escape(tournament, removed)
    if len(named) == 1 or len(_left_by(tournament, removed, named)) == 1:
        # A round has one bye at most.
        removed += [each for each in in_round if isinstance(each.outcome, Bye) and each not in removed]
    meetings = [
        tuple(tournament.competitors[each] for each in order.players),
        _left_by(tournament, removed, named),
    ]
    if [len(each) for each in meetings] == [1, 1]:
        raise Refused("invalid_request", "That would leave two players with no opponent.")
    pairings = numbered(tournament, order.round, filter(None, meetings), name_game)
    return events.PairingsCorrected(tuple(each.number for each in removed), pairings)


def _left_by(tournament: Tournament, removed: list[Pairing], named: set[str]) -> Meeting:
    others = [tournament.competitors[p] for each in removed for p in each.players if p not in named]
    return tuple(each for each in others if each.active)


def _outcome(pairing: Pairing, order: SetResult) -> Outcome:
    if isinstance(pairing.outcome, Bye):
        raise Refused("invalid_request", "A bye has no result to enter.")
    if (order.scores is None) == (not order.absent):
        raise Refused("invalid_request", "Give either both `scores`, or the players who were `absent`.")
    if order.scores is None:
        if not set(order.absent) <= set(pairing.players):
            raise Refused("invalid_request", "Only the two players of this pairing can be `absent` from it.")
        return NoShow(tuple(place for place, each in enumerate(pairing.players) if each in order.absent))
    for score in order.scores:
        if score not in limits.SCORES:
            bounds = f"{limits.SCORES[0]} to {limits.SCORES[-1]}"
            raise Refused("invalid_request", f"{score} is not a possible score. Scores go from {bounds}.")
    first = pairing.outcome.first if isinstance(pairing.outcome, Played) else pairing.first
    return Played(order.scores, order.scores[0] - order.scores[1], first)


def _check_no_escape(tournament: Tournament, overruled: list[Pairing]) -> None:
    """To overrule a game calls it off, which would spare a director who is losing it their rating."""
    setup = tournament.setup
    if setup.rated and any(setup.director in each.players and not each.outcome for each in overruled):
        raise Refused("forbidden", "In a rated tournament, finish your own game before you correct it.")


def _check_correctable(tournament: Tournament) -> None:
    if tournament.sealed:
        raise Refused("game_over", "This tournament is archived, and can no longer be corrected.")
    if len(tournament.corrections) >= limits.MOST_CORRECTIONS:
        raise Refused("forbidden", f"A tournament takes {limits.MOST_CORRECTIONS:,} corrections.")
