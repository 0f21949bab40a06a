"""Whether the scheduled backups are being made."""

import os
from collections.abc import Iterator
from pathlib import Path

from lettrine.cli.backup.ledger import Ledger, read_ledger
from lettrine.cli.backup.timetable import DAY_SECONDS
from lettrine.cli.doctor.findings import Finding
from lettrine.runtime.settings import Settings

OLD_DAYS = 3
REMEDY = "Start the server, which makes one within a minute, or run `lettrine backup`."


def check_backups(settings: Settings, date: float, in_redis: Ledger | None = None) -> Iterator[Finding]:
    """`in_redis` is the ledger of a schedule that runs by itself, perhaps on another machine."""
    if settings.backups == "off":
        return
    ledgers = filter(None, (in_redis, read_ledger(settings.data_dir)))
    ledger = max(ledgers, key=lambda each: each.last.at if each.last else 0)
    if ledger.problem:
        yield Finding("warning", f"The latest scheduled backup failed. {ledger.problem}")
    remedy = "" if ledger.problem else f" {REMEDY}"
    if not ledger.last:
        yield Finding("warning", f"No scheduled backup has been made yet.{remedy}")
        return
    file = Path(ledger.folder) / ledger.last.file
    days = int(max(date - ledger.last.at / 1000, ledger.running_seconds) // DAY_SECONDS)
    if days >= OLD_DAYS:
        yield Finding("warning", f"The last scheduled backup is {days:,} days old.{remedy}")
    # Under Compose, only the container that makes them can see them.
    elif file.parent == settings.backup_folder and not os.path.isfile(file):  # noqa: PTH113
        yield Finding("warning", f"The last scheduled backup, {file}, is gone. Run `lettrine backup`.")
    else:
        yield Finding("ok", f"The last scheduled backup is recent: {file}.")
