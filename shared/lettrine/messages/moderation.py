"""What operators do to players, and the record of all their acts."""

from typing import Literal

from msgspec import Struct, field

from lettrine.messages.accounts import Identity
from lettrine.messages.ids import new_id
from lettrine.request import RecordsRequest

ActKind = Literal[
    "ban",
    "unban",
    "mute",
    "unmute",
    "rename",
    "unrate",
    "rerate",
    "promote",
    "demote",
    "reset_password",
    "sign_in_link",
    "read_report",
    "close_report",
    "end_game",
    "set_sign_ups",
    "make_invitation_code",
    "end_invitation_code",
    "add_lexicon",
    "retry_dead_letter",
    "drop_dead_letter",
    "rebuild_ratings",
]
Mark = Literal["banned", "muted", "unrated", "operator"]


class Moderation(Struct, frozen=True, omit_defaults=True, gc=False):
    """The gateways' copy of what operators have decided about a player. A later `version` replaces it.

    `name` is imposed on the player as they then were: an `account`, or else a guest, until they sign up.
    """

    version: int = 0
    banned: bool = False
    operator: bool = False
    muted_until: int = 0
    name: str | None = None
    account: bool = False

    def renames(self, identity: Identity) -> bool:
        return self.name is not None and identity.kind != "deleted" and identity.account == self.account


class _Change(Struct, frozen=True, tag_field="type"):
    pass


class SetBanned(_Change, frozen=True, tag="set_banned"):
    banned: bool


class Mute(_Change, frozen=True, tag="mute"):
    """With no `hours`, lift the mute."""

    hours: int


class Rename(_Change, frozen=True, tag="rename"):
    name: str


class SetUnrated(_Change, frozen=True, tag="set_unrated"):
    unrated: bool


class SetOperator(_Change, frozen=True, tag="set_operator"):
    operator: bool


class ResetPassword(_Change, frozen=True, tag="reset_password"):
    password_hash: str


class GiveLink(_Change, frozen=True, tag="give_link"):
    code_hash: str


Change = SetBanned | Mute | Rename | SetUnrated | SetOperator | ResetPassword | GiveLink


class NamedPlayer(Struct, frozen=True):
    player: str
    name: str


class Moderate(RecordsRequest[NamedPlayer], frozen=True, tag="moderate"):
    """`who` is an account's name, or any player's id. `by` is an operator's id, or None for a command."""

    who: str
    change: Change
    by: str | None = None
    note: str = ""
    id: str = field(default_factory=new_id)


class RecordAct(RecordsRequest[None], frozen=True, tag="record_act"):
    """`subject` is the id or the name of what was acted on, if that is no player."""

    kind: ActKind
    by: str | None = None
    player: str | None = None
    subject: str | None = None
    detail: str = ""
    note: str = ""
    id: str = field(default_factory=new_id)


class OperatorAct(Struct, frozen=True):
    """`by` is null for the command line. The gateway fills in the two names."""

    at: int
    kind: ActKind
    by: str | None
    player: str | None
    subject: str | None
    detail: str
    note: str
    by_name: str | None = None
    player_name: str | None = None


class ListActs(RecordsRequest[list[OperatorAct]], frozen=True, tag="list_acts"):
    """The latest first: all of them, or those done to a `player`, or `by` an operator."""

    after: int
    limit: int
    player: str | None = None
    by: str | None = None


class ModeratedPlayer(Struct, frozen=True):
    """A player as operators see them, under their real name. `rerating` lasts until the ratings follow."""

    id: str
    name: str = ""
    account: bool = False
    signed_up_at: int | None = None
    operator: bool = False
    banned: bool = False
    muted_until: int | None = None
    unrated: bool = False
    rerating: bool = False
    open_reports: int = 0


class DescribePlayers(RecordsRequest[list[ModeratedPlayer]], frozen=True, tag="describe_players"):
    """Answered in the order of `players`, with no names."""

    players: list[str]


class SearchPlayers(RecordsRequest[list[str]], frozen=True, tag="search_players"):
    """Answered with the ids of those whose name holds `text`, and who have the `mark`."""

    text: str
    mark: Mark | None
    after: int
    limit: int
