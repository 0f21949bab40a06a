"""Who each player is. Redis knows all who can play, and the records service all who ever did."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from lettrine.errors import Refused
from lettrine.gateway.accounts.names_in_redis import read_identities, read_moderation, write_identity
from lettrine.gateway.accounts.passwords import Passwords
from lettrine.gateway.accounts.tokens import TOKEN_SECONDS, Tokens
from lettrine.messages.accounts import BANNED_NAME, DELETED, FindIdentities, Identity
from lettrine.messages.bots import level_of
from lettrine.messages.clubs import Member, SeasonLine
from lettrine.messages.ids import is_id
from lettrine.messages.moderation import Moderation
from lettrine.messages.results import HeadToHead, Ranked
from lettrine.messages.room_views import PaperPlayer, RoomStanding
from lettrine.messages.tournament_views import TournamentStanding
from lettrine.messages.views import PlayerView, SeenJoined, View
from lettrine.streams import keys
from lettrine.streams.bus import Bus
from lettrine.streams.client import Client

Named = TypeVar("Named", PlayerView, SeenJoined)
Listed = TypeVar(
    "Listed", Ranked, RoomStanding, PaperPlayer, TournamentStanding, Member, SeasonLine, HeadToHead
)

MAX_ADDRESSES = 20


class Identities:
    def __init__(self, store: Client, bus: Bus) -> None:
        self._bus = bus
        self._store = store
        self.tokens = Tokens(store)
        self.passwords = Passwords()

    async def sign_in(self, player: str, identity: Identity, device: str, revocations: int = 0) -> str:
        """Return a new token."""
        token, _ = await asyncio.gather(
            self.tokens.begin(player, revocations, device), self.remember(player, identity)
        )
        return token

    async def remember(self, player: str, identity: Identity) -> bool:
        return await write_identity(self._store, player, identity, TOKEN_SECONDS)

    def renew(self, player: str, token: str) -> None:
        self._store.send("EXPIRE", keys.name(player), TOKEN_SECONDS)
        self._store.send("EXPIRE", keys.kind(player), TOKEN_SECONDS)
        self.tokens.renew(player, token)

    async def erase(self, player: str, revocations: int) -> None:
        """Sign-ins end last, so that a player who is told to try again still can."""
        await self.remember(player, DELETED)
        await self._store.call("DEL", keys.addresses(player), keys.moderation(player))
        await self.tokens.end_all(player, revocations)

    async def moderation(self, player: str) -> Moderation:
        return await read_moderation(self._store, player)

    async def knows_address(self, player: str, digest: str) -> bool:
        return await self._store.call("ZSCORE", keys.addresses(player), digest) is not None

    async def note_address(self, player: str, digest: str) -> None:
        key = keys.addresses(player)
        await asyncio.gather(
            self._store.call("ZADD", key, self._bus.now(), digest),
            self._store.call("ZREMRANGEBYRANK", key, 0, -MAX_ADDRESSES - 1),
            self._store.call("EXPIRE", key, TOKEN_SECONDS),
        )

    async def address_digests(self, player: str) -> list[str]:
        return [digest.decode() for digest in await self._store.call("ZRANGE", keys.addresses(player), 0, -1)]

    async def existing(self, player: str) -> Identity:
        """Refuse an id, sent by a caller, that is nobody's or no longer is."""
        identity = (await self._find([player])).get(player) if is_id(player) or level_of(player) else None
        if identity is None or identity.kind == "deleted":
            raise Refused("not_found", "There is no such player.")
        return identity

    async def of(self, players: Sequence[str]) -> list[Identity]:
        """A player known to nobody is a guest who goes by their id."""
        found = await self._find(players)
        return [found.get(player) or Identity(player, "guest") for player in players]

    async def names(self, players: Sequence[str]) -> list[str]:
        return [identity.name for identity in await self.of(players)]

    async def names_by_id(self, players: Iterable[str]) -> dict[str, str]:
        distinct = list(set(players))
        return dict(zip(distinct, await self.names(distinct), strict=True))

    async def with_names(self, rows: Sequence[Listed]) -> list[Listed]:
        names = await self.names([row.id for row in rows])
        return [replace(row, name=name) for row, name in zip(rows, names, strict=True)]

    async def named_view(self, view: View) -> View:
        identities = await self.of([player.id for player in view.players])
        return replace(view, players=tuple(map(_named, view.players, identities)))

    async def named_views(self, views: Sequence[View]) -> list[View]:
        return await asyncio.gather(*map(self.named_view, views))

    async def named_join(self, joined: SeenJoined) -> SeenJoined:
        return _named(joined, *await self.of([joined.player]))

    async def unhidden(self, players: Sequence[str]) -> dict[str, Identity]:
        """Return those who are known, even the banned under their real names. It is not for players' eyes."""
        found = await read_identities(self._store, players)
        if forgotten := [player for player in players if player not in found]:
            found |= await self._bus.ask(FindIdentities(forgotten))
        return found

    async def _find(self, players: Sequence[str]) -> dict[str, Identity]:
        """Every name that a player is shown comes from here, which is how a ban hides one everywhere."""
        found = await self.unhidden(players)
        for player, identity in found.items():
            if identity.banned:
                found[player] = replace(identity, name=BANNED_NAME)
        return found


def _named(seen: Named, identity: Identity) -> Named:
    return replace(seen, name=identity.name, account=identity.account, declared_bot=identity.kind == "bot")
