"""`python -m lettrine.engine.prepare DATA_DIR`: compile and build now what a bot's turn would wait for."""

import argparse
import sys
from pathlib import Path
from typing import get_args

from lettrine.engine.graph.build import build_graph
from lettrine.engine.judge import Judge
from lettrine.engine.kernels.worth import best_of
from lettrine.engine.library import Engine, Engines
from lettrine.engine.position import alone
from lettrine.engine.vocabulary import Vocabulary
from lettrine.lexicons.store import LexiconStore
from lettrine.rules.board import EMPTY_BOARD
from lettrine.rules.presets import Rules


def prepare(data_dir: Path) -> list[str]:
    """Fill the caches, the lower levels' graphs first. Return what is wrong with any lexicon left out."""
    engines = Engines(data_dir)
    wanted = [engines.of(info.sha256, info.language) for info in LexiconStore(data_dir).list()]
    warm_up(wanted[0])
    faults = []
    for vocabulary in get_args(Vocabulary):
        for engine in wanted:
            try:
                engine.graph(vocabulary)
            except LookupError as error:
                faults.append(str(error))
    # For a list added later, should every graph above have been there already.
    build_graph(["AB"])
    return list(dict.fromkeys(faults))


def warm_up(engine: Engine) -> None:
    """Load into this process every kernel that a turn runs, compiling those that are not cached."""
    judge = Judge(engine, alone(EMPTY_BOARD, "AEST", engine.language, Rules()), "common")
    for others in (None, b""):
        best_of(judge.own_moves(), judge.worth(judge.rack, others))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m lettrine.engine.prepare", description=__doc__)
    parser.add_argument("data_dir", type=Path, metavar="DATA_DIR")
    sys.exit("\n".join(prepare(parser.parse_args().data_dir)) or None)
