"""The codes that let one newcomer each into a server that is by invitation. Each query can be repeated."""

import sqlalchemy as sa

from lettrine.errors import Refused
from lettrine.messages import sign_ups as asked
from lettrine.messages.codes import INVITATION_MS
from lettrine.messages.moderation import RecordAct
from lettrine.messages.sign_ups import InvitationCode, needs_invitation
from lettrine.records import acts
from lettrine.records.engine import insert
from lettrine.records.schema import invitation_codes

MOST_UNUSED = 500

_code = invitation_codes.c
_UNUSED = _code.used_by.is_(None)


def make(connection: sa.Connection, request: asked.MakeInvitationCode, at: int) -> InvitationCode:
    connection.execute(sa.delete(invitation_codes).where(_UNUSED, _code.expires_at <= at))
    made = InvitationCode(request.id, request.note, at, at + INVITATION_MS)
    row = insert(connection, invitation_codes).values(
        id=made.id, hash=request.code_hash, note=made.note, made_at=at, expires_at=made.expires_at
    )
    connection.execute(row.on_conflict_do_nothing())
    if connection.execute(sa.select(sa.func.count()).where(_UNUSED)).scalar_one() > MOST_UNUSED:
        raise Refused("invalid_request", f"{MOST_UNUSED} invitation codes are unused. End one first.")
    acts.record(connection, RecordAct("make_invitation_code", request.by, subject=made.id, id=made.id), at)
    return made


def end(connection: sa.Connection, request: asked.EndInvitationCode, at: int) -> None:
    if connection.execute(sa.delete(invitation_codes).where(_code.id == request.id, _UNUSED)).rowcount:
        acts.record(connection, RecordAct("end_invitation_code", request.by, subject=request.id), at)


def list_codes(
    connection: sa.Connection, request: asked.ListInvitationCodes, now: int
) -> list[InvitationCode]:
    page = (
        sa.select(_code.id, _code.note, _code.made_at, _code.expires_at, _code.used_by)
        .where(_code.used_by == request.used_by if request.used_by else ~_UNUSED | (_code.expires_at > now))
        .order_by(_code.made_at.desc(), _code.id)
        .offset(request.after)
        .limit(request.limit)
    )
    return [InvitationCode(*row) for row in connection.execute(page)]


def admit(connection: sa.Connection, player: str, code_hash: str | None, now: int) -> None:
    """Spend the code on the player, unless they have come with one already."""
    if connection.scalar(sa.select(_code.id).where(_code.used_by == player).limit(1)):
        return
    works = sa.update(invitation_codes).where(
        _code.hash == (code_hash or ""), _UNUSED, _code.expires_at > now
    )
    if not connection.execute(works.values(used_by=player)).rowcount:
        raise needs_invitation()


def forget(connection: sa.Connection, player: str) -> None:
    connection.execute(sa.delete(invitation_codes).where(_code.used_by == player))
