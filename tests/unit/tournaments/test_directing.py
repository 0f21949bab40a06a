"""Entries, results, corrections, and what time and games bring."""

from random import Random

import pytest

from lettrine.formats.wall_chart.read import read_wall_chart
from lettrine.formats.wall_chart.rows import MAX_ROUNDS
from lettrine.formats.wall_chart.standings import standings_of
from lettrine.formats.wall_chart.tou import write_tou
from lettrine.formats.wall_chart.tsh import write_tsh
from lettrine.messages.game import Ending
from lettrine.rules.events import Result
from lettrine.rules.tournament import events, limits
from lettrine.rules.tournament.orders import Enter, Finish, SetPairing, SetResult, Start, Withdraw
from lettrine.rules.tournament.standings import played
from lettrine.tournament_model.deadlines import CORRECTABLE_MS, IDLE_MS, deadline_of, imposed_by_time
from lettrine.tournament_model.exports import wall_chart
from lettrine.tournament_model.results import events_for
from tests.support.tournaments import DIRECTOR, Hall
from tests.unit.rules.refusals import refused

FIRST_WINS = Result("out", (0,), (1, 2))


def end(hall, pairing, result=FIRST_WINS, joined=(True, True), at=0):
    found = events_for(
        hall.tournament, pairing.game, Ending("open", pairing.number, at, joined, 0, (410, 400), result)
    )
    hall.happen(*found)
    return found


def sides(hall):
    return {frozenset(each.players) for each in hall.tournament.pairings_in(hall.tournament.round)}


def test_wins_rank_first_then_spread_within_its_cap_and_equals_share():
    hall = Hall("swiss", 7, rounds=1, spread_cap=100).start()
    *games, bye = hall.tournament.pairings_in(1)
    for pairing, margin in zip(games, (300, 50, 0), strict=True):
        hall.record(pairing, margin)
    lines = [(1, 1, 100), (2, 1, 50), (2, 1, 50), (4, 0.5, 0), (4, 0.5, 0), (6, 0, -50), (7, 0, -100)]
    assert list(hall.table.values()) == lines
    assert hall.table[bye.players[0]] == (2, 1, 50)
    assert (hall.tournament.status, hall.tournament.reason) == ("finished", "played")


@pytest.mark.parametrize(
    ("reason", "scores", "winner", "margin"),
    [
        ("resignation", (300, 100), 1, -50),
        ("time", (300, 100), 0, 200),
        ("time", (110, 100), 0, 50),
        ("out", (101, 100), 0, 1),
    ],
)
def test_a_game_lost_by_resignation_or_time_is_lost_by_at_least_50(reason, scores, winner, margin):
    assert played(scores, Result(reason, (winner,), ()), 0).margin == margin


@pytest.mark.parametrize(
    ("joined", "lines"), [((True, False), [(1, 50), (0, -50)]), ((False, False), [(0, -50)] * 2)]
)
def test_a_no_show_loses_by_50_and_only_an_opponent_who_came_wins(joined, lines):
    hall = Hall("swiss", 2).start()
    (pairing,) = hall.tournament.unfinished
    end(hall, pairing, None, joined)
    assert [hall.table[player][1:] for player in pairing.players] == lines


def test_the_opponent_of_a_player_who_withdraws_wins_without_having_come():
    hall = Hall("swiss", 4).start()
    pairing = hall.pairing_of("p0")
    hall.order(Withdraw("p0", "p0"))
    assert end(hall, pairing, None, (False, False))[0].outcome == events.NoShow(
        (pairing.players.index("p0"),)
    )


def test_a_game_counts_once_and_not_at_all_once_the_director_has_overruled_it():
    hall = Hall("swiss", 6).start()
    counted, overruled, _ = hall.tournament.unfinished
    assert end(hall, counted)
    hall.order(SetResult(DIRECTOR, overruled.number, (300, 400)))
    assert end(hall, counted) == end(hall, overruled) == []
    assert hall.tournament.overruled == (overruled.game,)


def test_an_arena_doubles_after_two_wins_until_a_game_is_not_won():
    hall, points = Hall("arena", 8, duration_ms=60_000).start(), []
    for margin in (10, 10, 10, 0, 10, -10):
        while hall.pairing_of("p0").outcome:
            hall.record(hall.tournament.unfinished[0], 5)
        hall.win("p0", margin)
        points.append(hall.tournament.competitors["p0"].tally.points)
    assert points == [2, 4, 8, 10, 12, 12]


def test_an_arena_counts_only_games_that_ended_in_time_and_pauses_a_no_show():
    hall = Hall("arena", 6, duration_ms=60_000).start()
    missed, in_time, late = hall.tournament.unfinished
    end(hall, missed, None, (True, False))
    assert not hall.tournament.competitors[missed.players[1]].active
    hall.now = 61_000
    assert end(hall, in_time, at=60_000)
    assert not end(hall, late, at=60_001)
    assert hall.tournament.unfinished == [late]
    assert imposed_by_time(hall.history, hall.now) == events.TournamentFinished("played")


def test_it_starts_at_its_time_once_two_have_entered():
    hall = Hall("swiss", 1, starts_at=5000)
    assert deadline_of(hall.history, 0) == 5000
    with refused("too_early"):
        hall.start()
    hall.now = 5000
    hall.happen()
    assert (hall.tournament.status, deadline_of(hall.history, 5000)) == ("waiting", 5000 + IDLE_MS)
    hall.enter("second")
    assert (hall.tournament.status, hall.tournament.round) == ("playing", 1)


def test_results_can_be_corrected_after_the_finish_until_it_is_sealed():
    hall = Hall("swiss", 2, over_the_board=True).start()
    assert isinstance(hall.order(SetResult(DIRECTOR, 1, (400, 300))), events.ResultRecorded)
    assert hall.order(SetResult(DIRECTOR, 1, (400, 300))) is None
    hall.order(SetResult(DIRECTOR, 1, (300, 400)))
    (correction,) = hall.tournament.corrections
    assert (correction.before[0].outcome.margin, correction.after[0].outcome.margin) == (100, -100)
    assert hall.table[correction.after[0].players[1]] == (1, 1, 100)
    assert imposed_by_time(hall.history, CORRECTABLE_MS - 1) is None
    hall.happen(imposed_by_time(hall.history, CORRECTABLE_MS))
    with refused("game_over"):
        hall.order(SetResult(DIRECTOR, 1, (1, 2)))


@pytest.mark.parametrize(
    ("order", "code"),
    [
        (SetResult(DIRECTOR, 1, (4000, 300)), "invalid_request"),
        (SetResult(DIRECTOR, 1), "invalid_request"),
        (SetResult(DIRECTOR, 1, (1, 2), ("p0",)), "invalid_request"),
        (SetResult(DIRECTOR, 1, absent=("stranger",)), "invalid_request"),
        (SetResult(DIRECTOR, 2, (400, 300)), "invalid_request"),
        (SetResult(DIRECTOR, 9, (400, 300)), "not_found"),
        (SetPairing(DIRECTOR, 1, ("p0", "stranger")), "invalid_request"),
        (SetPairing(DIRECTOR, 2, ("p0", "p1")), "round_closed"),
        (Enter(DIRECTOR, "stranger"), "not_a_player"),
        (Enter(DIRECTOR, "name", by_name=True), "forbidden"),
        (Withdraw("stranger", "stranger"), "not_a_player"),
        *[
            (order, "forbidden")
            for order in (Start("p0"), Finish("p0"), Withdraw("p0", "p1"), Enter("p0", "p1"))
        ],
        *[(order, "forbidden") for order in (SetResult("p0", 1, (1, 2)), SetPairing("p0", 1, ("p0",)))],
    ],
)
def test_an_impossible_order_is_refused_with_its_cause(order, code):
    with refused(code):
        Hall("swiss", 3).start().order(order)


def test_those_whom_a_corrected_pairing_leaves_meet_each_other_and_there_is_one_bye_at_most():
    hall = Hall("swiss", 5).start()
    (a, b), (c, d), (e,) = (each.players for each in hall.tournament.pairings_in(1))
    hall.order(SetPairing(DIRECTOR, 1, (a, c)))
    assert hall.order(SetPairing(DIRECTOR, 1, (c, a))) is None
    assert sides(hall) == {frozenset(each) for each in ((a, c), (b, d), (e,))}
    hall.order(SetPairing(DIRECTOR, 1, (a,)))
    assert sides(hall) == {frozenset(each) for each in ((a,), (b, d), (c, e))}
    assert (hall.table[a][1:], hall.table[e][1:]) == ((1, 50), (0, 0))
    hall.enter("late")
    hall.order(SetPairing(DIRECTOR, 1, ("late", b)))
    assert sides(hall) == {frozenset(each) for each in (("late", b), (a, d), (c, e))}
    assert (len(hall.tournament.corrections), len(hall.tournament.overruled)) == (3, 4)
    with refused("invalid_request"):
        hall.order(SetPairing(DIRECTOR, 1, (a,)))
    hall.win(c)
    with refused("round_closed"):
        hall.order(SetPairing(DIRECTOR, 1, (c, a)))


def test_entries_are_limited_and_only_the_director_brings_back_a_player_whom_they_withdrew():
    hall = Hall("round_robin", limits.MOST_IN_A_ROUND_ROBIN)
    with refused("game_full"):
        hall.enter("one more")
    hall.order(Withdraw(DIRECTOR, "p0"))
    with refused("forbidden"):
        hall.enter("p0")
    hall.order(Enter(DIRECTOR, "p0"))
    hall.order(Withdraw("p1", "p1"))
    with refused("game_in_progress"):
        hall.start().enter("p1")


@pytest.mark.parametrize(
    "terms",
    [
        {"format": "swiss", "rounds": 6, "spread_cap": 120},
        {"format": "round_robin"},
        {"format": "arena", "duration_ms": 1},
    ],
)
def test_both_exports_read_back_to_the_same_wins_and_spreads(terms):
    hall, random = Hall(players=7, **terms).start(), Random(1)
    resigned, missed, _ = hall.tournament.unfinished
    end(hall, resigned, Result("resignation", (1,), (2, 1)))
    end(hall, missed, None, (False, True))
    hall.play_round(random)
    hall.order(Withdraw("p2", "p2"))
    hall.play_round(random)
    if terms["format"] != "round_robin":
        hall.enter("late")
    hall.play_round(random)
    chart = wall_chart(hall.history)
    for text in (write_tsh(chart.divisions[0]), write_tou(chart)):
        (division,) = read_wall_chart(text.encode()).divisions
        read = {each.name.rstrip("_"): (each.wins, each.spread) for each in standings_of(division)}
        assert read == {player: line[1:] for player, line in hall.table.items()}


def test_a_player_who_withdraws_cannot_come_back_before_their_game_is_counted_against_them():
    hall = Hall("swiss", 4).start()
    hall.order(Withdraw("p0", "p0"))
    with refused("too_early"):
        hall.enter("p0")
    end(hall, hall.pairing_of("p0"), None, (True, False))
    assert hall.enter("p0")
    assert hall.table["p0"][1:] == (0, -50)


def test_the_director_can_keep_out_a_player_who_withdrew_first():
    hall = Hall("swiss", 4)
    hall.order(Withdraw("p0", "p0"))
    hall.order(Withdraw(DIRECTOR, "p0"))
    with refused("forbidden"):
        hall.enter("p0")


def test_over_the_board_waits_for_its_director_whatever_the_time():
    assert Hall("swiss", 4, over_the_board=True, starts_at=0).tournament.status == "waiting"


def test_a_director_cannot_overrule_their_own_rated_game_before_its_end():
    hall = Hall("swiss", 3, rated=True)
    hall.enter(DIRECTOR)
    own = hall.start().pairing_of(DIRECTOR)
    for order in (SetResult(DIRECTOR, own.number, (1, 2)), SetPairing(DIRECTOR, 1, (DIRECTOR,))):
        with refused("forbidden"):
            hall.order(order)
    end(hall, own)
    assert hall.order(SetResult(DIRECTOR, own.number, (1, 2)))


def test_an_arena_with_more_games_than_a_file_has_rounds_is_not_exported():
    hall = Hall("arena", 3, duration_ms=60_000).start()
    for _ in range(MAX_ROUNDS):
        hall.play_round(Random(0))
    with refused("too_large"):
        wall_chart(hall.history)
