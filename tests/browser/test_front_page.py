"""What a player finds on coming back, and the way from one game to the next."""

from playwright.sync_api import expect

from tests.browser.visitor import PHONE, move
from tests.support.accounts import account, reserved_game, won
from tests.support.api import Caller, turn

RECORD_BADGE = "navigator.setAppBadge = async count => { window.badge = count }"


def on_turn(server, player):
    """Return a game with no clock in which it is this player's turn."""
    other = account(server)
    game = reserved_game(server, [player, other], rated=False)
    for each in (player, other):
        each.join(game)
    view = player.view(game)
    if view["to_move"] != view["seat"]:
        other.take(game, turn("skip", 0))
    return game


def test_a_phone_shows_ones_games_first_and_replay_lists_those_that_ended(visit, server, deal):
    game, ada, _ = deal
    ada.take(game, turn("move", 0, tiles=move("8G", "BOX")))
    player = account(server)
    ended = won(server, player, account(server))
    on_turn(server, player)
    server.wait_until_archived()
    reader = visit(player, **PHONE).lobby()

    for part in ("#with-friend", "#my-games a", "#past a"):
        expect(reader.page.locator(part)).to_be_in_viewport(ratio=0.9)
    expect(reader.page.locator("#in-play")).to_contain_text("A game in play")
    expect(reader.page.locator("#in-play text").first).to_be_visible()
    reader.press(reader.page.get_by_role("link", name="See them all"))
    expect(reader.page.get_by_role("heading", name="Replay a game", exact=True)).to_be_visible()
    expect(reader.page.locator("#past a")).to_have_attribute("href", f"/games/{ended}/replay")


def test_next_game_goes_through_those_that_wait_and_a_badge_counts_them(visit, server):
    player = account(server)
    first, second, third = (on_turn(server, player) for _ in range(3))
    reader = visit(player, **PHONE)
    page, count = reader.page, reader.page.locator(".due-count")
    page.add_init_script(RECORD_BADGE)
    page.goto("/rules")
    expect(page).to_have_title("(3) How to play · Lettrine")
    expect(count).to_have_text("3")

    for game in (first, second, third, first):
        reader.press(count)
        page.wait_for_url(f"**/games/{game}")
        expect(count).to_have_text("2")
    assert page.evaluate("badge") == 3

    expect(page.locator("#next-game")).to_be_hidden()
    reader.skip()
    page.wait_for_function("() => badge === 2")
    reader.press("#next-game")
    page.wait_for_url(f"**/games/{second}")
    expect(page).to_have_title("(1) Your turn · Lettrine")


def test_a_game_by_link_is_private_and_says_that_it_can_be_claimed(visit, server):
    host = visit()
    host.create("Ada")
    expect(host.page.locator("#waiting-room-terms")).to_contain_text("after three days without a move")
    assert Caller(server.url).view(host.game)["private"]
    expect(host.page.locator("#local-address")).to_be_hidden()


def test_a_link_that_works_only_on_this_computer_says_so(visit, server):
    host = visit(url=server.url)
    host.create("Ada")
    expect(host.page.locator("#local-address")).to_be_visible()


def test_whoever_has_no_seat_is_told_that_they_are_watching(visit, deal):
    game, ada, _ = deal
    expect(
        visit().open(game).page.get_by_role("main").get_by_text("You are watching this game.")
    ).to_be_visible()
    expect(visit(ada).open(game).page.locator("#watching")).to_be_hidden()
