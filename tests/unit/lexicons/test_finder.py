"""Every kind of search, against a plain scan of the list."""

import sqlite3
from collections import Counter
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lettrine.errors import Refused
from lettrine.lexicons.builtin import shipped
from lettrine.lexicons.finder.index import WordIndex, write_word_index
from lettrine.lexicons.finder.kinds import Kind, checked_letters
from lettrine.lexicons.finder.search import search
from lettrine.lexicons.prepare import open_words
from tests.support.words import lexicon


def index_of(words, language="en"):
    connection = sqlite3.connect(":memory:")
    write_word_index(sorted(words), language, connection)
    return WordIndex(connection)


@cache
def french():
    return WordIndex(open_words(Path("no-such-folder"), shipped()["fr"]))


def scan(words, kind, letters):
    def can_spell(word, tiles):
        return (Counter(word) - Counter(tiles)).total() <= tiles.count("?")

    fits = {
        "anagram": lambda word: len(word) == len(letters) and can_spell(word, letters),
        "plus_one": lambda word: len(word) == len(letters) + 1 and can_spell(word, letters + "?"),
        "subanagram": lambda word: len(word) <= len(letters) and can_spell(word, letters),
        "pattern": lambda word: fnmatchcase(word, letters),
        "hooks": lambda word: fnmatchcase(word[1:], letters) or fnmatchcase(word[:-1], letters),
        "benjamins": lambda word: fnmatchcase(word[3:], letters),
    }[kind]
    return sorted(
        filter(fits, words), key=lambda word: (len(word) * (-1 if kind == "subanagram" else 1), word)
    )


def every_page(index, kind, letters, limit):
    pages = [search(index, kind, letters, 0, limit)]
    while pages[-1].next is not None:
        assert len(pages[-1].words) == limit
        pages.append(search(index, kind, letters, pages[-1].next, limit))
    found = [word for page in pages for word in page.words]
    assert {page.total for page in pages} == {len(found)}
    return found


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(
    words=st.sets(
        st.text("ABZ", min_size=2, max_size=6) | st.text("ABZ", min_size=12, max_size=15), max_size=60
    ),
    data=st.data(),
    limit=st.integers(1, 9),
)
def test_every_kind_of_search_equals_a_plain_scan(words, data, limit):
    index = index_of(words)
    for kind in get_args(Kind):
        # Letters that come from a word find something far more often than letters drawn at random.
        word = data.draw(st.sampled_from(sorted(words) or ["AB"]))
        signs = [
            st.sampled_from([each, each, each, "?", "", *["*", f"*{each}"] * (kind == "pattern")])
            for each in word
        ]
        for typed in ("".join(data.draw(st.tuples(*signs))), word[1:], word[3:]):
            letters = checked_letters(kind, typed or "?")

            assert every_page(index, kind, letters, limit) == scan(words, kind, letters), (kind, letters)


@pytest.mark.parametrize(
    ("kind", "typed"),
    [("anagram", "aeinr??"), ("subanagram", "zèb?"), ("pattern", "*œu*s"), ("benjamins", "mer")],
)
def test_a_whole_lexicon_gives_what_a_scan_does(kind, typed):
    letters = checked_letters(kind, typed)
    expected = scan(lexicon("fr"), kind, letters)

    assert expected
    assert every_page(french(), kind, letters, 100) == expected


def test_the_terms_mean_what_club_players_mean():
    index = index_of(["RAT", "RATE", "BRAT", "TARE", "TAR", "AT", "KARAT", "CRAVAT", "DUNRAT"])

    assert {kind: search(index, kind, "RAT").words for kind in get_args(Kind)} == {
        "anagram": ["RAT", "TAR"],
        "subanagram": ["RAT", "TAR", "AT"],
        "pattern": ["RAT"],
        "hooks": ["BRAT", "RATE"],
        "benjamins": ["DUNRAT"],
        "plus_one": ["BRAT", "RATE", "TARE"],
    }
    assert search(index, "pattern", "*", after=50).words == []


@pytest.mark.parametrize(
    ("kind", "typed", "cause"),
    [
        ("anagram", "a*", "Only a pattern"),
        ("pattern", "a.b", "'.' is not"),
        ("hooks", " ", "1 to 15"),
        ("pattern", "a*" * 16, "1 to 15"),
    ],
)
def test_wrong_letters_are_refused_with_the_cause(kind, typed, cause):
    with pytest.raises(Refused, match=cause):
        checked_letters(kind, typed)


def test_draws_are_ranked_by_the_languages_own_tiles():
    words = ["ZZ", "WE", "EW", "MM", "GG", "EA"]
    english, in_french = index_of(words, "en"), index_of(words, "fr")

    assert [english.draw(2, rank) for rank in range(5)] == [["EA"], ["EW", "WE"], ["GG"], ["MM"], ["ZZ"]]
    assert in_french.draw(2, 2) == ["MM"]
    assert (english.count_draws(2), english.count_draws(3)) == (5, 0)
