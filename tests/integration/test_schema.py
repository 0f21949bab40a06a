"""The migrations, on both databases."""

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from lettrine.records.accounts import list_leaving
from lettrine.records.engine import engine_for, migrate, upgrade
from lettrine.records.schema import metadata
from lettrine.runtime.settings import Settings, SettingsError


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
