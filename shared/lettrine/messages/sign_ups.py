"""Who may become a player, and the codes of a server that is by invitation."""

from typing import Literal

from msgspec import Struct

from lettrine.errors import Refused
from lettrine.request import RecordsRequest

SignUpMode = Literal["open", "closed", "invitation"]


def needs_invitation() -> Refused:
    detail = "This server is by invitation. Give an `invitation` code that is unused and has not expired."
    return Refused("forbidden", detail, about={"sign_ups": "invitation"})


class InvitationCode(Struct, frozen=True):
    """The code itself is shown only when it is made. `used_by` is a player's id."""

    id: str
    note: str
    made_at: int
    expires_at: int
    used_by: str | None = None
    used_by_name: str | None = None


class MakeInvitationCode(RecordsRequest[InvitationCode], frozen=True, tag="make_invitation_code"):
    id: str
    code_hash: str
    note: str
    by: str


class EndInvitationCode(RecordsRequest[None], frozen=True, tag="end_invitation_code"):
    id: str
    by: str


class ListInvitationCodes(RecordsRequest[list[InvitationCode]], frozen=True, tag="list_invitation_codes"):
    """The latest first, less those that expired unused."""

    after: int
    limit: int
    used_by: str | None = None


class AdmitGuest(RecordsRequest[None], frozen=True, tag="admit_guest"):
    player: str
    code_hash: str
