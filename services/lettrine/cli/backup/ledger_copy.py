"""The ledger's copy in Redis, for a schedule whose data folder does not last, and for a doctor elsewhere."""

from contextlib import suppress
from functools import partial

import msgspec

from lettrine.cli import stores
from lettrine.cli.backup.ledger import Ledger, decode_ledger, read_ledger, write_ledger
from lettrine.errors import Unavailable
from lettrine.runtime.settings import Settings
from lettrine.streams import keys
from lettrine.streams.client import Client


async def read_copy(store: Client, key: str = keys.BACKUP_LEDGER) -> Ledger | None:
    stored = await store.call("GET", key)
    return decode_ledger(stored) if stored else None


class LedgerCopy:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._copied: Ledger | None = None

    def keep_in_step(self) -> bool:
        """Copy it to Redis, or from there while the folder has none. Return False if Redis is away."""
        own = read_ledger(self._settings.data_dir)
        if own == self._copied or self._settings.backups == "off":
            return True
        try:
            work = self._recall if own == Ledger() else partial(self._copy, own)
            stores.with_redis(self._settings, work, or_fail=False)
        except Unavailable:
            return False
        return True

    async def _copy(self, ledger: Ledger, store: Client) -> None:
        await store.call("SET", keys.BACKUP_LEDGER, msgspec.json.encode(ledger))
        self._copied = ledger

    async def _recall(self, store: Client) -> None:
        found = await read_copy(store) or await read_copy(store, keys.INHERITED_BACKUP_LEDGER)
        if found and found.folder in ("", str(self._settings.backup_folder)):
            with suppress(OSError):
                write_ledger(self._settings.data_dir, found)
