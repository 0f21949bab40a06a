"""Signing up, in and out."""

from typing import Annotated

from litestar import Response, delete, post, put
from litestar.params import JSONBody
from msgspec import Meta, Struct

from lettrine.gateway import attempts, guards
from lettrine.gateway.api.guests import Name, SignedIn
from lettrine.gateway.bodies import Call
from lettrine.gateway.context import Connection, gateway_of
from lettrine.gateway.limits import SIGN_UPS
from lettrine.gateway.problems import problems
from lettrine.messages.accounts import (
    Account,
    ChangePassword,
    FetchAccount,
    FetchNamedAccount,
    FoundAccount,
    SignUp,
)
from lettrine.messages.ids import new_id
from lettrine.messages.names import MAX_NAME, checked_name, checked_text
from lettrine.messages.sizes import MAX_PASSWORD, MIN_PASSWORD
from lettrine.rules.refusal import Refused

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
    await gateway.limits.spend(SIGN_UPS, guards.address_of(request))
    player = request.user
    if player is None or (await gateway.identities.of([player]))[0].kind != "guest":
        player = new_id()
    password_hash = await gateway.identities.passwords.hash(data.password)
    account = await gateway.bus.ask("records", SignUp(player, name, password_hash), Account)
    await attempts.welcome(request, player)
    answer = await _signed_in(request, account)
    if player == request.user:
        # Whoever has the guest's token must not have the account without its password.
        await gateway.identities.sign_ins.end_all(player, but=answer.content.token)
    return answer


@post("/sessions", guards=[guards.anyone], responses=problems(413))
async def sign_in(request: Call[str | None], data: JSONBody[Credentials]) -> Response[SignedIn]:
    """Get a new token for an account. A wrong password and an unknown name are answered alike."""
    name = checked_text(data.name, "A name", MAX_NAME)
    account = (await gateway_of(request).bus.ask("records", FetchNamedAccount(name), FoundAccount)).account
    if not await attempts.is_password(request, name, account, data.password) or account is None:
        raise _wrong_credentials()
    if account.banned:
        raise Refused("forbidden", "This account is banned from this server.")
    return await _signed_in(request, account)


@delete("/sessions", guards=[guards.player], responses=problems())
async def sign_out(request: Call[str]) -> Response[None]:
    """End the caller's token, and close its sockets. A guest cannot come back."""
    await gateway_of(request).identities.sign_ins.end(guards.token_of(request))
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
    await gateway.identities.sign_ins.end_all(request.user, but=token)
    await gateway.bus.ask(
        "records", ChangePassword(request.user, account.password_hash, new_hash), type(None)
    )
    await gateway.identities.sign_ins.end_all(request.user, but=token)


async def account_of(connection: Connection, player: str) -> Account | None:
    return (await gateway_of(connection).bus.ask("records", FetchAccount(player), FoundAccount)).account


async def confirm(connection: Connection, account: Account, password: str) -> None:
    """Refuse a player who is signed in, but does not know the password."""
    if not await attempts.is_password(connection, account.identity.name, account, password):
        raise Refused("forbidden", "This is not your password.")


async def _signed_in(connection: Connection, account: Account) -> Response[SignedIn]:
    identities = gateway_of(connection).identities
    token = await identities.sign_in(account.player, account.identity)
    # A ban or a new password that came while we were hashing has ended the tokens, but not this one.
    now = await account_of(connection, account.player)
    if now is None or now.banned or now.password_hash != account.password_hash:
        await identities.sign_ins.end(token)
        raise _wrong_credentials()
    signed_in = SignedIn(account.player, account.identity.name, token)
    return Response(signed_in, cookies=guards.cookies_for(connection, token))


def _wrong_credentials() -> Refused:
    return Refused("unauthenticated", "The name or the password is wrong.")
