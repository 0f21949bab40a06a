"""Machines that are not like the developers': a missing locale, an old SQLite, a disk with no links."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import sqlalchemy as sa

from lettrine.cli.backup.bundle import save
from lettrine.cli.run.conda import installed
from lettrine.records.database import is_outage
from lettrine.records.engine import engine_for
from lettrine.runtime.settings import Settings
from tests.support.accounts import account, lettrine, won
from tests.support.preloading import compiled
from tests.support.server import environment


@pytest.mark.skipif(sys.platform != "linux", reason="another SQLite is loaded through Linux's own variable")
def test_games_are_rated_and_backed_up_with_sqlite_3_34_and_a_locale_that_is_not_installed(
    start_server, tmp_path
):
    library = installed("sqlite-3.34", "sqlite 3.34.*").with_name("lib") / "libsqlite3.so.0"
    missing = compiled(Path(__file__).parents[1] / "support/older_sqlite.c", tmp_path)
    variables = {"LD_PRELOAD": f"{library} {missing}", "LANG": "xx_XX.UTF-8", "LC_ALL": "xx_XX.UTF-8"}
    asked = [sys.executable, "-c", "import sqlite3; print(sqlite3.sqlite_version)"]
    if not subprocess.check_output(asked, env=environment(**variables)).startswith(b"3.34"):
        pytest.skip("this Python has a SQLite of its own built in")
    server = start_server(**variables)
    ada, bo = account(server), account(server)

    game = won(server, ada, bo)

    server.wait_until_archived()
    assert ada.get(f"/games/{game}/ratings").json()["ratings"]
    server.stop()
    assert (
        "1 archived" in lettrine("backup", tmp_path / "backup.zip", "--data", server.data, **variables).stdout
    )


def test_a_wrong_statement_is_not_taken_for_an_outage(database_url):
    engine = engine_for(Settings(database_url=database_url))

    with pytest.raises(sa.exc.DBAPIError, match="syntax error") as raised, engine.connect() as connection:
        connection.execute(sa.text("SELECT FROM FROM"))

    assert not is_outage(raised.value)
    engine.dispose()


def test_a_command_given_a_copy_of_a_running_server_s_folder_leaves_the_original_alone(server, tmp_path):
    ada = account(server)
    shutil.copytree(server.data, tmp_path / "copy", ignore=shutil.ignore_patterns("redis", "lexicons"))

    done = lettrine("player", "ban", ada.name, "--data", tmp_path / "copy")

    assert (done.returncode, f"No server is running in {tmp_path / 'copy'}" in done.stderr) == (2, True)
    assert ada.get("/me").json()["player"]["id"] == ada.id


def test_a_backup_is_written_to_a_disk_that_has_no_links(server, tmp_path, monkeypatch):
    def refuse(*_arguments, **_options):
        raise PermissionError(1, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    monkeypatch.setattr(os, "symlink", refuse)

    save(tmp_path / "backup.zip", server.data)

    assert zipfile.ZipFile(tmp_path / "backup.zip").testzip() is None
    assert [path.name for path in tmp_path.iterdir()] == ["backup.zip"]
