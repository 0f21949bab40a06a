"""The player's channel: notices of invitations on every page, and the front page's own games."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.visitor import CHANNEL, DESKTOP, PHONE, SIDEWAYS, move, sentence
from tests.support.accounts import account, new_name, won
from tests.support.api import Caller, guest, turn

BLITZ = {"base_seconds": 300, "increment_seconds": 5}
FIND_COVERED = """selectors => {
    const notice = document.querySelector("#offer").getBoundingClientRect();
    return [...document.querySelectorAll(selectors)].filter(element => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        return left < notice.right && right > notice.left && top < notice.bottom && bottom > notice.top;
    }).map(element => element.id || element.className);
}"""
IS_CLIPPED = "element => element.scrollHeight > element.clientHeight + 1"


def invite(sender, invited, **terms):
    game = sender.post("/challenges", {"name": invited.name, **terms}).raise_for_status().json()["id"]
    sender.join(game)
    return game


def start_game(server, player):
    rival = guest(server, "Cy")
    game = player.create(lexicon="en", clock=BLITZ)
    player.join(game)
    rival.join(game)
    return game


def test_an_invitation_is_announced_and_accepted_by_keyboard_and_leaves_every_tab(visit, server):
    ada, bo = account(server), account(server)
    reader, other_tab = visit(bo), visit(bo)
    reader.page.goto("/rules")
    other_tab.lobby()
    reader.tab_to(".brand")

    game = invite(ada, bo, clock=BLITZ, rated=True)
    for tab in (reader, other_tab):
        expect(tab.notice).to_have_accessible_name(sentence(f"{ada.name} invites you to play"))
    expect(reader.notice).to_contain_text("Invitation · English · 5 min + 5 s · Rated")
    expect(reader.page.get_by_role("log")).to_contain_text(
        sentence(f"{ada.name} invites you to play. English")
    )
    expect(reader.page.locator(".brand")).to_be_focused()

    reader.keys(*["Shift+Tab"] * 3)
    expect(reader.page.locator("#offer-accept:focus")).to_be_enabled()
    reader.keys("Enter")
    reader.expect_stage("playing")
    assert reader.game == game
    expect(other_tab.notice).to_be_hidden()
    expect(other_tab.page.locator("#my-games a")).to_contain_text("0 – 0")
    saved = json.loads(reader.page.evaluate(f"localStorage['lettrine.game.{game}']"))
    assert saved["nonce"] in [event.get("nonce") for event in bo.events(game)]


def test_every_page_shows_an_invitation_over_one_socket_until_it_is_withdrawn(visit, server):
    ada, bo = account(server), account(server)
    past, under_way = won(server, ada, bo, rated=False), start_game(server, bo)
    game = invite(ada, bo)
    reader, sockets = visit(bo), []
    reader.expected_errors.append("status of 404")
    reader.listen("websocket", lambda socket: CHANNEL.search(socket.url) and sockets.append(socket))
    addresses = ["/", "/leaderboards", "/account", "/replay", f"/players/{ada.id}", "/games/nothing"]
    addresses += [f"/games/{past}/replay", f"/games/{under_way}"]
    for address in addresses:
        reader.page.goto(address)
        expect(reader.notice).to_be_visible()
    assert len(sockets) == len(addresses)

    ada.post(f"/games/{game}/abort").raise_for_status()
    expect(reader.notice).to_be_hidden()


def test_several_offers_are_shown_one_at_a_time_and_a_name_stays_text(visit, server):
    bo = account(server)
    senders = [guest(server, name) for name in ("<img src=x onerror=alert(1)>", "Cy", "Di")]
    reader = visit(bo, **PHONE)
    reader.page.goto("/leaderboards")
    games = [invite(sender, bo, rules="club") for sender in senders]
    name, counter = reader.notice.locator(".name"), reader.page.locator("#offer-next")
    expect(counter).to_contain_text("1/3")
    expect(name).to_have_text(sentence(senders[0].name))
    expect(reader.notice).to_contain_text("Invitation · English · No clock · bonus 50")
    expect(reader.notice.locator("img")).to_have_count(0)

    reader.press(counter)
    expect(name).to_have_text(sentence("Cy"))
    reader.press("#offer-decline")
    expect(counter).to_contain_text("1/2")
    reader.press("#offer-close")
    expect(name).to_have_text(sentence("Di"))
    expect(counter).to_be_hidden()
    assert [bo.view(game)["status"] for game in games] == ["waiting", "aborted", "waiting"]
    reader.press("#offer-accept")
    reader.expect_stage("playing")
    assert reader.game == games[2]


@pytest.mark.parametrize(
    "device", [PHONE | {"locale": "fr-FR"}, SIDEWAYS, DESKTOP], ids=["french-phone", "sideways", "desktop"]
)
def test_the_notice_is_accessible_and_neither_moves_nor_covers_a_game(visit, server, device):
    bo = account(server)
    reader = visit(bo, **device).open(start_game(server, bo))
    expect(reader.page.locator(".presence")).to_be_attached()
    shift = reader.layout_shift
    invite(account(server, "W" * 14 + new_name()), bo, lexicon="fr", clock=BLITZ, rated=True)
    invite(guest(server), bo)
    expect(reader.page.locator("#offer-next")).to_be_visible()

    assert reader.layout_shift == shift
    assert reader.page.evaluate(FIND_COVERED, "#board, #rack, .actions button, #status, .clock") == []
    assert not reader.page.locator(".offer-terms").evaluate(IS_CLIPPED)
    expect(reader.notice).to_be_in_viewport(ratio=1)
    expect(reader.page.locator("#board :focus")).to_have_count(1)
    expect(reader.page.locator("#offer-accept")).to_be_enabled()
    assert violations(reader, within="#notices") == []

    reader.page.focus("#offer-decline")
    reader.keys("Escape", "Escape")
    expect(reader.notice).to_be_hidden()
    expect(reader.page.locator("#board :focus")).to_have_count(1)


def test_a_notice_covers_no_form_and_can_be_answered_over_a_dialog(visit, server):
    bo = account(server)
    reader = visit(bo, locale="fr-FR", **PHONE).lobby()
    game = invite(guest(server), bo)
    expect(reader.notice).to_be_visible()
    assert reader.page.evaluate(FIND_COVERED, "main :not(.visually-hidden, .visually-hidden *)") == []
    for opener in ("#with-friend", "#on-device", "#by-name"):
        reader.keys("Escape")
        reader.press(opener)
        assert reader.page.evaluate(FIND_COVERED, "dialog[open] form") == []

    reader.press("#offer-decline")
    expect(reader.notice).to_be_hidden()
    expect(reader.dialog).to_be_visible()
    assert bo.view(game)["status"] == "aborted"


def test_the_front_page_follows_ones_games_without_asking(visit, deal):
    game, ada, bo = deal
    reader = visit(bo)
    asked = reader.record_requests("/me/games")
    row = reader.lobby().page.locator("#my-games a")
    expect(row).to_contain_text("0 – 0")

    ada.take(game, turn("move", 0, tiles=move("8G", "BOX")))
    expect(row).to_contain_text("Your turn0 – 24")
    expect(row.locator(".thumbnail path")).to_have_attribute("d", re.compile("(M.*){3}"))
    expect(reader.page).to_have_title("(1) Lettrine")
    ada.take(game, turn("resign", 1))
    expect(row).to_have_count(0)
    expect(reader.page.locator("#past a")).to_contain_text("Won 0 – 24")
    assert asked == []


def test_a_visitor_who_becomes_a_guest_gets_a_channel(visit, server):
    reader = visit().lobby()
    reader.press("#playing-as")
    reader.page.fill("#new-name", "Zoé")
    with reader.page.expect_response("**/guests"):
        reader.press("#rename")
    expect(reader.dialog).to_have_count(0)

    elsewhere = Caller(server.url)
    elsewhere.headers = {"Authorization": f"Bearer {reader.page.context.cookies()[0]['value']}"}
    elsewhere.join(elsewhere.create())
    expect(reader.page.locator("#my-games a")).to_contain_text("Not started")


def test_a_lost_channel_comes_back_with_what_it_missed_but_not_after_signing_out(visit, server):
    ada, bo = account(server), account(server)
    reader, sockets = visit(bo), []

    def spy(socket):
        socket.connect_to_server()
        sockets.append(socket)

    reader.page.route_web_socket(CHANNEL, spy)
    reader.page.clock.install()
    reader.lobby()
    sockets[0].send(json.dumps({"type": "from_a_later_release"}))
    sockets[0].close()
    invite(ada, bo)
    expect(reader.notice).to_be_visible()
    expect(reader.banner).to_be_hidden()

    bo.request("DELETE", "/sessions").raise_for_status()
    expect(reader.notice).to_be_hidden()
    reader.page.clock.run_for(12_000)
    expect(reader.banner).to_be_hidden()
    assert len(sockets) == 2
