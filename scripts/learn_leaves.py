"""Learn what leaves are worth, by self-play: `python -m scripts.learn_leaves [en|fr] [classic|club]`.

A rack is worth the equity of its best turn, less that of the average rack on the same board. A
leave is worth the average rack that holds it. Equity itself counts the next leave, so this goes
in rounds, from values of zero: play games with the values so far, try random racks on their
boards, and fit new values to every part of every rack, by least squares.
"""

import argparse
import json
from collections.abc import Iterator
from itertools import islice, product
from math import comb
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, cast, get_args

import numba
import numpy as np
from numpy.typing import NDArray

from lettrine.engine.generator import Found, Generator, after, found_at, part_of
from lettrine.engine.kernels.layout import BLANK, PARTS, Record, Records
from lettrine.engine.kernels.nodes import SYMBOL
from lettrine.engine.kernels.worth import KINDS, LEAVE_MODEL, VOWELS, best_of, value_leaves
from lettrine.engine.leaves import HUNDREDTHS, leaves_file
from lettrine.engine.library import Engine, Engines
from lettrine.engine.position import alone
from lettrine.lexicons.builtin import shipped
from lettrine.rules.board import EMPTY_BOARD
from lettrine.rules.presets import PRESETS, Preset
from lettrine.rules.tiles import RACK_SIZE, Language

BOARDS_BY_ROUND = (200, 200, 400, 400, 800, 2000, 4000, 10_000)
RACKS_A_BOARD = 16
# How much of the earlier rounds' evidence a round keeps.
MEMORY = 0.5
# A pair's term is pulled to zero as if by this many racks.
PRIOR_RACKS = 40

PAIRS_AT = KINDS
VOWELS_AT = PAIRS_AT + KINDS * KINDS
TERMS = VOWELS_AT + 8

Numbers = NDArray[np.float64]


class Player:
    """Takes the turn with the most equity, by the values so far."""

    def __init__(self, generator: Generator, model: Record) -> None:
        self._generator, self._model, self._worth = generator, model, np.zeros(PARTS)

    def turn(self, board: bytes, rack: bytes) -> tuple[Found | None, int, float]:
        """Return the move, or None for a swap; the part of the rack kept; and the equity."""
        worth = self._worth
        value_leaves(rack, self._model, worth)
        kept = int(worth[:-1].argmax())
        if len(moves := self._generator.moves(board, rack)):
            move = found_at(moves, best_of(moves, worth))
            if move.score + worth[move.kept] >= worth[kept]:
                return move, move.kept, move.score + worth[move.kept]
        return None, kept, worth[kept]

    def boards(self, tiles: bytes, random: Random) -> Iterator[tuple[bytes, list[int]]]:
        """Play game after game until the bag runs low. Yield each board, and the tiles that are off it."""
        while True:
            board, bag, leaves = "".join(EMPTY_BOARD).encode(), list(tiles), [b"", b""]
            while len(off_board := [*bag, *b"".join(leaves)]) >= 3 * RACK_SIZE:
                yield board, off_board
                random.shuffle(bag)
                leave = leaves.pop(0)
                rack = bytes(sorted([*leave, *[bag.pop() for _ in range(RACK_SIZE - len(leave))]]))
                move, kept, _ = self.turn(board, rack)
                leaves.append(part_of(rack, kept))
                if move:
                    board = after(board, move)
                else:
                    bag += part_of(rack, ~kept)


def _add_rack(rack: bytes, value: float, products: Numbers, sums: Numbers) -> None:
    """Add each part of a sorted rack to the normal equations of its size."""
    kinds, terms = np.zeros(RACK_SIZE, np.int64), np.zeros(32, np.int64)
    for kept in range(1, PARTS - 1):
        size = vowels = count = 0
        for slot in range(RACK_SIZE):
            if kept >> slot & 1:
                kind = kinds[size] = 0 if rack[slot] == BLANK else rack[slot] & SYMBOL
                for earlier in range(size):
                    terms[count + earlier] = PAIRS_AT + kinds[earlier] * KINDS + kind
                terms[count + size] = kind
                size, vowels, count = size + 1, vowels + (VOWELS >> kind & 1), count + size + 1
        terms[count] = VOWELS_AT + vowels
        for one in range(count + 1):
            sums[size, terms[one]] += value
            for other in range(count + 1):
                products[size, terms[one], terms[other]] += 1


add_rack = cast(Any, numba.njit)(_add_rack)


def fitted(products: Numbers, sums: Numbers) -> Records:
    model = np.zeros(1, LEAVE_MODEL)
    for size in range(1, RACK_SIZE):
        prior = np.ones(TERMS)
        prior[PAIRS_AT:VOWELS_AT] = PRIOR_RACKS * comb(RACK_SIZE - 2, max(0, size - 2))
        terms = np.linalg.solve(products[size] + np.diag(prior), sums[size])
        model["tiles"][0, size] = terms[:PAIRS_AT]
        model["pairs"][0, size] = terms[PAIRS_AT:VOWELS_AT].reshape(KINDS, KINDS)
        model["vowels"][0, size] = terms[VOWELS_AT:]
    return model


def learn(engine: Engine, preset: Preset) -> Records:
    opening = alone(EMPTY_BOARD, "", engine.language, PRESETS[preset])
    generator, random = Generator(engine.graph(), opening), Random(f"leaves {engine.language} {preset}")
    model = np.zeros(1, LEAVE_MODEL)
    products, sums = np.zeros((RACK_SIZE, TERMS, TERMS)), np.zeros((RACK_SIZE, TERMS))
    for boards in BOARDS_BY_ROUND:
        products *= MEMORY
        sums *= MEMORY
        player = Player(generator, model[0])
        for board, off_board in islice(player.boards(opening.unseen.encode(), random), boards):
            racks = [bytes(sorted(random.sample(off_board, RACK_SIZE))) for _ in range(RACKS_A_BOARD)]
            equities = [player.turn(board, rack)[2] for rack in racks]
            for rack, equity in zip(racks, equities, strict=True):
                add_rack(rack, equity - (sum(equities) - equity) / (RACKS_A_BOARD - 1), products, sums)
        model = fitted(products, sums)
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", nargs="?", choices=get_args(Language))
    parser.add_argument("preset", nargs="?", choices=get_args(Preset))
    only = parser.parse_args()
    with TemporaryDirectory() as folder:
        for language, preset in product(get_args(Language), get_args(Preset)):
            if only.language in (None, language) and only.preset in (None, preset):
                model = learn(Engines(Path(folder)).of(shipped()[language].sha256, language), preset)
                terms = np.rint(model.view(np.float64) * HUNDREDTHS).astype(int).tolist()
                leaves_file(language, preset).write_text(json.dumps(terms, separators=(",", ":")) + "\n")
                print(f"{language}, {preset}: {RACKS_A_BOARD * sum(BOARDS_BY_ROUND):,} racks", flush=True)


if __name__ == "__main__":
    main()
