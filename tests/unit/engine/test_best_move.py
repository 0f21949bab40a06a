"""The pruned search, against the full list of moves."""

from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from lettrine.engine.generator import Generator, after, encoded, found_at, part_of, tiles_of
from lettrine.engine.graph.anagrams import build_anagrams
from lettrine.engine.graph.build import build_graph
from lettrine.engine.judge import Judge
from lettrine.engine.kernels.layout import MOVE, PARTS, WORK
from lettrine.engine.kernels.rollout import set_board, take_turn
from lettrine.engine.playout import game_at
from lettrine.engine.position import alone
from lettrine.rules.board import EMPTY_BOARD, with_tiles
from lettrine.rules.presets import Rules
from lettrine.rules.tiles import TILE_SETS, TileSet
from tests.unit.engine.seats import engine, listed, position_at, real_table, self_played, take


def assert_best(graph, anagrams, position, worth):
    (board, rack), generator = encoded(position), Generator(graph, position)
    moves = generator.moves(board, rack).copy()
    best = generator.best(anagrams, board, rack, worth)
    if not len(moves):
        assert best is None
        return
    assert best.score + worth[best.kept] == pytest.approx((moves["score"] + worth[moves["kept"]]).max())
    twins = moves[(moves["tiles"] == best.tiles) & (moves["score"] == best.score)]
    assert (tiles_of(board, best), part_of(rack, best.kept)) in [
        (tiles_of(board, move), part_of(rack, move.kept))
        for move in (found_at(twins, index) for index in range(len(twins)))
    ]


@pytest.mark.parametrize(("language", "rules"), [("en", "club"), ("fr", "classic")])
def test_the_best_move_of_real_games_has_the_most_equity_of_the_full_list(language, rules):
    for seed in range(10):
        for table in self_played(language, rules, seed):
            judge = Judge(engine(language), position_at(table))
            assert_best(judge.generator.graph, judge.anagrams, judge.position, judge.own_worth())


# Three letters make a dense board, with repeated tiles and blanks that can change places with them.
@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(
    words=st.sets(
        st.text("AKZ", min_size=2, max_size=15) | st.text("AKZ", min_size=2, max_size=5), max_size=60
    ),
    racks=st.lists(st.text("AAKKZZ?", max_size=7), min_size=6, max_size=12),
    seed=st.integers(0, 1000),
)
def test_so_it_has_with_any_lexicon_values_premiums_and_leaves(words, racks, seed):
    graph, anagrams = build_graph(words), build_anagrams(words).view(np.int32)
    random, board, english = Random(seed), EMPTY_BOARD, TILE_SETS["en"]
    tiles = TileSet(english.counts, english.values | {tile: random.randrange(12) for tile in "AKZ"})
    premiums = tuple("".join(random.choices("......dtDT", k=15)) for _ in range(15))
    for rack in racks:
        position = alone(board, rack, "en", Rules(seven_tile_bonus=random.choice([0, 50, 1000])))
        position, by_leave = replace(position, tiles=tiles, premiums=premiums), {}
        leaves = [part_of(encoded(position)[1], kept) for kept in range(PARTS)]
        worth = np.array([by_leave.setdefault(leave, random.uniform(-30, 30)) for leave in leaves])
        assert_best(graph, anagrams, position, worth)
        if moves := listed(graph, position):
            board = with_tiles(board, random.choice(sorted(moves))[0])


def test_a_board_that_is_kept_up_to_date_is_as_if_surveyed_anew():
    game, table = None, real_table("en", "club", seed=0).start()
    while not table.game.over:
        judge = Judge(engine("en"), position_at(table))
        game = game_at(judge) if game is None else game
        graph, scoring, anew = judge.generator.graph, judge.generator.scoring, np.zeros(1, WORK)[0]
        best = judge.options(1, judge.own_worth())[0]
        take(table, best.choice)
        game["seats"] = 1
        take_turn(graph, np.array([best.turn], MOVE)[0], 0.0, scoring, game)
        set_board(graph, after(judge.board, best.turn), scoring, anew)
        empty = anew["tile"] == 0
        assert np.array_equal(game["board"]["tile"], anew["tile"])
        assert np.array_equal(game["board"]["anchor"], anew["anchor"])
        for field in ("allowed", "crossing"):
            assert np.array_equal(game["board"][field][empty], anew[field][empty])


@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_table_is_over_32_megabytes(language):
    assert engine(language).anagrams().nbytes < 32_000_000
