"""What the records service can be asked about clubs. `by` and `viewer` are who asks."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from lettrine.request import RecordsRequest
from lettrine.rules.presets import Preset, Rules

Role = Literal["owner", "organiser", "member", "applicant"]
"""From the highest. An applicant has asked to join, and is not a member yet."""
TableKind = Literal["duplicate", "games"]

Name = Annotated[str, Meta(max_length=400)]
Description = Annotated[str, Meta(max_length=4000)]
Lexicon = Annotated[str, Meta(max_length=100)]
Month = Annotated[int, Meta(ge=1, le=12)]


class NewClub(Struct, frozen=True, forbid_unknown_fields=True):
    """`lexicon` and `rules` are the defaults of its events. Its seasons start with `season_month`."""

    name: Name
    description: Description = ""
    private: bool = False
    lexicon: Lexicon = "en"
    rules: Preset | Rules = "club"
    season_month: Month = 9


class ClubChanges(Struct, frozen=True, forbid_unknown_fields=True):
    """What is left out stays as it is."""

    name: Name | None = None
    description: Description | None = None
    private: bool | None = None
    lexicon: Lexicon | None = None
    rules: Preset | Rules | None = None
    season_month: Month | None = None


class Club(Struct, frozen=True):
    """`members` is a count, and `role` the caller's. Only organisers see `applicants` and `code`."""

    id: str
    name: str
    description: str
    private: bool
    lexicon: str
    rules: Rules
    season_month: int
    members: int
    role: Role | None
    applicants: int | None
    code: str | None


class Member(Struct, frozen=True):
    id: str
    name: str
    role: Role
    since: int


class SeasonLine(Struct, frozen=True):
    """In duplicate, `percent` is of the tops of all the games played. Otherwise `wins` and `spread` rank."""

    rank: int
    id: str
    name: str
    events: int
    games: int
    wins: float | None
    spread: int | None
    percent: float | None


class SeasonTable(Struct, frozen=True):
    """`season` is the year in which it starts. `next` is the `after` of the next page, if there is one."""

    season: int
    starts_at: int
    ends_at: int
    players: list[SeasonLine]
    next: int | None


class CreateClub(RecordsRequest[Club], frozen=True, tag="create_club"):
    """The sender picks the id, so that a repeat makes no second club."""

    club: str
    by: str
    terms: NewClub


class ShowClub(RecordsRequest[Club], frozen=True, tag="show_club"):
    """A private club is shown only to its members, and to those who have its link's `code`."""

    club: str
    viewer: str | None
    code: str | None = None


class ListClubs(RecordsRequest[list[Club]], frozen=True, tag="list_clubs"):
    """The public clubs, or else the viewer's `own`, by name."""

    viewer: str | None
    own: bool
    after: int
    limit: int


class ChangeClub(RecordsRequest[Club], frozen=True, tag="change_club"):
    club: str
    by: str
    changes: ClubChanges


class RenewClubCode(RecordsRequest[Club], frozen=True, tag="renew_club_code"):
    club: str
    by: str
    code: str


class DeleteClub(RecordsRequest[None], frozen=True, tag="delete_club"):
    club: str
    by: str


class JoinClub(RecordsRequest[Club], frozen=True, tag="join_club"):
    """With the link's `code`, become a member. With none, ask to."""

    club: str
    by: str
    code: str | None


class SetRole(RecordsRequest[None], frozen=True, tag="set_role"):
    """With no `role`, the player leaves, or their request is turned down."""

    club: str
    by: str
    player: str
    role: Role | None


class ListMembers(RecordsRequest[list[Member]], frozen=True, tag="list_members"):
    """The highest role first. Organisers see the applicants too, before everybody."""

    club: str
    viewer: str | None
    after: int
    limit: int


class ShowSeason(RecordsRequest[SeasonTable], frozen=True, tag="show_season"):
    """With no `season`, it is the present one."""

    club: str
    viewer: str | None
    kind: TableKind
    season: int | None
    after: int
    limit: int


class CheckOrganiser(RecordsRequest[Club], frozen=True, tag="check_organiser"):
    """Refused unless the player may make the club's events."""

    club: str
    player: str


class CheckMember(RecordsRequest[None], frozen=True, tag="check_member"):
    """Refused unless the player is a member, if the club is private or the event is `members_only`."""

    club: str
    player: str | None
    members_only: bool
