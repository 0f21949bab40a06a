"""Which files a scheduled backup deletes, and when."""

import stat

import pytest

from lettrine.cli.backup.ledger import Ledger, new_name, read_ledger, write_ledger
from lettrine.cli.backup.rotation import draft_folder, new_backup
from lettrine.messages.backups import LEDGER_FILE
from lettrine.runtime.settings import Settings

YEAR = 365 * 24 * 3600


@pytest.fixture
def settings(tmp_path):
    (tmp_path / "backups").mkdir()
    return Settings(data=str(tmp_path), backups_kept=2)


def make(settings, date=50 * YEAR):
    name = new_name(date)
    with new_backup(settings, name, date * 1000) as draft:
        draft.write_bytes(b"saved")
    return name


def names(settings):
    return {path.name for path in settings.backup_folder.iterdir()}


def test_the_latest_made_are_kept_whatever_their_dates_and_only_their_owner_reads_them(settings):
    made = [make(settings, year * YEAR) for year in (50, 120, 0, 51)]

    assert names(settings) == set(made[2:])
    assert read_ledger(settings.data_dir).files == tuple(made[2:])
    assert stat.S_IMODE((settings.backup_folder / made[-1]).stat().st_mode) == 0o600


def test_a_file_that_the_schedule_did_not_make_stays_even_with_a_name_like_its_own(settings):
    others = {"mine.zip", new_name(0)}
    for name in others:
        (settings.backup_folder / name).touch()

    made = [make(settings) for _ in range(3)]

    assert names(settings) == others | set(made[1:])


def test_a_failure_deletes_nothing_and_leaves_no_draft(settings):
    made = {make(settings), make(settings)}

    with pytest.raises(OSError, match="full"), new_backup(settings, new_name(0), 0):
        raise OSError("full")

    assert names(settings) == made


def test_a_backup_that_was_taken_away_does_not_count_and_goes_in_its_turn_if_it_comes_back(settings):
    first, away = make(settings), settings.backup_folder / make(settings)
    away.unlink()

    third = make(settings)
    assert names(settings) == {first, third}

    away.touch()
    fourth = make(settings)
    assert names(settings) == {third, fourth}


@pytest.mark.parametrize("ledger", [b"\0\0\0", b'{"files": ["../records.sqlite", "../records.sqlite"]}'])
def test_a_damaged_ledger_costs_no_file_and_stops_no_backup(settings, ledger):
    old = {make(settings), make(settings)}
    (settings.data_dir / "records.sqlite").touch()
    (settings.data_dir / LEDGER_FILE).write_bytes(ledger)

    new = {make(settings), make(settings)}

    assert names(settings) == old | new
    assert (settings.data_dir / "records.sqlite").exists()


@pytest.mark.parametrize("in_place", [False, True])
def test_what_a_power_cut_left_is_cleared_or_counted(settings, in_place):
    cut = new_name(0)
    write_ledger(settings.data_dir, Ledger(pending=cut))
    draft_folder(settings, cut).mkdir()
    (settings.backup_folder if in_place else draft_folder(settings, cut)).joinpath(cut).touch()

    second = make(settings)
    assert names(settings) == ({cut, second} if in_place else {second})

    third = make(settings)
    assert names(settings) == {second, third}
