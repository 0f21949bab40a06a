"""What a server reads from a folder of lexicons, writes back to it, and caches beside it."""

import gzip
import os
from itertools import product
from string import ascii_uppercase

import msgspec
import pytest
from msgspec.structs import replace

from lettrine.lexicons import cache, folder
from lettrine.lexicons.club_lists import ClubLists
from lettrine.lexicons.info import LexiconInfo
from lettrine.lexicons.names import Holder, Naming
from lettrine.lexicons.parts import count_parts, part_of, unpacked
from lettrine.lexicons.store import LexiconStore
from lettrine.lexicons.wordlist import WordList

OURS = Naming(LexiconInfo("Ours", "en", "a" * 64, 1), at=10)
FAR_AHEAD = 2**50


@pytest.fixture
def lexicons(tmp_path):
    return tmp_path / "lexicons"


def test_the_servers_names_are_copied_replaced_and_removed(tmp_path, lexicons):
    store, second = LexiconStore(tmp_path), Naming(replace(OURS.lexicon, sha256="b" * 64), at=11)
    for naming in (OURS, second):
        folder.mirror_names(lexicons, [naming])
        assert (store.find("ours"), folder.server_names_and_withdrawals(lexicons)) == (
            naming.lexicon,
            [naming],
        )

    folder.mirror_names(lexicons, [replace(second, removed=True, at=12)])
    folder.mirror_names(lexicons, [second])

    assert (store.find("ours"), folder.server_names_and_withdrawals(lexicons)) == (None, [])


def test_a_deleted_file_withdraws_its_name_until_the_server_changes_it(lexicons):
    folder.mirror_names(lexicons, [OURS])
    (lexicons / "names/ours.json").unlink()
    folder.mirror_names(lexicons, [OURS])
    assert folder.server_names_and_withdrawals(lexicons) == [replace(OURS, removed=True, at=11)]

    folder.mirror_names(lexicons, [newer := replace(OURS, at=20)])

    assert folder.server_names_and_withdrawals(lexicons) == [newer]


@pytest.mark.parametrize("removed", [False, True])
def test_a_list_that_is_added_follows_what_the_folder_had_whatever_the_date(tmp_path, lexicons, removed):
    folder.mirror_names(lexicons, [replace(OURS, removed=removed, at=FAR_AHEAD)])

    added = LexiconStore(tmp_path).add("ours", "en", ["AT"])

    assert folder.server_names_and_withdrawals(lexicons) == [Naming(added, at=FAR_AHEAD + 1)]


def test_a_copy_does_not_overwrite_a_list_that_is_still_to_be_taken_in(tmp_path, lexicons):
    added = LexiconStore(tmp_path).add("ours", "en", ["AT"])

    folder.mirror_names(lexicons, [OURS])

    assert LexiconStore(tmp_path).find("ours") == added


def test_the_first_releases_files_are_older_than_any_change_and_damaged_ones_are_left(lexicons):
    (lexicons / "names").mkdir(parents=True)
    for name, content in {
        "ours": msgspec.json.encode(OURS.lexicon),
        "cut": b"{",
        "hashless": msgspec.json.encode(LexiconInfo("hashless", "en", "../x", 1)),
        "en": msgspec.json.encode(replace(OURS.lexicon, name="en")),
    }.items():
        (lexicons / f"names/{name}.json").write_bytes(content)

    assert folder.server_names_in(lexicons) == [replace(OURS, at=0)]


def test_a_clubs_list_is_found_with_its_holder_and_the_built_in_lists_are_not(tmp_path, lexicons):
    words = WordList.of(["AT"])
    lexicon = LexiconInfo("c1~ours", "en", words.sha256, 1)
    ClubLists(tmp_path).save("c1", lexicon, words.compressed())
    LexiconStore(tmp_path).keep_builtins()
    (lexicons / "holders/@eaDir").mkdir()

    assert [each.lexicon for each in folder.club_names_in(lexicons)] == [lexicon]
    assert folder.holders_in(lexicons) == [Holder(words.sha256, "c1", "c1~ours")]
    assert list(folder.lists_in(lexicons)) == [words.sha256]


def test_parts_fit_together_whatever_compressed_each():
    words = WordList.of(map("".join, product(ascii_uppercase[:19], repeat=4)))
    first, second = (part_of(words.content(), number) for number in range(count_parts(words.content())))

    assert len(unpacked(gzip.compress(gzip.decompress(first), 1) + second, words.sha256)) == len(words)
    with pytest.raises(LookupError, match="damaged"):
        unpacked(second + first, words.sha256)


def test_the_cache_drops_the_lists_that_came_first(tmp_path, monkeypatch):
    lists = [WordList.of([word]) for word in ("AT", "TO", "ON")]
    monkeypatch.setattr(cache, "MOST_BYTES", 2 * len(lists[0].compressed()))
    for date, words in enumerate(lists):
        cache.cache_list(tmp_path, words.sha256, words.compressed())
        os.utime(cache.cached_file(tmp_path, words.sha256), (date, date))

    assert [list(LexiconStore(tmp_path).words(each.sha256)) for each in lists[1:]] == [["TO"], ["ON"]]
    with pytest.raises(LookupError):
        LexiconStore(tmp_path).words(lists[0].sha256)
