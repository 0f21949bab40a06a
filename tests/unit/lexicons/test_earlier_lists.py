"""Every list that was ever shipped still opens by its hash, with no data folder."""

import gzip
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from lettrine.cli.main import app
from lettrine.client.fairness import Witness
from lettrine.lexicons import builtin
from lettrine.lexicons.builtin import difference, earlier, earlier_file, restored, shipped
from lettrine.lexicons.store import LexiconStore
from lettrine.lexicons.wordlist import WordList
from scripts import build_lexicons
from tests.support.release.files import FIXTURES, read_json

FIRST_EN = "0a61c06a90bd858bfbca1a80e43af38bb0b76096845a904399f429919b093182"
FIRST_FR = "a1326d353ac2ccc98521149b16131e1ef6ca2087a5fed6df4d141ebfb1e797a5"
RELEASE = FIXTURES / "release-fa683d7"

lists = st.sets(st.text("ABC", min_size=2, max_size=4)).map(WordList.of)


@pytest.fixture(scope="module")
def old_logs():
    games, answers = read_json(RELEASE / "contents.json")["games"], read_json(RELEASE / "answers.json.xz")
    return [
        answers["answers"][""][f"/games/{games[label]}/log"]
        for label in ("rated, resigned", "rated, in French")
    ]


@given(lists, lists)
def test_a_list_is_restored_from_its_difference_with_any_other(today, before):
    assert restored(today, difference(today, before)).sha256 == before.sha256


def test_every_earlier_list_opens_in_an_empty_folder_and_has_no_name_of_its_own(tmp_path):
    store = LexiconStore(tmp_path)
    opened = {sha256: store.words(sha256) for sha256 in earlier()}

    assert (len(opened[FIRST_EN]), len(opened[FIRST_FR])) == (257_833, 404_453)
    assert "KI" not in opened[FIRST_EN]
    assert [info.name for info in store.list()] == ["en", "fr"]
    assert opened.keys().isdisjoint(info.sha256 for info in store.list())


def test_the_audit_command_checks_the_words_of_a_released_log(old_logs, tmp_path):
    for log, sha256 in zip(old_logs, (FIRST_EN, FIRST_FR), strict=True):
        (tmp_path / "log").write_text(log, encoding="utf-8")
        result = CliRunner().invoke(app, ["audit", "--json", "--data", str(tmp_path), str(tmp_path / "log")])

        assert sha256 in log
        assert (result.exit_code, json.loads(result.stdout)["verdict"]) == (0, "verified")
        assert "words" in json.loads(result.stdout)["checked"]


def test_the_client_verifies_a_released_log(old_logs):
    commitment = json.loads(old_logs[0].splitlines()[0])["commitment"]

    assert Witness(commitment).verify(old_logs[0].encode())


@pytest.mark.parametrize("damage", [b"not gzip", gzip.compress(b"-KI\n", mtime=0)])
def test_a_damaged_difference_is_never_served(damage, tmp_path, monkeypatch):
    earlier()
    monkeypatch.setattr(builtin, "EARLIER", tmp_path)
    earlier_file("en", FIRST_EN).write_bytes(damage)

    with pytest.raises(LookupError, match="damaged: install Lettrine again"):
        LexiconStore(tmp_path).words(FIRST_EN)


def test_a_rebuild_keeps_todays_list_and_those_before_it(tmp_path, monkeypatch):
    store = LexiconStore(tmp_path)
    next_list = WordList(store.words(shipped()["en"].sha256).content() + b"ZZZZZ\n")
    monkeypatch.setattr(build_lexicons, "earlier_file", lambda _name, sha256: tmp_path / sha256)

    build_lexicons.keep_earlier("en", next_list, Path("no-such-folder"))

    kept = {path.name: restored(next_list, path.read_bytes()).sha256 for path in tmp_path.iterdir()}
    assert {FIRST_EN, shipped()["en"].sha256} <= kept.keys()
    assert list(kept) == list(kept.values())
