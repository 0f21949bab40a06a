"""The record of what operators have done. Nothing removes an act."""

import sqlalchemy as sa

from lettrine.messages.moderation import ListActs, OperatorAct, RecordAct
from lettrine.records.engine import insert
from lettrine.records.schema import operator_acts

_act = operator_acts.c


def record(connection: sa.Connection, act: RecordAct, at: int) -> None:
    values = {name: getattr(act, name) for name in ("id", "kind", "player", "subject", "detail", "note")}
    row = insert(connection, operator_acts).values(at=at, operator=act.by, **values)
    connection.execute(row.on_conflict_do_nothing())


def is_recorded(connection: sa.Connection, id: str) -> bool:
    return connection.scalar(sa.select(_act.id).where(_act.id == id)) is not None


def list_acts(connection: sa.Connection, request: ListActs) -> list[OperatorAct]:
    page = sa.select(operator_acts).order_by(_act.at.desc(), _act.id).offset(request.after)
    if request.player:
        page = page.where(_act.player == request.player)
    if request.by:
        page = page.where(_act.operator == request.by)
    return [
        OperatorAct(row.at, row.kind, row.operator, row.player, row.subject, row.detail, row.note)
        for row in connection.execute(page.limit(request.limit))
    ]


def forget(connection: sa.Connection, player: str) -> None:
    """The acts stay, under the player's id, without the words that could name them."""
    connection.execute(sa.update(operator_acts).where(_act.player == player).values(detail="", note=""))
