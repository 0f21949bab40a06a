import pytest
from hypothesis import given
from hypothesis import strategies as st

from lettrine.ratings.career import IDLE_PERIOD_MS, Career, is_provisional
from lettrine.ratings.glicko import Rating, after_period

REGULAR = Career(Rating(1700, 60), games=100, played_at=10**12)


def test_the_worked_example_of_the_paper():
    games = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]

    after = after_period(Rating(1500, 200, 0.06), games)

    assert (after.rating, after.deviation) == pytest.approx((1464.06, 151.52), abs=0.02)
    assert after.volatility == pytest.approx(0.05999, abs=1e-5)


def test_a_run_of_upsets_raises_the_volatility():
    assert after_period(Rating(1500, 50), [(Rating(2200, 50), 1)] * 10).volatility > 0.061


def test_idleness_adds_doubt_up_to_a_newcomer_s():
    def deviation(periods):
        return REGULAR.rating_at(REGULAR.played_at + periods * IDLE_PERIOD_MS).deviation

    assert [deviation(n) for n in (-5, 0, 1, 10_000)] == pytest.approx([60, 60, 60.90, 350], abs=0.01)


def test_a_rating_turns_provisional_when_it_is_said_to():
    until = REGULAR.settled_until()

    assert [is_provisional(REGULAR.rating_at(until + ms).deviation) for ms in (-1, 1)] == [False, True]
    assert Career().settled_until() == 0


def test_the_first_game_after_a_long_absence_counts_for_more():
    soon, late = (REGULAR.after_game(Career(), 1, REGULAR.played_at + n * IDLE_PERIOD_MS) for n in (0, 100))

    assert late.rating.rating > soon.rating.rating > 1700


ratings = st.builds(Rating, st.floats(-2000, 6000), st.floats(20, 350), st.floats(0.01, 0.1))


@given(ratings, ratings)
def test_a_win_is_worth_more_than_a_draw_and_a_draw_than_a_loss(mine, theirs):
    loss, draw, win = (Career(mine).after_game(Career(theirs), score, 0).rating for score in (0, 0.5, 1))

    assert loss.rating < draw.rating < win.rating
    assert all(0 < each.deviation <= 350 and each.volatility <= 0.1 for each in (loss, draw, win))
