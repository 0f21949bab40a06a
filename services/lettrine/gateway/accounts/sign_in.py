"""Signing up, in and out, and changing one's password."""

from contextlib import suppress
from typing import Annotated

from litestar import Response, delete, post, put
from litestar.datastructures import Cookie
from litestar.params import JSONBody
from msgspec import Meta, Struct
from msgspec.structs import replace

from lettrine.errors import Refused, Unavailable
from lettrine.gateway.accounts import guards, password_attempts, recovery
from lettrine.gateway.accounts.guests import Name, SignedIn, TypedCode
from lettrine.gateway.accounts.limits import SIGN_UPS, WRONG_CODES
from lettrine.gateway.accounts.sign_up_mode import sign_up_mode
from lettrine.gateway.accounts.tokens import wrong_credentials
from lettrine.gateway.context import Connection, gateway_of
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.problems import problems
from lettrine.messages import codes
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


class NewAccount(Struct, frozen=True, kw_only=True):
    """With no `name`, a guest keeps theirs. `invitation` is read only on a server that is by invitation."""

    name: Name | None = None
    password: NewPassword
    invitation: TypedCode | None = None


class SignedUp(SignedIn, frozen=True):
    """The server keeps only the hash of `recovery_code`, and cannot show it again."""

    recovery_code: str


class Credentials(Struct, frozen=True):
    """Either a `name` and a `password`, or a `code`."""

    name: Name | None = None
    password: Password | None = None
    code: TypedCode | None = None


class PasswordChange(Struct, frozen=True, kw_only=True):
    """A token that came from a recovery code, or from an operator's link, needs no `old` the first time."""

    old: Password | None = None
    new: NewPassword


@post("/accounts", guards=[guards.anyone], responses=problems(409, 413))
async def sign_up(request: Call[str | None], data: JSONBody[NewAccount]) -> Response[SignedUp]:
    """Make an account. A guest who sends their token keeps their id and their games."""
    gateway, caller = gateway_of(request), request.user
    identity = (await gateway.identities.of([caller]))[0] if caller else None
    guests_name = identity.name if identity and identity.kind == "guest" else None
    if (name := guests_name if data.name is None else data.name) is None:
        raise Refused("invalid_request", "Give a `name`, or a guest's token to keep theirs.")
    player, name = caller if caller and guests_name else new_id(), checked_name(name)
    await gateway.rates.spend(SIGN_UPS, guards.address_of(request))
    recovery_code = codes.new_code(codes.LONG)
    account = await _new_account(request, player, name, data, recovery_code)
    await password_attempts.note_owner_address(request, player)
    token = await gateway.identities.sign_in(
        player, account.identity, guards.device_of(request), account.revocations
    )
    if player == caller:
        await gateway.subscriptions.move(guards.token_of(request), token)
        # Whoever has the guest's token must not have the account without its password.
        await gateway.identities.tokens.end_all(player, but=token)
    signed_up = SignedUp(player, account.identity.name, token, recovery_code)
    return Response(signed_up, cookies=await _change_cookie(request, token))


@post("/sessions", guards=[guards.anyone], responses=problems(413))
async def sign_in(request: Call[str | None], data: JSONBody[Credentials]) -> Response[SignedIn]:
    """Get a new token, by a password or a code. A wrong password and an unknown name are answered alike."""
    if data.code is not None and data.name is None and data.password is None:
        signed_in = await recovery.sign_in_by_code(request, data.code)
    elif data.code is None and data.name is not None and data.password is not None:
        signed_in = await _sign_in_by_password(request, data.name, data.password)
    else:
        raise Refused("invalid_request", "Give either a `name` and a `password`, or a `code`.")
    return Response(signed_in, cookies=await _change_cookie(request, signed_in.token))


@delete("/sessions", guards=[guards.player], responses=problems())
async def sign_out(request: Call[str]) -> Response[None]:
    """End the caller's token, and close its sockets. A guest cannot come back."""
    await gateway_of(request).identities.tokens.end(guards.token_of(request))
    return Response(None, cookies=guards.cleared_cookies(request))


@put("/me/password", status_code=204, guards=[guards.player], responses=problems(413))
async def change_password(request: Call[str], data: JSONBody[PasswordChange]) -> None:
    """Change the password, and end every sign-in but the caller's, every link and the recovery code."""
    gateway, token = gateway_of(request), guards.token_of(request)
    account = await account_of(request, request.user)
    if account is None:
        raise Refused("forbidden", "A guest has no password. Sign up first.")
    if not await recovery.needs_password(request, request.user):
        if data.old is None:
            raise Refused("forbidden", "Give your `old` password.")
        await confirm(request, account, data.old)
    new_hash = await gateway.identities.passwords.hash(data.new)
    # Before, in case we die between the two stores; and after, for one who signed in meanwhile.
    await gateway.identities.tokens.end_all(request.user, but=token)
    revocations = await gateway.bus.ask(ChangePassword(request.user, account.password_hash, new_hash))
    await gateway.identities.tokens.end_all(request.user, revocations, but=token)
    await recovery.note_new_password(request)


async def account_of(connection: Connection, player: str) -> Account | None:
    return await gateway_of(connection).bus.ask(FetchAccount(player))


async def confirm(connection: Connection, account: Account, password: str) -> None:
    """Refuse a player who is signed in, but does not know the password."""
    if not await password_attempts.is_password(connection, account.identity.name, account, password):
        raise Refused("forbidden", "This is not your password.")


async def _new_account(
    call: Call[str | None], player: str, name: str, data: NewAccount, recovery_code: str
) -> Account:
    gateway, mode = gateway_of(call), await sign_up_mode(call)
    if mode == "closed":
        detail = "This server takes no new accounts. You can play as a guest."
        raise Refused("forbidden", detail, about={"sign_ups": mode})
    password_hash = await gateway.identities.passwords.hash(data.password)
    asked = SignUp(player, name, password_hash, codes.code_hash(recovery_code), mode == "invitation")
    if not (asked.by_invitation and data.invitation):
        return await gateway.bus.ask(asked)
    async with gateway.rates.spent_if_wrong(WRONG_CODES, guards.address_of(call)):
        return await gateway.bus.ask(replace(asked, invitation_hash=codes.code_hash(data.invitation)))


async def _sign_in_by_password(call: Call[str | None], name: str, password: str) -> SignedIn:
    gateway, name = gateway_of(call), checked_text(name, "A name", MAX_NAME)
    account = await gateway.bus.ask(FetchNamedAccount(name))
    if not await password_attempts.is_password(call, name, account, password) or account is None:
        raise wrong_credentials()
    if account.banned:
        raise Refused("forbidden", "This account is banned from this server.")
    token = await gateway.identities.sign_in(
        account.player, account.identity, guards.device_of(call), account.revocations
    )
    return SignedIn(account.player, account.identity.name, token)


async def _change_cookie(call: Call[str | None], token: str) -> list[Cookie]:
    """A browser that becomes somebody else must not go on being told of the last player's games."""
    cookies = guards.cookies_for(call, token)
    if cookies and call.user:
        with suppress(Unavailable):
            await gateway_of(call).subscriptions.end(guards.token_of(call))
    return cookies


ROUTES = (
    sign_up,
    sign_in,
    sign_out,
    change_password,
)
