"""The audit and the score sheet of games with clocks."""

import pytest

from lettrine.audit.log import audit_log, audit_log_file
from lettrine.formats.gcg.read import read_gcg
from lettrine.formats.gcg.write import write_gcg
from lettrine.formats.log_file import LogFile
from lettrine.formats.log_sheet import sheet_of_log
from lettrine.rules.clock import Clock
from lettrine.rules.commands import Credit, Forfeit
from tests.support.logs import NONCES, as_file, as_objects, built_in, chained, real_table
from tests.support.words import generator


@pytest.fixture(scope="module")
def table():
    """Three players: one has an outage and then goes into overtime, and the next runs out of time."""
    table = real_table(seats=3, clock=Clock(base_seconds=60, increment_seconds=2, overtime_seconds=600))
    table.start(NONCES)
    table.now = 900_000
    table.take(Credit(600_000))
    table.play_best(generator("en", 4))
    table.now += 700_000
    table.take(Forfeit(None, "time"))
    return table.play_out(generator("en", 4))


def test_a_game_with_a_credit_a_flag_and_a_penalty_verifies(table):
    assert any(table.events[-1].penalties)
    assert audit_log(chained(table.events, table.times), built_in).verdict == "verified"


@pytest.mark.parametrize(
    ("kind", "field", "value"),
    [
        ("moved", "charged_ms", 1),
        ("moved", "credited_ms", 9000),
        ("clock_credited", "credited_ms", 900_001),
        ("clock_credited", "credited_ms", 1),
        ("forfeited", "charged_ms", 1),
        ("forfeited", "reason", "abandoned"),
        ("game_ended", "penalties", []),
    ],
)
def test_a_false_time_is_caught_even_in_a_repaired_chain(table, kind, field, value):
    objects = as_objects(chained(table.events, table.times))
    next(each for each in objects if each["type"] == kind)[field] = value

    assert audit_log_file(as_file(objects, repair=True), built_in).fault.check == "times"


def test_a_flag_that_fell_early_is_caught(table):
    times = [min(at, 1_000_000) for at in table.times]
    assert audit_log(chained(table.events, times), built_in).fault.check == "times"


def test_the_sheet_and_its_gcg_show_the_flag_and_the_penalty(table):
    sheet = sheet_of_log(LogFile(chained(table.events, table.times), {}))

    for each in (sheet, read_gcg(write_gcg(sheet).encode())):
        assert {"timeout", "time_penalty"} <= {entry.kind for entry in each.entries}
        assert list(each.final.scores) == table.scores
