from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from lettrine.engine import generator as generator_module
from lettrine.engine.generator import Generator, encoded
from lettrine.engine.graph.build import build_graph
from lettrine.engine.position import alone
from lettrine.rules.board import EMPTY_BOARD, Tile, from_rack, with_tiles
from lettrine.rules.placement import words_made
from lettrine.rules.presets import PRESETS, Rules
from lettrine.rules.score import score_move
from lettrine.rules.tiles import TILE_SETS, TileSet, full_bag, without
from tests.support.plain_moves import PlainGenerator
from tests.support.table import diagram
from tests.support.words import lexicon
from tests.unit.engine.seats import engine, listed

CLUB = PRESETS["club"]


def assert_the_rules_agree(position, moves, words):
    for tiles, score, leave in moves:
        made = words_made(position.board, tiles)
        assert all(word.text.upper() in words for word in made)
        bonus = position.rules.seven_tile_bonus
        assert score_move(made, position.tiles.values, position.premiums, bonus).total == score
        assert sorted(from_rack(tiles) + leave) == sorted(position.rack)


def assert_the_plain_generator_agrees(position, moves, plain, language):
    expected = plain.moves(position.board, position.rack, language, position.rules.seven_tile_bonus)
    assert sorted((tiles, score) for tiles, score, _ in moves) == sorted(expected)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_random_game_has_the_plain_generators_moves_and_the_rules_accept_them_all(language):
    random, board = Random(language), EMPTY_BOARD
    # All the short words and some of the long, since the plain generator is slow to load the rest.
    plain = PlainGenerator(word for word in lexicon(language) if len(word) < 6 or random.random() < 0.1)
    graph = build_graph(plain.words)
    bag = list(full_bag(TILE_SETS[language]))
    while len(bag) > 1:
        position = alone(board, "".join(random.sample(bag, min(7, len(bag)))), language, CLUB)
        moves = listed(graph, position)
        assert_the_plain_generator_agrees(position, moves, plain, language)
        assert_the_rules_agree(position, moves, plain.words)
        if not moves:
            break
        tiles = max(random.choices(moves, k=20), key=lambda move: len(move[0]))[0]
        board, bag = with_tiles(board, tiles), list(without("".join(bag), from_rack(tiles)))
    assert len(bag) < 15


# Three letters make a dense board, with repeated tiles and blanks that can change places with them.
@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(
    words=st.sets(
        st.text("AKZ", min_size=2, max_size=15) | st.text("AKZ", min_size=2, max_size=4), max_size=40
    ),
    racks=st.lists(st.text("AKZ?", max_size=7), min_size=4, max_size=8),
    language=st.sampled_from(["en", "fr"]),
    random=st.randoms(),
)
def test_any_lexicon_and_rack_give_the_plain_generators_moves(words, racks, language, random):
    graph, plain, board = build_graph(words), PlainGenerator(words), EMPTY_BOARD
    for rack in racks:
        position = alone(board, rack, language, CLUB)
        moves = listed(graph, position)
        assert_the_plain_generator_agrees(position, moves, plain, language)
        assert_the_rules_agree(position, moves, words)
        if moves:
            board = with_tiles(board, random.choice(sorted(moves))[0])


def test_one_tile_that_makes_two_words_is_listed_once():
    position = alone(diagram("AT X.", "H8"), "I", "en", CLUB)
    assert listed(build_graph(["AT", "AX", "TI", "XI"]), position).count(((Tile(8, 8, "I"),), 13, "")) == 1


def test_a_word_may_fill_a_whole_line():
    board = diagram(".BSENTMINDEDNE.", "A8")
    moves = listed(build_graph(["ABSENTMINDEDNES"]), alone(board, "AS", "en", CLUB))
    assert [tiles for tiles, *_ in moves] == [(Tile(7, 0, "A"), Tile(7, 14, "S"))]


def test_values_premiums_and_the_bonus_are_the_games_own():
    random, english = Random(1), TILE_SETS["en"]
    position = replace(
        alone(diagram("HOUSE", "F8"), "AEINRS?", "en", Rules(seven_tile_bonus=123)),
        tiles=TileSet(english.counts, {tile: random.randrange(30) for tile in english.values}),
        premiums=tuple("".join(random.choices("...dtDT", k=15)) for _ in range(15)),
    )
    moves = listed(engine("en").graph("common"), position)
    assert any(len(tiles) == 7 for tiles, *_ in moves)
    assert_the_rules_agree(position, moves, lexicon("en"))


def test_a_search_that_outgrows_its_memory_starts_again_with_more(monkeypatch):
    position = alone(diagram("HOUSE", "F8"), "AEST?", "en", CLUB)
    expected = listed(engine("en").graph(), position)
    monkeypatch.setattr(generator_module, "_FIRST_ROOM", 4)
    monkeypatch.setattr(generator_module, "_room", generator_module._Room())
    assert listed(engine("en").graph(), position) == expected


def test_threads_do_not_disturb_each_other():
    positions = [alone(diagram("HOUSE", "F8"), f"AER{letter}ST?", "en", CLUB) for letter in "BCDFGILM"]
    generator = Generator(engine("en").graph(), positions[0])

    def scores(position):
        return generator.moves(*encoded(position))["score"].tobytes()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(scores, positions * 10)) == list(map(scores, positions)) * 10


@pytest.mark.parametrize(
    ("board", "rack"),
    [(EMPTY_BOARD[1:], "A"), (diagram("A1"), "A"), (EMPTY_BOARD, "A" * 8), (EMPTY_BOARD, "É")],
)
def test_what_a_kernel_could_not_read_safely_is_refused(board, rack):
    with pytest.raises(ValueError, match="has"):
        encoded(alone(board, rack, "en", CLUB))
