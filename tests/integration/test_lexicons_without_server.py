"""What the commands do with lexicons while no server runs, on each kind of database."""

import zipfile

import pytest
from typer.testing import CliRunner

from lettrine.cli.backup import database_rows, word_lists
from lettrine.cli.main import app
from lettrine.lexicons import folder
from lettrine.lexicons.names import Holder
from lettrine.lexicons.store import LexiconStore
from lettrine.messages.stored_lexicons import SERVER
from lettrine.records import list_contents, list_names
from lettrine.records.engine import engine_for, migrate
from lettrine.runtime.settings import Settings


@pytest.fixture
def engine(database_url):
    migrate(opened := engine_for(Settings(database_url=database_url)))
    yield opened
    opened.dispose()


def lexicon(database_url, data, *arguments):
    arguments = ["lexicon", *map(str, arguments), "--data", str(data)]
    done = CliRunner().invoke(app, arguments, env={"LETTRINE_DATABASE_URL": database_url})
    assert done.exit_code == 0, done.output
    return done


def test_a_list_that_is_added_on_one_machine_is_found_on_another(engine, database_url, tmp_path):
    (tmp_path / "first").write_text("at")
    (tmp_path / "second").write_text("to")
    lexicon(database_url, tmp_path / "a", "add", "ours", tmp_path / "first", "--language", "en")

    lexicon(database_url, tmp_path / "b", "add", "ours", tmp_path / "second", "--extend", "ours")

    exported = lexicon(database_url, tmp_path / "a", "export", "ours")
    assert (exported.stdout, exported.stderr) == ("AT\nTO\n", "")


def test_a_list_that_the_database_cannot_take_stays_in_the_folder_with_a_warning(database_url, tmp_path):
    (tmp_path / "words").write_text("at")

    added = lexicon(database_url, tmp_path, "add", "ours", tmp_path / "words", "--language", "en")

    assert f"only {tmp_path} is used" in added.stderr
    assert LexiconStore(tmp_path).find("ours").words == 1


def test_a_restore_keeps_what_the_folder_had_yet_to_tell_the_database(engine, tmp_path):
    """The empty server's dictionary has taken in a club's list from a folder that survived."""
    store, lexicons = LexiconStore(tmp_path), tmp_path / "lexicons"
    store.add("withdrawn", "en", ["AT"])
    folder.mirror_names(lexicons, namings := folder.server_names_in(lexicons))
    with engine.begin() as connection:
        list_names.take_in_names(connection, namings)
    (lexicons / "names/withdrawn.json").unlink()
    added = store.add("added", "en", ["TO"])

    with zipfile.ZipFile(tmp_path / "backup.zip", "w") as bundle:
        schema, _ = database_rows.save(engine, bundle)
        word_lists.save_folder(tmp_path, bundle, but_for=set())
    with engine.begin() as connection:
        list_names.take_in_holders(connection, [Holder("a" * 64, "c1", "c1~ours")])
    with zipfile.ZipFile(tmp_path / "backup.zip") as bundle:
        database_rows.load(engine, bundle, schema)
        word_lists.load_folder(engine, bundle)

    with engine.connect() as connection:
        assert [each.lexicon for each in list_names.names_of(connection, SERVER) if not each.removed] == [
            added
        ]
        assert list(list_contents.read_words(connection, added.sha256)) == ["TO"]
