import hashlib
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lettrine.lexicons.wordlist import WordList


def test_the_hash_is_that_of_the_sorted_words_each_ended_by_a_line_feed() -> None:
    assert WordList.of(["ZOO", "AT", "ZOO"]).sha256 == hashlib.sha256(b"AT\nZOO\n").hexdigest()


def test_every_word_and_no_neighbour_is_found_across_many_blocks() -> None:
    every = sorted("".join(letters) for size in range(2, 8) for letters in product("ABCD", repeat=size))
    words = WordList.of(every[::3])
    assert [word for word in every if word in words] == list(words) == every[::3]
    assert len(words) == len(every[::3])


@given(st.sets(st.text("AB", min_size=2, max_size=15)), st.text("ABa\n", max_size=6))
def test_a_list_answers_as_a_set_would(words: set[str], asked: str) -> None:
    assert (asked in WordList.of(words)) == (asked in words)


@pytest.mark.parametrize("asked", ["", "CA", "AT", "cat", "CAT\nDOG", "CAT\n", "CÂT", None])
def test_pieces_and_runs_of_words_are_not_words(asked: object) -> None:
    assert asked not in WordList.of(["CAT", "DOG"])


@pytest.mark.parametrize("word", ["A", "A" * 16, "cat", "ÉTÉ", "CAT\nDOG"])
def test_a_word_that_cannot_be_played_is_refused(word: str) -> None:
    with pytest.raises(ValueError, match="letters A to Z"):
        WordList.of([word])
