import gzip
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from lettrine.lexicons.builtin import shipped
from lettrine.lexicons.store import LexiconStore


@pytest.fixture
def store(tmp_path: Path) -> LexiconStore:
    return LexiconStore(tmp_path / "data")


def test_the_built_in_lists_are_read_without_creating_anything(store: LexiconStore, tmp_path: Path) -> None:
    assert [(info.name, info.language) for info in store.list()] == [("en", "en"), ("fr", "fr")]
    assert all(len(store.words(info.sha256)) == info.words for info in store.list())
    assert store.find("club") is None
    assert not list(tmp_path.iterdir())


def test_a_list_added_by_another_process_is_found_at_once(store: LexiconStore, tmp_path: Path) -> None:
    assert store.find("club") is None
    info = LexiconStore(tmp_path / "data").add("Club", "fr", ["ETE", "COEUR"])
    assert store.find("club") == store.find("CLUB") == store.list()[2] == info
    assert list(store.words(info.sha256)) == ["COEUR", "ETE"]


def test_adding_again_moves_the_name_and_keeps_the_old_list(store: LexiconStore) -> None:
    old = store.add("club", "en", ["CAT"])
    new = store.add("club", "en", ["DOG"])
    assert store.list()[2:] == [new]
    assert list(store.words(old.sha256)) == ["CAT"]


@pytest.mark.parametrize("name", ["en", "FR", "", "../club", ".club", "club\n", "été", "a" * 33])
def test_a_reserved_or_unsafe_name_is_refused(store: LexiconStore, tmp_path: Path, name: str) -> None:
    with pytest.raises(ValueError, match="lexicon"):
        store.add(name, "en", ["CAT"])
    assert not list(tmp_path.iterdir())


def test_an_empty_list_is_refused(store: LexiconStore) -> None:
    with pytest.raises(ValueError, match="at least one word"):
        store.add("club", "en", [])


@pytest.mark.parametrize("text", ["", "../names/club", "club\0", "club\n", "\ud800", "a" * 5000, "0" * 64])
def test_a_strange_name_or_hash_is_simply_not_found(store: LexiconStore, text: str) -> None:
    store.add("club", "en", ["CAT"])
    assert store.find(text) is None
    with pytest.raises(LookupError):
        store.words(text)


@pytest.mark.parametrize(
    "damage", [b"", b"CAT\n", gzip.compress(b"COT\n", mtime=0), gzip.compress(b"CAT", mtime=0)]
)
def test_a_damaged_list_is_never_served_and_adding_it_again_mends_it(
    store: LexiconStore, tmp_path: Path, damage: bytes
) -> None:
    info = store.add("club", "en", ["CAT"])
    next(tmp_path.rglob("*.gz")).write_bytes(damage)
    with pytest.raises(LookupError, match="damaged"):
        store.words(info.sha256)
    store.add("club", "en", ["CAT"])
    assert "CAT" in store.words(info.sha256)


def test_a_damaged_name_does_not_hide_the_others(store: LexiconStore, tmp_path: Path) -> None:
    store.add("broken", "en", ["CAT"])
    store.add("club", "en", ["DOG"])
    next(tmp_path.rglob("broken.json")).write_text("{")
    assert [info.name for info in store.list()] == ["en", "fr", "club"]


def test_built_in_lists_kept_by_racing_replicas_outlive_the_package(
    store: LexiconStore, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(LexiconStore.keep_builtins, [store] * 8))
    monkeypatch.setattr("lettrine.lexicons.store.shipped", dict)
    assert "COEUR" in store.words(shipped()["fr"].sha256)
    assert len([path for path in tmp_path.rglob("*") if path.is_file()]) == 2
