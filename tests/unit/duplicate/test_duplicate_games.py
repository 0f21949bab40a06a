"""Whole games of duplicate."""

import json
from collections import Counter
from functools import cache
from itertools import product

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lettrine.rules.duplicate.variants import VARIANTS, check_placement, score_answer
from lettrine.rules.tiles import BLANK, TILE_SETS, full_bag
from tests.support import shared_data
from tests.support.words import lexicon
from tests.unit.duplicate.engine_games import engine_of, rounds
from tests.unit.engine.seats import engine


@cache
def enable_up_to(letters):
    return engine_of(word for word in shared_data.enable_words() if len(word) <= letters)


@cache
def two_letter_words(language):
    """So few words leave many racks with no move."""
    return engine_of(word for word in lexicon(language) if len(word) == 2)


def can_show(tiles, each):
    """Try every way to count the Ys and the blanks."""
    kinds = ["vc" if tile in "Y?" else "v" if tile in "AEIOU" else "c" for tile in tiles]
    return any(min(way.count("v"), way.count("c")) >= each for way in product(*kinds))


@pytest.mark.parametrize("number", range(7))
def test_the_games_of_an_independent_implementation_come_out_round_for_round(number):
    game = json.loads(shared_data.path("duplicate/vectors.jsonl").read_text().splitlines()[number])
    terms = [game[name] for name in ("seed", "language", "variant", "joker")]

    played = [
        {
            "rack": "".join(sorted(position.rack)),
            "rejected": position.rejected,
            "score": top.score,
            "tiles": [msgspec.structs.asdict(tile) for tile in top.tiles],
        }
        for position, top in rounds(*terms, enable_up_to(game["longest_word"]))
    ]

    assert played == game["rounds"]


@pytest.mark.parametrize("joker", [False, True])
@pytest.mark.parametrize("variant", VARIANTS)
@settings(max_examples=12, derandomize=True, deadline=None, database=None)
@given(
    seed=st.text(max_size=5),
    language=st.sampled_from(["en", "fr"]),
    finder=st.sampled_from([engine, two_letter_words]),
)
def test_tiles_are_conserved_racks_are_balanced_and_tops_score_as_answers_do(
    variant, joker, seed, language, finder
):
    tiles, rules = TILE_SETS[language], VARIANTS[variant]
    for position, top in rounds(seed, language, variant, joker, finder(language)):
        laid = [BLANK if square.islower() else square for square in "".join(position.board).replace(".", "")]
        waiting, pool = BLANK * max(0, position.jokers - 1), position.bag + position.rack
        words = check_placement(rules, position.board, position.rack, top.tiles)

        assert Counter([*laid, *pool, *waiting]) == Counter(full_bag(tiles))
        assert len(position.rack) == min(rules.rack_size, len(pool))
        assert can_show(position.rack, 2 if position.round <= 15 and can_show(pool, 2) else 1)
        assert not joker or position.rack.count(BLANK) == (laid.count(BLANK) < 2)
        assert score_answer(rules, words, tiles.values).total == top.score
