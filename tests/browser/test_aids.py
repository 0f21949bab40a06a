"""The unseen tiles, the word checker, when aids are off, and the alerts of one's turn."""

from playwright.sync_api import expect

from tests.browser.replayer import Replayer
from tests.browser.visitor import move
from tests.support.accounts import account, reserved_game
from tests.support.api import turn
from tests.support.waiting import wait_for

COUNT_NOTES = """{
    const start = OscillatorNode.prototype.start;
    window.notes = 0;
    OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };
}"""


def test_unseen_tiles_follow_the_game_which_chimes_on_ones_turn(visit, deal):
    game, ada, player = deal
    bo = visit(player)
    bo.page.add_init_script(COUNT_NOTES)
    bo.open(game).choose("#show-settings")
    bo.page.check("#sound")
    bo.keys("Escape", "5")
    counts = bo.dialog.locator("#unseen li")
    expect(counts).to_contain_text(["B 2", "O 6", "U 2", "X 1", "blank 2"])
    sample = bo.page.evaluate("notes")

    ada.take(game, turn("move", 0, tiles=move("8G", "BOXy")))
    expect(counts).to_contain_text(["B 1", "O 5", "U 2", "X 0", "Y 2", "blank 1"])
    expect(bo.dialog).to_contain_text("89 tiles in the bag or on other racks")
    assert bo.page.evaluate("notes") == 2 * sample > 0

    for word, verdict in (("café", "CAFE is a valid word."), ("zzq", "ZZQ is not in the lexicon.")):
        bo.page.fill("#word", word)
        bo.keys("Enter")
        expect(bo.page.locator("#word-verdict")).to_have_text(verdict)
    bo.press("#short-words summary")
    words = ada.get("/lexicons/en/two-letter-words").json()["words"]
    expect(bo.page.locator("#short-words-list")).to_have_text(" ".join(words))


def test_the_checker_is_off_in_ones_own_rated_game(visit, server, deal):
    players = [account(server), account(server)]
    game = reserved_game(server, players)
    for player in players:
        player.join(game)
    reader = visit(players[0]).open(game)
    reader.press("#show-aids")
    expect(reader.page.locator("#word-verdict")).to_contain_text("off during your rated games")
    expect(reader.page.locator("#word")).to_be_disabled()
    expect(reader.page.locator("#short-words")).to_be_hidden()
    reader.keys("Escape")
    reader.square(7, 7).press(".")
    expect(reader.page.locator("#definitions")).to_contain_text("off during your rated games")

    watched, *_ = deal
    reader.open(watched).press("#show-aids")
    expect(reader.page.locator("#word-verdict")).to_contain_text("while you have a rated game")
    expect(reader.page.locator("#word")).to_be_disabled()


def test_no_page_offers_help_during_ones_own_round_of_duplicate(visit, deal):
    game, ada, bo = deal
    ada.take(game, turn("move", 0, tiles=move("8G", "BOX")))
    bo.take(game, turn("resign", 1))
    room = f"/duplicates/{ada.post('/duplicates', {'lexicon': 'en'}).json()['id']}"
    for order in ("join", "start"):
        ada.post(f"{room}/{order}", {}).raise_for_status()
    wait_for(lambda: ada.get(room).json()["stage"] == "open", "the first round", 120)
    reader, why = visit(ada), "a round of your duplicate game is open"
    asked = reader.record_requests(("/review", "/analyses", "/search", "/words/BOX"))

    reader.open(game).press("#show-aids")
    expect(reader.page.locator("#word-verdict")).to_contain_text(why)
    expect(reader.page.locator("#word")).to_be_disabled()
    Replayer(reader).open(f"/games/{game}/replay#review")
    expect(reader.page.locator("#review-off")).to_contain_text(why)
    expect(reader.page.locator("#to-analysis")).to_have_attribute("inert", "")
    reader.press(reader.square(7, 7))
    expect(reader.dialog).to_contain_text(why)
    reader.page.goto("/words#lexicon=en&kind=anagram&letters=RETAINS")
    expect(reader.page.locator("#why-off")).to_contain_text(why)
    expect(reader.page.locator("#letters")).to_be_disabled()
    reader.page.goto("/analysis#rack=RETAINS")
    expect(reader.page.get_by_role("link", name="Go to the game")).to_have_attribute("href", room)
    assert asked == []

    ada.post(f"{room}/end", {}).raise_for_status()
    reader.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(reader.page.locator("#candidates button").first).to_be_visible(timeout=120_000)
