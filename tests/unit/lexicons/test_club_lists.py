import gzip
import random
from itertools import islice, product
from string import ascii_uppercase

import pytest

from lettrine.errors import Refused
from lettrine.lexicons import club_lists, drafting
from lettrine.lexicons.club_lists import MOST_LISTS, ClubLists, club_lexicon_name, club_of
from lettrine.lexicons.drafting import draft_of
from lettrine.lexicons.drafts import MAX_LIST_BYTES, Upload
from lettrine.lexicons.info import LexiconInfo
from lettrine.lexicons.reader import UnreadableList
from lettrine.lexicons.store import LexiconStore
from lettrine.lexicons.wordlist import WordList

BASE = WordList.of(["AN", "ZUT"]).compressed()


def save(lists, club, name, *words):
    word_list = WordList.of(words)
    lexicon = LexiconInfo(club_lexicon_name(club, name), "en", word_list.sha256, len(word_list))
    lists.save(club, lexicon, word_list.compressed())
    return lexicon


def test_a_list_that_is_replaced_and_removed_is_kept_and_stays_the_clubs(tmp_path):
    lists, store = ClubLists(tmp_path), LexiconStore(tmp_path)
    first, second = save(lists, "c1", "Ours", "AT"), save(lists, "c1", "ours", "TO")
    assert (lists.of_club("c1"), lists.of_club("c2"), lists.find("C1~OURS")) == ([second], [], second)
    assert (store.find("c1~ours"), len(store.list())) == (None, 2)

    lists.remove("c1~ours")

    assert (lists.find("c1~ours"), lists.find("c1~ours", even_if_removed=True)) == (None, second)
    assert (list(store.words(first.sha256)), lists.names_holding(first.sha256)) == (["AT"], ["c1~ours"])
    store.add("open", "en", ["AT"])
    assert lists.names_holding(first.sha256) == []


def test_a_club_has_so_many_lists_and_so_many_versions(tmp_path, monkeypatch):
    monkeypatch.setattr(club_lists, "MOST_VERSIONS", MOST_LISTS)
    lists = ClubLists(tmp_path)
    for letter in "ABCDE":
        save(lists, "c1", letter, f"A{letter}")

    with pytest.raises(Refused, match="Remove one first"):
        save(lists, "c1", "f", "AA")
    with pytest.raises(Refused, match="which is the most"):
        save(lists, "c1", "a", "ZZ")
    assert save(lists, "c1", "a", "AB") in lists.of_club("c1")


def test_no_list_is_saved_on_a_disk_that_is_nearly_full(tmp_path, monkeypatch):
    monkeypatch.setattr(club_lists, "LEAST_FREE_BYTES", 2**63)

    with pytest.raises(Refused, match="no room"):
        save(ClubLists(tmp_path), "c1", "ours", "AT")
    assert not list(tmp_path.rglob("*.gz"))


@pytest.mark.parametrize("name", ["en", "~a", "c1~", "c1~../x", "../c1~x", "c1~*", "c1~a\n"])
def test_only_a_well_formed_name_is_a_clubs(name):
    assert club_of(name) is None


def test_a_draft_says_what_was_read_and_what_it_changes():
    draft = draft_of(Upload("été\r\nan\r\nporte-clés\r\n".encode("cp1252"), None, "zut, absent", BASE))

    assert gzip.decompress(draft.compressed) == b"AN\nETE\n"
    assert (draft.changes.added, draft.changes.removed, draft.changes.read.sample) == (1, 1, ["AN", "ETE"])
    assert [(each.reason, each.examples[0].line) for each in draft.changes.read.skipped] == [("hyphen", 3)]
    assert draft_of(Upload(b"", None, "zut", BASE)).words == 1


@pytest.mark.parametrize(
    ("upload", "cause"),
    [
        (Upload(b"", None, "", BASE), "no playable word"),
        (Upload(b"", None, "an zut", BASE), "Every word would be removed"),
        (Upload(b"at", "0", "", None), "a number from 1"),
        (Upload(gzip.compress(b"a" * (MAX_LIST_BYTES + 1), 1), None, "", None), "limit is 10 MiB"),
    ],
)
def test_an_upload_that_gives_no_list_is_refused_with_the_cause(upload, cause):
    with pytest.raises(UnreadableList, match=cause):
        draft_of(upload)


def test_no_word_typed_for_removal_is_taken_for_a_heading():
    base = WordList.of(["AN", "MOT", "OR", "TOTAL", "ZUT"]).compressed()

    assert gzip.decompress(draft_of(Upload(b"", None, "mot, an, Total", base)).compressed) == b"OR\nZUT\n"


def test_random_letters_are_refused_where_as_many_regular_words_are_taken(monkeypatch):
    monkeypatch.setattr(drafting, "MAX_STORED_BYTES", 5000)
    chance = random.Random(0)
    regular = islice(product(ascii_uppercase, repeat=15), 1000)
    irregular = (chance.choices(ascii_uppercase, k=15) for _ in range(1000))
    taken, refused = (
        Upload("\n".join(map("".join, words)).encode(), None, "", None) for words in (regular, irregular)
    )

    assert draft_of(taken).words == 1000
    with pytest.raises(UnreadableList, match="too irregular"):
        draft_of(refused)
