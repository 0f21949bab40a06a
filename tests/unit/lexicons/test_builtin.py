import gzip
from pathlib import Path

import pytest

from lettrine.formats.duplicate_sheet.read import read_sheet
from lettrine.lexicons.builtin import shipped, shipped_file
from lettrine.lexicons.wordlist import WordList
from lettrine.rules.board import EMPTY_BOARD, with_tiles
from lettrine.rules.letters import plain
from lettrine.rules.placement import words_made
from scripts.build_lexicons import CORRECTIONS
from scripts.lexicons import english, labels
from tests.support import shared_data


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
        ("en", "KI KIS JA ZE COVID EYEPATCHES REBRANDING", "KG CPU XIV IRAQ DIDNT ACCOMODATE"),
        ("fr", "BA YO COVID WRAPS BADOISES ATRIAUX VAPAIENT REOUVERT", "KG BCP MDR ABJET JERKEES"),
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


@pytest.mark.parametrize("name", ["en", "fr"])
def test_a_shipped_list_was_rebuilt_since_its_last_label(name: str) -> None:
    words = load(name)
    accepted = [word for headwords in labels.accepted(name).values() for word in headwords]
    assert accepted
    assert [word for word in accepted if plain(word) not in words] == []
    assert set(accepted).isdisjoint(labels.read(name)[labels.OUT])


def test_labelled_english_words_take_their_regular_forms() -> None:
    accepted = {"alone": ["ja"], "noun": ["seax", "arity", "poboy"], "verb": ["vape"]}
    assert " ".join(english.labelled_words(accepted)) == (
        "ja seax seaxes arity arities poboy poboys vape vapes vaped vaping"
    )
    with pytest.raises(ValueError, match=r"\[nuon\] is not a label"):
        list(english.labelled_words({"nuon": ["cat"]}))


def test_french_has_the_main_word_of_most_tops_in_club_games() -> None:
    main_words = []
    for sheet in sorted(shared_data.path("duplicate").glob("[0-9]*")):
        board = EMPTY_BOARD
        for each in read_sheet(sheet.read_text("utf-8"), "fr", "standard", False):
            main_words.append(words_made(board, each.top.tiles)[0].text.upper())
            board = with_tiles(board, each.top.tiles)
    words = load("fr")
    assert sum(word in words for word in main_words) / len(main_words) >= 0.92


def test_french_gains_under_eight_per_cent_in_words_of_up_to_eight_letters() -> None:
    in_the_first_list = 103_199
    assert sum(len(word) <= 8 for word in load("fr")) < in_the_first_list * 1.08


def test_common_english_words_are_a_small_part_of_the_lexicon() -> None:
    common = set(load("en-common"))
    assert "HOUSE" in common
    assert "ZYZZYVA" not in common
    assert common < set(load("en"))


def test_the_manual_gives_the_counts_of_today() -> None:
    manual = (Path(__file__).parents[3] / "docs/operators/lexicons.md").read_text()
    assert all(f"{info.words:,}" in manual for info in shipped().values())
