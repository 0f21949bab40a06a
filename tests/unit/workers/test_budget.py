"""How long a bot may think."""

import pytest
from msgspec.structs import replace

from lettrine.game_model.history import next_step
from lettrine.game_model.views import view_of
from lettrine.messages.views import ClockView
from lettrine.rules.clock import Clock
from lettrine.workers.bots import budget
from lettrine.workers.thinking import seconds_in_a_crowd
from tests.support.table import Table


@pytest.fixture
def view():
    """What the master sees of a new game against a person, with ten minutes each."""
    history = None
    for event in Table(clock=Clock(base_seconds=600)).start(players=("bot-master", "ann")).events:
        _, history = next_step(history, event, 0)
    return view_of(history, "bot-master")


def test_a_bot_with_time_to_spare_thinks_for_two_seconds(view):
    assert budget(view) == budget(replace(view, clock=None)) == 2


def test_bots_that_think_at_once_share_the_time():
    assert [seconds_in_a_crowd(1.5, others) for others in (0, 1, 2, 8)] == [1.5, 1.5, 1, 0.25]


def test_a_bot_hurries_on_a_short_clock(view):
    assert budget(replace(view, clock=ClockView((8000, 600_000), 0))) == pytest.approx(0.3)


def test_a_bot_does_not_think_once_no_person_is_left(view):
    bot, person = view.players
    assert budget(replace(view, players=(bot, replace(person, left=True)))) == 0
