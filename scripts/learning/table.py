"""The worth of every leave, with a full bag.

A rack is worth the equity of its best turn, less that of the average rack on the same board. That is
fitted to its tiles, pairs, triples and vowels, and to the words of seven and eight letters that it
makes. A leave is worth the mean of the racks that it can become. Equity itself counts the next leave,
so this goes in rounds, from a table of zeros.
"""

from itertools import combinations
from typing import Any

import numpy as np

from lettrine.engine.kernels.anagrams import ITSELF, KEYS, completions
from lettrine.engine.kernels.racks import kind_of, tile_at
from lettrine.engine.kernels.worth import KINDS, LEAVES, STEPS, TABLE_UNIT, VOWELS
from lettrine.rules.tiles import RACK_SIZE
from scripts.learning.self_play import SelfPlay, compiled

RACKS_BY_ROUND = (48_000, 48_000, 96_000, 160_000, 320_000, 2_400_000)
_PRIOR_RACKS = 30
_TRIPLE_RATES = (0.001, 0.0003)
_PAIRS = np.array(list(combinations(range(RACK_SIZE), 2)))
_TRIPLES = np.array(list(combinations(range(RACK_SIZE), 3)))
# Terms of up to three tiles are at their ranks. Then, by number of blanks, come vowels and long words.
_PAIRS_END, _TRIPLES_END = STEPS[:3, 0].sum(), STEPS[:4, 0].sum()
_VOWEL_TERMS, _WORD_TERMS = RACK_SIZE + 1, 6
_TERMS = _PAIRS_END + 3 * (_VOWEL_TERMS + _WORD_TERMS)
_TERMS_A_RACK = RACK_SIZE + len(_PAIRS) + 1 + _WORD_TERMS


def learn_table(play: SelfPlay) -> None:
    """Fill the model's `table`, `alone` and `together`."""
    for count in RACKS_BY_ROUND:
        racks, gains = play.racks(count)
        facts = play.anagrams, play.model["share"], play.values
        products, sums = _normal_equations(racks, gains, *facts)
        terms = np.linalg.solve(products + _PRIOR_RACKS * np.eye(_TERMS), sums)
        triples = _fit_triples(racks, gains, terms, *facts)
        worth = _mean_racks(play.counts, terms, triples, *facts)
        table = np.nan_to_num(worth[:LEAVES] - worth[0])
        play.model["table"] = np.rint(table / TABLE_UNIT).clip(-127, 127)
    kinds = np.arange(KINDS)
    pairs = STEPS[0, np.minimum.outer(kinds, kinds)] + STEPS[1, np.maximum.outer(kinds, kinds)]
    play.model["alone"] = alone = table[STEPS[0]]
    play.model["together"] = np.where(table[pairs], table[pairs] - alone - alone[:, None], 0)


@compiled
def _describe(kinds: Any, anagrams: Any, share: Any, values: Any, terms: Any, amounts: Any) -> None:
    """Write a rack's terms, and how much it has of each."""
    key = blanks = vowels = points = 0
    for slot in range(RACK_SIZE):
        kind = kinds[slot]
        key, blanks, vowels = key + KEYS[kind], blanks + (kind == 0), vowels + (VOWELS >> kind & 1)
        terms[slot], points = STEPS[0, kind], points + values[kind]
    for pair in range(len(_PAIRS)):
        terms[RACK_SIZE + pair] = STEPS[0, kinds[_PAIRS[pair, 0]]] + STEPS[1, kinds[_PAIRS[pair, 1]]]
    # Each way to spell the blanks gives words of its own.
    sevens, eights = 0, 0.0
    for one in range(1, KINDS) if blanks else range(1):
        for other in range(one, KINDS) if blanks > 1 else range(1):
            found = completions(anagrams, key + KEYS[one] + KEYS[other])
            sevens += found & ITSELF
            for kind in range(1, KINDS if found > ITSELF else 1):
                eights += share[kind] * (found >> kind & 1)
    first, at = _PAIRS_END + blanks * (_VOWEL_TERMS + _WORD_TERMS), RACK_SIZE + len(_PAIRS)
    seven, eight = 1 - 0.4**sevens, 1 - np.exp(-6 * eights)
    terms[at], amounts[: at + 1] = first + vowels, 1
    for nth, amount in enumerate(
        (
            seven,
            eight,
            seven * eight,
            1.0 * (sevens > 0),
            np.log1p(4 * eights),
            max(seven, eight) * points / 10,
        )
    ):
        terms[at + 1 + nth], amounts[at + 1 + nth] = first + _VOWEL_TERMS + nth, amount


@compiled
def _unpack(rack: int, kinds: Any) -> Any:
    for slot in range(RACK_SIZE):
        kinds[slot] = kind_of(tile_at(rack, slot))
    return kinds


@compiled
def _normal_equations(racks: Any, gains: Any, anagrams: Any, share: Any, values: Any) -> Any:
    products, sums = np.zeros((_TERMS, _TERMS)), np.zeros(_TERMS)
    kinds, terms = np.zeros(RACK_SIZE, np.int64), np.zeros(_TERMS_A_RACK, np.uint64)
    amounts = np.zeros(_TERMS_A_RACK)
    for index in range(len(racks)):
        _describe(_unpack(racks[index], kinds), anagrams, share, values, terms, amounts)
        for one in range(_TERMS_A_RACK):
            sums[terms[one]] += amounts[one] * gains[index]
            for other in range(_TERMS_A_RACK):
                products[terms[one], terms[other]] += amounts[one] * amounts[other]
    return products, sums


@compiled
def _triple(kinds: Any, nth: int) -> Any:
    first, second, third = _TRIPLES[nth, 0], _TRIPLES[nth, 1], _TRIPLES[nth, 2]
    return STEPS[0, kinds[first]] + STEPS[1, kinds[second]] + STEPS[2, kinds[third]]


@compiled
def _rack_worth(kinds: Any, weights: Any, triples: Any, anagrams: Any, share: Any, values: Any) -> float:
    terms, amounts, worth = np.empty(_TERMS_A_RACK, np.uint64), np.empty(_TERMS_A_RACK), 0.0
    _describe(kinds, anagrams, share, values, terms, amounts)
    for nth in range(_TERMS_A_RACK):
        worth += weights[terms[nth]] * amounts[nth]
    for nth in range(len(_TRIPLES)):
        worth += triples[_triple(kinds, nth)]
    return worth


@compiled
def _fit_triples(racks: Any, gains: Any, weights: Any, anagrams: Any, share: Any, values: Any) -> Any:
    """Triples are too many to solve for, so they follow the gradient of what the other terms leave."""
    triples, kinds = np.zeros(_TRIPLES_END), np.zeros(RACK_SIZE, np.int64)
    for rate in _TRIPLE_RATES:
        for index in range(len(racks)):
            _unpack(racks[index], kinds)
            error = gains[index] - _rack_worth(kinds, weights, triples, anagrams, share, values)
            for nth in range(len(_TRIPLES)):
                triples[_triple(kinds, nth)] += rate * error
    return triples


@compiled
def _mean_racks(counts: Any, weights: Any, triples: Any, anagrams: Any, share: Any, values: Any) -> Any:
    """Return, by rank, the mean worth of the racks that some tiles can become. Impossible ones get NaN."""
    worth, total = np.full(STEPS[:, -1].sum() + 1, np.nan), counts.sum()
    for size in range(RACK_SIZE, -1, -1):
        kinds, left = np.zeros(size, np.int64), counts.copy()
        first = STEPS[:size, 0].sum()
        for rank in range(first, STEPS[:size, -1].sum() + 1):
            if rank > first:
                _step(kinds)
            left[:] = counts
            for kind in kinds:
                left[kind] -= 1
            if left.min() < 0:
                continue
            if size == RACK_SIZE:
                worth[rank] = _rack_worth(kinds, weights, triples, anagrams, share, values)
                continue
            worth[rank] = 0
            for drawn in range(KINDS):
                if left[drawn]:
                    worth[rank] += left[drawn] / (total - size) * worth[_rank_with(kinds, drawn)]
    return worth


@compiled
def _step(kinds: Any) -> None:
    """Turn sorted tiles into those of the next rank."""
    nth = 0
    while nth + 1 < len(kinds) and kinds[nth] == kinds[nth + 1]:
        nth += 1
    kinds[:nth], kinds[nth] = 0, kinds[nth] + 1


@compiled
def _rank_with(kinds: Any, drawn: int) -> int:
    rank = before = 0
    for nth in range(len(kinds)):
        rank, before = rank + STEPS[nth + (kinds[nth] > drawn), kinds[nth]], before + (kinds[nth] <= drawn)
    return int(rank + STEPS[before, drawn])
