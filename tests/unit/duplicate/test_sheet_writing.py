"""Sheets as we write them."""

import pytest
from msgspec.structs import replace

from lettrine.formats.duplicate_sheet.read import read_sheet
from lettrine.formats.duplicate_sheet.write import sheet_rounds, write_sheet
from lettrine.rules.board import PREMIUMS
from lettrine.rules.duplicate import events
from lettrine.rules.duplicate.evolve import begin, evolve
from lettrine.rules.duplicate.variants import VARIANTS
from lettrine.rules.tiles import TILE_SETS
from tests.unit.duplicate.engine_games import sheet_game
from tests.unit.duplicate.test_sheet_reading import CLUBS, PLAIN

FRENCH = TILE_SETS["fr"]


def with_sorted_racks(rounds):
    return [replace(each, rack="".join(sorted(each.rack))) for each in rounds]


def test_a_sheet_is_written_in_the_clubs_layout_with_its_signs_and_blanks():
    assert write_sheet(read_sheet(PLAIN, "fr", "standard", False), FRENCH, False) == CLUBS


def test_no_round_makes_an_empty_sheet():
    assert write_sheet((), FRENCH, False) == ""


@pytest.mark.parametrize("joker", [False, True])
@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_whole_game_or_its_start_reads_back_as_it_was_written(language, variant, joker):
    for seed in ("lundi", "mardi", "jeudi"):
        game = sheet_game(seed, language, variant, joker)
        for rounds in (game, game[:1]):
            read = read_sheet(write_sheet(rounds, TILE_SETS[language], joker), language, variant, joker)

            assert with_sorted_racks(read) == with_sorted_racks(rounds)


def test_a_rooms_sheet_has_its_closed_rounds_and_not_the_open_one():
    game = sheet_game("lundi")
    created = events.RoomCreated("r", "ada", "fr", "", "fr", FRENCH, PREMIUMS, "bag-v1", "", True, "standard")
    room = begin(created, 0)
    for number, each in enumerate(game, 1):
        room = evolve(room, events.RoundOpened(number, each.rack, 3 * each.rejected, 0, (each.top,)), 0)
        assert sheet_rounds(room) == game[: number - 1]
        room = evolve(room, events.RoundClosed(number, ()), 0)

    assert sheet_rounds(room) == game
    assert any(each.rejected for each in game)
