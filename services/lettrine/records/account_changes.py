"""Banning, deleting and resetting a password: the changes to an account that other services must follow."""

import asyncio
from contextlib import suppress

from lettrine.errors import Refused, Unavailable
from lettrine.messages.accounts import Erase, Identity, NamedPlayer, ResetPassword, SetBanned
from lettrine.messages.gateway import EndSignIns, FindLiveIdentities
from lettrine.messages.ids import is_id
from lettrine.messages.invitations import RemovePlayer
from lettrine.records import accounts
from lettrine.records.database import RETRY_SECONDS, Database
from lettrine.runtime.process import Process
from lettrine.streams.work import queue_work

PATIENCE_SECONDS = 2
AT_ONCE = 100


class AccountChanges:
    """Each can be repeated, and is by a caller who gets no answer."""

    def __init__(self, process: Process, database: Database) -> None:
        self._bus = process.bus
        self._store = process.store
        self._database = database
        self._somebody_is_leaving = asyncio.Event()

    async def erase(self, request: Erase, _at: int) -> int:
        revocations = await self._database.write(accounts.erase, request.player, request.password_hash)
        self._somebody_is_leaving.set()
        await self._remove_from_play(request.player)
        return revocations

    async def set_banned(self, request: SetBanned, _at: int) -> NamedPlayer:
        player, identity = await self._find(request.who)
        revocations = await self._database.write(accounts.set_banned, player, identity, request.banned)
        if request.banned:
            self._somebody_is_leaving.set()
            await self._bus.ask(EndSignIns(player, revocations), PATIENCE_SECONDS)
            await self._remove_from_play(player)
        return NamedPlayer(player, identity.name)

    async def reset_password(self, request: ResetPassword, _at: int) -> NamedPlayer:
        player, identity = await self._find(request.who)
        revocations = await self._database.write(
            accounts.reset_password, player, identity, request.password_hash
        )
        await self._bus.ask(EndSignIns(player, revocations), PATIENCE_SECONDS)
        return NamedPlayer(player, identity.name)

    async def follow_up_departures(self) -> None:
        """See to it that whoever is banned or deleted is signed out and taken out of play, whatever fails."""
        while True:
            self._somebody_is_leaving.clear()
            try:
                while leaving := await self._database.read(accounts.list_leaving, AT_ONCE):
                    await asyncio.gather(*[self._follow_up(*each) for each in leaving.items()])
                    await self._database.write(accounts.note_followed_up, leaving)
                await self._somebody_is_leaving.wait()
            except Unavailable:
                await asyncio.sleep(RETRY_SECONDS)

    async def _follow_up(self, player: str, revocations: int) -> None:
        await self._bus.ask(EndSignIns(player, revocations), PATIENCE_SECONDS)
        await queue_work(self._store, "departure", player)

    async def _find(self, who: str) -> tuple[str, Identity]:
        identity = (await self._database.read(accounts.find_identities, [who])).get(who)
        if identity is None and is_id(who):
            # A guest who has finished no game is known only to the gateways.
            identity = (await self._bus.ask(FindLiveIdentities([who]), PATIENCE_SECONDS)).get(who)
        if identity and identity.kind not in ("house", "deleted"):
            return who, identity
        account = await self._database.read(accounts.fetch_named_account, who)
        if account is None:
            detail = f"No account is named {who!r}, and no player has this id. A guest goes by their id."
            raise Refused("not_found", detail)
        return account.player, account.identity

    async def _remove_from_play(self, player: str) -> None:
        """The follow-up makes sure of it. This has it done by the time the caller is answered."""
        with suppress(Unavailable):
            await self._bus.ask(RemovePlayer(player), PATIENCE_SECONDS)
