"""The process that makes one scheduled backup. If it fails, its last line says why."""

import os
import shutil
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import typer

from lettrine.cli import stores
from lettrine.cli.backup import bundle
from lettrine.cli.backup.rehearsal import Unrestorable, rehearse_restore
from lettrine.cli.backup.rotation import draft_folder, new_backup
from lettrine.cli.database import open_database
from lettrine.cli.options import fail, read_settings
from lettrine.cli.run.disk import MEGABYTE
from lettrine.cli.run.supervisor import tell_operator
from lettrine.errors import Unavailable
from lettrine.records import server_id
from lettrine.runtime.settings import Settings

SPARED_BYTES = 500 * MEGABYTE
"""Left free on any disk, since one cannot always tell whether the games share it."""
DISK_LOOK_SECONDS = 0.1


def back_up(settings: Settings, name: str, at: int) -> None:
    folder = settings.backup_folder
    try:
        _prepare_folder(settings)
        _refuse_mismatched_stores(settings)
        with _guarded(draft_folder(settings, name)), new_backup(settings, name, at) as draft:
            with draft.open("wb") as file:
                saved = bundle.write(settings, file, or_fail=False)
            rehearse_restore(draft, draft.with_name("rehearsal.sqlite"))
    except Unavailable as error:
        fail(f"{str(error).rstrip('.')}.")
    except Unrestorable as error:
        fail(f"It could not have been restored ({error}), so it was not kept. Run `lettrine doctor`.")
    except OSError as error:
        fail(f"{error.filename or folder} cannot be used: {error.strerror}.")
    tell_operator(f"Saved {saved} to {folder / name}, and checked it.")


def _prepare_folder(settings: Settings) -> None:
    folder = settings.backup_folder
    # The operator's own is never made: with its disk unplugged, it would be made on the wrong one.
    if not settings.backup_dir:
        folder.mkdir(mode=0o700, exist_ok=True)
    if not folder.is_dir():
        fail(f"There is no folder {folder}. Make it, or connect its disk, or change LETTRINE_BACKUP_DIR.")
    if not os.access(folder, os.W_OK | os.X_OK):
        fail(f"The server's user cannot write in {folder}. Allow it, or change LETTRINE_BACKUP_DIR.")
    if lack := _lack_of_room(folder):
        fail(lack)


def _refuse_mismatched_stores(settings: Settings) -> None:
    """Backups of a server that has lost one of its stores would push out those that can bring it back."""
    in_redis = stores.with_redis(settings, server_id.read_redis, or_fail=False)
    with (
        open_database(settings, migrated=False) as engine,
        engine.execution_options(writes=False).connect() as connection,
    ):
        if problem := server_id.mismatch(connection, in_redis):
            fail(problem)


def _lack_of_room(folder: Path) -> str | None:
    if shutil.disk_usage(folder).free >= SPARED_BYTES:
        return None
    return (
        f"It would leave under {SPARED_BYTES // MEGABYTE} MB on the disk that holds {folder}. "
        "Free some space, or set LETTRINE_BACKUP_DIR to a folder on another disk."
    )


@contextmanager
def _guarded(drafts: Path) -> Iterator[None]:
    """Remove `drafts` and end at once, if told to stop or if the disk runs low.

    An exception from a signal's handler could be swallowed, or wait on a store as it unwinds.
    """

    cause, done, main_thread = "It was told to stop.", threading.Event(), threading.get_ident()

    def give_up(*_: object) -> None:
        shutil.rmtree(drafts, ignore_errors=True)
        tell_operator(cause)
        os._exit(2)

    def watch_disk() -> None:
        nonlocal cause
        while not done.wait(DISK_LOOK_SECONDS):
            with suppress(OSError):
                if lack := _lack_of_room(drafts.parent):
                    # The thread that writes is the one to clear up, so that it writes nothing meanwhile.
                    cause = lack
                    signal.pthread_kill(main_thread, signal.SIGTERM)
                    return

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, give_up)
    threading.Thread(target=watch_disk, daemon=True).start()
    try:
        yield
    finally:
        done.set()


if __name__ == "__main__":
    try:
        back_up(read_settings(), sys.argv[1], int(sys.argv[2]))
    except typer.Exit as ended:
        sys.exit(ended.exit_code)
