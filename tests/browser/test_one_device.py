"""Pass and play."""

import json
import time

from playwright.sync_api import expect

from tests.browser.replayer import Replayer
from tests.browser.tabs import INERT_PAGE
from tests.browser.visitor import GAME_SOCKET, PHONE, sentence
from tests.support.api import Caller, guest
from tests.support.words import generator

NAMES = ["Ada", "<b>Bo</b>", "Cy"]
YEAR = 365 * 24 * 3600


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


def erase_as_safari_does(visitor):
    """Erase all that a script can have written, from a page where none runs."""
    visitor.page.goto(INERT_PAGE)
    visitor.page.evaluate("localStorage.clear(), sessionStorage.clear()")
    assert all(cookie["httpOnly"] for cookie in visitor.page.context.cookies())


def seat_cookies(visitor):
    return [cookie for cookie in visitor.page.context.cookies() if cookie["name"] == "seats"]


def test_the_guest_and_the_game_outlast_the_browsers_storage(visit):
    family = visit().share_device("Ada", "Bo")
    family.show_rack()
    game, rack = family.game, family.rack
    erase_as_safari_does(family)
    assert all(cookie["expires"] > time.time() + YEAR for cookie in family.page.context.cookies())

    family.lobby().press("#my-games a")
    family.show_rack()
    assert (family.game, family.rack) == (game, rack)
    family.resign()
    # The nonce is gone, and with it the proof that the server could not pick the draws.
    Replayer(family).follow_final_score().expect_verdict("consistent")
    assert seat_cookies(family) == []


def test_a_game_that_is_only_in_local_storage_gets_its_copy_from_the_front_page(visit, server):
    owner, sharers = guest(server), [guest(server, name) for name in ("Ada", "Bo")]
    game = owner.create(lexicon="en", private=True)
    for sharer in sharers:
        sharer.join(game)
    family = visit(owner).lobby()
    saved = json.dumps({"tokens": [sharer.token for sharer in sharers], "nonce": "ab", "touched": 1})
    family.page.evaluate(f"saved => localStorage['lettrine.game.{game}'] = saved", saved)
    with family.page.expect_response("**/seats"):
        family.lobby()
    erase_as_safari_does(family)
    family.open(game).show_rack()
    assert len(family.rack) == 7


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
