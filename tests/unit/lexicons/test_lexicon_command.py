import hashlib
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

import pytest
from typer.testing import CliRunner, Result

from lettrine.cli.main import app
from lettrine.lexicons.builtin import shipped

COMMAND = [str(Path(sys.executable).with_name("lettrine")), "lexicon"]


def lexicon(folder: Path, arguments: str) -> Result:
    name, *rest = arguments.split()
    with chdir(folder):
        return CliRunner().invoke(app, ["lexicon", name, "--data", "data", *rest], catch_exceptions=False)


def test_an_added_list_is_reported_listed_and_exported(tmp_path: Path) -> None:
    (tmp_path / "mots.txt").write_text("été\r\ncœur\r\nfaçade\r\nporte-clés\r\n", encoding="cp1252")
    added = lexicon(tmp_path, "add club mots.txt --language fr")
    assert added.exit_code == 0
    assert "3 words" in added.stdout
    assert "Skipped 1 line with a hyphen: line 4 'porte-clés'." in added.stdout
    assert lexicon(tmp_path, "list").stdout.splitlines()[-1].split()[:3] == ["club", "fr", "3"]
    assert lexicon(tmp_path, "export club").stdout == "COEUR\nETE\nFACADE\n"


def test_a_tiny_list_is_shown_with_a_warning(tmp_path: Path) -> None:
    (tmp_path / "new.csv").write_text("1,yeet\n2,rizz\n")
    added = lexicon(tmp_path, "add club new.csv --language en --column 2").stdout
    assert "Read 2 words: RIZZ, YEET." in added
    assert "only 2 words. To add to a full lexicon, run this again with --extend en." in added


def test_a_lexicon_is_extended_by_some_words_less_others(tmp_path: Path) -> None:
    for name, words in {"base": "chat\nchien", "more": "chat\nloup", "less": "chien\nours"}.items():
        (tmp_path / name).write_text(words)
    lexicon(tmp_path, "add base base --language fr")
    added = lexicon(tmp_path, "add club more --extend base --remove less").stdout
    assert added.startswith("Added club (fr): 2 words")
    assert "Warning" not in added
    assert lexicon(tmp_path, "export club").stdout == "CHAT\nLOUP\n"


def test_a_replaced_list_is_still_exported_by_its_hash(tmp_path: Path) -> None:
    (tmp_path / "old.txt").write_text("cat")
    (tmp_path / "new.txt").write_text("dog")
    lexicon(tmp_path, "add club old.txt --language en")
    assert "replaces a list of 1 word" in lexicon(tmp_path, "add club new.txt --language en").stdout
    old = hashlib.sha256(b"CAT\n").hexdigest()
    assert lexicon(tmp_path, f"export {old}").stdout == "CAT\n"


def test_a_built_in_list_is_exported_as_hashed_with_no_data_folder(tmp_path: Path) -> None:
    exported = subprocess.check_output([*COMMAND, "export", "--data", "data", "fr"], cwd=tmp_path)
    assert hashlib.sha256(exported).hexdigest() == shipped()["fr"].sha256
    assert not list(tmp_path.iterdir())


def test_export_ends_quietly_when_its_reader_leaves() -> None:
    with subprocess.Popen(
        [*COMMAND, "export", "en"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as export:
        assert export.stdout
        assert export.stderr
        assert export.stdout.readline() == b"AA\n"
        export.stdout.close()
        assert (export.stderr.read(), export.wait()) == (b"", 0)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("export klingon", "There are: en, fr."),
        ("add en words.txt --language en", "built-in"),
        ("add ../up words.txt --language en", "cannot name a lexicon"),
        ("add club missing.txt --language en", "No such file"),
        ("add club . --language en", "Is a directory"),
        ("add club empty.txt --language en", "no playable word"),
        ("add club words.txt", "Give --language"),
        ("add club words.txt --language en --column 0", "a number from 1"),
        ("add club words.txt --extend klingon", "There are: en, fr."),
        ("add club words.txt --extend en --language fr", "leave out --language"),
        ("add club words.txt --language en --remove words.txt", "removes every word"),
        ("add club words.txt --language en --data words.txt", "not a data folder"),
        ("add club words.txt --language en --data words.txt/below", "cannot be used"),
    ],
)
def test_a_mistake_gets_one_line_and_stores_nothing(tmp_path: Path, arguments: str, cause: str) -> None:
    (tmp_path / "words.txt").write_text("cat\n")
    (tmp_path / "empty.txt").touch()
    result = lexicon(tmp_path, arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr
    assert not (tmp_path / "data").exists()


def test_words_are_removed_from_a_list_with_none_added(tmp_path: Path) -> None:
    for name, text in {"words": "cat\ndog\n", "none": "", "rude": "dog\n"}.items():
        (tmp_path / f"{name}.txt").write_text(text)
    lexicon(tmp_path, "add club words.txt --language en")

    assert lexicon(tmp_path, "add less none.txt --extend club").exit_code == 2
    assert lexicon(tmp_path, "add less none.txt --extend club --remove rude.txt").exit_code == 0
    assert lexicon(tmp_path, "export less").stdout == "CAT\n"


def test_any_lexicon_is_searched_with_no_server(tmp_path: Path) -> None:
    (tmp_path / "mots.txt").write_text("été\nétés\ncœur\n")
    lexicon(tmp_path, "add club mots.txt --language fr")

    assert lexicon(tmp_path, "search club hooks été").stdout == "ETES\n"
    assert len(lexicon(tmp_path, "search en pattern ??").stdout.split()) > 100
    refused = lexicon(tmp_path, "search club anagram a*")
    assert (refused.exit_code, refused.stderr) == (
        2,
        "lettrine: Only a pattern takes *. Write ? for a blank.\n",
    )
