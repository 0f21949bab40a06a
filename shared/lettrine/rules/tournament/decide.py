"""From an order to the event that records it, and the events that follow by themselves."""

from lettrine.errors import Refused
from lettrine.rules.tournament import events, limits
from lettrine.rules.tournament.corrections import pairing_set, result_set
from lettrine.rules.tournament.events import TournamentEvent
from lettrine.rules.tournament.orders import Enter, Finish, Order, SetPairing, SetResult, Start, Withdraw
from lettrine.rules.tournament.pairing import NameGame, next_meetings, numbered, rounds_in_a_cycle
from lettrine.rules.tournament.standings import listed
from lettrine.rules.tournament.state import Tournament


def decide(tournament: Tournament, order: Order, name_game: NameGame) -> TournamentEvent | None:
    """Return the event for `order`, or None if it holds already. Raise Refused if it is not allowed."""
    is_own_affair = isinstance(order, Enter | Withdraw) and order.player == order.by
    if order.by != tournament.setup.director and not is_own_affair:
        raise Refused("forbidden", "Only the tournament's director can do this.")
    match order:
        case Enter():
            return _entered(tournament, order)
        case Withdraw():
            return _withdrew(tournament, order)
        case Start():
            return _started(tournament) if tournament.started_at is None else None
        case SetResult():
            return result_set(tournament, order)
        case SetPairing():
            return pairing_set(tournament, order, name_game)
        case Finish():
            return None if tournament.status == "finished" else events.TournamentFinished("director")


def sequel(tournament: Tournament, at: int, name_game: NameGame) -> TournamentEvent | None:
    """Return the event that must come next at the time `at`, if any: the start, pairings or the finish."""
    if tournament.status == "waiting":
        # Over the board, the time is only announced: the director may still be typing names.
        starts_at = None if tournament.setup.over_the_board else tournament.setup.starts_at
        is_time = starts_at is not None and at >= starts_at
        return _started(tournament) if is_time and len(tournament.active) >= 2 else None
    if tournament.status == "finished":
        return None
    if tournament.ends_at is not None:
        is_open = at < tournament.ends_at and tournament.last_number < limits.MOST_PAIRINGS
        return _paired(tournament, 1, name_game) if is_open else None
    if tournament.pending:
        return None
    if tournament.round == tournament.rounds:
        return events.TournamentFinished("played")
    if len(tournament.active) < 2:
        return events.TournamentFinished("deserted")
    return _paired(tournament, tournament.round + 1, name_game)


def _paired(tournament: Tournament, round: int, name_game: NameGame) -> events.Paired | None:
    pairings = numbered(tournament, round, next_meetings(tournament, round), name_game)
    return events.Paired(round, pairings) if pairings else None


def _started(tournament: Tournament) -> events.TournamentStarted:
    setup, players = tournament.setup, len(tournament.active)
    _check_not_over(tournament)
    if players < 2:
        raise Refused("too_early", "A tournament needs two players to start.")
    if setup.format == "round_robin":
        return events.TournamentStarted(setup.cycles * rounds_in_a_cycle(players))
    if setup.format == "arena":
        return events.TournamentStarted(1)
    enough_for_one_winner = (players - 1).bit_length()
    return events.TournamentStarted(setup.rounds or enough_for_one_winner + setup.king_of_the_hill_rounds)


def _entered(tournament: Tournament, order: Enter) -> events.Entered | None:
    setup, known = tournament.setup, tournament.competitors.get(order.player)
    if known and known.active:
        return None
    _check_not_over(tournament)
    if order.by == order.player and setup.over_the_board:
        raise Refused("forbidden", "This tournament is played over the board. Give its director your name.")
    if order.by_name and not setup.over_the_board:
        raise Refused("forbidden", "Players enter an online tournament themselves. Send them its link.")
    if order.by != order.player and not (known or order.by_name):
        raise Refused("not_a_player", "This player has not entered the tournament.")
    if known and known.removed and order.by != setup.director:
        raise Refused("forbidden", "The director has withdrawn you, and alone can bring you back.")
    if known and any(each.game and not each.outcome for each in tournament.pairings_of(known)):
        # Or the forfeit of the game that they left would fall on their opponent.
        raise Refused("too_early", "The game of this player is not over. They can come back once it is.")
    if known and known.entries >= limits.MOST_ENTRIES_EACH:
        raise Refused("forbidden", f"A player can enter a tournament {limits.MOST_ENTRIES_EACH} times.")
    if not (known and known.pairings):
        _check_room_for_one_more(tournament)
    return events.Entered(order.player, order.rating)


def _check_room_for_one_more(tournament: Tournament) -> None:
    most, ever = limits.most_players(tournament.setup), len(tournament.competitors)
    if tournament.status == "playing" and tournament.setup.format == "round_robin":
        raise Refused("game_in_progress", "A round robin takes no new player once it has started.")
    if ever >= limits.MOST_EVER_ENTERED or (ever >= most and len(listed(tournament)) >= most):
        raise Refused("game_full", f"This tournament is full. It takes {most:,} players.")


def _withdrew(tournament: Tournament, order: Withdraw) -> events.Withdrew | None:
    known = tournament.competitors.get(order.player)
    if known is None:
        raise Refused("not_a_player", "This player has not entered the tournament.")
    by_director = order.by != order.player
    if not known.active and (known.removed or not by_director):
        return None
    _check_not_over(tournament)
    return events.Withdrew(order.player, by_director)


def _check_not_over(tournament: Tournament) -> None:
    if tournament.status == "finished":
        raise Refused("game_over", "This tournament is over.")
