"""How the scheduled backups went, for the operator's pages."""

from msgspec import Struct

from lettrine.request import GatewayRequest

LEDGER_FILE = "backups.json"
"""In the data folder of the schedule."""


class BackupOutcome(Struct, frozen=True):
    """`file` is a name with no folder. If there is a `problem`, nothing was kept and `size` is 0."""

    at: int
    file: str
    size: int
    problem: str | None = None


class NoteBackup(GatewayRequest[None], frozen=True, tag="note_backup"):
    outcome: BackupOutcome
