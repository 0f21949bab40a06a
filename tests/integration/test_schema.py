"""The migrations, on both databases."""

import zlib

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from lettrine.records import statistics
from lettrine.records.accounts import list_leaving
from lettrine.records.engine import engine_for, migrate, upgrade
from lettrine.records.schema import games, metadata
from lettrine.rules.events import Moved
from lettrine.rules.presets import Rules
from lettrine.runtime.settings import Settings, SettingsError
from tests.support.logs import finished


@pytest.fixture
def engine(database_url):
    opened = engine_for(Settings(database_url=database_url))
    yield opened
    opened.dispose()


def test_the_migrations_give_the_schema_that_the_code_expects(engine):
    migrate(engine)
    migrate(engine)

    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_from_a_newer_release_is_refused(engine):
    migrate(engine)
    with engine.begin() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '999'"))

    with pytest.raises(SettingsError, match="newer Lettrine"):
        migrate(engine)


def test_those_banned_or_deleted_under_revision_2_are_then_taken_out_of_play(engine):
    with engine.begin() as connection:
        upgrade(connection, "2")
        connection.execute(
            sa.text(
                "INSERT INTO players (id, name, kind, banned) VALUES ('banned', 'A', 'account', TRUE),"
                " ('deleted', '', 'deleted', FALSE), ('staying', 'C', 'account', FALSE)"
            )
        )

    migrate(engine)

    with engine.connect() as connection:
        assert list_leaving(connection, 10).keys() == {"banned", "deleted"}


def test_games_archived_before_profiles_had_statistics_are_counted_once_and_a_withdrawn_move_is_not(engine):
    lines = finished("en", Rules(challenge="five"))
    withdrawn, *stood = [line.event for line in lines if isinstance(line.event, Moved)]
    assert len(withdrawn.tiles) == 7
    with engine.begin() as connection:
        upgrade(connection, "2")
        logs = {"game-1": zlib.compress(b"\n".join(line.text for line in lines)), "damaged": b"?"}
        connection.execute(
            games.insert(), [{"id": id, "ended_at": 0, "log": log} for id, log in logs.items()]
        )

    migrate(engine)

    with engine.begin() as connection:
        assert [statistics.count_older_games(connection) for _ in range(2)] == [True, False]
        found = statistics.fetch_statistics(connection, ("ann", "bob")[withdrawn.seat])
    assert (found.games, found.average_score, found.bingos_a_game) == (
        1,
        lines[-1].event.scores[withdrawn.seat],
        0,
    )
    assert found.best_move.score == max(each.score for each in stood if each.seat == withdrawn.seat)
