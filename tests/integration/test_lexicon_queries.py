"""Word lists and their names, in each kind of database."""

import pytest
import sqlalchemy as sa
from msgspec.structs import replace

from lettrine.cli.doctor.database_checks import check_word_lists
from lettrine.errors import Refused, Unavailable
from lettrine.lexicons.club_lists import MOST_LISTS
from lettrine.lexicons.info import LexiconInfo
from lettrine.lexicons.names import Holder, Naming
from lettrine.lexicons.store import LexiconStore
from lettrine.lexicons.wordlist import WordList
from lettrine.messages.dictionary import ListPart
from lettrine.messages.stored_lexicons import SERVER
from lettrine.records import list_contents, list_names
from lettrine.records.list_contents import AWAITED_MS
from lettrine.records.schema import word_list_parts


def save(connection, name, word, at=100):
    words = WordList.of([word])
    list_contents.store_part(connection, ListPart(words.sha256, 0, 1, words.compressed()), at)
    list_names.name_list(connection, lexicon := LexiconInfo(name, "en", words.sha256, 1), at)
    return lexicon


def test_a_list_counts_once_whole_and_is_forgotten_if_it_never_is(connection):
    sha256, kept = "a" * 64, save(connection, "kept", "AT", at=0).sha256
    assert list_contents.expect(connection, [sha256, kept], 0) == [sha256]
    list_contents.store_part(connection, ListPart(sha256, 0, 2, b"half"), 0)
    with pytest.raises(Unavailable):
        list_contents.keep(connection, sha256)
    with pytest.raises(Unavailable):
        list_contents.fetch_part(connection, sha256, 0, 0)

    later = save(connection, "later", "TO", at=AWAITED_MS + 1).sha256

    with pytest.raises(Refused):
        list_contents.fetch_part(connection, sha256, 0, 0)
    assert set(connection.scalars(sa.select(word_list_parts.c.sha256))) == {kept, later}


def test_an_old_folder_undoes_no_replacement_and_no_removal(connection):
    old = [Naming(save(connection, name, "AT"), at=100) for name in ("Ours", "c1~ours")]
    new = save(connection, "ours", "TO", at=5)
    list_names.remove_name(connection, "c1~ours", 5)
    other = Naming(replace(new, name="c2~theirs"))

    assert list_names.take_in_names(connection, [*old, other]) == ["c2"]
    assert list_names.take_in_names(connection, [*old, other]) == []

    assert list_names.names_of(connection, SERVER) == [Naming(new, at=101)]
    assert list_names.names_of(connection, "c1") == [replace(old[1], removed=True, at=101)]


def test_a_club_holds_what_it_has_saved_and_has_so_many_lists(connection):
    first, *_ = [save(connection, f"c1~{letter}", f"A{letter.upper()}") for letter in "abcde"[:MOST_LISTS]]
    save(connection, first.name, "ZZ")
    list_names.take_in_holders(connection, [Holder(first.sha256, "c1", "c1~older")])

    assert list_names.holders_of(connection, first.sha256) == [Holder(first.sha256, "c1", first.name)]
    with pytest.raises(Refused, match="Remove one first"):
        save(connection, "c1~more", "AT")


def test_the_doctor_finds_a_damaged_list_which_adding_again_mends(connection, tmp_path):
    lexicon = save(connection, "ours", "AT")
    connection.execute(sa.update(word_list_parts).values(compressed=b"cut"))
    ((level, text),) = check_word_lists(connection, tmp_path)
    assert (level, lexicon.sha256 in text) == ("problem", True)

    save(connection, "ours", "AT")

    assert [level for level, _ in check_word_lists(connection, tmp_path)] == ["ok"]


def test_the_doctor_warns_of_a_list_until_it_is_taken_in(connection, tmp_path):
    LexiconStore(tmp_path).keep_builtins()
    LexiconStore(tmp_path).add("ours", "en", ["AT"])
    assert [level for level, _ in check_word_lists(connection, tmp_path)] == ["warning"]

    save(connection, "ours", "AT")

    assert [level for level, _ in check_word_lists(connection, tmp_path)] == ["ok"]
