"""The backups that a server makes by itself: their check, their failures and their end."""

import json
import os
import shutil
import signal
import stat
import subprocess
import sys
import zipfile
from types import SimpleNamespace

import psutil
import pytest
from msgspec.structs import replace

from lettrine.cli.backup.ledger import Ledger, new_name, read_ledger, write_ledger
from lettrine.cli.backup.ledger_copy import LedgerCopy
from lettrine.cli.backup.rehearsal import Unrestorable, rehearse_restore
from lettrine.cli.backup.schedule import Schedule
from lettrine.cli.backup.timetable import DAY_SECONDS
from lettrine.messages.backups import BackupOutcome
from lettrine.runtime.settings import Settings
from lettrine.streams import keys
from tests.support.accounts import account, lettrine, won
from tests.support.api import play, started
from tests.support.server import LETTRINE, Server, environment
from tests.support.shifted_clock import variables_for_date
from tests.support.waiting import wait_for

AT_ONCE = {"LETTRINE_BACKUPS": "", "LETTRINE_BACKUP_DELAY": "0"}
"""Empty, the first is as if it were not set."""


def noted(server):
    with server.redis() as store:
        return json.loads(store.get(keys.LAST_BACKUP) or "{}")


@pytest.fixture(scope="module")
def family(tmp_path_factory):
    """A server that has made its first backup, and has since got a finished game and one in play."""
    with Server(tmp_path_factory.mktemp("family"), **AT_ONCE) as server:
        first = wait_for(lambda: noted(server), "the first backup", 90)
        won(server, account(server), account(server))
        game, players = started(server)
        play(game, players, turns=2)
        server.wait_until_archived()
        yield SimpleNamespace(server=server, first=first, game=game)


@pytest.fixture
def variables(family, tmp_path):
    """Those of a second schedule for that server, with a ledger and a folder of its own."""
    (tmp_path / "backups").mkdir()
    database = f"sqlite:///{family.server.data}/records.sqlite"
    own = {"LETTRINE_DATA": str(tmp_path), "LETTRINE_DATABASE_URL": database, "LETTRINE_BACKUPS_KEPT": "1"}
    return environment(**family.server.settings | AT_ONCE | own)


@pytest.fixture
def driven(variables):
    """That schedule, on a steady clock that the test moves."""
    clock = SimpleNamespace(now=0)
    with open(os.devnull) as held:  # noqa: PTH123
        schedule = Schedule(variables, held.fileno(), steady=lambda: clock.now)

        def until(condition):
            return wait_for(lambda: schedule.look() or condition(), "the schedule", 90)

        yield SimpleNamespace(clock=clock, until=until, stop=schedule.stop)
        schedule.stop()


def next_outcome(driven, server, seconds=DAY_SECONDS):
    before = noted(server)
    driven.clock.now += seconds
    return driven.until(lambda: (now := noted(server)) != before and now)


def test_run_makes_a_private_backup_by_default_and_says_so_everywhere(family):
    server = family.server
    (file,) = (server.data / "backups").iterdir()

    assert (family.first["file"], family.first["size"]) == (file.name, file.stat().st_size)
    assert [stat.S_IMODE(each.stat().st_mode) for each in (file.parent, file)] == [0o700, 0o600]
    assert f"to {file}, and checked it." in server.log.read_text()
    assert f"backup is recent: {file}" in lettrine("doctor", "--data", server.data).stdout


def test_only_a_backup_that_can_be_restored_replaces_an_older_one(family, driven, tmp_path, capsys):
    server, events = family.server, keys.GAMES.events(family.game)
    first = next_outcome(driven, server)

    with server.redis() as store:
        damage = store.xadd(events, {"m": "no event"})
        try:
            failed = next_outcome(driven, server)
        finally:
            store.xdel(events, damage)

    assert f"game {family.game} has a damaged log" in failed["problem"]
    assert f"backup failed. {failed['problem']} No older backup was deleted" in capsys.readouterr().err
    assert [path.name for path in (tmp_path / "backups").iterdir()] == [first["file"]]

    second = next_outcome(driven, server, 60)

    (file,) = (tmp_path / "backups").iterdir()
    assert (second["file"], read_ledger(tmp_path).problem) == (file.name, None)
    assert "1 live and 1 archived" in lettrine("restore", file, "--data", tmp_path / "restored").stdout


@pytest.mark.parametrize("how", ["stopped", "killed"])
def test_a_backup_that_is_cut_short_leaves_no_draft(family, driven, tmp_path, how):
    server, folder, before = family.server, tmp_path / "backups", noted(family.server)
    # The backup reads this folder last, and waits there for a writer that never comes.
    (tmp_path / "lexicons/lists").mkdir(parents=True)
    os.mkfifo(tmp_path / "lexicons/lists/slow")
    driven.until(lambda: any(folder.glob(".*/*.zip")))
    (job,) = [each for each in psutil.Process().children() if "lettrine.cli.backup.job" in _command(each)]

    if how == "stopped":
        driven.stop()
    else:
        job.kill()
        assert "signal 9" in driven.until(lambda: (now := noted(server)) != before and now)["problem"]

    assert (job.is_running(), list(folder.iterdir())) == (False, [])


def _command(process):
    try:
        return process.cmdline()
    except psutil.Error:
        return []


# A real disk cannot be filled here, so this one claims to be nearly full once a draft has been begun.
_ON_A_SMALL_DISK = """
import pathlib, runpy, shutil, types
free = lambda path: 2**28 if any(pathlib.Path(path).iterdir()) else 2**30
shutil.disk_usage = lambda path: types.SimpleNamespace(free=free(path))
runpy.run_module("lettrine.cli.backup.job", run_name="__main__")
"""


@pytest.mark.parametrize(
    ("change", "program", "words"),
    [
        ({"LETTRINE_BACKUP_DIR": "unplugged"}, None, "There is no folder"),
        ({"LETTRINE_REDIS_URL": "unix://away.sock"}, None, "Redis does not answer"),
        ({"LETTRINE_DATABASE_URL": "sqlite:///empty.sqlite"}, None, "The database is empty"),
        ({}, _ON_A_SMALL_DISK, "would leave under 500 MB"),
    ],
    ids=["no folder", "no redis", "a lost database", "no room"],
)
def test_a_failure_is_one_line_and_leaves_nothing(variables, tmp_path, change, program, words):
    (tmp_path / "empty.sqlite").touch()
    (tmp_path / "lexicons/lists").mkdir(parents=True)
    os.mkfifo(tmp_path / "lexicons/lists/slow")
    job = ["-c", program] if program else ["-m", "lettrine.cli.backup.job"]
    given = variables | {
        name: text.replace("unix://", f"unix://{tmp_path}/") for name, text in change.items()
    }

    done = subprocess.run(
        [sys.executable, *job, new_name(0), "0"], env=given, cwd=tmp_path, capture_output=True, timeout=90
    )

    (line,) = done.stderr.decode().splitlines()
    assert (done.returncode, words in line) == (2, True), line
    assert not [*(tmp_path / "backups").iterdir(), *tmp_path.glob("unplugged")]


@pytest.fixture(scope="module")
def backup(family, tmp_path_factory):
    """It is made in 1970, as by a machine with no clock, though zip has no such date."""
    file = tmp_path_factory.mktemp("backup") / "backup.zip"
    date = variables_for_date(DAY_SECONDS, file.parent)
    done = lettrine("backup", file, "--data", family.server.data, **date)
    assert done.returncode == 0, done.stderr
    return file


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("tables/players.jsonl", lambda rows: rows + rows, "UNIQUE"),
        ("tables/games.jsonl", lambda rows: rows[:-20], "truncated"),
        ("tables/audits.jsonl", lambda _: None, "no item named"),
        ("games.jsonl", lambda games: games.replace(b"game_created", b"game_cremated"), "damaged log"),
        ("keys.jsonl", lambda saved: saved.replace(b'"string"', b'"strung"'), "cannot be written back"),
    ],
)
def test_the_check_finds_what_no_checksum_would(backup, tmp_path, name, change, cause):
    with zipfile.ZipFile(backup) as whole, zipfile.ZipFile(tmp_path / "changed.zip", "w") as changed:
        for each in whole.namelist():
            if (content := change(whole.read(each)) if each == name else whole.read(each)) is not None:
                changed.writestr(each, content)

    with pytest.raises(Unrestorable, match=cause):
        rehearse_restore(tmp_path / "changed.zip", tmp_path / "scratch")


def test_the_check_finds_bytes_that_the_disk_lost(backup, tmp_path):
    with shutil.copy(backup, tmp_path / "lost.zip").open("r+b") as file:
        file.seek(backup.stat().st_size // 2)
        file.write(b"\0" * 512)

    with pytest.raises(Unrestorable):
        rehearse_restore(tmp_path / "lost.zip", tmp_path / "scratch")


def test_the_schedule_runs_alone_beside_services_and_only_once_for_a_folder(family, variables, tmp_path):
    command, alive = [LETTRINE, "schedule-backups"], tmp_path / "alive"
    with subprocess.Popen(command, env=variables | {"LETTRINE_ALIVE_FILE": str(alive)}) as schedule:
        try:
            last = wait_for(lambda: read_ledger(tmp_path).last, "a backup", 90)
            second = subprocess.run(command, env=variables, capture_output=True, text=True, timeout=60)
        finally:
            schedule.send_signal(signal.SIGTERM)

    assert (schedule.returncode, alive.exists()) == (0, True)
    assert [path.name for path in (tmp_path / "backups").iterdir()] == [last.file]
    assert (second.returncode, "in use by another Lettrine" in second.stderr) == (2, True)


def test_a_schedule_with_an_empty_folder_recalls_the_ledger_that_a_dictionary_found(family, tmp_path):
    backups, made = tmp_path / "elsewhere", new_name(0)
    inherited = Ledger((made,), last=BackupOutcome(0, made, 1), folder=str(backups))
    write_ledger(tmp_path / "shared", inherited)

    def recalled_in(name):
        own = {"LETTRINE_DATA": str(tmp_path / name), "LETTRINE_BACKUP_DIR": str(backups)}
        copy = LedgerCopy(Settings.from_environment(family.server.settings | own))
        wait_for(lambda: copy.keep_in_step() and read_ledger(tmp_path / name).files, "the ledger")
        return copy, read_ledger(tmp_path / name)

    with family.server.temporary_replicas(), family.server.redis() as store:
        store.delete(keys.BACKUP_LEDGER)
        family.server.add_replica("dictionary", LETTRINE_DATA=str(tmp_path / "shared"))
        copy, first = recalled_in("first")
    write_ledger(tmp_path / "first", later := replace(first, running_seconds=600))
    copy.keep_in_step()

    assert (first, recalled_in("second")[1]) == (inherited, later)
