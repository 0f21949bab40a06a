import gzip
import statistics
from itertools import pairwise

import pytest
from msgspec.structs import replace

from lettrine.engine.advice import advise
from lettrine.engine.analysis import best_moves
from lettrine.engine.bots import choose
from lettrine.engine.choice import MoveChoice, SkipChoice, SwapChoice
from lettrine.engine.levels import LEVELS
from lettrine.engine.position import Opponent, alone
from lettrine.engine.summary import summarise
from lettrine.engine.vocabulary import COMMON_FILES
from lettrine.rules.board import EMPTY_BOARD
from lettrine.rules.events import Moved
from lettrine.rules.presets import PRESETS, Rules
from tests.support.table import Table, diagram
from tests.unit.engine.seats import engine, position_at, real_table, self_played, small_engine, take

CLUB = PRESETS["club"]


def chosen(engine, position, level, seed=0, searches=60):
    return choose(engine, position, level, seed, 60, searches)


def played_out(table, engine, levels):
    table.start()
    while not table.game.over:
        take(table, chosen(engine, position_at(table), levels[table.game.to_move], table.game.turn))
    return table


def facing(board, rack, language="en", rules=CLUB, **changes):
    position = alone(board, rack, language, rules)
    return replace(position, **{"bag": position.bag - 7, "opponents": (Opponent(7, 0),), **changes})


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("language", "rules", "seats"), [("en", "club", 2), ("fr", "classic", 3), ("en", "classic", 4)]
)
def test_the_rules_accept_every_turn_of_a_whole_game(level, language, rules, seats):
    table = played_out(real_table(language, rules, seats), engine(language), [level] * seats)
    assert len(table.game.bag) == 0


def test_master_plays_on_when_a_leaver_has_set_tiles_aside():
    table = real_table(seats=3).start()
    while table.game.bag:
        take(table, chosen(engine("en"), position_at(table), "expert"))
    table.resign()
    assert table.game.aside
    assert played_out(table, engine("en"), ["master"] * 3).game.result.reason != "resignation"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("words", ["", "ZZZZZZZZ"])
def test_with_no_playable_word_bots_swap_until_the_game_ends(tmp_path, level, words):
    table = played_out(Table(words=set(words.split())), small_engine(tmp_path, words), [level] * 2)
    assert (table.game.result.reason, table.game.turn) == ("stalemate", 6)
    assert table.game.drawn > 14


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("rules", "kind"), [("classic", SwapChoice), ("club", SkipChoice)])
def test_a_swap_respects_a_small_bag(tmp_path, level, rules, kind):
    table = Table(rules=rules).position(racks=["QUUVVWW"], bag="AE")
    choice = chosen(small_engine(tmp_path, "AT"), position_at(table), level)
    assert isinstance(choice, kind)
    take(table, choice)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("level", ["beginner", "casual"])
def test_the_low_levels_make_only_common_words(language, level):
    common = set(gzip.decompress(COMMON_FILES[language].read_bytes()).decode().split())
    table = played_out(real_table(language), engine(language), [level] * 2)
    words = {word.word.upper() for event in table.events if isinstance(event, Moved) for word in event.words}
    assert len(words) > 20
    assert words <= common


def test_a_beginner_plays_any_word_of_a_list_with_no_common_ones(tmp_path):
    choice = chosen(small_engine(tmp_path, "QAT"), facing(EMPTY_BOARD, "AQT"), "beginner")
    assert isinstance(choice, MoveChoice)


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(LEVELS[:4])))
def test_each_level_outscores_the_one_below(weaker, stronger):
    games = [played_out(real_table(seed=seed), engine("en"), [weaker, stronger]).scores for seed in range(8)]
    assert statistics.mean(second - first for first, second in games) > 20


@pytest.mark.parametrize("level", LEVELS)
def test_the_same_seed_gives_the_same_turn_whatever_the_order_of_the_rack(level):
    turns = [
        [chosen(engine("en"), facing(diagram("HOUSE", "F8"), rack), level, seed) for seed in range(-2, 3)]
        for rack in ("ADEGLRT", "TRLGEDA")
    ]
    assert turns[0] == turns[1]


def test_expert_keeps_its_blank_rather_than_gain_a_few_points():
    position = facing(diagram("HOUSE", "F8"), "?BFGVWO")
    assert any(tile.blank for tile in best_moves(engine("en"), position, 1)[0].tiles)
    assert not any(tile.blank for tile in chosen(engine("en"), position, "expert").tiles)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_expert_swaps_a_bad_rack_but_never_into_a_stalemate(language):
    position = facing(diagram("SEL", "G8"), "IIIIUUU", language)
    assert isinstance(chosen(engine(language), position, "expert"), SwapChoice)
    for last_chance in (replace(position, idle=2), replace(position, rules=Rules(idle_rounds=1))):
        assert isinstance(chosen(engine(language), last_chance, "expert"), MoveChoice)


def test_master_stops_weighing_moves_that_all_end_the_game_alike(tmp_path):
    table = Table(seats=3).position(diagram("AT", "H8"), ["A", "V", "W"], "")
    take(table, chosen(small_engine(tmp_path, "AA"), position_at(table), "master"))
    assert table.game.result.reason == "out"


def test_master_with_no_time_plays_as_expert():
    table = real_table().start()
    while not table.game.over:
        position = position_at(table)
        choice = choose(engine("en"), position, "expert", 0, 0)
        assert choose(engine("en"), position, "master", 0, 0) == choice
        take(table, choice)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("language", "slur"), [("en", "WOP"), ("fr", "FIOTTE")])
@pytest.mark.parametrize("bag", [0, 50])
def test_a_slur_is_never_made_as_the_word_or_across_it(tmp_path, level, language, slur, bag):
    # Any move here adds an S to the slur: alone, or as part of SV going down.
    small = small_engine(tmp_path, f"{slur}S SV", language)
    table = Table(language).position(diagram(slur, "G8"), ["SV", "V"], "E" * bag)
    position = position_at(table)
    assert summarise(small, position, 0).plays >= 2
    assert not any(isinstance(chosen(small, position, level, seed), MoveChoice) for seed in range(5))


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_beginner_neither_lays_a_couple_of_points_nor_wastes_a_blank(language):
    for seed in range(3):
        for table in self_played(language, "club", seed, "beginner"):
            position = position_at(table)
            choice = chosen(engine(language), position, "beginner", table.game.turn)
            if position.bag and isinstance(choice, MoveChoice):
                score = advise(engine(language), position, seconds=0, count=1, tried=choice).tried.score
                assert score >= (13 if any(tile.blank for tile in choice.tiles) else 5)
