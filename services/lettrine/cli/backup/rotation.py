"""The folder of scheduled backups: a new one goes in, and only then do old ones go out."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from lettrine.cli.backup.ledger import Ledger, read_ledger, write_ledger
from lettrine.cli.run.supervisor import tell_operator
from lettrine.messages.backups import BackupOutcome
from lettrine.runtime.settings import Settings

MOST_REMEMBERED = 1000
"""A file that is not there is remembered too, since its disk may come back."""


@contextmanager
def new_backup(settings: Settings, name: str, at: int) -> Iterator[Path]:
    """Yield a draft to write, in a private folder of its own. Unless the block raises, it is kept."""
    kept, workshop = settings.backup_folder / name, draft_folder(settings, name)
    ledger = clear_pending(settings)
    write_ledger(settings.data_dir, replace(ledger, pending=name))
    try:
        workshop.mkdir(mode=0o700)
        draft = workshop / name
        draft.touch(mode=0o600)
        yield draft
        size = draft.stat().st_size
        draft.replace(kept)
    finally:
        shutil.rmtree(workshop, ignore_errors=True)
    _sync(kept.parent)
    files = (*ledger.files, name)[-MOST_REMEMBERED:]
    ledger = Ledger(files, last=BackupOutcome(at, name, size), folder=str(kept.parent))
    write_ledger(settings.data_dir, ledger)
    _rotate(settings, ledger)


def draft_folder(settings: Settings, name: str) -> Path:
    return settings.backup_folder / f".{name}.draft"


def clear_pending(settings: Settings) -> Ledger:
    """Remove the draft of a backup that was killed. Return the ledger, with its file if it got that far."""
    ledger = read_ledger(settings.data_dir)
    if not ledger.pending:
        return ledger
    shutil.rmtree(draft_folder(settings, ledger.pending), ignore_errors=True)
    finished = [ledger.pending] if (settings.backup_folder / ledger.pending).is_file() else []
    return replace(ledger, files=(*ledger.files, *finished), pending=None)


def _rotate(settings: Settings, ledger: Ledger) -> None:
    present = [name for name in ledger.files if (settings.backup_folder / name).is_file()]
    deleted = set()
    for name in present[: -settings.backups_kept]:
        try:
            (settings.backup_folder / name).unlink()
            deleted.add(name)
        except OSError as error:
            tell_operator(f"The old backup {error.filename} cannot be deleted: {error.strerror}.")
    if deleted:
        with suppress(OSError):
            left = tuple(name for name in ledger.files if name not in deleted)
            write_ledger(settings.data_dir, replace(ledger, files=left))


def _sync(folder: Path) -> None:
    """Put the new name on the disk before an old one leaves it. Some network disks refuse to be asked."""
    descriptor = os.open(folder, os.O_RDONLY)
    with suppress(OSError):
        os.fsync(descriptor)
    os.close(descriptor)
