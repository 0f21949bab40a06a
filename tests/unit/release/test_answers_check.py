"""The comparison of a server's answers."""

import pytest

from tests.support.release.answers import differences

OLD = {"players": [{"score": 1}], "result": None}


def test_an_answer_may_gain_fields_at_any_depth():
    assert list(differences(OLD, {"players": [{"score": 1, "new": 2}], "result": None, "new": 3})) == []


@pytest.mark.parametrize(
    ("new", "said"),
    [
        ({"players": [{"score": 1}]}, ".result is gone"),
        (OLD | {"players": []}, ".players had 1 items, and has 0"),
        (OLD | {"players": [{"score": 2}]}, ".players[0].score was 1, and is 2"),
        (OLD | {"players": [{"score": True}]}, ".players[0].score was 1, and is True"),
    ],
)
def test_a_lost_or_changed_value_is_found(new, said):
    assert list(differences(OLD, new)) == [said]


def test_only_a_present_deviation_may_grow_and_only_by_its_rounding():
    old = {"deviation": 290.31}

    assert not list(differences(old, {"deviation": 290.32}, "/players/ada"))
    assert list(differences(old, {"deviation": 290.33}, "/players/ada"))
    assert list(differences(old, {"deviation": 290.32}, "/players/ada/ratings/en"))
