import gzip
from pathlib import Path

import pytest

from lettrine.lexicons.builtin import shipped, shipped_file
from lettrine.lexicons.wordlist import WordList
from scripts.build_lexicons import CORRECTIONS


def load(name: str) -> WordList:
    return WordList(gzip.decompress(shipped_file(name).read_bytes()))


@pytest.mark.parametrize("name", ["en", "fr"])
def test_a_shipped_list_is_sorted_playable_and_as_its_index_says(name: str) -> None:
    words = WordList.of(load(name))
    assert (words.sha256, len(words)) == (shipped()[name].sha256, shipped()[name].words)


@pytest.mark.parametrize(
    ("name", "present", "absent"),
    [
        ("en", "QI OK ZEN JOKER COLOUR COLOR EMOJI CAFE", "LBW ETC LONDON DONT"),
        (
            "fr",
            "METRES KILOGRAMME COEUR OK ZEN YEUX SOMMES EUSSENT",
            "AVR JANV ETC AB OP KM XIV LYON PUISSEJE",
        ),
    ],
)
def test_ordinary_words_are_in_and_abbreviations_and_names_are_out(
    name: str, present: str, absent: str
) -> None:
    words = load(name)
    assert [word for word in f"{present} {absent}".split() if word in words] == present.split()


@pytest.mark.parametrize("name", ["en", "fr"])
def test_a_shipped_list_was_rebuilt_since_its_last_correction(name: str) -> None:
    words = load(name)
    lines = (CORRECTIONS / f"corrections-{name}.txt").read_text().splitlines()
    wanted = {
        word: line[0] == "+" for line in lines if line.startswith(("+", "-")) for word in line.split()[1:]
    }
    assert wanted
    assert {word: word in words for word in wanted} == wanted


def test_common_english_words_are_a_small_part_of_the_lexicon() -> None:
    common = set(load("en-common"))
    assert "HOUSE" in common
    assert "ZYZZYVA" not in common
    assert common < set(load("en"))


def test_the_manual_gives_the_counts_of_today() -> None:
    manual = (Path(__file__).parents[3] / "docs/operators/lexicons.md").read_text()
    assert all(f"{info.words:,}" in manual for info in shipped().values())
