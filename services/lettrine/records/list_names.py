"""Which list each name stands for, the server's and the clubs', and which clubs have had which lists."""

from collections.abc import Iterable

import sqlalchemy as sa
from msgspec.structs import asdict, replace

from lettrine.lexicons.club_lists import check_club_limits, club_of
from lettrine.lexicons.info import LexiconInfo
from lettrine.lexicons.names import Holder, Naming, later_than
from lettrine.messages.stored_lexicons import SERVER
from lettrine.records import list_contents
from lettrine.records.engine import insert, lock
from lettrine.records.schema import lexicon_names as names
from lettrine.records.schema import word_list_holders as holders


def names_of(connection: sa.Connection, club: str) -> list[Naming]:
    rows = connection.execute(sa.select(names).where(names.c.club == club))
    found = [Naming(LexiconInfo(r.name, r.language, r.sha256, r.words), r.removed, r.at) for r in rows]
    return sorted(found, key=lambda each: each.key)


def holders_of(connection: sa.Connection, sha256: str) -> list[Holder]:
    rows = connection.execute(sa.select(holders).where(holders.c.sha256 == sha256).order_by(holders.c.club))
    return [Holder(*row) for row in rows]


def name_list(connection: sa.Connection, lexicon: LexiconInfo, at: int) -> None:
    """In one transaction, so a club's list is never open to all, and a name never points to nothing."""
    list_contents.keep(connection, lexicon.sha256)
    club = club_of(lexicon.name)
    existing = names_of(connection, club or SERVER)
    if club:
        had = connection.scalars(sa.select(holders.c.sha256).where(holders.c.club == club))
        check_club_limits(lexicon, existing, set(had))
        adding = insert(connection, holders).values(sha256=lexicon.sha256, club=club, name=lexicon.name)
        connection.execute(
            adding.on_conflict_do_update(index_elements=["sha256", "club"], set_={"name": lexicon.name})
        )
    before = [each for each in existing if each.key == lexicon.name.lower()]
    _store(connection, Naming(lexicon, at=later_than(before, at)))


def remove_name(connection: sa.Connection, name: str, at: int) -> None:
    lock(connection, list_contents.LOCK)
    for naming in names_of(connection, club_of(name) or SERVER):
        if naming.key == name.lower() and not naming.removed:
            _store(connection, replace(naming, removed=True, at=later_than([naming], at)))


def take_in_names(connection: sa.Connection, namings: Iterable[Naming]) -> list[str]:
    """Return the clubs whose names have changed."""
    lock(connection, list_contents.LOCK)
    return sorted({club_of(each.key) or SERVER for each in namings if _store(connection, each)})


def take_in_holders(connection: sa.Connection, found: list[Holder]) -> None:
    lock(connection, list_contents.LOCK)
    if found:
        connection.execute(insert(connection, holders).on_conflict_do_nothing(), list(map(asdict, found)))


def renew_names(connection: sa.Connection, at: int) -> None:
    """Make every name as it stands later than any folder's record of it from before `at`."""
    connection.execute(sa.update(names).where(names.c.at < at).values(at=at))


def named_lists(connection: sa.Connection) -> set[str]:
    """The schema can be of any age."""
    if not sa.inspect(connection).has_table(names.name):
        return set()
    return set(connection.scalars(sa.select(names.c.sha256).where(~names.c.removed)))


def _store(connection: sa.Connection, naming: Naming) -> bool:
    """Return False, and change nothing, unless it is later than what is stored."""
    values = asdict(naming.lexicon) | {"removed": naming.removed, "at": naming.at}
    storing = (
        insert(connection, names)
        .values(club=club_of(naming.key) or SERVER, key=naming.key, **values)
        .on_conflict_do_update(index_elements=["club", "key"], set_=values, where=names.c.at < naming.at)
    )
    # Counted, since SQLite has no RETURNING before 3.35.
    return connection.execute(storing.execution_options(preserve_rowcount=True)).rowcount > 0
