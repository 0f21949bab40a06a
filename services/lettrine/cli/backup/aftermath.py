"""The process that follows a scheduled backup, however that ended. It clears up, and tells a gateway."""

import sys
from contextlib import suppress

import msgspec
import typer

from lettrine.cli import stores
from lettrine.cli.backup.rotation import clear_pending
from lettrine.cli.options import read_settings
from lettrine.messages.backups import BackupOutcome, NoteBackup


def follow_up(outcome: BackupOutcome) -> None:
    settings = read_settings()
    with suppress(OSError):
        clear_pending(settings)
    stores.ask(settings, NoteBackup(outcome))


if __name__ == "__main__":
    try:
        follow_up(msgspec.json.decode(sys.argv[1], type=BackupOutcome))
    except typer.Exit as ended:
        sys.exit(ended.exit_code)
