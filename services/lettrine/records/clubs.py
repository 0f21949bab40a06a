"""Making, showing and changing clubs. Each query can be repeated."""

import secrets
from typing import Any

import msgspec
import sqlalchemy as sa
from msgspec.structs import asdict

from lettrine.errors import Refused
from lettrine.messages import clubs as asked
from lettrine.messages.clubs import Club, Role
from lettrine.messages.ids import new_id, no_such_club
from lettrine.messages.names import checked_line, checked_text
from lettrine.records.engine import lock
from lettrine.records.results import fetch_entrant
from lettrine.records.schema import club_members, clubs, players
from lettrine.rules.presets import Rules, rules_of

LONGEST_NAME = 60
LONGEST_DESCRIPTION = 500
MOST_CLUBS_EACH = 50
"""That one player belongs to, or has asked to join."""
ORGANISING: tuple[Role, ...] = ("owner", "organiser")

Row = sa.Row[*tuple[Any, ...]]


def create_club(connection: sa.Connection, request: asked.CreateClub, at: int) -> Club:
    lock(connection, f"club {request.club}")
    if connection.scalar(sa.select(clubs.c.id).where(clubs.c.id == request.club)) is None:
        check_may_belong(connection, request.by)
        connection.execute(
            sa.insert(clubs), {"id": request.club, "code": new_id(), **_columns(request.terms)}
        )
        owner = {"club": request.club, "player": request.by, "role": "owner", "since": at}
        connection.execute(sa.insert(club_members), owner)
    return show_club(connection, request.club, request.by)


def show_club(connection: sa.Connection, club: str, viewer: str | None, code: str | None = None) -> Club:
    """A private club is refused as if it did not exist, except to its members and with its link's code."""
    row = connection.execute(_with_counts(viewer).where(clubs.c.id == club)).first()
    if row is None or (row.private and row.role in (None, "applicant") and not is_code(row.code, code)):
        raise no_such_club()
    return _club(row)


def list_clubs(connection: sa.Connection, request: asked.ListClubs) -> list[Club]:
    own = sa.select(club_members.c.club).where(club_members.c.player == request.viewer)
    # A club's name is its owners' own text, so it leaves the public list once all of them are banned.
    owner = club_members.alias()
    has_an_owner = sa.exists().where(
        owner.c.club == clubs.c.id, owner.c.role == "owner", owner.c.player == players.c.id, ~players.c.banned
    )
    page = (
        _with_counts(request.viewer)
        .where(clubs.c.id.in_(own) if request.own else ~clubs.c.private & has_an_owner)
        .order_by(sa.func.lower(clubs.c.name), clubs.c.id)
        .offset(request.after)
        .limit(request.limit)
    )
    return [_club(row) for row in connection.execute(page)]


def change_club(connection: sa.Connection, request: asked.ChangeClub) -> Club:
    lock(connection, f"club {request.club}")
    check_organiser(connection, request.club, request.by)
    if changes := _columns(request.changes):
        connection.execute(sa.update(clubs).where(clubs.c.id == request.club).values(changes))
    if request.changes.private:
        # They could no longer see the club that they wait for.
        waiting = club_members.c.club == request.club, club_members.c.role == "applicant"
        connection.execute(sa.delete(club_members).where(*waiting))
    return show_club(connection, request.club, request.by)


def renew_code(connection: sa.Connection, request: asked.RenewClubCode) -> Club:
    check_organiser(connection, request.club, request.by)
    connection.execute(sa.update(clubs).where(clubs.c.id == request.club).values(code=request.code))
    return show_club(connection, request.club, request.by)


def delete_club(connection: sa.Connection, request: asked.DeleteClub) -> None:
    lock(connection, f"club {request.club}")
    if show_club(connection, request.club, request.by).role != "owner":
        raise Refused("forbidden", "Only an owner can delete the club.")
    remove_club(connection, request.club)


def remove_club(connection: sa.Connection, club: str) -> None:
    """Its events stay, each at its own address."""
    connection.execute(sa.delete(club_members).where(club_members.c.club == club))
    connection.execute(sa.delete(clubs).where(clubs.c.id == club))


def check_organiser(connection: sa.Connection, club: str, player: str) -> Club:
    found = show_club(connection, club, player)
    if found.role not in ORGANISING:
        raise Refused("forbidden", "Only the club's organisers can do this.")
    return found


def check_may_belong(connection: sa.Connection, player: str) -> None:
    lock(connection, f"clubs of {player}")
    if not fetch_entrant(connection, player, "").account:
        raise Refused("forbidden", "Clubs are for accounts. Sign up first.")
    joined = sa.select(sa.func.count()).where(club_members.c.player == player)
    if connection.execute(joined).scalar_one() >= MOST_CLUBS_EACH:
        raise Refused("forbidden", f"You are in {MOST_CLUBS_EACH} clubs. Leave one first.")


def is_code(right: str, given: str | None) -> bool:
    return secrets.compare_digest(right.encode(), (given or "").encode())


def _columns(terms: asked.NewClub | asked.ClubChanges) -> dict[str, Any]:
    columns = {name: value for name, value in asdict(terms).items() if value is not None}
    if terms.name is not None:
        columns["name"] = checked_text(terms.name, "A club's name", LONGEST_NAME)
    if terms.description is not None:
        line = " ".join(terms.description.split())
        columns["description"] = line and checked_line(line, "A description", LONGEST_DESCRIPTION)
    if terms.rules is not None:
        columns["rules"] = msgspec.json.encode(rules_of(terms.rules)).decode()
    return columns


def _with_counts(viewer: str | None) -> sa.Select[*tuple[Any, ...]]:
    member = club_members.c
    count = sa.select(sa.func.count()).where(member.club == clubs.c.id)
    role = sa.select(member.role).where(member.club == clubs.c.id, member.player == viewer)
    return sa.select(
        clubs,
        count.where(member.role != "applicant").scalar_subquery().label("members"),
        count.where(member.role == "applicant").scalar_subquery().label("applicants"),
        role.scalar_subquery().label("role"),
    )


def _club(row: Row) -> Club:
    rules = msgspec.json.decode(row.rules, type=Rules)
    for_organisers = (row.applicants, row.code) if row.role in ORGANISING else (None, None)
    settings = row.private, row.lexicon, rules, row.season_month
    return Club(row.id, row.name, row.description, *settings, row.members, row.role, *for_organisers)
