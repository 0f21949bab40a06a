"""`python -m lettrine.engine.prepare DATA_DIR`: compile and build now what a bot's turn would wait for."""

import argparse
import math
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import get_args

import numpy as np
from msgspec.structs import replace

from lettrine.engine.budget import Budget
from lettrine.engine.endgame import solve
from lettrine.engine.generator import Generator, encoded
from lettrine.engine.graph.build import build_graph
from lettrine.engine.judge import Judge
from lettrine.engine.kernels.layout import PARTS
from lettrine.engine.kernels.worth import KINDS, value_last_tiles, value_leaves_facing
from lettrine.engine.leaves import leave_model
from lettrine.engine.library import Engine, Engines
from lettrine.engine.luck import luck_of
from lettrine.engine.position import alone, facing
from lettrine.engine.simulation import simulate
from lettrine.engine.vocabulary import Vocabulary
from lettrine.lexicons.store import LexiconStore
from lettrine.lexicons.wordlist import WordList
from lettrine.rules.board import EMPTY_BOARD
from lettrine.rules.presets import Rules


def prepare(data_dir: Path, graphs: Path | None = None) -> list[str]:
    """Fill the caches, the lower levels' graphs first. Return what is wrong with any lexicon left out."""
    engines = Engines(data_dir, graphs)
    wanted = [engines.of(info.sha256, info.language) for info in LexiconStore(data_dir).list()]
    warm_up()
    faults = []
    for vocabulary in get_args(Vocabulary):
        for engine in wanted:
            try:
                engine.graph(vocabulary)
                if vocabulary == "whole":
                    engine.anagrams()
            except LookupError as error:
                faults.append(str(error))
    return list(dict.fromkeys(faults))


def warm_up(engine: Engine | None = None) -> None:
    """Load the product's kernels, compiling those that are not cached; then an engine's graphs."""
    warm_up_generator(engine)
    with TemporaryDirectory() as folder:
        small = Engine.of_words(Path(folder), WordList.of(["AT"]), "en")
        position = facing(EMPTY_BOARD, "AT", "en", Rules())
        judge = Judge(small, position)
        luck_of(judge, "")
        simulate(judge, Random(0), Budget(math.inf, 2))
        last_tiles = replace(position.tiles, counts={"A": 2, "T": 2})
        solve(Judge(small, replace(position, tiles=last_tiles, bag=0)), Budget(math.inf, 2))
    if engine:
        engine.anagrams()


def warm_up_generator(engine: Engine | None = None) -> None:
    """Load only what lists and values moves, which is enough for tops, hints and all but looking ahead."""
    position = alone(EMPTY_BOARD, "AT", "en", Rules())
    board, rack = encoded(position)
    generator, worth = Generator(build_graph(["AT"]), position), np.zeros(PARTS)
    value_leaves_facing(rack, np.ones(KINDS, np.int64), 1, leave_model("en", 0), worth)
    value_last_tiles(rack, rack, generator.scoring, worth)
    generator.moves(board, rack)
    if engine:
        for vocabulary in get_args(Vocabulary):
            engine.graph(vocabulary)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m lettrine.engine.prepare", description=__doc__)
    parser.add_argument("data_dir", type=Path, metavar="DATA_DIR")
    parser.add_argument("graphs", type=Path, nargs="?", help="where to keep them, if not in DATA_DIR")
    arguments = parser.parse_args()
    warm_up_generator()
    print("The move generator is compiled.", flush=True)
    warm_up()
    print("The searches that look ahead are compiled.", flush=True)
    sys.exit("\n".join(prepare(**vars(arguments))) or None)
