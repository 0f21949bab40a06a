"""What the records service can be asked about players. A password travels only as its argon2 hash."""

from typing import Literal

from msgspec import Struct

Kind = Literal["guest", "account", "bot", "deleted", "house"]
"""A player only ever moves on in this list. `bot` is an account that says so; `house` is our own bot."""

MAX_BLOCKS = 200


class Identity(Struct, frozen=True, gc=False):
    name: str
    kind: Kind

    @property
    def account(self) -> bool:
        return self.kind in ("account", "bot")


DELETED = Identity("Deleted player", "deleted")


class Account(Struct, frozen=True):
    player: str
    identity: Identity
    password_hash: str
    banned: bool
    created_at: int


class FoundAccount(Struct, frozen=True):
    account: Account | None


class _Request(Struct, frozen=True, tag_field="type"):
    pass


class FindIdentities(_Request, frozen=True, tag="find_identities"):
    """Answered with the Identities that are known, by id."""

    players: list[str]


class SignUp(_Request, frozen=True, tag="sign_up"):
    """Answered with an Account. `player` is a guest's id, or a new one."""

    player: str
    name: str
    password_hash: str


class FetchAccount(_Request, frozen=True, tag="fetch_account"):
    """Answered with a FoundAccount."""

    player: str


class FetchNamedAccount(_Request, frozen=True, tag="fetch_named_account"):
    """Answered with a FoundAccount."""

    name: str


class ChangePassword(_Request, frozen=True, tag="change_password"):
    """Refused if another change came first."""

    player: str
    old_hash: str
    new_hash: str


class DeclareBot(_Request, frozen=True, tag="declare_bot"):
    """Answered with the player's Identity."""

    player: str


class Erase(_Request, frozen=True, tag="erase"):
    """Refused unless `password_hash` is still the player's: None for a guest."""

    player: str
    password_hash: str | None


class SetBlock(_Request, frozen=True, tag="set_block"):
    player: str
    other: str
    blocked: bool


class ListBlocks(_Request, frozen=True, tag="list_blocks"):
    """Answered with the ids that the player has blocked."""

    player: str


AccountRequest = (
    FindIdentities
    | SignUp
    | FetchAccount
    | FetchNamedAccount
    | ChangePassword
    | DeclareBot
    | Erase
    | SetBlock
    | ListBlocks
)
