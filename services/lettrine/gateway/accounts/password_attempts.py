"""Checking a password, within limits that stop guessing and still let its owner in."""

import hashlib

from lettrine.gateway.accounts import guards
from lettrine.gateway.accounts.limits import GUESSES, SIGN_INS, STRANGERS_GUESSES
from lettrine.gateway.context import Connection, gateway_of
from lettrine.messages.accounts import Account
from lettrine.messages.lookalikes import look


async def is_password(connection: Connection, name: str, account: Account | None, password: str) -> bool:
    """An attempt is counted before it is checked, so that many at once gain nothing.

    The limit on a name spares the addresses that its owner has used. With no `account`, all goes
    as for a wrong password.
    """
    gateway, address = gateway_of(connection), guards.address_of(connection)
    rates, target = gateway.rates, account.player if account else _digest(look(name))
    pair = _digest(target, address)
    await rates.spend(SIGN_INS, address)
    await rates.spend(GUESSES, pair)
    if not await gateway.identities.knows_address(target, pair):
        await rates.spend(STRANGERS_GUESSES, target)
    if not await gateway.identities.passwords.matches(password, account.password_hash if account else None):
        return False
    await rates.forgive(GUESSES, pair)
    await note_owner_address(connection, target)
    return True


async def note_owner_address(connection: Connection, player: str) -> None:
    """Remember that the owner of an account has been at the caller's address."""
    await gateway_of(connection).identities.note_address(
        player, _digest(player, guards.address_of(connection))
    )


def _digest(*parts: str) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]
