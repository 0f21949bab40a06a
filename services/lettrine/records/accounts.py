"""The queries of players and their accounts. Each can be repeated."""

from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from lettrine.errors import Refused
from lettrine.messages.accounts import DELETED, Account, Identity, SetRecoveryCode, SignUp
from lettrine.messages.lookalikes import look, spelling
from lettrine.records import (
    acts,
    blocking,
    club_members,
    invitation_codes,
    private_rows,
    rating,
    reports,
    sign_in_codes,
)
from lettrine.records.engine import insert, prepared
from lettrine.records.schema import players


def note_players(connection: sa.Connection, identities: Mapping[str, Identity]) -> None:
    """Give each player a row, and lock it. Going by the order of ids, two callers cannot deadlock."""
    rows = [
        {"id": player, "name": identity.name, "kind": "guest" if identity.account else identity.kind}
        for player, identity in sorted(identities.items())
    ]
    _add_or_rename(connection, rows)


@prepared
def _add_or_rename(connection: sa.Connection) -> sa.Executable:
    """Only a guest's name is Redis's to change."""
    row = insert(connection, players)
    renamed = {"name": row.excluded.name}
    return row.on_conflict_do_update(index_elements=["id"], set_=renamed, where=players.c.kind == "guest")


def find_identities(connection: sa.Connection, ids: Sequence[str]) -> dict[str, Identity]:
    rows = connection.execute(
        sa.select(players.c.id, players.c.name, players.c.kind, players.c.banned).where(players.c.id.in_(ids))
    )
    return {row.id: Identity(row.name, row.kind, row.banned) for row in rows}


def sign_up(connection: sa.Connection, request: SignUp, at: int) -> Account:
    player, name = request.player, request.name
    note_players(connection, {player: Identity(name, "guest")})
    keys = {"spelling": spelling(name), "look": look(name)}
    signed_up = {"kind": "account", "password_hash": request.password_hash, "signed_up_at": at}
    if request.by_invitation:
        invitation_codes.admit(connection, player, request.invitation_hash, at)
    try:
        values = keys | signed_up | {"imposed_name": None}
        is_new = _update(connection, player, values, players.c.kind == "guest", ~players.c.banned)
    except sa.exc.IntegrityError:
        raise _name_taken() from None
    if is_new:
        sign_in_codes.end_codes(connection, player)
        if request.recovery_hash:
            sign_in_codes.set_code(connection, player, "recovery", request.recovery_hash, at)
    account = fetch_account(connection, player)
    if account is None:
        raise Refused("forbidden", "This guest can no longer sign up.")
    if account.password_hash == request.password_hash:
        return account
    if look(account.identity.name) == keys["look"]:
        raise _name_taken()
    raise Refused("forbidden", "You have an account already. Sign in to it.")


def fetch_account(connection: sa.Connection, player: str) -> Account | None:
    return _account_where(connection, players.c.id == player)


def fetch_named_account(connection: sa.Connection, name: str) -> Account | None:
    spelled = players.c.spelling == spelling(name)
    return _account_where(connection, spelled | (players.c.look == look(name)), spelled.desc())


def find_account(connection: sa.Connection, name: str) -> str:
    account = fetch_named_account(connection, name) if "\0" not in name else None
    if account is None or account.banned:
        raise Refused("not_found", "No account has this name.")
    return account.player


def change_password(connection: sa.Connection, player: str, old_hash: str, new_hash: str) -> int:
    """Return the player's `revocations`."""
    unchanged = players.c.password_hash.in_([old_hash, new_hash])
    if not _update(connection, player, {"password_hash": new_hash}, unchanged):
        raise _password_changed()
    # Whoever knew the old password could have made the recovery code.
    sign_in_codes.end_codes(connection, player)
    return _revoke(connection, player)


def reset_password(connection: sa.Connection, player: str, identity: Identity, new_hash: str) -> int:
    """Return the player's `revocations`."""
    if not _update(connection, player, {"password_hash": new_hash}, players.c.password_hash.is_not(None)):
        raise Refused("invalid_request", f"{identity.name} ({player}) is a guest, and has no password.")
    sign_in_codes.end_codes(connection, player)
    return _revoke(connection, player)


def declare_bot(connection: sa.Connection, player: str) -> Identity:
    if not _update(connection, player, {"kind": "bot"}, players.c.kind.in_(["account", "bot"])):
        raise Refused("forbidden", "Only an account can declare itself a bot. Sign up first.")
    rating.relist(connection, player)
    return find_identities(connection, [player])[player]


def set_banned(connection: sa.Connection, player: str, identity: Identity, banned: bool) -> int:
    """Return the player's `revocations`."""
    note_players(connection, {player: identity})
    _update(connection, player, {"banned": banned, "leaving": banned})
    sign_in_codes.end_codes(connection, player, only="link")
    rating.relist(connection, player)
    return _revoke(connection, player)


def rename(connection: sa.Connection, player: str, identity: Identity, name: str) -> None:
    keys = {"spelling": spelling(name), "look": look(name)} if identity.account else {}
    try:
        _update(connection, player, {"name": name, "imposed_name": name, **keys})
    except sa.exc.IntegrityError:
        raise Refused("name_taken", "This name, or one that looks like it, is taken.") from None


def set_recovery_code(connection: sa.Connection, request: SetRecoveryCode, at: int) -> int:
    # The update locks the row, so that a change of password comes wholly before or after.
    unchanged = players.c.password_hash == request.password_hash
    if not _update(connection, request.player, {"password_hash": request.password_hash}, unchanged):
        raise _password_changed()
    return sign_in_codes.set_code(connection, request.player, "recovery", request.code_hash, at)


def erase(connection: sa.Connection, player: str, password_hash: str | None) -> int:
    """Return the player's `revocations`.

    The row stays, without a name, so that a game still to be archived cannot bring one back.
    """
    note_players(connection, {player: DELETED})
    blank = {"name": DELETED.name, "kind": DELETED.kind, "leaving": True} | dict.fromkeys(
        ["spelling", "look", "password_hash", "imposed_name"]
    )
    blank |= {"operator": False, "muted_until": 0, "untold": False}
    unchanged = players.c.password_hash.is_(None) | (players.c.password_hash == password_hash)
    if not _update(connection, player, blank, unchanged):
        raise _password_changed()
    blocking.forget(connection, player)
    club_members.forget(connection, player)
    private_rows.forget(connection, player)
    reports.forget(connection, player)
    acts.forget(connection, player)
    invitation_codes.forget(connection, player)
    sign_in_codes.end_codes(connection, player)
    sign_in_codes.end_links_given_by(connection, player)
    rating.relist(connection, player)
    return _revoke(connection, player)


def list_leaving(connection: sa.Connection, most: int) -> dict[str, int]:
    """Return the players whose ban or deletion is still to be followed up, with their `revocations`."""
    found = sa.select(players.c.id, players.c.revocations).where(players.c.leaving).limit(most)
    return {row.id: row.revocations for row in connection.execute(found)}


def note_followed_up(connection: sa.Connection, leaving: Mapping[str, int]) -> None:
    for player, revocations in leaving.items():
        _update(connection, player, {"leaving": False}, players.c.revocations == revocations)


def _revoke(connection: sa.Connection, player: str) -> int:
    _update(connection, player, {"revocations": players.c.revocations + 1})
    counted: int = connection.execute(
        sa.select(players.c.revocations).where(players.c.id == player)
    ).scalar_one()
    return counted


def _update(
    connection: sa.Connection, player: str, values: Mapping[str, Any], *only_if: sa.ColumnElement[bool]
) -> bool:
    change = sa.update(players).where(players.c.id == player, *only_if).values(dict(values))
    return connection.execute(change).rowcount == 1


def _account_where(
    connection: sa.Connection, wanted: sa.ColumnElement[bool], *order: sa.ColumnElement[bool]
) -> Account | None:
    found = sa.select(players).where(wanted, players.c.password_hash.is_not(None)).order_by(*order)
    if (row := connection.execute(found).first()) is None:
        return None
    identity = Identity(row.name, row.kind)
    return Account(row.id, identity, row.password_hash, row.banned, row.signed_up_at, row.revocations)


def _name_taken() -> Refused:
    return Refused("name_taken", "This name, or one that looks like it, is taken. If it is yours, sign in.")


def _password_changed() -> Refused:
    return Refused("forbidden", "Your password has just changed. Give the new one.")
