"""The queries of blocks."""

from collections import defaultdict
from collections.abc import Sequence

import sqlalchemy as sa

from lettrine.errors import Refused
from lettrine.messages.accounts import MAX_BLOCKS
from lettrine.records.engine import insert, lock
from lettrine.records.schema import blocks

MAX_BLOCKERS = 2000
"""Of those who block one player, as many as are told. The rest are found from their own side."""

_IDS: sa.BindParameter[list[str]] = sa.bindparam("ids", expanding=True)
_BLOCKS_AROUND = (
    sa.select(blocks).where(blocks.c.player.in_(_IDS) | blocks.c.other.in_(_IDS)).limit(MAX_BLOCKERS)
)


def set_block(connection: sa.Connection, player: str, other: str, blocked: bool) -> None:
    if not blocked:
        connection.execute(sa.delete(blocks).where(blocks.c.player == player, blocks.c.other == other))
        return
    lock(connection, f"blocks of {player}")
    connection.execute(insert(connection, blocks).values(player=player, other=other).on_conflict_do_nothing())
    if len(list_blocks(connection, player)) > MAX_BLOCKS:
        raise Refused("invalid_request", f"You have blocked {MAX_BLOCKS} players. Unblock one first.")


def list_blocks(connection: sa.Connection, player: str) -> list[str]:
    blocked = sa.select(blocks.c.other).where(blocks.c.player == player).order_by(blocks.c.other)
    return list(connection.scalars(blocked))


def avoided(connection: sa.Connection, players: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """Return whom each player blocks or is blocked by."""
    found = connection.execute(_BLOCKS_AROUND, {"ids": players}).all()
    if len(found) == MAX_BLOCKERS:
        # Some were left out, and one player's many must not hide another's few.
        return {player: _avoided_by(connection, player) for player in players}
    others = defaultdict[str, set[str]](set)
    for one, other in found:
        others[one].add(other)
        others[other].add(one)
    return {player: tuple(sorted(others[player])) for player in players}


def _avoided_by(connection: sa.Connection, player: str) -> tuple[str, ...]:
    blockers = sa.select(blocks.c.player).where(blocks.c.other == player).limit(MAX_BLOCKERS)
    return tuple(sorted({*list_blocks(connection, player), *connection.scalars(blockers)}))


def forget(connection: sa.Connection, player: str) -> None:
    connection.execute(sa.delete(blocks).where((blocks.c.player == player) | (blocks.c.other == player)))
