"""The comparison of Python names."""

from types import SimpleNamespace

import pytest
from msgspec import Struct

from tests.support.release.signatures import describe, member_breaks, module_breaks


def breaks(old, new):
    return list(member_breaks({"name": describe(old)}, SimpleNamespace(name=new), "module"))


def released(board, rack, bonus=50, *, strict=False): ...


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        (lambda board, tiles, bonus=50, *, strict=False: None, "has lost the parameter rack"),
        (lambda rack, board, bonus=50, *, strict=False: None, "has moved the parameter rack"),
        (lambda board, rack, *, bonus=50, strict=False: None, "has moved the parameter bonus"),
        (lambda board, /, rack, bonus=50, *, strict=False: None, "no longer takes board by name"),
        (lambda board, rack, bonus, *, strict=False: None, "has changed the default of bonus"),
        (lambda board, rack, bonus=50, *, strict=False, rules: None, "now requires rules"),
        (50, "can no longer be called as it was"),
    ],
)
def test_a_change_that_would_break_a_call_is_found(changed, said):
    assert f"module.name {said}" in breaks(released, changed)


def test_an_alias_with_more_optional_parameters_is_allowed():
    def renamed(board: list, rack: str, bonus=50, rules=None, *, strict=False): ...

    assert breaks(released, renamed) == []


def test_a_lost_field_or_method_is_found():
    class Before(Struct):
        score: int

        def total(self): ...

    class After(Struct):
        points: int

    assert {"module.name.score is gone", "module.name.total is gone"} <= set(breaks(Before, After))


def test_an_exception_that_escapes_its_old_handler_is_found():
    class Before(ValueError): ...

    class After(Exception): ...

    assert breaks(Before, After) == ["module.name is no longer caught as ValueError"]


def test_a_lost_module_or_name_is_found():
    assert module_breaks("lettrine.rules", {"lost": {}}) == ["lettrine.rules.lost is gone"]
    assert "cannot be imported" in module_breaks("lettrine.rules.lost", {})[0]
