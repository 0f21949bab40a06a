"""The search for the best move and a rollout, beside the release's; and the time to prove an endgame."""

import statistics
import time
from itertools import islice

from lettrine.engine.advice import advise
from lettrine.engine.position import facing
from lettrine.engine.prepare import warm_up
from lettrine.rules.presets import PRESETS
from tests.bench.measure import RUNS, report
from tests.bench.moves import own_positions, reference
from tests.bench.peers import peer
from tests.bench.release import RELEASE
from tests.support import shared_data
from tests.support.words import lexicon
from tests.unit.engine.seats import engine, engine_of, position_at, self_played

CLUB = PRESETS["club"]
OWN_ENDGAMES = 40


def beside_the_release(title, words, positions, language):
    print(f" {title}: {len(positions)} positions")
    positions = [facing(each.board, each.rack, language, CLUB) for each in positions]
    with peer(words, language) as ours, peer(words, language, RELEASE) as released:
        for what, call in [("the best move by equity", "best_move_ms"), ("a rollout", "rollout_ms")]:
            # In turn, so that both meet the same machine. The first run compiles, and is left out.
            runs = [[float(each(call, positions)) for each in (ours, released)] for _ in range(RUNS + 1)][1:]
            now, before = map(statistics.median, zip(*runs, strict=True))
            report(what, now, "ms")
            report(f"the same at {RELEASE}", before, "ms")
            report("times as fast", before / now, at_least=2.2)


def endgames(title, solving, positions, seconds, spreads=None):
    warm_up(solving)
    times, proved = [], 0
    for number, position in enumerate(positions):
        start = time.process_time()
        advice = advise(solving, position, seconds=seconds, slurs=True)
        times.append(time.process_time() - start)
        proved += advice.exact
        assert not (spreads and advice.exact) or advice.spread == spreads[number], "a wrong proof"
    print(f" {title}: {len(positions)} endgames, with their ten best turns")
    report(f"proved within {seconds} s", proved, at_least=spreads and len(spreads) - 1)
    report("median time", statistics.median(times), "s", at_most=spreads and 0.3)
    report("longest time", max(times), "s")


def first_endgames(language):
    for seed in range(OWN_ENDGAMES):
        yield from islice((position_at(t) for t in self_played(language, "club", seed) if not t.game.bag), 1)


def main():
    print("The engine")
    if (shared_data.FOLDER / "endgames.jsonl").exists():
        words, positions = reference()
        beside_the_release("The reference, on ENABLE", words, positions, "en")
        lines = shared_data.endgames()
        positions = [facing(tuple(line["board"]), line["rack"], "en", CLUB) for line in lines]
        endgames("The reference", engine_of(words, "en"), positions, 30, [line["spread"] for line in lines])
    beside_the_release("Self-played, on fr", lexicon("fr"), own_positions("fr"), "fr")
    endgames("Self-played, on en, as the bag empties", engine("en"), list(first_endgames("en")), 10)
