"""What the records service can be asked about players. A password travels only as its argon2 hash."""

from typing import Literal

from msgspec import Struct

from lettrine.request import (
    RecordsRequest,
)

Kind = Literal["guest", "account", "bot", "deleted", "house"]
"""A player only ever moves on in this list. `bot` is an account that says so; `house` is our own bot."""

MAX_BLOCKS = 200


class Identity(Struct, frozen=True, omit_defaults=True, gc=False):
    name: str
    kind: Kind
    banned: bool = False

    @property
    def account(self) -> bool:
        return self.kind in ("account", "bot")


DELETED = Identity("Deleted player", "deleted")
BANNED_NAME = "Banned player"


class Account(Struct, frozen=True):
    """`revocations` counts the bans and changes of password, each of which ends every sign-in."""

    player: str
    identity: Identity
    password_hash: str
    banned: bool
    created_at: int
    revocations: int


class FindIdentities(RecordsRequest[dict[str, Identity]], frozen=True, tag="find_identities"):
    """Answered with the Identities that are known, by id."""

    players: list[str]


class SignUp(RecordsRequest[Account], frozen=True, tag="sign_up"):
    """`player` is a guest's id, or a new one.

    If the server is `by_invitation`, it takes an invitation code, or a guest who came with one.
    """

    player: str
    name: str
    password_hash: str
    recovery_hash: str | None = None
    by_invitation: bool = False
    invitation_hash: str | None = None


class FetchAccount(RecordsRequest[Account | None], frozen=True, tag="fetch_account"):
    player: str


class FetchNamedAccount(RecordsRequest[Account | None], frozen=True, tag="fetch_named_account"):
    name: str


class ChangePassword(RecordsRequest[int], frozen=True, tag="change_password"):
    """Answered with the account's `revocations`. Refused if another change came first."""

    player: str
    old_hash: str
    new_hash: str


class DeclareBot(RecordsRequest[Identity], frozen=True, tag="declare_bot"):
    player: str


class Erase(RecordsRequest[int], frozen=True, tag="erase"):
    """Answered with the player's `revocations`, and withdraws them from their games.

    Refused unless `password_hash` is still the player's: None for a guest.
    """

    player: str
    password_hash: str | None


class SetRecoveryCode(RecordsRequest[int], frozen=True, tag="set_recovery_code"):
    """Answered with when it expires. Refused unless `password_hash` is still the account's."""

    player: str
    password_hash: str
    code_hash: str


class FindRecoveryCode(RecordsRequest[int | None], frozen=True, tag="find_recovery_code"):
    """Answered with when the account's recovery code expires, if it has one that works."""

    player: str


class CodeOwner(Struct, frozen=True):
    player: str
    identity: Identity
    revocations: int


class UseCode(RecordsRequest[CodeOwner], frozen=True, tag="use_code"):
    """Spend a recovery code, or an operator's link. `attempt` tells a repeat of this from a second use."""

    code_hash: str
    attempt: str


class SetBlock(RecordsRequest[None], frozen=True, tag="set_block"):
    player: str
    other: str
    blocked: bool


class ListBlocks(RecordsRequest[list[str]], frozen=True, tag="list_blocks"):
    """Answered with the ids that the player has blocked."""

    player: str
