"""Whom a game waits for, and when their deadline draws near."""

import pytest
from msgspec.structs import replace

from lettrine.game_model.awaiting import newly_awaited, wait_for
from lettrine.messages.notifications import Addressee
from lettrine.rules.clock import Clock
from lettrine.rules.evolve import begin
from lettrine.rules.game import Seat
from lettrine.workers.notifying import is_attending, topic_due
from lettrine.workers.push_messages import message_of
from tests.support.logs import real_table

HOUR = 3_600_000


@pytest.fixture(scope="module")
def created():
    return real_table().events[0]


def in_play(created, clock=None, opponent="bob"):
    seats = tuple(Seat(each, "", remaining_ms=clock.initial_ms if clock else 0) for each in ("ann", opponent))
    return replace(
        begin(replace(created, clock=clock), 0), status="playing", seats=seats, to_move=0, since=HOUR
    )


def test_a_player_is_awaited_anew_only_when_the_turn_passes(created):
    game = in_play(created)

    assert newly_awaited(game, replace(game, turn=1, to_move=1)) == "bob"
    assert newly_awaited(game, replace(game, house_words=("ZORGL",))) == ""
    assert newly_awaited(game, replace(game, status="finished", to_move=None)) == ""
    assert wait_for(game, "bob") is None


def test_an_invitation_waits_for_its_guest_and_a_match_for_nobody(created):
    invitation = begin(replace(created, creator="ann", origin="challenge", reserved=("ann", "bob")), 0)
    match = begin(replace(invitation.setup, origin="match"), 0)

    assert (newly_awaited(None, invitation), newly_awaited(None, match)) == ("bob", "")
    assert (wait_for(invitation, "ann"), wait_for(invitation, "bob").topic) == (None, "invitation")


@pytest.mark.parametrize(
    ("clock", "body"),
    [
        (None, "Play within 12\u00a0h, or Bob can claim the game."),
        (Clock(days_per_turn=1), "You have 6\u00a0h left to play in your game with Bob."),
        (Clock(days_per_turn=30), "You have 12\u00a0h left to play in your game with Bob."),
        (Clock(base_seconds=1200), "You have 5\u00a0min left to play in your game with Bob."),
    ],
)
def test_the_warning_comes_with_a_quarter_of_the_time_left_and_at_most_twelve_hours(created, clock, body):
    wait = wait_for(in_play(created, clock), "ann")

    assert message_of("deadline", "g", wait, ["Bob"], "en", wait.warn_at).body == body


def test_a_game_with_no_clock_against_a_bot_has_no_deadline(created):
    assert wait_for(in_play(created, opponent="bot-beginner"), "ann").warn_at is None


def test_an_outage_puts_the_warning_off_and_neither_repeats_nor_loses_the_turn_s_message(created):
    game = in_play(created, Clock(days_per_turn=1))
    before, after = wait_for(game, "ann"), wait_for(game, "ann", put_off=10 * HOUR)
    back = before.deadline + HOUR

    assert topic_due(after, listed_for=before.warn_at, now=back) is None
    assert topic_due(after, listed_for=game.since, now=back) == "turn"
    assert topic_due(after, listed_for=after.warn_at, now=after.warn_at) == "deadline"
    assert "6\u00a0h" in message_of("deadline", "g", after, ["Bob"], "en", after.warn_at).body


@pytest.mark.parametrize(
    ("clock", "attending"), [(Clock(base_seconds=1200), True), (Clock(days_per_turn=1), False)]
)
def test_a_page_that_was_left_open_holds_back_no_warning(created, clock, attending):
    wait = wait_for(in_play(created, clock), "ann")

    assert is_attending(wait, Addressee([], looking=True, names=[]), wait.warn_at) == attending
