"""Clocks, forfeits and credits."""

import msgspec
import pytest

from lettrine.errors import Refused
from lettrine.rules.clock import ABANDONED_MS, DAY_MS, Clock
from lettrine.rules.commands import Credit, Forfeit, Join
from lettrine.rules.events import Forfeited
from tests.support.table import PLAYERS, Table

MINUTE = 60_000
TOURNAMENT = Clock(base_seconds=25 * 60, overtime_seconds=10 * 60)


def timed(clock, seats=2):
    return Table(seats=seats, clock=clock).start().position(to_move=0)


def refusal_of(act, *arguments):
    with pytest.raises(Refused) as refused:
        act(*arguments)
    return refused.value.code


@pytest.mark.parametrize(
    ("used", "penalties"), [(25 * MINUTE, ()), (25 * MINUTE + 1000, (10, 0)), (26 * MINUTE + 1000, (20, 0))]
)
def test_each_started_minute_of_overtime_costs_ten_points(used, penalties):
    table = timed(TOURNAMENT).position(racks=("?", "?"), to_move=0)
    table.now = used

    for _ in range(6):
        table.skip()

    assert table.events[-1].penalties == penalties
    assert table.scores == [-sum(penalties), 0]
    assert table.game.result.winners == ((1,) if penalties else (0, 1))


def test_a_turn_is_charged_its_time_and_credited_the_increment():
    table = timed(Clock(base_seconds=60, increment_seconds=5))
    table.now = 12_000

    skipped = table.skip()

    assert (skipped.charged_ms, skipped.credited_ms) == (12_000, 5000)
    assert [seat.remaining_ms for seat in table.game.seats] == [53_000, 60_000]
    assert table.game.flag_at == 72_000


def test_each_turn_by_days_has_the_whole_time():
    table = timed(Clock(days_per_turn=2))
    for _ in range(3):
        table.now += 2 * DAY_MS - 1
        table.skip()

    assert table.game.flag_at == table.now + 2 * DAY_MS


def test_the_flag_falls_when_the_overtime_is_used_up_and_not_before():
    table = timed(TOURNAMENT).position(scores=(300, 10), to_move=0)
    table.now = 35 * MINUTE - 1
    assert refusal_of(table.take, Forfeit(None, "time")) == "too_early"
    table.now += 1
    assert refusal_of(table.skip) == "not_your_turn"

    assert table.take(Forfeit(None, "time")) == Forfeited(0, "time", 35 * MINUTE)

    assert (table.game.result.reason, table.game.result.winners, table.scores) == ("time", (1,), [300, 10])


def test_two_of_three_play_on_after_a_flag():
    table = timed(Clock(base_seconds=60), seats=3)
    bag = len(table.game.bag)
    table.now = 61_000

    table.take(Forfeit(None, "time"))

    assert (table.game.to_move, len(table.game.bag), table.game.flag_at) == (1, bag + 7, 121_000)


def test_a_resignation_off_turn_leaves_the_running_clock_alone():
    table = timed(Clock(base_seconds=60), seats=3)
    table.now = 30_000

    assert table.resign(2).charged_ms == 0
    assert table.game.flag_at == 60_000


def test_an_outage_is_not_charged():
    table = timed(Clock(base_seconds=60))
    table.now = 100_000
    assert refusal_of(table.take, Credit(100_001)) == "invalid_request"

    table.take(Credit(90_000))

    assert table.skip().charged_ms == 10_000


def test_a_game_with_no_clock_can_be_claimed_by_the_other_player_after_three_days():
    table = timed(None)
    table.now = ABANDONED_MS - 1
    assert refusal_of(table.take, Forfeit(PLAYERS[1], "abandoned")) == "too_early"
    table.now += 1
    assert refusal_of(table.take, Forfeit(PLAYERS[0], "abandoned")) == "too_early"
    assert refusal_of(table.take, Forfeit("stranger", "abandoned")) == "not_a_player"

    table.take(Forfeit(PLAYERS[1], "abandoned"))

    assert (table.game.result.reason, table.game.result.winners) == ("abandoned", (1,))


def test_a_game_with_a_clock_cannot_be_claimed():
    table = timed(Clock(days_per_turn=14))
    table.now = 4 * DAY_MS
    assert refusal_of(table.take, Forfeit(PLAYERS[1], "abandoned")) == "too_early"


@pytest.mark.parametrize(
    "clock",
    [
        {},
        {"increment_seconds": 5},
        {"base_seconds": 0},
        {"days_per_turn": 1, "overtime_seconds": 5},
        {"minutes": 5},
    ],
)
def test_a_clock_is_live_or_by_days(clock):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(clock, Clock)


def test_reserved_seats_are_taken_in_any_order_by_their_players_alone():
    table = Table(reserved=("ada", "bo"))
    assert refusal_of(table.take, Join("cy", "")) == "game_full"

    assert table.take(Join("bo", "bravo")).seat == 1
    assert table.game.status == "waiting"
    table.take(Join("ada", "alpha"))

    assert table.racks == ["AHMRDHR", "UIDFOPZ"]
