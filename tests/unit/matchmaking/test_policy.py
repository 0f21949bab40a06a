from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lettrine.matchmaking.policy import LOOK_MS, Seeker, may_meet, pair_up

NOW = 1_000_000


def seeker(name, rating=1500, waited=0, **fields):
    return Seeker(name, rating, NOW - round(waited * 1000), **fields)


def opponent_of(one, *others):
    pairs = pair_up([one], [one, *others], NOW)
    return pairs[0][1].player if pairs else None


def test_a_close_match_is_made_at_once_and_a_distant_one_is_not():
    assert opponent_of(seeker("a"), seeker("b", 1550)) == "b"
    assert opponent_of(seeker("a"), seeker("b", 1600)) is None


def test_the_longer_wait_sets_the_window():
    assert opponent_of(seeker("a"), seeker("b", 1700, waited=8)) == "b"
    assert opponent_of(seeker("a"), seeker("b", 1701, waited=8)) is None


def test_the_most_distant_of_old_opponents_meet_within_thirty_seconds():
    waited = 30 - 2 * LOOK_MS / 1000
    assert opponent_of(seeker("a", 0, waited, last="b"), seeker("b", 9000, waited, last="a")) == "b"


def test_the_closest_is_chosen_unless_another_has_waited_much_longer():
    assert opponent_of(seeker("a"), seeker("b", 1460, waited=1), seeker("c", 1510, waited=1)) == "c"
    assert opponent_of(seeker("a"), seeker("b", 1400, waited=20), seeker("c", 1510, waited=1)) == "b"


def test_among_equals_the_first_to_come_is_served():
    assert opponent_of(seeker("a"), *[seeker(f"p{n}", waited=n) for n in range(20)]) == "p19"


def test_the_last_opponent_comes_after_a_wait_and_after_any_other():
    again = seeker("b", waited=20, last="a")
    assert opponent_of(seeker("a", waited=9), again) is None
    assert opponent_of(seeker("a", waited=10), again) == "b"
    assert opponent_of(seeker("a", waited=10), again, seeker("c", 1700)) == "c"


def test_a_block_holds_whichever_ticket_has_it_and_however_long_they_wait():
    one, other = seeker("a", waited=99, avoided=frozenset("b")), seeker("b", waited=99)
    assert opponent_of(one, other) is opponent_of(other, one) is None


@pytest.mark.parametrize(
    ("fields", "meets"), [({}, False), ({"meets_bots": True}, True), ({"bot": True}, True)]
)
def test_a_bot_meets_other_bots_and_the_people_who_ask(fields, meets):
    one, bot = seeker("a", **fields), seeker("b", bot=True, meets_bots=True)
    assert may_meet(one, bot, NOW) is may_meet(bot, one, NOW) is meets


names = st.sampled_from("abcdefghijkl")
seekers = st.builds(
    seeker,
    names,
    st.integers(1300, 1700),
    st.integers(0, 30),
    bot=st.booleans(),
    meets_bots=st.booleans(),
    avoided=st.frozensets(names, max_size=3),
    last=st.none() | names,
)


@given(st.lists(seekers, unique_by=lambda each: each.player))
def test_nobody_is_paired_twice_and_no_two_who_could_meet_are_left(waiting):
    pairs = pair_up(waiting, waiting, NOW)
    paired = [each.player for pair in pairs for each in pair]
    left = [each for each in waiting if each.player not in paired]

    assert len(paired) == len(set(paired))
    assert all(may_meet(*pair, NOW) for pair in pairs)
    assert not any(may_meet(*pair, NOW) for pair in combinations(left, 2))
