"""The order of the checks. Each is made even if an earlier one failed, as far as it can be."""

import os
import platform
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path

from msgspec.structs import replace

from lettrine.cli import stores
from lettrine.cli.backup.offline_redis import running_redis, with_its_redis
from lettrine.cli.database import open_database, pair_stores
from lettrine.cli.doctor.backup_checks import check_backups
from lettrine.cli.doctor.database_checks import check_database
from lettrine.cli.doctor.findings import Finding
from lettrine.cli.doctor.redis_checks import RedisFacts, check_redis, read_facts
from lettrine.cli.options import fail
from lettrine.cli.run import disk
from lettrine.errors import Unavailable
from lettrine.lexicons.club_lists import ClubLists
from lettrine.lexicons.store import LexiconStore
from lettrine.runtime.settings import Settings, SettingsError


def examine(data: Path | None) -> Iterator[Finding]:
    settings = stores.settings_of(data)
    folder = settings.data_dir
    _refuse_unless_a_server(settings)
    versions = f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    yield Finding("ok", f"This is Lettrine {version('lettrine')}, with {versions}.")
    if folder.is_dir():
        yield from _check_disk(folder)
        yield from _check_word_lists(folder)
    facts = None
    try:
        facts = _facts_of_redis(settings)
        yield from check_redis(facts)
    except SettingsError as error:
        yield Finding("problem", str(error))
    except Unavailable as error:
        yield Finding("problem", f"{str(error).rstrip('.')}. Start it, or check LETTRINE_REDIS_URL.")
    yield from check_database(settings, facts)
    yield from check_backups(settings, time.time(), facts.backup_ledger if facts else None)


def accept(data: Path | None) -> None:
    _refuse_unless_a_server(stores.settings_of(data))
    with with_its_redis(data, create=True) as settings, open_database(settings, create=True) as engine:
        pair_stores(settings, engine)


def _refuse_unless_a_server(settings: Settings) -> None:
    folder = settings.data_dir
    if not settings.redis_url and folder.is_dir() and not os.access(folder, os.R_OK | os.W_OK | os.X_OK):
        fail(f"This user cannot write in {folder}. Run this as the server's user.")
    if not settings.redis_url and not any((folder / each).exists() for each in ("redis", "records.sqlite")):
        fail(f"{folder} holds no server. Give --data, or set LETTRINE_REDIS_URL.")


def _facts_of_redis(settings: Settings) -> RedisFacts:
    with ExitStack() as stack:
        if stores.is_stopped_with_own_redis(settings):
            settings = replace(settings, redis_url=stack.enter_context(running_redis(settings.data_dir)))
        return stores.with_redis(settings, read_facts, or_fail=False)


def _check_disk(folder: Path) -> Iterator[Finding]:
    if warning := disk.lack_of_room(folder):
        yield Finding("problem" if disk.is_full(folder) else "warning", warning)
    else:
        yield Finding("ok", f"The disk that holds {folder} has room.")


def _check_word_lists(folder: Path) -> Iterator[Finding]:
    store, problems = LexiconStore(folder), []
    for path in sorted((folder / "lexicons" / "names").glob("*.json")):
        if store.find(path.stem) is None:
            problems.append(f"{path} is damaged. Add the list again, under the name {path.stem}.")
    named = store.list()
    for path in sorted((folder / "lexicons" / "clubs").glob("*.json")):
        if of_club := ClubLists(folder).find(path.stem, even_if_removed=True):
            named.append(of_club)
        else:
            problems.append(f"{path} is damaged. The club must upload that list again.")
    kept = {path.name.partition(".")[0] for path in (folder / "lexicons" / "lists").glob("*.txt.gz")}
    hashes = kept | {info.sha256 for info in named}
    for sha256 in sorted(hashes):
        try:
            store.words(sha256)
        except (LookupError, OSError) as error:
            problems.append(f"{error} Unless the database has it, its games cannot be played or audited.")
    yield from [Finding("problem", each) for each in problems]
    if not problems:
        yield Finding("ok", f"The {len(hashes)} word lists in the data folder are whole.")
