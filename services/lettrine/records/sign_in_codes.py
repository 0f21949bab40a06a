"""Recovery codes, and the links that operators hand out. Each query can be repeated."""

from typing import Literal

import sqlalchemy as sa

from lettrine.errors import Refused
from lettrine.messages.accounts import CodeOwner, Identity, UseCode
from lettrine.messages.codes import RECOVERY_MS, SIGN_IN_LINK_MS, wrong_code
from lettrine.records.engine import insert
from lettrine.records.schema import operator_acts, players, sign_in_codes

CodeKind = Literal["recovery", "link"]

_LIFE_MS: dict[CodeKind, int] = {"recovery": RECOVERY_MS, "link": SIGN_IN_LINK_MS}
_code = sign_in_codes.c


def set_code(connection: sa.Connection, player: str, kind: CodeKind, code_hash: str, at: int) -> int:
    """Put it in place of the player's last one of that kind, and return when it expires."""
    new = {"hash": code_hash, "expires_at": at + _LIFE_MS[kind], "used_in": None}
    row = insert(connection, sign_in_codes).values(player=player, kind=kind, **new)
    connection.execute(
        row.on_conflict_do_update(index_elements=["player", "kind"], set_=new, where=_code.hash != code_hash)
    )
    return at + _LIFE_MS[kind]


def recovery_expiry(connection: sa.Connection, player: str, now: int) -> int | None:
    works = _code.kind == "recovery", _code.used_in.is_(None), _code.expires_at > now
    found: int | None = connection.scalar(sa.select(_code.expires_at).where(_code.player == player, *works))
    return found


def use_code(connection: sa.Connection, request: UseCode, now: int) -> CodeOwner:
    """A refusal undoes the transaction, so a banned player's code is not spent."""
    unspent = _code.used_in.is_(None) | (_code.used_in == request.attempt)
    spend = sa.update(sign_in_codes).where(_code.hash == request.code_hash, _code.expires_at > now, unspent)
    if not connection.execute(spend.values(used_in=request.attempt)).rowcount:
        raise wrong_code()
    owner = sa.select(players).join(sign_in_codes, _code.player == players.c.id)
    row = connection.execute(owner.where(_code.hash == request.code_hash)).one()
    if row.banned:
        raise Refused("forbidden", "This account is banned from this server.")
    return CodeOwner(row.id, Identity(row.name, row.kind), row.revocations)


def end_codes(connection: sa.Connection, player: str, only: CodeKind | None = None) -> None:
    of_kind = [_code.kind == only] if only else []
    connection.execute(sa.delete(sign_in_codes).where(_code.player == player, *of_kind))


def end_links_given_by(connection: sa.Connection, operator: str) -> None:
    """One who is no longer trusted may have kept them. A link is made at the very time of its act."""
    act = operator_acts.c
    given = sa.exists().where(
        act.operator == operator,
        act.kind == "sign_in_link",
        act.player == _code.player,
        act.at == _code.expires_at - SIGN_IN_LINK_MS,
    )
    connection.execute(sa.delete(sign_in_codes).where(_code.kind == "link", given))
