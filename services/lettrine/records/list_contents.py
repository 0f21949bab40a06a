"""The words of the lists, by hash. A list arrives in parts, and counts only once it is whole."""

import sqlalchemy as sa

from lettrine.errors import Refused, Unavailable
from lettrine.lexicons.parts import count_parts, part_of, unpacked
from lettrine.lexicons.wordlist import WordList
from lettrine.messages.dictionary import ListPart
from lettrine.records.engine import insert, lock
from lettrine.records.schema import word_list_parts as parts
from lettrine.records.schema import word_lists as lists

AWAITED_MS = 3_600_000
"""After this long, the parts of a list that was refused, or never finished, are deleted."""
LOCK = "lexicons"

_IS_WHOLE = lists.c.awaited_since.is_(None)


def whole_lists(connection: sa.Connection) -> set[str]:
    """The schema can be of any age."""
    if not sa.inspect(connection).has_table(lists.name):
        return set()
    return set(connection.scalars(sa.select(lists.c.sha256).where(_IS_WHOLE)))


def expect(connection: sa.Connection, hashes: list[str], at: int) -> list[str]:
    """Return those that are not whole."""
    lock(connection, LOCK)
    whole = set(connection.scalars(sa.select(lists.c.sha256).where(_IS_WHOLE, lists.c.sha256.in_(hashes))))
    missing = [sha256 for sha256 in hashes if sha256 not in whole]
    if missing:
        rows = [{"sha256": sha256, "parts": 0, "awaited_since": at} for sha256 in missing]
        connection.execute(insert(connection, lists).on_conflict_do_nothing(), rows)
    return missing


def store_part(connection: sa.Connection, part: ListPart, at: int) -> None:
    """A part that is there is written again, which mends it if it was damaged."""
    lock(connection, LOCK)
    awaited = {"parts": part.count, "awaited_since": at}
    connection.execute(
        insert(connection, lists)
        .values(sha256=part.sha256, **awaited)
        .on_conflict_do_update(index_elements=["sha256"], set_=awaited, where=~_IS_WHOLE)
    )
    connection.execute(
        insert(connection, parts)
        .values(sha256=part.sha256, number=part.number, compressed=part.compressed)
        .on_conflict_do_update(index_elements=["sha256", "number"], set_={"compressed": part.compressed})
    )
    abandoned = sa.select(lists.c.sha256).where(lists.c.awaited_since < at - AWAITED_MS)
    connection.execute(sa.delete(parts).where(parts.c.sha256.in_(abandoned)))
    connection.execute(sa.delete(lists).where(lists.c.sha256.in_(abandoned)))


def keep(connection: sa.Connection, sha256: str) -> None:
    lock(connection, LOCK)
    arrived = sa.select(sa.func.count()).where(parts.c.sha256 == sha256).scalar_subquery()
    complete = sa.update(lists).where(lists.c.sha256 == sha256, lists.c.parts > 0, lists.c.parts == arrived)
    if not connection.execute(complete.values(awaited_since=None)).rowcount:
        raise Unavailable("a part of the word list has not arrived")


def store_whole(connection: sa.Connection, words: WordList, at: int) -> None:
    content = words.content()
    count = count_parts(content)
    for number in range(count):
        store_part(connection, ListPart(words.sha256, number, count, part_of(content, number)), at)
    keep(connection, words.sha256)


def fetch_part(connection: sa.Connection, sha256: str, number: int, at: int) -> ListPart:
    row = connection.execute(sa.select(lists).where(lists.c.sha256 == sha256)).first()
    if row is None or (row.awaited_since is not None and row.awaited_since < at - AWAITED_MS):
        raise Refused("not_found", f"The server has no word list {sha256}.")
    if row.awaited_since is not None:
        raise Unavailable("the word list is still being stored")
    wanted = sa.select(parts.c.compressed).where(parts.c.sha256 == sha256, parts.c.number == number)
    if (compressed := connection.scalar(wanted)) is None:
        raise Unavailable(f"the stored word list {sha256} is damaged")
    return ListPart(sha256, number, row.parts, compressed)


def read_words(connection: sa.Connection, sha256: str) -> WordList:
    """Raise LookupError unless the stored parts make the list with this hash."""
    stored = sa.select(parts.c.compressed).where(parts.c.sha256 == sha256).order_by(parts.c.number)
    return unpacked(b"".join(connection.scalars(stored)), sha256)
