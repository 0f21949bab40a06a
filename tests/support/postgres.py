"""A real PostgreSQL, private to the tests."""

import glob
import os
import shutil
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg

from lettrine.cli.run.conda import installed


def _programs():
    """Return the folder of the machine's server, or of a copy of conda-forge's that any user can run."""
    if debian := glob.glob("/usr/lib/postgresql/*/bin/initdb"):  # noqa: PTH207
        return Path(debian[-1]).parent
    if os.getuid():
        return installed("postgresql", "postgresql >=15")
    # PostgreSQL will not run as root, and no other user can read root's cache.
    return installed("postgresql", "postgresql >=15", cache=Path("/var/tmp/lettrine-tests"))


class Postgres:
    def __init__(self):
        self._programs = _programs()
        self._folder = Path(tempfile.mkdtemp(prefix="lettrine-pg-", dir="/tmp"))
        self._user = None if os.getuid() else "nobody"
        self._numbers = count()

    def __enter__(self):
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "--username=test", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        self._run("pg_ctl", "start", "--log=log", "-o", f"-k {self._folder} -c listen_addresses=''")

    def stop(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    def new_database(self):
        """Return the URL of an empty database."""
        name = f"test{next(self._numbers)}"
        with psycopg.connect(
            host=str(self._folder), user="test", dbname="postgres", autocommit=True
        ) as admin:
            admin.execute(f"CREATE DATABASE {name}")
        return f"postgresql://test@/{name}?host={self._folder}"

    def _run(self, program, *arguments):
        command = [self._programs / program, "--pgdata", self._folder / "data", *arguments]
        done = subprocess.run(command, user=self._user, cwd=self._folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
