"""The players' chat, and whether the opponent is there."""

import json

from playwright.sync_api import expect

from tests.browser.visitor import GAME_SOCKET, PHONE, sentence
from tests.support.api import guest

MARKUP = "<img src=x onerror=alert(1)><b>hello</b>"
OVERFLOWS = "element => element.scrollWidth > element.clientWidth"
READ_BOXES = "all => all.map(each => each.getBoundingClientRect()).map(b => [b.x, b.y, b.width, b.height])"


def test_what_is_said_stays_text_or_is_refused(visit, deal):
    game, *players = deal
    ada, bo = visit(players[0]).open(game), visit(players[1], **PHONE).open(game)
    ada.expected_errors.append("status of 400")
    expect(bo.page.locator("#show-chat")).to_be_visible()
    board = ada.page.locator("#board").bounding_box()
    texts = [MARKUP, "שלום עולם!", "W" * 300]
    for text in texts:
        ada.say(text)
        expect(ada.page.locator("#chat-text")).to_be_empty()

    ada.page.locator("#chat-text").evaluate("input => input.removeAttribute('maxlength')")
    for text in ("a\u202eb\u200f", "x" * 10_000):
        with ada.page.expect_response("**/chat"):
            ada.say(text)
        expect(ada.page.locator("#chat .problem:visible")).to_contain_text("of up to 300 characters")

    bo.press(bo.page.get_by_role("button", name="Chat, 3 new messages"))
    for reader in (ada, bo):
        lines = reader.page.locator("#chat-lines")
        expect(lines.locator("bdi")).to_have_text([sentence(text) for text in texts])
        expect(lines.locator("img, bdi *")).to_have_count(0)
        assert not lines.evaluate(OVERFLOWS)
        assert not reader.page.locator("html").evaluate(OVERFLOWS)
    assert (ada.page.locator("#board").bounding_box(), ada.trial) == (board, [])


def test_mute_lasts_and_a_spectator_sees_who_is_there_but_no_chat(visit, deal):
    game, player, bo = deal
    bo.post(f"/games/{game}/chat", {"text": "Good luck"}).raise_for_status()
    ada, watcher = visit(player).open(game), visit().open(game)
    lines = ada.page.locator("#chat-lines")
    expect(lines).to_contain_text("Good luck")
    ada.press("#mute")
    ada.open(game)
    expect(lines).to_have_text("The chat is muted.")
    ada.press("#mute")
    expect(lines).to_contain_text("Good luck")

    presence = watcher.page.locator(".player", has_text=player.name).locator(".presence")
    expect(presence).to_have_accessible_name("connected")
    expect(watcher.page.locator("#chat")).to_be_hidden()
    ada.page.goto("about:blank")
    expect(presence).to_have_accessible_name("not connected")


def test_chat_and_presence_are_pushed_and_a_spectator_who_comes_and_goes_causes_no_request(
    visit, server, deal
):
    game, *players = deal
    ada, bo, watcher = visit(players[0]), visit(players[1]), visit(guest(server, "Cy"))
    tables = [reader.record_requests("/table") for reader in (ada, bo, watcher)]
    presence = ada.open(game).page.locator(".presence")
    expect(presence).to_have_accessible_name("not connected")
    asked = ada.record_requests("")

    bo.open(game)
    expect(presence).to_have_accessible_name("connected")
    watcher.open(game)
    expect(watcher.page.get_by_role("img", name="connected", exact=True)).to_have_count(2)
    watcher.page.goto("/rules")
    bo.say("Hello")
    for reader in (ada, bo):
        expect(reader.page.locator("#chat-lines bdi")).to_have_text([sentence("Hello")])
    expect(ada.announcements).to_contain_text(sentence(f"{players[1].name} says: Hello"))
    bo.page.goto("/rules")
    expect(presence).to_have_accessible_name("not connected")
    assert (tables, asked) == ([[], [], []], [])


def test_a_repeated_line_is_shown_once_and_a_whole_table_replaces_the_last(visit, deal):
    game, player, _ = deal
    ada, sockets = visit(player), []

    def spy(socket):
        socket.connect_to_server()
        sockets.append(socket)

    ada.page.route_web_socket(GAME_SOCKET, spy)
    expect(ada.open(game).page.locator(".presence")).to_be_attached()
    first, second = ({"seat": 0, "text": "Hi", "at": at} for at in (1, 2))
    for frame in (
        {"type": "chat", "seat": 1, "text": "Lost", "at": 0},
        {"type": "presence", "seat": 1 - player.view(game)["seat"], "connected": True},
        {"type": "table", "connected": [], "chat": [first], "rematch": None},
        {"type": "chat", **first},
        {"type": "from_a_later_release"},
        {"type": "chat", **second},
        {"type": "chat", **second, "text": "Bye"},
    ):
        sockets[0].send(json.dumps(frame))
    expect(ada.page.locator("#chat-lines bdi")).to_have_text([sentence(text) for text in ("Hi", "Hi", "Bye")])
    expect(ada.page.locator(".presence")).to_have_accessible_name("not connected")


def test_flags_and_right_to_left_text_leave_the_words_around_them_in_order(visit, server):
    scotland = "🏴" + "".join(chr(0xE0000 + ord(sign)) for sign in "gbsct\x7f")
    players = [guest(server, "שלום 🇫🇷!"), guest(server, "مرحبا 2")]
    game = players[0].create(lexicon="en")
    for player in players:
        player.join(game)
    reader, sockets = visit(players[0]), []
    reader.page.route_web_socket(GAME_SOCKET, lambda ours: (ours.connect_to_server(), sockets.append(ours)))
    expect(reader.open(game).page.locator(".presence")).to_be_attached()
    boxes = reader.page.locator("#board, #chat, .player")
    before = boxes.evaluate_all(READ_BOXES)

    texts = [f"{scotland} 🫩", "\u200fשלום (1)!\u200f", "\u2069\u202eabc"]
    for at, text in enumerate(texts, 1):
        sockets[0].send(json.dumps({"type": "chat", "seat": at % 2, "text": text, "at": at}))
    lines = reader.page.locator("#chat-lines li")
    expect(lines.locator("bdi")).to_have_text([sentence(text) for text in (*texts[:2], "abc")])
    for line in lines.all():
        (name_left, _, name_width, _), (text_left, *_) = line.locator("b, bdi").evaluate_all(READ_BOXES)
        assert name_left + name_width < text_left
    assert boxes.evaluate_all(READ_BOXES) == before
