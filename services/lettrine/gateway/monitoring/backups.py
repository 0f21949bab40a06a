"""How the latest scheduled backup went, and the latest that was good."""

import asyncio

import msgspec

from lettrine.messages.backups import BackupOutcome
from lettrine.streams import keys
from lettrine.streams.client import Client
from lettrine.streams.envelopes import encode


async def note_backup(store: Client, outcome: BackupOutcome) -> None:
    kept_in = [keys.LAST_BACKUP] if outcome.problem else [keys.LAST_BACKUP, keys.LAST_GOOD_BACKUP]
    await asyncio.gather(*[store.call("SET", key, encode(outcome)) for key in kept_in])


async def read_backup(store: Client, key: str) -> BackupOutcome | None:
    stored = await store.call("GET", key)
    return msgspec.json.decode(stored, type=BackupOutcome) if stored else None
