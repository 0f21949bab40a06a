import gzip
import random
from functools import cache
from pathlib import Path

import pytest

from lettrine.lexicons.builtin import shipped_file
from lettrine.lexicons.prepare import open_senses
from lettrine.lexicons.senses.index import SenseIndex
from lettrine.lexicons.senses.sources import LONGEST_SENSE
from lettrine.rules.letters import plain


@cache
def senses(language):
    return SenseIndex(language, open_senses(Path("no-such-folder"), language))


def words_of(name):
    return gzip.decompress(shipped_file(name).read_bytes()).decode().split()


@pytest.mark.parametrize(("name", "share"), [("fr", 0.94), ("en-common", 0.97), ("en", 0.75)])
def test_most_words_have_a_short_sense_under_their_own_spelling(name, share):
    sample = random.Random(0).sample(words_of(name), 3000)
    found = {word: senses(name[:2]).entries(word) for word in sample}

    assert sum(map(bool, found.values())) / len(sample) >= share
    for word, entries in found.items():
        assert all(plain(it.spelling) == word and 0 < len(it.definition) <= LONGEST_SENSE for it in entries)


@pytest.mark.parametrize("language", ["fr", "en"])
def test_every_word_of_two_or_three_letters_has_a_sense(language):
    assert [
        word for word in words_of(language) if len(word) <= 3 and not senses(language).entries(word)
    ] == []


@pytest.mark.parametrize(
    ("language", "word", "spelling", "lemma"),
    [
        ("fr", "BRUMA", "bruma", "brumer"),
        ("fr", "CHEVAUX", "chevaux", "cheval"),
        ("fr", "FUSSIONS", "fussions", "être"),
        ("fr", "COEURS", "cœurs", "cœur"),
        ("fr", "TWEETAMES", "tweetâmes", "tweeter"),
        ("en", "MICE", "mice", "mouse"),
        ("en", "WENT", "went", "go"),
        ("en", "BROUGHT", "brought", "bring"),
        ("en", "STARED", "stared", "stare"),
        ("en", "CHATTED", "chatted", "chat"),
        ("en", "CARRIES", "carries", "carry"),
    ],
)
def test_a_form_has_its_accents_and_its_lemma(language, word, spelling, lemma):
    first = senses(language).entries(word)[0]

    assert (first.spelling, first.lemma, first.derived) == (spelling, lemma, False)


def test_homographs_each_have_an_entry_with_its_credit():
    entries = {entry.lemma: entry for entry in senses("fr").entries("COTE")}

    assert {"cote", "côte", "côté", "coter"} <= entries.keys()
    assert list(entries)[:2] == ["côte", "côté"]
    assert (entries["côté"].source, entries["côté"].licence) == ("Wiktionnaire", "CC BY-SA 4.0")
    assert entries["côté"].link == "https://fr.wiktionary.org/wiki/c%C3%B4t%C3%A9"


def test_what_is_left_of_a_pictures_caption_is_no_sense():
    assert senses("fr").entries("FAISONS")[0].definition.startswith("Créer")


@pytest.mark.parametrize(
    ("word", "part"),
    [
        ("COMPUTER", "machine"),
        ("OBVIOUS", "easily"),
        ("MAKE", "To cause"),
        ("BOOK", "paper"),
        ("COVID", "coronavirus"),
    ],
)
def test_an_everyday_english_word_has_todays_sense_first(word, part):
    assert part in senses("en").entries(word)[0].definition


def test_a_guess_is_marked_and_never_made_for_what_is_no_word():
    (guess,) = senses("en").entries("TEAPOTLIKE")

    assert (guess.lemma, guess.derived) == ("teapot", True)
    assert senses("en").entries("TEAPOTLIKE", is_word=False) == []
