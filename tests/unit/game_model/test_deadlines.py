"""What time imposes: given this game, these outages and this command, these commands come first."""

import pytest

from lettrine.errors import Refused
from lettrine.game_model.deadlines import (
    FORGOTTEN_MS,
    Imposed,
    check_claim,
    deadline_of,
    due_at,
    imposed_by_time,
    uncredited_ms,
)
from lettrine.rules.clock import ABANDONED_MS, DAY_MS, Clock
from lettrine.rules.commands import Abort, Credit, Forfeit, Join, Resign, Skip
from tests.support.histories import history_of
from tests.support.table import Table

MINUTE = 60_000
ONE_MINUTE = Clock(base_seconds=60)
FLAG = Forfeit(None, "time")


def in_play(clock=ONE_MINUTE):
    """Return a game that started at time 0, the player on turn and the other."""
    table = Table(clock=clock).start()
    seats, on_turn = table.game.seats, table.game.to_move
    return history_of(table), seats[on_turn].player, seats[1 - on_turn].player


def test_nothing_is_imposed_until_the_last_millisecond_is_used():
    history, mover, _ = in_play()

    assert imposed_by_time(history, Skip(mover, "s", 0), MINUTE - 1, []) == Imposed()
    assert imposed_by_time(history, Skip(mover, "s", 0), MINUTE, []) == Imposed(overdue=FLAG)


def test_the_flag_falls_with_no_command_at_all():
    assert imposed_by_time(in_play()[0], None, MINUTE, []) == Imposed(overdue=FLAG)


def test_overtime_puts_the_flag_off():
    history, *_ = in_play(Clock(base_seconds=60, overtime_seconds=30))

    assert deadline_of(history) == 90_000
    assert imposed_by_time(history, None, 89_999, []) == Imposed()


def test_an_outage_is_credited_before_the_flag_is_judged():
    history, mover, _ = in_play()
    outages = [(10_000, 40_000)]

    assert imposed_by_time(history, Skip(mover, "s", 0), 89_999, outages) == Imposed(Credit(30_000))
    assert imposed_by_time(history, None, 90_000, outages) == Imposed(Credit(30_000), FLAG)


def test_only_the_part_of_an_outage_since_the_last_event_is_credited():
    table = Table(clock=ONE_MINUTE).start()
    table.now = 20_000
    table.take(Credit(10_000))

    assert imposed_by_time(history_of(table), None, 30_000, [(10_000, 25_000)]) == Imposed(Credit(5000))


def test_an_opponent_s_request_does_not_drop_the_flag_on_a_turn_that_may_be_in_hand():
    history, _, other = in_play()

    for command in (Resign(other, "r"), Forfeit(other, "abandoned"), Join("stranger", "")):
        assert imposed_by_time(history, command, 2 * MINUTE, []) == Imposed()


def test_a_game_with_no_clock_gets_no_credit_and_is_ended_after_ninety_days():
    history, *_ = in_play(clock=None)

    assert uncredited_ms(history, DAY_MS, [(0, DAY_MS)]) == 0
    assert imposed_by_time(history, None, FORGOTTEN_MS - 1, []) == Imposed()
    assert imposed_by_time(history, None, FORGOTTEN_MS, []) == Imposed(overdue=Forfeit(None, "abandoned"))


def test_days_of_outage_do_not_count_towards_a_claim():
    history, _, other = in_play(clock=None)
    claim, outages = Forfeit(other, "abandoned"), [(DAY_MS, 2 * DAY_MS)]

    with pytest.raises(Refused, match="once a turn has lasted"):
        check_claim(history, claim, ABANDONED_MS + DAY_MS - 1, outages)
    check_claim(history, claim, ABANDONED_MS + DAY_MS, outages)


@pytest.mark.parametrize(
    ("origin", "clock", "wait"),
    [
        ("link", ONE_MINUTE, 7 * DAY_MS),
        ("match", ONE_MINUTE, 20_000),
        ("challenge", ONE_MINUTE, 3 * MINUTE),
        ("challenge", Clock(days_per_turn=1), 7 * DAY_MS),
        ("rematch", ONE_MINUTE, 3 * MINUTE),
        ("rematch", None, DAY_MS),
    ],
)
def test_a_game_that_waits_too_long_for_its_next_player_expires_even_as_they_join(origin, clock, wait):
    table = Table(origin=origin, clock=clock)
    table.now = 5000
    table.take(Join("ann", ""))
    history, late = history_of(table), Join("bob", "")

    assert imposed_by_time(history, late, 5000 + wait - 1, []) == Imposed()
    assert imposed_by_time(history, late, 5000 + wait, []) == Imposed(overdue=Abort(None, "expired"))


def test_time_imposes_nothing_on_a_game_that_is_over():
    table = Table(clock=ONE_MINUTE).start()
    table.resign()

    assert deadline_of(history_of(table)) is None
    assert imposed_by_time(history_of(table), None, FORGOTTEN_MS, [(0, DAY_MS)]) == Imposed()


def test_the_ninety_days_leave_out_those_in_which_the_server_was_off():
    history, mover, _ = in_play(clock=None)
    off = [(DAY_MS, 92 * DAY_MS)]

    assert imposed_by_time(history, Skip(mover, "s", 0), 92 * DAY_MS, off) == Imposed()
    assert due_at(history, 92 * DAY_MS, off) == FORGOTTEN_MS + 91 * DAY_MS
    assert imposed_by_time(history, None, FORGOTTEN_MS + 91 * DAY_MS, off).overdue


@pytest.mark.parametrize(("origin", "lapses"), [("link", False), ("challenge", True), ("match", True)])
def test_only_an_offer_to_play_right_now_lapses_while_the_server_is_off(origin, lapses):
    history = history_of(Table(origin=origin, clock=ONE_MINUTE))

    assert bool(imposed_by_time(history, None, 8 * DAY_MS, [(1000, 8 * DAY_MS)]).overdue) == lapses
