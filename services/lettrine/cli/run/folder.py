"""Making sure that only one server uses a data folder."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lettrine.runtime.settings import SettingsError, unusable_folder

STRAGGLER_SECONDS = 15


@contextmanager
def claim(folder: Path) -> Iterator[int]:
    """Lock `folder`, and yield a descriptor for this process's children to hold.

    The second lock outlives a killed server until its last child is gone, so a quick restart waits
    for them, and never runs two Redis servers on one file.
    """
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        own, children = (
            os.open(folder / name, os.O_CREAT | os.O_RDWR, 0o600) for name in ("run.lock", "children.lock")
        )
    except OSError as error:
        raise unusable_folder(folder, error) from None
    try:
        if not _lock(own, 0) or not _lock(children, STRAGGLER_SECONDS):
            raise SettingsError(
                f"The data folder {folder} is in use by another Lettrine. Choose one with --data."
            )
        yield children
    finally:
        os.close(own)
        os.close(children)


def is_claimed(folder: Path) -> bool:
    try:
        with (folder / "run.lock").open() as lock:
            return not _lock(lock.fileno(), 0)
    except OSError:
        return False


def _lock(descriptor: int, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while True:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if time.monotonic() >= deadline:
                return False
            time.sleep(0.02)
        else:
            return True
