"""Making a turn: the rack, the keyboard, the preview and refusals."""

from playwright.sync_api import expect

from lettrine.rules.board import Tile
from tests.browser.visitor import PHONE, move, sentence
from tests.support.api import started, turn


def test_a_refusal_says_why_and_leaves_the_tiles(visit, deal):
    game, player, _ = deal
    ada = visit(player, locale="fr-FR").open(game)
    for tiles, reason in [
        ([Tile(0, 0, "B"), Tile(0, 1, "O")], "Le premier mot doit couvrir la case centrale."),
        ([Tile(7, 7, "X"), Tile(7, 8, "B"), Tile(7, 9, "T")], "XBT n’est pas dans le dictionnaire."),
    ]:
        ada.place_by_typing(tiles)
        ada.play()
        expect(ada.status.locator(".message")).to_have_text(reason)
        expect(ada.announcements).to_contain_text(reason)
        assert ada.trial == tiles

    ada.keys("Backspace", "Backspace", "i", "Enter")
    expect(ada.status).to_contain_text(sentence("Ada a joué XI en 8H pour 18 points."))


def test_my_order_stays_and_only_covered_tiles_return_when_the_opponent_moves(visit, deal):
    game, ada, player = deal
    bo = visit(player, **PHONE).open(game)
    bo.drag(bo.slot(4), bo.slot(0))
    bo.drag(bo.slot(1), bo.slot(6))
    assert bo.rack == "NEOOUUT"
    bo.place_by_drag([Tile(6, 7, "N"), Tile(7, 7, "O"), Tile(8, 7, "T")])
    assert (bo.rack, bo.page.evaluate("scrollY")) == ("_E_OUU_", 0)

    ada.take(game, turn("move", 0, tiles=move("8G", "BOX")))
    expect(bo.status).to_contain_text("Your turn")
    assert (bo.rack, bo.trial) == ("_EOOUU_", [Tile(6, 7, "N"), Tile(8, 7, "T")])

    bo.play()
    expect(bo.history).to_have_count(2)
    assert bo.rack[:5] == "EOOUU"
    assert sorted(bo.rack) == sorted(player.view(game)["rack"])


def test_a_blank_is_asked_its_letter_once_and_scores_nothing(visit, deal):
    game, player, _ = deal
    ada = visit(player).open(game)
    ada.drag(ada.slot(0), ada.square(3, 3))
    ada.keys("Escape")
    expect(ada.dialog).to_have_count(0)
    assert ada.rack == "?TOIBIX"

    ada.place_by_drag([Tile(3, 3, "A", blank=True), Tile(7, 8, "X")])
    ada.drag(ada.square(3, 3), ada.square(7, 7))
    expect(ada.page.locator("#points")).to_have_text("16")
    ada.play()
    expect(ada.history).to_have_count(1)
    assert player.view(game)["board"][7] == ".......aX......"


def test_tapped_tiles_follow_the_cursor_and_a_tap_takes_one_back(visit, deal):
    game, player, _ = deal
    ada = visit(player, **PHONE).open(game)
    for target in (ada.square(7, 7), ada.square(7, 7), ada.slot(4), ada.slot(2), ada.slot(6)):
        ada.press(target)
    assert ada.trial == [Tile(7, 7, "B"), Tile(8, 7, "O"), Tile(9, 7, "X")]
    ada.press(ada.square(8, 7))
    assert ada.rack == "?TOI_I_"
    ada.press("#recall")
    assert ada.rack == "?TOIBIX"
    ada.press("#shuffle")
    assert ada.rack != "?TOIBIX"
    assert sorted(ada.rack) == sorted("?TOIBIX")


def test_typing_takes_accents_and_jumps_the_tiles_that_are_there(visit, deal):
    game, ada, player = deal
    ada.take(game, turn("move", 0, tiles=move("8G", "BOX")))
    bo = visit(player).open(game)
    bo.keys("ArrowLeft", "ArrowUp", "Space", "o", "o")
    bo.page.locator(":focus").dispatch_event("keydown", {"key": "é"})
    assert bo.trial == [Tile(6, 6, "O"), Tile(8, 6, "O"), Tile(9, 6, "E")]
    expect(bo.page.locator(":focus")).to_have_accessible_name("G11")
    bo.keys("z")
    expect(bo.status).to_have_text("Your rack does not hold all of those tiles.")

    bo.keys("Enter")
    expect(bo.announcements).to_contain_text(sentence("Bo played OBOE at G7 for 8 points."))
    bo.keys("2")
    expect(bo.status).to_have_text(sentence("Bo played OBOE at G7 for 8 points."))


def test_a_written_move_uses_a_blank_for_a_missing_letter(visit, deal):
    game, player, _ = deal
    ada = visit(player).open(game)
    ada.write("h7 taxi")
    expect(ada.page.locator("#points")).to_have_text("20")
    assert ada.trial == [Tile(6, 7, "T"), Tile(7, 7, "A", blank=True), Tile(8, 7, "X"), Tile(9, 7, "I")]
    ada.write("8N BOX")
    expect(ada.status).to_have_text("That runs off the board.")
    assert len(ada.trial) == 4


def test_a_french_board_has_french_squares_in_any_language(visit, server):
    game, (player, _) = started(server, lexicon="fr")
    ada = visit(player).open(game)
    expect(ada.square(7, 3)).to_have_accessible_name("H4, double letter")
    marks = [ada.square(*square).get_attribute("data-mark") for square in ((0, 0), (1, 1), (1, 5), (0, 3))]
    assert marks == ["MT", "MD", "LT", "LD"]
    ada.write(f"H4 {ada.rack.replace('?', '')[:2]}")
    expect(ada.page.locator(".trial")).to_have_count(2)
    assert [(tile.row, tile.col) for tile in ada.trial] == [(7, 3), (7, 4)]


def test_swapping_keeps_the_other_tiles_in_order(visit, deal):
    game, player, _ = deal
    ada = visit(player).open(game)
    ada.swap([4, 6])
    expect(ada.history).to_contain_text(["swapped 2 tiles (BX)"])
    assert ada.rack[:5] == "?TOII"
    assert sorted(ada.rack) == sorted(player.view(game)["rack"])


def test_skipping_and_resigning_wait_for_a_yes(visit, deal):
    game, player, _ = deal
    ada = visit(player).open(game)
    for reach, button in ((ada.choose, "#resign"), (ada.press, "#skip")):
        reach(button)
        ada.keys("Enter")
        expect(ada.dialog).to_have_count(0)
    ada.skip()
    expect(ada.status).to_contain_text(sentence("Bo is playing"))
    assert [event["type"] for event in player.events(game, after=4)] == ["skipped"]


def test_a_tap_that_just_misses_a_free_square_counts_for_it(visit, deal):
    game, ada, player = deal
    ada.take(game, turn("move", 0, tiles=move("8G", "BOX")))
    bo = visit(player, **PHONE).open(game)
    x, y = bo.centre(bo.square(7, 7))
    bo.press(bo.slot(bo.rack.index("N")))
    bo.page.touchscreen.tap(x, y)
    assert bo.trial == []
    bo.page.touchscreen.tap(x, y + 8)
    expect(bo.square(8, 7).locator(".trial")).to_be_visible()


def test_a_screen_reader_is_told_each_square_the_rack_and_the_last_move(visit, deal):
    game, ada, player = deal
    bo = visit(player).open(game)
    ada.take(game, turn("move", 0, tiles=move("8G", "BOx")))
    expect(bo.announcements).to_contain_text(sentence(f"{ada.name} played BOX at 8G for 8 points."))

    focused = bo.page.get_by_role("grid", name="Board").locator(":focus")
    for key, label in (("ArrowRight", "I8, X, blank"), ("ArrowDown", "I9, double letter"), ("End", "O9")):
        bo.keys(key)
        expect(focused).to_have_accessible_name(label)
    for key, said in (
        ("1", "Your rack: T, E, O, O, N, U, U."),
        ("2", "played BOX at 8G"),
        ("3", "8 points"),
        ("&", "Your rack: "),
        (";", "played BOX at 8G"),
        ("Space", "Down"),
        ("t", "T at O9"),
        ("Backspace", "1 tile taken back"),
        ("z", "Your rack does not hold all of those tiles."),
    ):
        bo.keys(key)
        expect(bo.announcements.locator("p").last).to_contain_text(said)
    bo.keys("?")
    expect(bo.dialog).to_contain_text("Read the rack")


def test_a_written_move_that_cannot_be_laid_is_kept_and_recall_keeps_the_focus(visit, deal):
    game, player, _ = deal
    ada = visit(player).open(game)
    ada.write("8H ZZZ")
    ada.keys("/")
    expect(ada.page.locator("#notation")).to_have_value("8H ZZZ")
    ada.keys(*"8h", "Space", *"box", "Enter")
    expect(ada.page.locator("#points")).to_have_text("24")
    ada.press("#recall")
    expect(ada.page.locator("#board :focus")).to_have_count(1)


def test_enter_plays_the_tiles_that_were_clicked_and_swaps_them_too(visit, deal):
    game, *players = deal
    ada = visit(players[0]).open(game)
    for target in (ada.square(7, 7), ada.slot(4), ada.slot(2), ada.slot(6), ada.slot(0)):
        ada.press(target)
    ada.press(ada.dialog.locator("[value=Y]"))
    expect(ada.page.locator(".trial")).to_have_count(4)
    ada.keys("Enter")
    expect(ada.status).to_contain_text(sentence("played BOXY at 8H"))

    bo = visit(players[1]).open(game)
    bo.press("#swap")
    for slot in (5, 6):
        bo.press(bo.dialog.locator(".slot").nth(slot))
    bo.keys("Enter")
    expect(bo.history.last).to_contain_text("swapped 2 tiles (UU)")

    ada.place_by_tap([Tile(0, 0, ada.rack.replace("?", "")[0])])
    ada.press("#shuffle")
    ada.keys("Enter")
    expect(ada.status).to_contain_text("must touch a tile")


def test_enter_still_presses_a_tile_that_the_keyboard_has_reached(visit, deal):
    game, player, _ = deal
    ada = visit(player).open(game)
    ada.press(ada.square(7, 7))
    ada.press(ada.slot(4))
    ada.keys("ArrowLeft", "ArrowLeft", "Enter")
    assert ada.trial == [Tile(7, 7, "B"), Tile(7, 8, "O")]
    ada.keys("Enter")
    assert ada.trial == [Tile(7, 7, "B")]

    ada.press("#swap")
    ada.press(ada.dialog.locator(".slot").first)
    ada.keys("Tab", "Enter")
    expect(ada.dialog.locator("[aria-pressed=true]")).to_have_count(2)
    ada.keys("Shift+Tab", "Enter")
    expect(ada.dialog.locator("[aria-pressed=true]")).to_have_count(1)
