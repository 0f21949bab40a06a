"""Signing up, in and out, and changing one's password."""

from typing import Annotated

from litestar import Response, delete, post, put
from litestar.params import JSONBody
from msgspec import Meta, Struct

from lettrine.errors import Refused
from lettrine.gateway.accounts import guards, password_attempts
from lettrine.gateway.accounts.guests import Name, SignedIn
from lettrine.gateway.accounts.limits import SIGN_UPS
from lettrine.gateway.accounts.tokens import wrong_credentials
from lettrine.gateway.context import Connection, gateway_of
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.problems import problems
from lettrine.messages.accounts import (
    Account,
    ChangePassword,
    FetchAccount,
    FetchNamedAccount,
    SignUp,
)
from lettrine.messages.ids import new_id
from lettrine.messages.names import MAX_NAME, checked_name, checked_text
from lettrine.messages.sizes import MAX_PASSWORD, MIN_PASSWORD

Password = Annotated[str, Meta(max_length=MAX_PASSWORD)]
NewPassword = Annotated[str, Meta(min_length=MIN_PASSWORD, max_length=MAX_PASSWORD)]


class NewAccount(Struct, frozen=True):
    name: Name
    password: NewPassword


class Credentials(Struct, frozen=True):
    name: Name
    password: Password


class PasswordChange(Struct, frozen=True):
    old: Password
    new: NewPassword


@post("/accounts", guards=[guards.anyone], responses=problems(409, 413))
async def sign_up(request: Call[str | None], data: JSONBody[NewAccount]) -> Response[SignedIn]:
    """Make an account. A guest who sends their token keeps their id and their games."""
    gateway, name = gateway_of(request), checked_name(data.name)
    await gateway.rates.spend(SIGN_UPS, guards.address_of(request))
    player = request.user
    if player is None or (await gateway.identities.of([player]))[0].kind != "guest":
        player = new_id()
    password_hash = await gateway.identities.passwords.hash(data.password)
    account = await gateway.bus.ask(SignUp(player, name, password_hash))
    await password_attempts.note_owner_address(request, player)
    answer = await _signed_in(request, account)
    if player == request.user:
        # Whoever has the guest's token must not have the account without its password.
        await gateway.identities.tokens.end_all(player, but=answer.content.token)
    return answer


@post("/sessions", guards=[guards.anyone], responses=problems(413))
async def sign_in(request: Call[str | None], data: JSONBody[Credentials]) -> Response[SignedIn]:
    """Get a new token for an account. A wrong password and an unknown name are answered alike."""
    name = checked_text(data.name, "A name", MAX_NAME)
    account = await gateway_of(request).bus.ask(FetchNamedAccount(name))
    if not await password_attempts.is_password(request, name, account, data.password) or account is None:
        raise wrong_credentials()
    if account.banned:
        raise Refused("forbidden", "This account is banned from this server.")
    return await _signed_in(request, account)


@delete("/sessions", guards=[guards.player], responses=problems())
async def sign_out(request: Call[str]) -> Response[None]:
    """End the caller's token, and close its sockets. A guest cannot come back."""
    await gateway_of(request).identities.tokens.end(guards.token_of(request))
    return Response(None, cookies=guards.cleared_cookies(request))


@put("/me/password", status_code=204, guards=[guards.player], responses=problems(413))
async def change_password(request: Call[str], data: JSONBody[PasswordChange]) -> None:
    """Change the password, and end every sign-in but the caller's."""
    gateway, token = gateway_of(request), guards.token_of(request)
    account = await account_of(request, request.user)
    if account is None:
        raise Refused("forbidden", "A guest has no password. Sign up first.")
    await confirm(request, account, data.old)
    new_hash = await gateway.identities.passwords.hash(data.new)
    # Before, in case we die between the two stores; and after, for one who signed in meanwhile.
    await gateway.identities.tokens.end_all(request.user, but=token)
    revocations = await gateway.bus.ask(ChangePassword(request.user, account.password_hash, new_hash))
    await gateway.identities.tokens.end_all(request.user, revocations, but=token)


async def account_of(connection: Connection, player: str) -> Account | None:
    return await gateway_of(connection).bus.ask(FetchAccount(player))


async def confirm(connection: Connection, account: Account, password: str) -> None:
    """Refuse a player who is signed in, but does not know the password."""
    if not await password_attempts.is_password(connection, account.identity.name, account, password):
        raise Refused("forbidden", "This is not your password.")


async def _signed_in(connection: Connection, account: Account) -> Response[SignedIn]:
    identities = gateway_of(connection).identities
    token = await identities.sign_in(account.player, account.identity, account.revocations)
    signed_in = SignedIn(account.player, account.identity.name, token)
    return Response(signed_in, cookies=guards.cookies_for(connection, token))


ROUTES = (
    sign_up,
    sign_in,
    sign_out,
    change_password,
)
