"""The move generator's CPU time, beside the plain one's: every move scored, from a bare board."""

import statistics
import tempfile
import time
from pathlib import Path

from lettrine.engine.bots import choose
from lettrine.engine.generator import Generator, encoded
from lettrine.engine.graph.build import build_graph
from lettrine.engine.library import Engine
from lettrine.engine.position import alone
from lettrine.lexicons.wordlist import WordList, is_playable
from lettrine.rules.presets import PRESETS
from tests.bench.measure import RUNS, report
from tests.support import shared_data
from tests.support.plain_moves import PlainGenerator
from tests.support.words import lexicon
from tests.unit.engine.seats import engine, position_at, real_table, take

POSITIONS = 300
REPEATS = 5


def own_positions(language):
    positions = []
    while len(positions) < POSITIONS:
        table = real_table(language, seed=len(positions)).start()
        while not table.game.over:
            positions.append(position_at(table))
            take(table, choose(engine(language), positions[-1], "expert", 0, 0))
    return positions[:POSITIONS]


def reference():
    words = WordList.of(filter(is_playable, shared_data.enable_words()))
    lines = shared_data.positions()
    return words, [alone(tuple(line["board"]), line["rack"], "en", PRESETS["club"]) for line in lines]


def cpu_ms(work, positions):
    """Return the mean time of `work` on a position, and the sum of what it gives."""
    start = time.process_time()
    total = sum(map(work, positions))
    return 1e3 * (time.process_time() - start) / len(positions), total


def compare(title, words, positions, language, at_most=None):
    with tempfile.TemporaryDirectory() as folder:
        generator = Generator(Engine.of_words(Path(folder), words, language).graph(), positions[0])
    plain = PlainGenerator(words)

    def count(position):
        return len(generator.moves(*encoded(position)))

    _, moves = cpu_ms(count, positions)
    fast = statistics.median(cpu_ms(count, positions * REPEATS)[0] for _ in range(RUNS))
    slow, plain_moves = cpu_ms(lambda each: len(plain.moves(each.board, each.rack, language, 50)), positions)
    assert moves == plain_moves
    print(f" {title}: {len(positions)} positions, {moves:,} moves")
    report("a position", fast, "ms", at_most=at_most)
    report("the same with the plain generator", slow, "ms")
    report("times as fast", slow / fast, at_least=170)


def main():
    print("Moves")
    if (shared_data.FOLDER / "positions.jsonl").exists():
        compare("The reference, on ENABLE", *reference(), "en", at_most=0.6)
    else:
        compare("Self-played, on en", lexicon("en"), own_positions("en"), "en")
    compare("Self-played, on fr", lexicon("fr"), own_positions("fr")[: POSITIONS // 3], "fr")
    for language in ("en", "fr"):
        words, start = lexicon(language), time.process_time()
        graph = build_graph(words)
        report(
            f"building the graph of {language}, {graph.nbytes / 1e6:.1f} MB", time.process_time() - start, "s"
        )
