"""What the schedule remembers, in the data folder.

Only a file that is named here is ever deleted. So a ledger that is lost costs no backup, and a new server
leaves an old one's backups alone.
"""

import secrets
import time
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from lettrine.lexicons.durable import write_durably
from lettrine.messages.backups import LEDGER_FILE, BackupOutcome

Name = Annotated[str, Meta(pattern=r"^lettrine-[0-9a-f-]+\.zip$")]


class Ledger(Struct, frozen=True):
    files: tuple[Name, ...] = ()
    """In the order in which they were made, whatever dates they bear."""
    pending: Name | None = None
    """One that was begun. Its draft may be left, or its file may be there and not yet in `files`."""
    last: BackupOutcome | None = None
    """The last that was kept."""
    folder: str = ""
    """Where it was put."""
    running_seconds: int = 0
    """How long the schedule has run since then."""
    problem: str | None = None
    """Why the latest try failed, if it did."""


def read_ledger(data_dir: Path) -> Ledger:
    try:
        return decode_ledger((data_dir / LEDGER_FILE).read_bytes())
    except OSError:
        return Ledger()


def decode_ledger(content: bytes) -> Ledger:
    try:
        return msgspec.json.decode(content, type=Ledger)
    except ValueError:
        return Ledger()


def write_ledger(data_dir: Path, ledger: Ledger) -> None:
    write_durably(data_dir / LEDGER_FILE, msgspec.json.encode(ledger))


def new_name(date: float) -> str:
    """A date can come twice, and servers can share a folder, so the name ends at random."""
    return f"lettrine-{time.strftime('%Y-%m-%d-%H%M', time.gmtime(date))}-{secrets.token_hex(4)}.zip"
