"""An account's recovery code."""

from litestar import get, post
from litestar.params import JSONBody
from msgspec import Struct

from lettrine.errors import Refused
from lettrine.gateway.accounts import guards
from lettrine.gateway.accounts.sign_in import Password, account_of, confirm
from lettrine.gateway.context import gateway_of
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.problems import problems
from lettrine.messages import codes
from lettrine.messages.accounts import FindRecoveryCode, SetRecoveryCode


class Confirmation(Struct, frozen=True):
    password: Password


class RecoveryStatus(Struct, frozen=True):
    """It is null unless the caller has a recovery code that works."""

    expires_at: int | None


class RecoveryCode(Struct, frozen=True):
    code: str
    expires_at: int


@get("/me/recovery-code", guards=[guards.player], responses=problems())
async def show_recovery_status(request: Call[str]) -> RecoveryStatus:
    """Say until when the caller's recovery code works. The code itself cannot be shown again."""
    return RecoveryStatus(await gateway_of(request).bus.ask(FindRecoveryCode(request.user)))


@post("/me/recovery-code", guards=[guards.player], responses=problems(413))
async def renew_recovery_code(request: Call[str], data: JSONBody[Confirmation]) -> RecoveryCode:
    """Make a recovery code, in place of any earlier one."""
    if (account := await account_of(request, request.user)) is None:
        raise Refused("forbidden", "Only an account has a recovery code. Sign up first.")
    await confirm(request, account, data.password)
    code = codes.new_code(codes.LONG)
    asked = SetRecoveryCode(request.user, account.password_hash, codes.code_hash(code))
    return RecoveryCode(code, await gateway_of(request).bus.ask(asked))


ROUTES = (show_recovery_status, renew_recovery_code)
