"""Signing in by a code: a device link, a recovery code, or a link from an operator."""

from lettrine.gateway.accounts import guards, password_attempts
from lettrine.gateway.accounts.guests import SignedIn
from lettrine.gateway.accounts.limits import WRONG_CODES
from lettrine.gateway.accounts.tokens import TOKEN_SECONDS, owner_named_in, token_hash
from lettrine.gateway.context import Connection, gateway_of
from lettrine.messages import codes
from lettrine.messages.accounts import UseCode
from lettrine.messages.ids import new_id
from lettrine.streams import keys


async def sign_in_by_code(connection: Connection, code: str) -> SignedIn:
    """A code's length tells where it is kept, so a device link needs no database."""
    gateway, length, hashed = gateway_of(connection), len(codes.bare(code)), codes.code_hash(code)
    async with gateway.rates.spent_if_wrong(WRONG_CODES, guards.address_of(connection)):
        if length == codes.SHORT:
            device = guards.device_of(connection)
            token = await gateway.identities.tokens.begin_by_link(hashed, device, gateway.bus.now())
        elif length == codes.LONG:
            token = await _recover(connection, hashed)
        else:
            raise codes.wrong_code()
    player = owner_named_in(token)
    gateway.identities.renew(player, token)
    return SignedIn(player, (await gateway.identities.names([player]))[0], token)


async def needs_password(connection: Connection, player: str) -> bool:
    """Tell whether the caller's token came back in without a password, and has chosen none since."""
    recovered = await gateway_of(connection).store.call("GET", keys.recovered(player))
    return bool(recovered == token_hash(guards.token_of(connection)).encode())


async def note_new_password(connection: Connection) -> None:
    await gateway_of(connection).store.call("DEL", keys.recovered(connection.user))


async def _recover(connection: Connection, code_hash: str) -> str:
    gateway = gateway_of(connection)
    owner = await gateway.bus.ask(UseCode(code_hash, new_id()))
    player, identity = owner.player, owner.identity
    if not identity.account:
        # Redis may have a later name for a guest.
        identity = await gateway.identities.existing(player)
    token = await gateway.identities.sign_in(
        player, identity, guards.device_of(connection), owner.revocations
    )
    if identity.account:
        await gateway.store.call("SET", keys.recovered(player), token_hash(token), "EX", TOKEN_SECONDS)
        await password_attempts.note_owner_address(connection, player)
    return token
