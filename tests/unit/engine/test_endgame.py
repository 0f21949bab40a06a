from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from lettrine.engine import endgame_search
from lettrine.engine.advice import advice_of, advise
from lettrine.engine.bots import choose
from lettrine.engine.budget import Budget
from lettrine.engine.choice import MoveChoice, SkipChoice
from lettrine.engine.judge import Judge
from lettrine.engine.position import alone, facing
from lettrine.lexicons.wordlist import WordList, is_playable
from lettrine.rules.board import EMPTY_BOARD, Tile, with_tiles
from lettrine.rules.presets import PRESETS
from lettrine.rules.score import rack_value
from lettrine.rules.tiles import TILE_SETS
from tests.support import shared_data
from tests.support.table import diagram
from tests.unit.engine.seats import ending, engine, engine_of, listed, position_at, self_played, small_engine

VALUES = TILE_SETS["en"].values


def gains(graph, position):
    """Return what each turn gains under perfect play, by plain minimax. A skip is ()."""

    @cache
    def turns(board, rack, other, skipped):
        lost, won = rack_value(rack, VALUES), rack_value(other, VALUES)
        found = {(): won - lost if skipped else -max(turns(board, other, rack, True).values())}
        for tiles, score, leave in listed(graph, replace(position, board=board, rack=rack)):
            if leave:
                found[tiles] = score - max(turns(with_tiles(board, tiles), other, leave, False).values())
            else:
                found[tiles] = score + 2 * won
        return found

    return turns(position.board, position.rack, position.unseen, False)


def assert_as_minimax(searching, position, random):
    gain = gains(searching.graph(), position)
    tiles = random.choice(sorted(gain))
    advice = advise(
        searching, position, seconds=60, tried=MoveChoice(tiles) if tiles else SkipChoice(), slurs=True
    )
    assert (advice.spread, advice.exact) == (max(gain.values()), True)
    assert gain[advice.best[0].tiles] == advice.spread
    assert advice.tried.equity == gain[tiles]
    assert advice.best[0].type == "move" or list(gain.values()).count(advice.spread) == 1


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(
    words=st.sets(st.text("AKZE", min_size=2, max_size=4), min_size=6, max_size=14),
    rack=st.text("AKZEQ?", min_size=1, max_size=3),
    other=st.text("AKZEQ", min_size=1, max_size=3),
    seed=st.integers(0, 1000),
)
def test_the_solver_agrees_with_plain_minimax(tmp_path_factory, words, rack, other, seed):
    small, random, board = (
        small_engine(tmp_path_factory.getbasetemp(), " ".join(words)),
        Random(seed),
        EMPTY_BOARD,
    )
    for _ in range(2):
        if moves := listed(small.graph(), alone(board, "AAKZZEE", "en", PRESETS["club"])):
            board = with_tiles(board, random.choice(sorted(moves))[0])
    assert_as_minimax(small, ending(board, rack, other), random)


@pytest.mark.parametrize("entries", [4, 1 << 20])
def test_so_it_does_in_real_games_even_if_its_table_keeps_forgetting(monkeypatch, entries):
    # With the common words alone, there are few enough moves for plain minimax.
    monkeypatch.setitem(engine("en")._graphs, "whole", engine("en").graph("common"))
    monkeypatch.setattr(endgame_search, "MOST_ENTRIES", entries)
    positions = (
        position_at(table) for seed in range(6) for table in self_played("en", "club", seed, "beginner")
    )
    short = [each for each in positions if each.is_endgame and len(each.rack + each.unseen) <= 5]
    assert len(short) >= 3
    for position in short:
        assert_as_minimax(engine("en"), position, Random(0))


def test_the_strong_levels_lay_a_tile_at_a_time_while_their_opponent_is_stuck(tmp_path):
    small = small_engine(tmp_path, "AX AXE AXES")
    position = ending(diagram("AX", "H8"), "ES", "Q")
    by_equity = advice_of(Judge(small, position), None, 1).best[0]
    laid = [len(choose(small, position, level, 0, 60).tiles) for level in ("expert", "master")]
    assert (len(by_equity.tiles), laid) == (2, [1, 1])


def test_a_search_that_is_cut_short_claims_no_proof():
    position = next(position_at(table) for table in self_played("en", "club", 1) if not table.game.bag)
    advice = advice_of(Judge(engine("en"), position), Budget(60, 1), 3)
    assert (advice.exact, len(advice.best), advice.best[0].equity) == (False, 3, advice.spread)


def test_the_reference_endgames_are_proved():
    enable = engine_of(WordList.of(filter(is_playable, shared_data.enable_words())), "en")
    # The longest, which takes a second or two, is left to the benchmark.
    for line in filter(lambda line: line["rack"] != "HQRRTTV", shared_data.endgames()):
        position = facing(tuple(line["board"]), line["rack"], "en", PRESETS["club"])
        advice = advise(enable, position, seconds=60, count=1, slurs=True)
        assert (advice.spread, advice.exact) == (line["spread"], True)
        assert sorted(advice.best[0].tiles) in [
            sorted(Tile(**tile) for tile in best) for best in line["best"]
        ]
