"""Keeping this replica's `lexicons/` folder and the database in step.

What the folder has and the database lacks is taken in. The server's names and their lists are copied back,
for the commands and programs that read the folder. Any number of replicas can do this at once.
"""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import structlog

from lettrine.dictionary.contents import Contents
from lettrine.dictionary.names import Names
from lettrine.errors import Unavailable
from lettrine.lexicons import folder
from lettrine.lexicons.names import Naming
from lettrine.lexicons.store import LexiconStore
from lettrine.messages.list_transfer import upload_list
from lettrine.messages.stored_lexicons import (
    SERVER,
    ExpectLists,
    KeepList,
    StoreListPart,
    TakeInHolders,
    TakeInNames,
)
from lettrine.streams.bus import Bus

log = structlog.get_logger(__name__)

T = TypeVar("T")

LOOK_SECONDS = 2
PATIENCE_SECONDS = 3
AT_ONCE = 200


class FolderSync:
    """`run` must be running."""

    def __init__(self, data_dir: Path, bus: Bus, names: Names, contents: Contents) -> None:
        self._folder = data_dir / "lexicons"
        self._store = LexiconStore(data_dir)
        self._bus = bus
        self._names = names
        self._contents = contents
        self._taken_in = folder.Stamps()
        self._mirrored: list[Naming] | None = None
        self._unsent: set[str] = set()
        self._problem: str | None = None
        self._is_stuck = False
        self._wanted = asyncio.Event()
        self._next_round = asyncio.Event()

    def is_caught_up(self) -> bool:
        return folder.stamps_of(self._folder) == self._taken_in

    async def catch_up(self) -> None:
        """Wait until the folder's changes are taken in, or raise Unavailable."""
        if not self.is_caught_up():
            await self.next_round()
            if self._is_stuck:
                raise Unavailable("the folder of word lists cannot be taken in")

    async def catch_up_unless_stuck(self) -> None:
        """While the database is away, the names that are known must serve without a pause."""
        if not self._is_stuck and not self.is_caught_up():
            await self.next_round()

    async def next_round(self) -> None:
        self._wanted.set()
        try:
            await asyncio.wait_for(self._next_round.wait(), PATIENCE_SECONDS)
        except TimeoutError:
            raise Unavailable("the folder of word lists is being taken in") from None

    async def run(self) -> None:
        await self._bus.time.known.wait()
        while True:
            self._wanted.clear()
            this_round, self._next_round = self._next_round, asyncio.Event()
            try:
                await self._round(this_round)
                self._problem = None
            except (Unavailable, OSError) as error:
                if str(error) != self._problem:
                    log.warning("the folder of word lists is not in step", cause=str(error))
                self._problem = str(error)
            this_round.set()
            if self._problem or (self.is_caught_up() and not self._unsent):
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._wanted.wait(), LOOK_SECONDS)

    async def _round(self, this_round: asyncio.Event) -> None:
        try:
            namings = await self._take_in()
            self._is_stuck = False
        except (Unavailable, OSError):
            self._is_stuck = True
            raise
        try:
            if namings != self._mirrored:
                await self._mirror(namings)
        finally:
            this_round.set()
            # Even from a folder that cannot be written. One a round, so that thousands hold up no new name.
            if self._unsent:
                await self._send(next(iter(self._unsent)))

    async def _take_in(self) -> list[Naming]:
        """Return the server's names. Holders go first, so that no club's list is ever open to all."""
        now, before = folder.stamps_of(self._folder), self._taken_in
        if now.holders != before.holders:
            for holders in _batches(await asyncio.to_thread(folder.holders_in, self._folder)):
                await self._bus.ask(TakeInHolders(holders))
        if now.lists != before.lists:
            for hashes in _batches(list(await asyncio.to_thread(folder.lists_in, self._folder))):
                self._unsent.update(await self._bus.ask(ExpectLists(hashes)))
        if now.clubs != before.clubs:
            for batch in _batches(await asyncio.to_thread(folder.club_names_in, self._folder)):
                await asyncio.gather(*map(self._names.renew, await self._bus.ask(TakeInNames(batch))))
        is_changed = now.names != before.names
        namings = await (self._names.renew if is_changed else self._names.of)(SERVER)
        # A restore can take names away, which the folder then gives again.
        if is_changed or namings != self._mirrored:
            namings = await self._take_in_names(namings)
        self._taken_in = now
        return namings

    async def _take_in_names(self, stored: list[Naming]) -> list[Naming]:
        times = {each.key: each.at for each in stored}
        found = await asyncio.to_thread(folder.server_names_and_withdrawals, self._folder)
        newer = [each for each in found if each.at > times.get(each.key, -1)]
        for naming in newer:
            if not naming.removed:
                await self._send(naming.lexicon.sha256)
            await self._bus.ask(TakeInNames([naming]))
        return await self._names.renew(SERVER) if newer else stored

    async def _send(self, sha256: str) -> None:
        try:
            words = await asyncio.to_thread(self._store.words, sha256)
        except (LookupError, OSError) as error:
            log.warning("a word list cannot be taken in", cause=str(error))
        else:
            await upload_list(self._bus, words, StoreListPart)
            await self._bus.ask(KeepList(sha256))
        self._unsent.discard(sha256)

    async def _mirror(self, namings: list[Naming]) -> None:
        """A list that cannot be had does not keep the others out, and is tried again."""
        copied = []
        for naming in namings:
            with suppress(LookupError, Unavailable):
                if not naming.removed and naming not in (self._mirrored or ()):
                    await self._keep(naming.lexicon.sha256)
                copied.append(naming)
        if copied:
            await asyncio.to_thread(folder.mirror_names, self._folder, copied)
        self._mirrored = copied

    async def _keep(self, sha256: str) -> None:
        await self._contents.fetch(sha256)
        await asyncio.to_thread(lambda: self._store.keep(sha256, self._store.compressed(sha256)))


def _batches(items: list[T]) -> Iterator[list[T]]:
    return (items[start : start + AT_ONCE] for start in range(0, len(items), AT_ONCE))
