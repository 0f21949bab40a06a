"""The queries by which operators find and change players. Each can be repeated."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from lettrine.errors import Refused
from lettrine.messages import moderation as asked
from lettrine.messages.accounts import Identity
from lettrine.messages.lookalikes import spelling
from lettrine.messages.moderation import ActKind, ModeratedPlayer, Moderation, RecordAct
from lettrine.records import accounts, acts, sign_in_codes
from lettrine.records.schema import players, reports

HOUR_MS = 3_600_000

_player = players.c
Row = sa.Row[*tuple[Any, ...]]


class Moderated(NamedTuple):
    """How the player stands after an act."""

    name: str
    moderation: Moderation
    revocations: int


def moderate(
    connection: sa.Connection, player: str, identity: Identity, request: asked.Moderate, at: int
) -> Moderated:
    """Make the change and record it, or do neither."""
    accounts.note_players(connection, {player: identity})
    row = _row_of(connection, player)
    if not acts.is_recorded(connection, request.id):
        if row.kind == "deleted":
            raise Refused("not_found", "This player has been deleted.")
        if request.by and row.operator:
            raise Refused("forbidden", "This player is an operator. Only the command line can act on one.")
        if row.operator and _ends_trust(request.change):
            sign_in_codes.end_links_given_by(connection, player)
        kind, detail = _change(connection, row, request.change, at)
        act = RecordAct(kind, request.by, player, detail=detail, note=request.note, id=request.id)
        acts.record(connection, act, at)
        # By the time, so that it also passes a version that a restored Redis has and its database lacks.
        _set(connection, player, moderated_at=max(at, row.moderated_at + 1), untold=True)
        row = _row_of(connection, player)
    return Moderated(row.name, _moderation_of(row), row.revocations)


def _ends_trust(change: asked.Change) -> bool:
    return change in (asked.SetOperator(False), asked.SetBanned(True)) or isinstance(
        change, asked.ResetPassword
    )


def _change(connection: sa.Connection, row: Row, change: asked.Change, at: int) -> tuple[ActKind, str]:
    player, identity = row.id, Identity(row.name, row.kind)
    match change:
        case asked.SetBanned(banned):
            accounts.set_banned(connection, player, identity, banned)
            return "ban" if banned else "unban", ""
        case asked.Mute(hours):
            _set(connection, player, muted_until=at + hours * HOUR_MS if hours else 0)
            return ("mute", f"{hours} h") if hours else ("unmute", "")
        case asked.Rename(name):
            accounts.rename(connection, player, identity, name)
            return "rename", f"{identity.name} → {name}"
        case asked.SetUnrated(unrated):
            _set(connection, player, unrated=unrated, rerating=row.rerating or unrated != row.unrated)
            return "unrate" if unrated else "rerate", ""
        case asked.SetOperator(operator):
            if operator and not identity.account:
                raise Refused("invalid_request", f"{row.name} ({player}) is a guest, and must sign up first.")
            _set(connection, player, operator=operator)
            if operator:
                # Or the operator who handed it out could come in as this one.
                sign_in_codes.end_codes(connection, player, only="link")
            return "promote" if operator else "demote", ""
        case asked.ResetPassword(password_hash):
            accounts.reset_password(connection, player, identity, password_hash)
            return "reset_password", ""
        case asked.GiveLink(code_hash):
            if row.banned:
                raise Refused("forbidden", f"{row.name} ({player}) is banned. Unban them first.")
            sign_in_codes.set_code(connection, player, "link", code_hash, at)
            return "sign_in_link", ""


def list_untold(connection: sa.Connection, most: int) -> dict[str, Moderation]:
    found = connection.execute(sa.select(players).where(_player.untold).limit(most))
    return {row.id: _moderation_of(row) for row in found}


def note_told(connection: sa.Connection, told: Mapping[str, Moderation]) -> None:
    for player, moderation in sorted(told.items()):
        unchanged = _player.id == player, _player.moderated_at == moderation.version
        connection.execute(sa.update(players).where(*unchanged).values(untold=False))


def describe(connection: sa.Connection, ids: Sequence[str], now: int) -> list[ModeratedPlayer]:
    """A guest who has finished no game has no row, and can still have been reported."""
    rows = {row.id: row for row in connection.execute(sa.select(players).where(_player.id.in_(ids)))}
    counted = sa.select(reports.c.player, sa.func.count()).group_by(reports.c.player)
    waiting = connection.execute(counted.where(reports.c.player.in_(ids), reports.c.closed_at.is_(None)))
    open_reports = {player: count for player, count in waiting}  # noqa: C416 (a result has `keys`)

    def described(player: str) -> ModeratedPlayer:
        if (row := rows.get(player)) is None:
            return ModeratedPlayer(player, open_reports=open_reports.get(player, 0))
        return ModeratedPlayer(
            player,
            signed_up_at=row.signed_up_at,
            operator=row.operator,
            banned=row.banned,
            muted_until=row.muted_until if row.muted_until > now else None,
            unrated=row.unrated,
            rerating=row.rerating,
            open_reports=open_reports.get(player, 0),
        )

    return list(map(described, ids))


def search(connection: sa.Connection, request: asked.SearchPlayers, now: int) -> list[str]:
    """The shortest names come first, so an exact match is on the first page."""
    page = sa.select(_player.id).where(_player.kind.not_in(["house", "deleted"]))
    if request.text:
        as_spelled = _player.spelling.contains(spelling(request.text) or request.text, autoescape=True)
        page = page.where(as_spelled | _player.name.icontains(request.text, autoescape=True))
    if request.mark:
        page = page.where(_player.muted_until > now if request.mark == "muted" else _player[request.mark])
    page = page.order_by(sa.func.length(_player.name), _player.name, _player.id)
    return list(connection.scalars(page.offset(request.after).limit(request.limit)))


def _moderation_of(row: Row) -> Moderation:
    is_account = Identity(row.name, row.kind).account
    return Moderation(
        row.moderated_at, row.banned, row.operator, row.muted_until, row.imposed_name, is_account
    )


def _row_of(connection: sa.Connection, player: str) -> Row:
    return connection.execute(sa.select(players).where(_player.id == player)).one()


def _set(connection: sa.Connection, player: str, **values: object) -> None:
    connection.execute(sa.update(players).where(_player.id == player).values(values))
