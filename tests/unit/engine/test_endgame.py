from functools import cache
from itertools import count, islice

from msgspec.structs import replace

from lettrine.engine.bots import choose
from lettrine.engine.choice import MoveChoice
from lettrine.rules.board import with_tiles
from lettrine.rules.score import rack_value
from lettrine.rules.tiles import TILE_SETS
from tests.unit.engine.seats import engine, listed, position_at, real_table, take

VALUES = TILE_SETS["en"].values


def short_endgames():
    """Yield self-played positions in which few enough tiles are left to try everything."""
    for seed in count():
        table = real_table(seed=seed).start()
        while not table.game.over:
            position = position_at(table)
            if not position.bag and len(position.rack) in (2, 3) and len(position.unseen) in (2, 3):
                yield position
                break
            take(table, choose(engine("en"), position, "casual", table.game.turn, 0))


def gains(position):
    """Return what each turn gains under perfect play, by plain minimax. A skip is None."""

    @cache
    def turns(board, rack, other, skipped):
        lost, won = rack_value(rack, VALUES), rack_value(other, VALUES)
        found = {None: won - lost if skipped else -max(turns(board, other, rack, True).values())}
        for tiles, score, leave in listed(
            engine("en").graph("common"), replace(position, board=board, rack=rack)
        ):
            if leave:
                found[tiles] = score - max(turns(with_tiles(board, tiles), other, leave, False).values())
            else:
                found[tiles] = score + 2 * won
        return found

    return turns(position.board, position.rack, position.unseen, False)


def test_master_finds_the_best_ending_where_expert_does_not(monkeypatch):
    # With the common words alone, there are few enough moves for plain minimax.
    monkeypatch.setitem(engine("en")._graphs, "whole", engine("en").graph("common"))
    missed = {"expert": 0, "master": 0}
    for position in islice(short_endgames(), 8):
        gain = gains(position)
        for level in missed:
            choice = choose(engine("en"), position, level, 0, 60, 10**6)
            missed[level] += (
                max(gain.values()) - gain[choice.tiles if isinstance(choice, MoveChoice) else None]
            )
    assert missed["master"] == 0
    assert missed["expert"] > 0
