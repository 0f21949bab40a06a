"""When a scheduled backup is due, and what the doctor says of the last one."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from lettrine.cli.backup.ledger import Ledger, write_ledger
from lettrine.cli.backup.timetable import Timetable
from lettrine.cli.doctor.backup_checks import check_backups
from lettrine.messages.backups import BackupOutcome
from lettrine.runtime.settings import Settings, SettingsError

HOUR, DAY, THEN = 3600, 24 * 3600, 1_800_000_000
FOLDER = Path("/backups")
MADE = Ledger(last=BackupOutcome(THEN * 1000, "lettrine-1.zip", 1), folder=str(FOLDER))


def due_after_a_start(ledger, date):
    timetable = Timetable(ledger, FOLDER, 0, delay=30)
    assert not timetable.is_due(date, 29)
    return timetable.is_due(date, 30)


@pytest.mark.parametrize(
    ("date", "due"),
    [(THEN, False), (THEN + 23 * HOUR, False), (THEN + DAY, True), (THEN - HOUR, False), (0, True)],
)
def test_a_start_makes_a_backup_if_the_date_is_a_day_from_the_last_one_s(date, due):
    assert due_after_a_start(MADE, date) == due


@pytest.mark.parametrize(
    "change",
    [{"last": None}, {"folder": "/other"}, {"pending": "lettrine-2.zip"}, {"problem": "No room."}],
    ids=["the first", "a new folder", "one was cut short", "one failed"],
)
def test_a_start_makes_a_backup_whatever_the_date(change):
    assert due_after_a_start(replace(MADE, **change), THEN)


def test_a_machine_that_always_starts_at_the_same_date_is_backed_up_after_a_day_of_running():
    timetable = Timetable(replace(MADE, running_seconds=23 * HOUR), FOLDER, 500, delay=30)

    assert not timetable.is_due(THEN, 500 + HOUR - 1)
    assert timetable.is_due(THEN, 500 + HOUR)


@pytest.mark.parametrize(
    ("date_at", "hours"),
    [
        (lambda hour: THEN + hour * HOUR, [0, 24, 48]),
        (lambda hour: THEN + hour * HOUR + (hour == 0) * 9999 * DAY, [0, 12, 36, 60]),
        (lambda hour: THEN + (-1) ** hour * hour * 400 * DAY, [0, 12, 24, 36, 48, 60]),
    ],
    ids=["steady", "far ahead, and then put right", "always jumping"],
)
def test_no_date_stops_the_backups_or_makes_more_than_two_a_day(date_at, hours):
    timetable, made = Timetable(Ledger(), FOLDER, 0, delay=0), []

    for hour in range(72):
        if timetable.is_due(date_at(hour), hour * HOUR):
            timetable.succeeded(date_at(hour), hour * HOUR)
            made.append(hour)

    assert made == hours


def test_a_failure_is_retried_ever_more_slowly_until_one_succeeds():
    timetable = Timetable(MADE, FOLDER, 0, delay=0)

    assert [timetable.failed(0) // 60 for _ in range(9)] == [1, 2, 4, 8, 16, 32, 64, 120, 120]
    assert (timetable.is_due(THEN, 2 * HOUR - 1), timetable.is_due(THEN, 2 * HOUR)) == (False, True)
    timetable.succeeded(THEN, 2 * HOUR)
    assert timetable.failed(DAY) == 60


@pytest.mark.parametrize(
    ("change", "days", "level", "words"),
    [
        ({}, 2, "ok", "is recent"),
        ({}, 5, "warning", "5 days old"),
        ({"running_seconds": 4 * DAY}, -100, "warning", "4 days old"),
        ({"last": None}, 0, "warning", "No scheduled backup"),
        ({"last": BackupOutcome(THEN * 1000, "lettrine-2.zip", 1)}, 0, "warning", "is gone"),
        ({"problem": "No room."}, 0, "warning", "failed. No room."),
    ],
)
def test_the_doctor_warns_unless_there_is_a_recent_backup(tmp_path, change, days, level, words):
    settings = Settings(data=str(tmp_path), backup_dir=str(tmp_path))
    (tmp_path / "lettrine-1.zip").touch()
    write_ledger(tmp_path, replace(MADE, folder=str(tmp_path), **change))

    first, *_ = check_backups(settings, THEN + days * DAY)

    assert (first.level, words in first.text) == (level, True)
    assert not list(check_backups(replace(settings, backups="off"), THEN + days * DAY))


@pytest.mark.parametrize("kept", ["0", "-1", "366", "many"])
def test_a_number_of_backups_that_cannot_be_kept_is_refused(kept):
    with pytest.raises(SettingsError, match="LETTRINE_BACKUPS_KEPT is wrong"):
        Settings.from_environment({"LETTRINE_BACKUPS_KEPT": kept})
