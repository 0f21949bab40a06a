"""The backup schedule once shared the dictionary's folder, and needs the ledger that it left there."""

import asyncio
from pathlib import Path

from lettrine.errors import Unavailable
from lettrine.messages.backups import LEDGER_FILE
from lettrine.streams import keys
from lettrine.streams.client import Client

RETRY_SECONDS = 1


async def hand_over_ledger(data_dir: Path, store: Client) -> None:
    try:
        ledger = await asyncio.to_thread((data_dir / LEDGER_FILE).read_bytes)
    except OSError:
        return
    while True:
        try:
            await store.call("SET", keys.INHERITED_BACKUP_LEDGER, ledger)
            return
        except Unavailable:
            await asyncio.sleep(RETRY_SECONDS)
