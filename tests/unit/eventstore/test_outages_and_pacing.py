import pytest

from lettrine.errors import Unavailable
from lettrine.eventstore.outages import time_lost
from lettrine.eventstore.pacing import LINES_A_SECOND, LONGEST_WAIT_SECONDS, Pacer


@pytest.mark.parametrize(
    ("outages", "lost"),
    [
        ([], 0),
        ([(0, 100), (200, 300)], 0),
        ([(90, 110), (190, 210)], 20),
        ([(0, 1000)], 100),
        ([(150, 170), (120, 160)], 50),
        ([(120, 180), (130, 140)], 60),
    ],
)
def test_only_the_outage_between_two_times_is_lost_and_an_overlap_counts_once(outages, lost):
    assert time_lost(outages, 100, 200) == lost


def test_long_reads_wait_for_each_other_and_rest_is_not_saved_up():
    pacer = Pacer()

    assert [pacer.book(LINES_A_SECOND // 2, now=10) for _ in range(3)] == [0, 0.5, 1]
    assert [pacer.book(LINES_A_SECOND, now=100) for _ in range(2)] == [0, 1]


def test_a_read_that_would_wait_too_long_is_refused_and_takes_no_place():
    pacer = Pacer()
    pacer.book(LINES_A_SECOND * (LONGEST_WAIT_SECONDS + 1), now=0)

    with pytest.raises(Unavailable):
        pacer.book(LINES_A_SECOND, now=0)
    assert pacer.book(1, now=1) == LONGEST_WAIT_SECONDS
