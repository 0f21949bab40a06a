import pytest
from msgspec.structs import replace

from lettrine.engine.bots import choose
from lettrine.engine.budget import Budget
from lettrine.engine.generator import tiles_of
from lettrine.engine.judge import Judge
from lettrine.engine.playout import Playout
from lettrine.engine.position import Opponent, SeatPosition
from lettrine.rules.board import EMPTY_BOARD, PREMIUMS, from_rack
from lettrine.rules.presets import PRESETS
from lettrine.rules.tiles import TILE_SETS, TileSet
from tests.unit.engine.seats import engine, position_at, real_table, small_engine, take


@pytest.mark.parametrize("seats", [2, 4])
def test_master_gives_up_points_to_deny_a_large_reply(tmp_path, seats):
    small = small_engine(tmp_path, "AT AX AXEEEEE EEEEEAX")
    position = SeatPosition(
        board=EMPTY_BOARD,
        rack="ATX",
        bag=40,
        score=0,
        opponents=(Opponent(7, 0),) * (seats - 1),
        tiles=TileSet(
            {"A": 1, "T": 1, "X": 1, "E": 40 + 7 * (seats - 1)}, TILE_SETS["en"].values | {"E": 20}
        ),
        premiums=PREMIUMS,
        rules=replace(PRESETS["club"], swap_min_bag=100),
    )
    words = [from_rack(choose(small, position, level, 0, 60, 600).tiles) for level in ("expert", "master")]
    assert words == ["AX", "AT"]


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("seed", range(3))
def test_an_imagined_ending_is_scored_as_the_rules_score_it(seats, seed):
    table = real_table(seats=seats, seed=seed).start()
    while table.game.bag:
        take(table, choose(engine("en"), position_at(table), "expert", 0, 0))
    order = [(table.game.to_move + step) % seats for step in range(seats)]
    judge = Judge(engine("en"), position_at(table))
    racks = [bytes(sorted(table.racks[seat].encode())) for seat in order]
    playout = Playout(judge, judge.board, racks, [table.scores[seat] for seat in order], b"")
    playout.finish(Budget(60, 100))
    while not table.game.over:
        judge = Judge(engine("en"), position_at(table))
        move = judge.best_move(judge.board, judge.rack, judge.own_worth())
        table.lay(tiles_of(judge.board, move)) if move else table.skip()
    own, *others = [table.scores[seat] for seat in order]
    assert playout.lead == own - max(others)
