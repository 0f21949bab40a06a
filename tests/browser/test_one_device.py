"""Pass and play."""

from playwright.sync_api import expect

from tests.browser.replayer import Replayer
from tests.browser.visitor import PHONE, sentence
from tests.support.api import Caller, guest
from tests.support.words import generator

NAMES = ["Ada", "<b>Bo</b>", "Cy"]


def test_each_rack_is_shown_only_to_its_player_and_the_draws_are_proved(visit, server):
    owner = guest(server, "Owner")
    family = visit(owner, **PHONE).share_device(*NAMES)
    game, spectator, shown = family.game, Caller(server.url), {}

    for turn in range(4):
        view = spectator.view(game)
        seat = view["to_move"]
        expect(family.page.locator("#pass-to")).to_have_text(sentence(f"Pass the device to {NAMES[seat]}."))
        assert (family.rack, family.trial) == ("", [])
        family.show_rack()
        shown[view["version"]] = seat, sorted(family.rack)
        family.lay_by_tap(generator("en").best(family.board, family.rack, "en").tiles)
        family.play()
        expect(family.history).to_have_count(turn + 1)

    family.lobby().press("#my-games a")
    for _ in NAMES[1:]:
        family.expect_stage("handover")
        family.show_rack()
        family.resign()
    family.expect_stage("finished")
    for version, (seat, rack) in shown.items():
        assert sorted(spectator.view(game, version=version)["racks"][seat]) == rack
    Replayer(family).follow_reckoning().expect_verdict("proved")
    assert family.page.evaluate("fetch('/api/v1/me').then(me => me.json())")["player"]["id"] == owner.id


def test_each_player_finds_their_own_order_again_and_a_reload_hides_it(visit):
    family, orders = visit().share_device("Ada", "Bo"), []
    for turn in range(2):
        family.show_rack()
        family.press("#shuffle")
        orders.append(family.rack)
        family.skip()
        expect(family.history).to_have_count(turn + 1)

    family.show_rack()
    assert family.rack == orders[0]
    family.page.reload()
    family.expect_stage("handover")
    assert family.rack == ""
    family.tab_to("#show-rack")
    family.keys("Enter")
    expect(family.announcements).to_contain_text("Your rack: ")
    assert family.rack == orders[0]


def test_a_browser_that_stores_nothing_says_so_before_the_game(visit):
    family = visit()
    family.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('forbidden'); }")
    family.lobby().press("#on-device")
    for number in (1, 2):
        family.page.fill(f"#sharer-{number}", "Ada")
    family.press("#start-sharing")
    expect(family.dialog.locator(".problem")).to_contain_text("does not let the site store anything")
