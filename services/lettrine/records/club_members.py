"""Who belongs to a club, and in what role. Each query can be repeated."""

from typing import get_args

import sqlalchemy as sa

from lettrine.errors import Refused
from lettrine.messages import clubs as asked
from lettrine.messages.clubs import Club, Member, Role
from lettrine.records.clubs import (
    ORGANISING,
    check_may_belong,
    check_organiser,
    is_code,
    remove_club,
    show_club,
)
from lettrine.records.engine import insert, lock
from lettrine.records.schema import club_members, clubs

MOST_MEMBERS = 5000
MOST_APPLICANTS = 200

_member = club_members.c
_HIGHEST_FIRST = sa.case({role: place for place, role in enumerate(get_args(Role))}, value=_member.role)


def join(connection: sa.Connection, request: asked.JoinClub, at: int) -> Club:
    club, player = request.club, request.by
    lock(connection, f"club {club}")
    held = show_club(connection, club, player, request.code).role
    role: Role = "applicant" if request.code is None else "member"
    if held is None or (held, role) == ("applicant", "member"):
        code = connection.execute(sa.select(clubs.c.code).where(clubs.c.id == club)).scalar_one()
        if request.code is not None and not is_code(code, request.code):
            raise Refused(
                "forbidden", "This link no longer works. Ask the club for its new one, or ask to join."
            )
        if held is None:
            check_may_belong(connection, player)
        _admit(connection, club, player, role, at)
    return show_club(connection, club, player)


def set_role(connection: sa.Connection, request: asked.SetRole, at: int) -> None:
    """Anybody can leave. Organisers admit and remove members, and owners can make any change."""
    club, player, role = request.club, request.player, request.role
    lock(connection, f"club {club}")
    held = _role_of(connection, club, player)
    if request.by != player or role is not None:
        own = check_organiser(connection, club, request.by).role
        if own != "owner" and (held in ORGANISING or role in ORGANISING):
            raise Refused("forbidden", "Only an owner can name or remove an organiser or an owner.")
    if held == role:
        return
    if held is None:
        raise Refused("not_found", "This player has neither joined the club nor asked to.")
    if held == "owner" and _count(connection, club, _member.role == "owner") == 1:
        raise Refused("forbidden", "A club needs an owner. Name another first, or delete the club.")
    their_row = _member.club == club, _member.player == player
    if role is None:
        connection.execute(sa.delete(club_members).where(*their_row))
    elif held == "applicant":
        _admit(connection, club, player, role, at)
    else:
        connection.execute(sa.update(club_members).where(*their_row).values(role=role))


def list_members(connection: sa.Connection, request: asked.ListMembers) -> list[Member]:
    sees_applicants = show_club(connection, request.club, request.viewer).role in ORGANISING
    page = (
        sa.select(club_members)
        .where(_member.club == request.club, sa.true() if sees_applicants else _member.role != "applicant")
        .order_by(_member.role != "applicant", _HIGHEST_FIRST, _member.since, _member.player)
        .offset(request.after)
        .limit(request.limit)
    )
    return [Member(row.player, "", row.role, row.since) for row in connection.execute(page)]


def check_member(connection: sa.Connection, request: asked.CheckMember) -> None:
    is_private = request.members_only or connection.scalar(
        sa.select(clubs.c.private).where(clubs.c.id == request.club)
    )
    if is_private and _role_of(connection, request.club, request.player) in (None, "applicant"):
        raise Refused("forbidden", "This event is for the members of a private club. Sign in as one.")


def forget(connection: sa.Connection, player: str) -> None:
    """Take a deleted player out of every club. One with no owner left goes to its highest, oldest member."""
    for club in sorted(connection.scalars(sa.select(_member.club).where(_member.player == player))):
        lock(connection, f"club {club}")
        connection.execute(sa.delete(club_members).where(_member.club == club, _member.player == player))
        members = sa.select(_member.player).where(_member.club == club, _member.role != "applicant")
        heir = connection.scalar(members.order_by(_HIGHEST_FIRST, _member.since, _member.player).limit(1))
        if heir is None:
            remove_club(connection, club)
        else:
            connection.execute(
                sa.update(club_members)
                .where(_member.club == club, _member.player == heir)
                .values(role="owner")
            )


def _admit(connection: sa.Connection, club: str, player: str, role: Role, at: int) -> None:
    if role == "applicant" and _count(connection, club, _member.role == "applicant") >= MOST_APPLICANTS:
        raise Refused("forbidden", f"This club has {MOST_APPLICANTS} requests to answer first.")
    if _count(connection, club, _member.role != "applicant") >= MOST_MEMBERS:
        raise Refused("forbidden", f"This club is full. It takes {MOST_MEMBERS:,} members.")
    values = {"role": role, "since": at}
    row = insert(connection, club_members).values(club=club, player=player, **values)
    connection.execute(row.on_conflict_do_update(index_elements=["club", "player"], set_=values))


def _role_of(connection: sa.Connection, club: str, player: str | None) -> Role | None:
    role: Role | None = connection.scalar(
        sa.select(_member.role).where(_member.club == club, _member.player == player)
    )
    return role


def _count(connection: sa.Connection, club: str, wanted: sa.ColumnElement[bool]) -> int:
    return connection.execute(sa.select(sa.func.count()).where(_member.club == club, wanted)).scalar_one()
