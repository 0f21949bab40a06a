"""The board on a phone: values that can be read, and squares that grow under a finger."""

from playwright.sync_api import expect

from lettrine.rules.board import Tile
from tests.browser.visitor import PHONE

READ_VALUE_SIZE = "tile => parseFloat(getComputedStyle(tile, '::after').fontSize)"
BOX = [Tile(7, 6, "B"), Tile(7, 7, "O"), Tile(7, 8, "X")]


def square_width(reader):
    return reader.square(7, 7).bounding_box()["width"]


def test_the_board_grows_around_a_move_and_is_whole_again_once_it_is_played(visit, deal):
    game, player, _ = deal
    ada = visit(player, **PHONE).open(game)
    touched = ada.centre(ada.square(7, 6))
    ada.place_by_tap(BOX[:1])
    assert square_width(ada) > 36
    assert max(abs(a - b) for a, b in zip(touched, ada.centre(ada.square(7, 6)), strict=True)) < 2

    # Squares that are out of sight lie under the rack, and must not take what is dropped there.
    ada.drag(ada.slot(1), ada.slot(3))
    assert ada.trial == BOX[:1]
    ada.place_by_drag(BOX[1:])
    expect(ada.status).to_contain_text("24 points for BOX")
    ada.play()
    expect(ada.history).to_have_count(1)
    assert square_width(ada) == 24
    assert ada.square(7, 6).locator(".tile").evaluate(READ_VALUE_SIZE) >= 10


def test_the_zoom_is_put_off_for_one_move_or_turned_off_for_good(visit, deal):
    game, player, _ = deal
    ada = visit(player, **PHONE).open(game)
    ada.place_by_tap(BOX[:1])
    ada.press("#zoom-out")
    ada.place_by_tap(BOX[1:2])
    assert square_width(ada) == 24
    ada.press("#recall")
    ada.place_by_tap(BOX[:1])
    assert square_width(ada) > 36

    ada.choose("#show-settings")
    ada.page.uncheck("#zoom")
    ada.open(game).place_by_tap(BOX[1:])
    assert square_width(ada) == 24
