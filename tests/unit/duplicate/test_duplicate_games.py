"""Whole games of duplicate, with the tops found by the plain generator."""

import json
from collections import Counter
from functools import cache

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lettrine.rules import bag
from lettrine.rules.duplicate.position import after_top, opening
from lettrine.rules.duplicate.racks import is_balanced, with_another_rack, with_rack
from lettrine.rules.duplicate.tops import ScoredMove, best_among
from lettrine.rules.duplicate.variants import VARIANTS, check_placement, score_answer
from lettrine.rules.tiles import BLANK, TILE_SETS, full_bag
from tests.support import shared_data
from tests.support.plain_moves import PlainGenerator
from tests.support.words import generator


def rounds(seed, language, variant, joker, finder):
    """Yield each round's position and top."""
    key, variant = bag.draw_key(bag.chosen_seed(seed), ()), VARIANTS[variant]
    position = with_rack(opening(TILE_SETS[language], joker), variant, key)
    while position:
        moves = [
            ScoredMove(play.tiles, play.score + variant.bonuses.get(len(play.tiles), 0))
            for play in finder.moves(position.board, position.rack, language)
            if len(play.tiles) <= variant.most_laid
        ]
        if best := best_among(moves, position.round):
            yield position, best[0]
            position = with_rack(after_top(position, best[0].tiles), variant, key)
        else:
            position = with_another_rack(position, variant, key)


@cache
def enable_up_to(letters):
    return PlainGenerator(word for word in shared_data.enable_words() if len(word) <= letters)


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
@settings(max_examples=2, derandomize=True, deadline=None)
@given(seed=st.text(max_size=5), language=st.sampled_from(["en", "fr"]))
def test_tiles_are_conserved_racks_are_balanced_and_tops_score_as_answers_do(variant, joker, seed, language):
    tiles = TILE_SETS[language]
    for position, top in rounds(seed, language, variant, joker, generator(language, 2)):
        laid = [BLANK if square.islower() else square for square in "".join(position.board).replace(".", "")]
        waiting = BLANK * max(0, position.jokers - 1)
        words = check_placement(VARIANTS[variant], position.board, position.rack, top.tiles)

        assert Counter([*laid, *position.bag, *position.rack, *waiting]) == Counter(full_bag(tiles))
        assert is_balanced(position.rack, 2 if position.round <= 15 and len(position.bag) > 30 else 1)
        assert score_answer(VARIANTS[variant], words, tiles.values).total == top.score
