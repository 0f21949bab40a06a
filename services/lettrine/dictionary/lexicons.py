"""The server's lists and the clubs', and who may find which."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from lettrine.dictionary.folder_sync import FolderSync
from lettrine.dictionary.names import Names
from lettrine.errors import Refused, Unavailable
from lettrine.lexicons.builtin import shipped, was_shipped
from lettrine.lexicons.club_lists import check_room, club_of
from lettrine.lexicons.info import LexiconInfo
from lettrine.lexicons.names import Holder
from lettrine.lexicons.store import SHA256
from lettrine.messages.chosen_lexicon import may_use_lexicon
from lettrine.messages.dictionary import SendListPart
from lettrine.messages.stored_lexicons import SERVER, FetchHolders, NameList, RemoveName, StoreListPart
from lettrine.streams.bus import Bus


class Lexicons:
    def __init__(self, data_dir: Path, bus: Bus, names: Names, folder: FolderSync) -> None:
        self._data_dir = data_dir
        self._bus = bus
        self._names = names
        self._folder = folder

    async def find(self, name: str, player: str | None, for_tournament: bool = False) -> LexiconInfo:
        """To somebody from outside its club, a list is as if it did not exist."""
        if lexicon := shipped().get(name.lower()):
            return lexicon
        if for_tournament or await may_use_lexicon(self._bus, name, player):
            # A refusal must not rest on a folder that is still to be taken in.
            for catch_up in (self._folder.catch_up_unless_stuck, self._folder.catch_up):
                await catch_up()
                if lexicon := await self._named(name, for_tournament):
                    return lexicon
        names = ", ".join(lexicon.name for lexicon in await self.listed(()))
        raise Refused("not_found", f"There is no such lexicon. This server has: {names}.")

    async def listed(self, clubs: Iterable[str]) -> list[LexiconInfo]:
        await self._folder.catch_up_unless_stuck()
        found = await asyncio.gather(*map(self._names.of, (SERVER, *clubs)))
        named = [each.lexicon for namings in found for each in namings if not each.removed]
        return [*shipped().values(), *named]

    async def holders(self, sha256: str) -> list[str]:
        if was_shipped(sha256) or any(lexicon.sha256 == sha256 for lexicon in await self.listed(())):
            return []
        return [holder.name for holder in await self._holders(sha256)]

    async def check_holder(self, sha256: str, club: str) -> None:
        if not any(holder.club == club for holder in await self._holders(sha256)):
            raise Refused("not_found", "This club has never had a list with this hash.")

    async def store_part(self, request: SendListPart) -> None:
        if request.for_club:
            check_room(self._data_dir)
        await self._bus.ask(StoreListPart(request.part))

    async def save(self, lexicon: LexiconInfo) -> None:
        club = club_of(lexicon.name)
        # What the folder still has to give would otherwise not count towards a club's limits.
        await self._folder.catch_up()
        await self._bus.ask(NameList(lexicon))
        await self._names.renew(club or SERVER)
        if club is None:
            # The list is safe by now. This is only so that a command on the folder finds it at once.
            with suppress(Unavailable):
                await self._folder.next_round()

    async def remove(self, name: str) -> None:
        await self._folder.catch_up()
        await self._bus.ask(RemoveName(name))
        await self._names.renew(club_of(name) or SERVER)

    async def _named(self, name: str, for_tournament: bool) -> LexiconInfo | None:
        club = club_of(name)
        for naming in await self._names.of(club or SERVER):
            if naming.key == name.lower() and (not naming.removed or (club and for_tournament)):
                return naming.lexicon
        return None

    async def _holders(self, sha256: str) -> list[Holder]:
        await self._folder.catch_up()
        return await self._bus.ask(FetchHolders(sha256)) if SHA256.fullmatch(sha256) else []
