"""The queries of players' cards. A card is a set of letters that has been asked, and FSRS says when again."""

from collections.abc import Collection
from datetime import UTC, datetime

import fsrs
import msgspec
import sqlalchemy as sa

from lettrine.lexicons.club_lists import club_of
from lettrine.lexicons.store import NAME
from lettrine.messages.training import AnswerQuestion, Deck, DeleteDeck, ExportCards, TrainingCard
from lettrine.records.engine import insert
from lettrine.records.private_rows import lock_for_writing
from lettrine.records.schema import training_cards

MOST_CARDS = 10_000
"""Of one player. A new one then takes the place of the one that is due last, which is the best known."""
MOST_DECKS_LISTED = 100
IDS_KEPT = 3
EXPORTED_AT_ONCE = 1000

_card = training_cards.c
_SCHEDULER = fsrs.Scheduler(enable_fuzzing=False)


def record_answer(
    connection: sa.Connection, answer: AnswerQuestion, letters: str, grade: fsrs.Rating, at: int
) -> int:
    """Return when the card is due. A repeat of one of its last few answers changes nothing."""
    lock_for_writing(connection, answer.player)
    key = {"player": answer.player, "lexicon": answer.lexicon.name, "letters": letters}
    row = connection.execute(sa.select(training_cards).filter_by(**key)).first()
    ids = msgspec.json.decode(row.last_ids, type=list[str]) if row else []
    if row and answer.id in ids:
        return int(row.due)
    if row is None:
        _make_room(connection, answer.player)
    at = max(at, row.answered_at) if row else at
    before = fsrs.Card.from_json(row.memory) if row else fsrs.Card(card_id=1)
    card, _ = _SCHEDULER.review_card(before, grade, datetime.fromtimestamp(at / 1000, UTC))
    due = round(card.due.timestamp() * 1000)
    values = {
        "answers": (row.answers if row else 0) + 1,
        "right_answers": (row.right_answers if row else 0) + (grade != fsrs.Rating.Again),
        "last_ids": msgspec.json.encode([*ids, answer.id][-IDS_KEPT:]).decode(),
        "answered_at": at,
        "due": due,
        "memory": card.to_json(),
    }
    new = insert(connection, training_cards).values(**key, **values)
    connection.execute(new.on_conflict_do_update(index_elements=list(key), set_=values))
    return due


def list_due(
    connection: sa.Connection, player: str, lexicon: str, at: int, limit: int
) -> tuple[list[str], int]:
    """Return the letters that have waited longest, and how many wait in all."""
    due = _card.player == player, _card.lexicon == lexicon, _card.due <= at
    first = sa.select(_card.letters).where(*due).order_by(_card.due, _card.letters).limit(limit)
    count = connection.execute(sa.select(sa.func.count()).where(*due)).scalar_one()
    return list(connection.scalars(first)), count


def not_yet_due(
    connection: sa.Connection, player: str, lexicon: str, among: Collection[str], at: int
) -> set[str]:
    resting = _card.player == player, _card.lexicon == lexicon, _card.letters.in_(among), _card.due > at
    return set(connection.scalars(sa.select(_card.letters).where(*resting)))


def list_decks(connection: sa.Connection, player: str, at: int) -> list[Deck]:
    decks = (
        sa.select(
            _card.lexicon,
            sa.func.count(),
            sa.func.count(sa.case((_card.due <= at, 1))),
            sa.func.min(_card.due),
        )
        .where(_card.player == player)
        .group_by(_card.lexicon)
        .order_by(_card.lexicon)
        .limit(MOST_DECKS_LISTED)
    )
    return [Deck(*row) for row in connection.execute(decks)]


def delete_deck(connection: sa.Connection, request: DeleteDeck) -> None:
    if NAME.fullmatch(request.lexicon) or club_of(request.lexicon):
        theirs = _card.player == request.player, sa.func.lower(_card.lexicon) == request.lexicon.lower()
        connection.execute(sa.delete(training_cards).where(*theirs))


def forget_cards(connection: sa.Connection, player: str, lexicon: str, letters: Collection[str]) -> None:
    theirs = _card.player == player, _card.lexicon == lexicon, _card.letters.in_(letters)
    connection.execute(sa.delete(training_cards).where(*theirs))


def export_cards(connection: sa.Connection, request: ExportCards) -> list[TrainingCard]:
    lexicon, _, letters = request.after.partition(" ")
    page = (
        sa.select(
            _card.lexicon, _card.letters, _card.answers, _card.right_answers, _card.answered_at, _card.due
        )
        .where(_card.player == request.player, sa.tuple_(_card.lexicon, _card.letters) > (lexicon, letters))
        .order_by(_card.lexicon, _card.letters)
        .limit(EXPORTED_AT_ONCE)
    )
    return [TrainingCard(*row) for row in connection.execute(page)]


def _make_room(connection: sa.Connection, player: str) -> None:
    theirs = _card.player == player
    if connection.execute(sa.select(sa.func.count()).where(theirs)).scalar_one() >= MOST_CARDS:
        last = sa.select(_card.lexicon, _card.letters).where(theirs).order_by(_card.due.desc()).limit(1)
        lexicon, letters = connection.execute(last).one()
        forget_cards(connection, player, lexicon, [letters])
