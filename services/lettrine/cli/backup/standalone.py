"""The schedule as a process of its own, beside services that `lettrine run` did not start."""

import os
import signal
import threading
from contextlib import suppress
from pathlib import Path

from lettrine.cli.backup.ledger_copy import LedgerCopy
from lettrine.cli.backup.schedule import Schedule
from lettrine.cli.run.folder import claim
from lettrine.cli.run.supervisor import tell_operator
from lettrine.runtime.settings import Settings, SettingsError

LOOK_SECONDS = 0.5


def keep_schedule(folder: Path, settings: Settings) -> None:
    """Return once told to stop. Raise SettingsError if it cannot start."""
    if not settings.redis_url:
        raise SettingsError(
            "Set LETTRINE_REDIS_URL to the services' Redis. `lettrine run` backs up by itself."
        )
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    if settings.backups == "off":
        # It stays, since Compose would only start it again.
        tell_operator("LETTRINE_BACKUPS is off, so no backup will be made.")
    with claim(folder) as held:
        copy, schedule = LedgerCopy(settings), None
        try:
            while not stopping.wait(LOOK_SECONDS):
                # Without the ledger, a backup would be made at each start, and the old ones never deleted.
                if copy.keep_in_step() or schedule:
                    schedule = schedule or Schedule(os.environ | {"LETTRINE_DATA": str(folder)}, held)
                    schedule.look()
                if settings.alive_file:
                    with suppress(OSError):
                        Path(settings.alive_file).touch()
        finally:
            if schedule:
                schedule.stop()
                copy.keep_in_step()
