"""Pass and play."""

from playwright.sync_api import expect

from tests.browser.replayer import Replayer
from tests.browser.visitor import GAME_SOCKET, PHONE, sentence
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
        expect(family.announcements).not_to_contain_text("rack")
        family.show_rack()
        shown[view["version"]] = seat, sorted(family.rack)
        family.place_by_tap(generator("en").best(family.board, family.rack, "en").tiles)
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
    Replayer(family).follow_final_score().expect_verdict("proved")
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
    family.press("#hide-rack")
    assert family.rack == ""
    family.show_rack()
    family.page.reload()
    family.expect_stage("handover")
    assert family.rack == ""
    expect(family.page.locator("#show-rack")).to_be_focused()
    family.keys("Enter")
    expect(family.announcements).to_contain_text("Your rack: ")
    assert family.rack == orders[0]


def test_a_socket_that_has_gone_silent_does_not_leave_a_rack_showing(visit):
    family, links = visit(), []
    family.page.route_web_socket(GAME_SOCKET, lambda socket: links.append(socket.connect_to_server()))
    family.share_device("Ada", "Bo").show_rack()
    links[0].on_message(lambda _: None)
    family.skip()
    family.expect_stage("handover")


def test_equal_names_and_a_browser_that_stores_nothing_are_refused_before_the_game(visit):
    family = visit()
    family.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('forbidden'); }")
    family.lobby().press("#on-device")
    family.page.fill("#sharer-1", "Léa")
    for name, problem in (("LEA", "a different name"), ("Bo", "does not let the site store anything")):
        family.page.fill("#sharer-2", name)
        family.press("#start-sharing")
        expect(family.dialog.locator(".problem")).to_contain_text(problem)
