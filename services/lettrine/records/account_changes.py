"""Deletion and operators' acts: the changes to a player that other services must follow."""

import asyncio
import zlib
from contextlib import suppress

import structlog

from lettrine.errors import Refused, Unavailable
from lettrine.messages.accounts import Erase, Identity
from lettrine.messages.gateway import ApplyModeration, EndSignIns, FindLiveIdentities
from lettrine.messages.ids import is_id
from lettrine.messages.invitations import RemovePlayer
from lettrine.messages.moderation import (
    Moderate,
    Moderation,
    NamedPlayer,
    ResetPassword,
    SetBanned,
    SetUnrated,
)
from lettrine.records import accounts, moderation, rebuilding
from lettrine.records.database import RETRY_SECONDS, Database
from lettrine.runtime.process import Process
from lettrine.streams.work import queue_work

log = structlog.get_logger(__name__)

PATIENCE_SECONDS = 2
AT_ONCE = 100
LOOK_SECONDS = 60


class AccountChanges:
    """Each can be repeated, and is by a caller who gets no answer."""

    def __init__(self, process: Process, database: Database) -> None:
        self._bus = process.bus
        self._store = process.store
        self._database = database
        self._to_follow_up = asyncio.Event()
        self._to_rerate = asyncio.Event()
        self._rerated = asyncio.Event()

    async def erase(self, request: Erase, _at: int) -> int:
        revocations = await self._database.write(accounts.erase, request.player, request.password_hash)
        self._to_follow_up.set()
        await self._remove_from_play(request.player)
        return revocations

    async def moderate(self, request: Moderate, at: int) -> NamedPlayer:
        player, identity = await self._find(request.who)
        done = await self._database.write(moderation.moderate, player, identity, request, at)
        self._to_follow_up.set()
        is_ban = request.change == SetBanned(True)
        if is_ban or isinstance(request.change, ResetPassword):
            await self._bus.ask(EndSignIns(player, done.revocations), PATIENCE_SECONDS)
        await self._tell(player, done.moderation)
        if is_ban:
            await self._remove_from_play(player)
        if isinstance(request.change, SetUnrated):
            await self._rerate_soon()
        return NamedPlayer(player, done.name)

    async def follow_up(self) -> None:
        """See to it that the gateways learn of every act, and that whoever is banned or deleted is signed
        out and taken out of play, whatever fails."""
        while True:
            self._to_follow_up.clear()
            try:
                while untold := await self._database.read(moderation.list_untold, AT_ONCE):
                    await asyncio.gather(*[self._tell(*each) for each in untold.items()])
                    await self._database.write(moderation.note_told, untold)
                while leaving := await self._database.read(accounts.list_leaving, AT_ONCE):
                    await asyncio.gather(*[self._follow_up(*each) for each in leaving.items()])
                    await self._database.write(accounts.note_followed_up, leaving)
                await _until_set_or_later(self._to_follow_up)
            except Unavailable:
                await asyncio.sleep(RETRY_SECONDS)

    async def keep_ratings_in_step(self) -> None:
        """Rebuild them whenever a player has been taken out or put back. That can outlast any request."""
        while True:
            self._to_rerate.clear()
            try:
                if await self._database.read(rebuilding.is_behind):
                    await self._database.write(rebuilding.rebuild)
            except Unavailable:
                await asyncio.sleep(RETRY_SECONDS)
                continue
            except (ValueError, zlib.error):
                log.exception("the ratings cannot be rebuilt, since an archived log is damaged")
                await self._to_rerate.wait()
                continue
            if not self._to_rerate.is_set():
                self._rerated.set()
            await _until_set_or_later(self._to_rerate)

    async def _rerate_soon(self) -> None:
        """On a small server, it is done by the time the caller is answered."""
        self._rerated.clear()
        self._to_rerate.set()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._rerated.wait(), PATIENCE_SECONDS)

    async def _tell(self, player: str, decided: Moderation) -> None:
        await self._bus.ask(ApplyModeration(player, decided), PATIENCE_SECONDS)

    async def _follow_up(self, player: str, revocations: int) -> None:
        await self._bus.ask(EndSignIns(player, revocations), PATIENCE_SECONDS)
        await queue_work(self._store, "departure", player)

    async def _find(self, who: str) -> tuple[str, Identity]:
        identity = (await self._database.read(accounts.find_identities, [who])).get(who)
        if is_id(who) and (identity is None or identity.kind == "guest"):
            # Only the gateways have a guest's latest name, and know one who has finished no game.
            identity = (await self._bus.ask(FindLiveIdentities([who]), PATIENCE_SECONDS)).get(who, identity)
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


async def _until_set_or_later(event: asyncio.Event) -> None:
    """A replica that has died, or a restore, leaves work that no event tells of."""
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), LOOK_SECONDS)
