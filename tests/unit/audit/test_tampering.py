"""Change any one fact of a log, and it fails."""

from functools import cache

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from lettrine.audit.log import audit_log_file
from lettrine.audit.saved import Saved
from lettrine.rules.presets import Rules
from tests.support.logs import as_file, as_objects, built_in, finished

GAMES = [("en", "classic", 2), ("fr", "club", 3), ("en", Rules(challenge="five"), 2)]
FREE = {"at", "salt", "id", "creator", "player", "lexicon", "lexicon_sha256", "rules"}
"""Fields that can take another value in a game that is just as legal: only a saved hash can tell."""
REPAIRED = {"version", "prev"}

quick = settings(max_examples=300, derandomize=True, deadline=None, database=None)


def places(value, path=()):
    """Yield the path of every number, string and flag."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))
    elif value is not None:
        yield path


@cache
def any_place(game):
    return st.sampled_from(list(places(as_objects(finished(*game)))))


def holder_of(objects, path):
    for key in path[:-1]:
        objects = objects[key]
    return objects


def nudged(value, amount, at):
    """Return a near miss of the same kind, as a forger would write it."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value + amount
    at %= len(value)
    kinds = ("0123456789abcdef", "ABCDEFGHIJKLMNOPQRSTUVWXYZ?", "ghijklmnopqrstuvwxyz-_.")
    kind = next(kind for kind in kinds if value[at] in kind)
    return value[:at] + kind[(kind.index(value[at]) + amount) % len(kind)] + value[at + 1 :]


def verdict(objects, repair, saved_head=None):
    return audit_log_file(as_file(objects, repair), built_in, Saved(saved_head)).verdict


def assert_caught(lines, path, amount, at, repair):
    objects = as_objects(lines)
    holder, (index, field, *_) = holder_of(objects, path), path
    # A higher format is refused, not audited.
    if field == "format" or (repair and field in REPAIRED):
        return
    holder[path[-1]] = nudged(holder[path[-1]], amount, at) if holder[path[-1]] != "" else "E"
    needs_head = field in FREE and (repair or index == len(lines) - 1)
    assert verdict(objects, repair, lines[-1].hash if needs_head else None) == "failed", path


def test_the_forger_s_tools_alone_leave_a_log_that_verifies():
    for game in GAMES:
        assert verdict(as_objects(finished(*game)), True, finished(*game)[-1].hash) == "verified"


def test_every_single_value_of_a_log_counts():
    lines = finished()
    for number, path in enumerate(places(as_objects(lines))):
        assert_caught(lines, path, amount=1, at=number, repair=True)


@pytest.mark.parametrize("rule", ["single", "double", "five", "fisf"])
def test_every_single_value_of_a_challenge_counts(rule):
    lines = finished("en", Rules(challenge=rule))
    objects = as_objects(lines)
    challenges = [path for path in places(objects) if objects[path[0]]["type"] == "challenged"]
    assert any("withdrawal" in path for path in challenges)
    for number, path in enumerate(challenges):
        assert_caught(lines, path, amount=1, at=number, repair=True)


@quick
@given(
    st.sampled_from(GAMES), st.data(), st.sampled_from([-7, -1, 1, 2, 9]), st.integers(0, 63), st.booleans()
)
def test_a_log_with_one_value_changed_fails(game, data, amount, at, repair):
    lines = finished(*game)
    path = data.draw(any_place(game))
    assert_caught(lines, path, amount, at, repair)


@quick
@given(st.sampled_from(GAMES), st.data(), st.sampled_from(["drop", "repeat", "move"]), st.booleans())
def test_a_log_with_a_line_dropped_repeated_or_moved_fails(game, data, change, repair):
    lines = finished(*game)
    objects = as_objects(lines)
    source, target = (data.draw(st.integers(0, len(lines) - 1)) for _ in range(2))
    taken = objects[source] if change == "repeat" else objects.pop(source)
    if change != "drop":
        assume(change == "repeat" or source != target)
        objects.insert(target, taken)
    if repair:
        objects = [fields | {"at": 0} for fields in objects]
    # A resignation is in order at any time, so moving one, or a turn past one, can leave a legal game.
    needs_head = repair and change == "move" and any(fields["type"] == "resigned" for fields in objects)
    assert verdict(objects, repair, lines[-1].hash if needs_head else None) == "failed"
