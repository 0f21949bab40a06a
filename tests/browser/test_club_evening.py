"""A club plays duplicate: an organiser, players on screens and on paper, and a projector."""

import re

from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.room_pages import SHEET, enter, expect_end, expect_round, join, rows_of, submit, tap_in
from tests.browser.test_pages import FIND_OVERFLOW
from tests.browser.visitor import PHONE, sentence
from tests.support.api import guest
from tests.support.room_api import Room

SQUARES = "#board .grid"
ROOM_SOCKET = re.compile(r"/duplicates/.*/live")
HALLS = [{"width": 1920, "height": 1080}, {"width": 1024, "height": 768}]
READ_PAGE_SIZE = (
    "({ width: document.documentElement.scrollWidth, height: document.documentElement.scrollHeight })"
)


def assert_fits(visitor, *parts):
    assert visitor.page.evaluate(FIND_OVERFLOW, list(parts)) == []
    assert visitor.page.evaluate(READ_PAGE_SIZE) == visitor.page.viewport_size


def assert_fills_any_hall(projector, *parts):
    for size in reversed(HALLS):
        projector.page.set_viewport_size(size)
        assert_fits(projector, *parts)
    assert violations(projector, without=SQUARES) == []


def open_room(organiser, *paper_players):
    page = organiser.page
    page.goto("/duplicates")
    expect(page.locator("#create")).to_be_enabled()
    page.select_option("#lexicon", "fr")
    page.select_option("[name=pause_seconds]", "0")
    page.set_input_files(
        "#file", {"name": "mardi.csv", "mimeType": "text/csv", "buffer": SHEET.encode("utf-16")}
    )
    expect(page.locator("#sheet-verdict")).to_have_text("Sheet read: 3 rounds, 186 points.")
    organiser.press("#create")
    expect(page.locator("#start")).to_be_visible()
    for name in paper_players:
        page.fill("#paper-name", name)
        organiser.keys("Enter")
        expect(page.locator("#slips")).to_contain_text(name)
    return organiser.game


def enter_slip(organiser, text, outcome):
    organiser.press("#show-manage")
    organiser.page.fill("#slips input", text)
    organiser.keys("Enter")
    expect(organiser.page.locator("#slips small")).to_have_text(outcome)


def test_a_club_plays_a_game_while_the_projector_follows(visit):
    organiser = visit()
    room = open_room(organiser, "Odette")
    projector = enter(visit(viewport=HALLS[0], locale="fr-FR"), room, "/projector")
    ada, bo = join(visit(), room, "Ada"), join(visit(), room, "<b>Bo</b>")
    lea = join(visit(locale="fr-FR", **PHONE), room, "Léa")
    expect(projector.page.locator("#names li")).to_have_count(4)
    assert_fills_any_hall(projector, "#qr", "#address")
    assert violations(lea) + violations(organiser, without=SQUARES) == []

    organiser.press("#start")
    for each in (ada, bo, lea, projector):
        expect_round(each, 1)
    asked = []
    lea.listen("request", lambda request: asked.append(request.url))
    tap_in(lea, "H7 BAR")
    expect(lea.status).to_contain_text("À valider")
    lea.play()
    expect(lea.status).to_contain_text("BAR en H7, 10 points")
    submit(ada, "H8 BOA")
    submit(ada, "H4 BAZAR")
    submit(bo, "H8 ZORAB")
    enter_slip(organiser, "zoo h9", "The first move must cover the centre square.")
    enter_slip(organiser, "zoo", "Received: ZOO at H8, 24 points")
    expect(projector.page.locator("#news")).to_have_text("4 réponses sur 4")
    assert "BAZAR" not in projector.page.content()
    assert violations(organiser, without=SQUARES) == []
    organiser.press("#close-round")
    organiser.confirm()

    # The next rack comes at once, and the last result stays in sight.
    expect_round(lea, 2)
    expect(lea.page.locator("#last-result")).to_have_text("Top du coup 1 H4 BAZAR 38 Votre score 10 (−28)")
    expect(lea.page.locator("#standing-detail")).to_have_text("−28 · 26,3 % · rang 3/4")
    assert (lea.rack, lea.board[7]) == ("OOINRSU", "...BAZAR.......")
    assert_fits(lea, "#countdown", "#last-result", "#board", "#status", "#rack", "#done", "#play")
    assert lea.square(0, 0).bounding_box()["width"] >= 24
    assert violations(lea) == []
    expect(bo.page.locator("#round-result")).to_contain_text("ZORAB is not in the lexicon.")
    expect(ada.announcements).to_contain_text(
        "Top of round 1: BAZAR at H4, 38 points. You: 38 points (top!)."
    )
    expect(projector.page.locator("#last-top")).to_contain_text("H4 BAZAR 38")
    assert_fills_any_hall(projector, "#board", "#draw .rack", "#countdown", "#last-top")

    lea.press("#last-result")
    lea.press(lea.page.locator("#round-result .suggestion", has_text="ZOO").last)
    assert [tile.letter for tile in lea.trial] == list("ZOO")
    lea.page.evaluate("scrollTo(0, 0)")
    assert violations(lea, without=SQUARES) == []
    lea.press("#fold")
    tap_in(lea, "8H ROUIRONS")
    lea.press("#done")
    expect(lea.status).to_contain_text("Définitif")
    organiser.press("#close-round")
    organiser.confirm()
    expect_round(lea, 3)
    assert asked == []

    expect_round(ada, 3)
    submit(ada, "J4 ICAQUIER")
    enter_slip(organiser, "J 7 QUI 12", "Received: QUI at J7, 10 points")
    organiser.press("#close-round")
    organiser.confirm()
    for each in (organiser, ada, lea, projector):
        expect_end(each)
        expect(each.page.locator(".standings tbody tr")).to_have_count(4)
    assert rows_of(organiser, ".standings") == [
        ["1", "Ada", "109", "−77", "58.6%"],
        ["2", "Léa", "87", "−99", "46.8%"],
        ["3", "Odette", "34", "−152", "18.3%"],
        ["4", "<b>Bo</b>", "0", "−186", "0.0%"],
    ]
    assert_fills_any_hall(projector, ".standings")
    assert violations(lea, without=SQUARES) == []
    with lea.page.expect_download() as download:
        lea.press("#download-csv")
    assert "Léa;87;" in download.value.path().read_text("utf-8")

    ada.page.emulate_media(media="print")
    for part, printed in ((".standings", True), (".rounds", True), ("#board", False), ("#print", False)):
        expect(ada.page.locator(part)).to_be_visible(visible=printed)
    ada.page.emulate_media(media="null")


def test_when_time_is_up_a_laid_move_is_sent_and_the_slips_are_collected(visit, server):
    host, player = guest(server), guest(server, "Bo")
    room = Room(host, lexicon="fr", sheet=SHEET, seconds=5, pause_seconds=60).join(player)
    room.do("/paper-players", {"id": "odette", "name": "Odette"})
    organiser, bo = enter(visit(host), room.id), enter(visit(player), room.id)
    room.start()
    room.do("/pause")
    expect(bo.page.locator("#time-label")).to_have_text("Paused")
    bo.write("H8 BOA")
    organiser.press("#hold")

    expect_round(organiser, 1, "collecting")
    expect(organiser.page.locator("#slips input")).to_be_focused()
    expect(bo.page.locator("#play")).to_be_disabled()
    organiser.page.keyboard.insert_text("h4 bazar")
    organiser.keys("Enter")
    # A correction that is refused leaves the first slip standing, so closing asks first.
    enter_slip(organiser, "h4 bazars", "The rack and the board cannot make that word there.")
    organiser.press("#close-round")
    expect(organiser.dialog).to_contain_text("Some slips have not been entered.")
    organiser.keys("Escape")
    organiser.page.fill("#slips input", "h4 bazar")
    expect(organiser.page.locator("#slips small")).to_have_text("Received: BAZAR at H4, 38 points")
    organiser.keys("Enter", "Enter")
    expect_round(bo, 2, "between")
    expect(bo.page.locator("#time-label")).to_have_text("next rack")
    assert [row["total"] for row in room.read("/standings")["players"]] == [38, 10]

    organiser.press("#show-manage")
    organiser.press("#end-room")
    assert violations(organiser) == []
    organiser.confirm()
    expect(bo.status).to_contain_text("It was ended early.")
    expect(organiser.page.locator("#to-replay")).to_be_focused()


def test_the_alert_goes_by_the_servers_time(visit, server):
    host, player = guest(server), guest(server, "Bo")
    room = Room(host, lexicon="fr", sheet=SHEET, seconds=22).join(player)
    bo = visit(player, cold=True)
    bo.page.add_init_script(
        """const now = Date.now;
        Date.now = () => now() + 3_600_000;
        window.notes = 0;
        OscillatorNode.prototype.start = () => notes++;
        OscillatorNode.prototype.stop = () => {};"""
    )
    enter(bo, room.id).press("#entrance-title")
    room.start()
    expect(bo.page.locator("#countdown")).to_have_attribute("data-state", "low")
    expect(bo.announcements).to_contain_text(re.compile(r"(20|1\d) seconds left"))
    # Two notes for the new rack, and two for the alert.
    assert bo.page.evaluate("notes") == 4
    room.do("/end")


def test_a_latecomers_answer_survives_a_dead_socket_and_a_reload(visit, server):
    host = guest(server)
    room = Room(host, lexicon="fr", sheet=SHEET, checked=True).join(host)
    room.start()
    room.close(1)
    late, losing = visit(cold=True), []

    def relay(socket):
        upstream = socket.connect_to_server()
        socket.on_message(lambda frame: losing or upstream.send(frame))

    late.page.route_web_socket(ROOM_SOCKET, relay)
    enter(late, room.id).press("#put-away")
    expect(late.status).to_contain_text("The players are searching")
    late.press("#join-late")
    late.page.fill("#name", "Cy")
    late.press("#take-seat")
    expect(late.page.locator("#board :focus")).to_have_count(1)

    late.write("8H RNS")
    late.keys("Enter")
    expect(late.status).to_have_text(sentence("RNS is not in the lexicon."))
    losing.append(True)
    late.write("8H ROI")
    late.keys("Enter")
    expect(late.status).to_contain_text("Sending…")
    losing.clear()
    for _ in range(2):
        late.page.reload()
        expect(late.status).to_contain_text("Received: ROI at 8H, 3 points")
        assert [tile.letter for tile in late.trial] == ["O", "I"]

    late.keys("!")
    room.answer(host, 2, [], final=True).raise_for_status()
    expect_round(late, 3)
    late.press("#show-sheet")
    assert [row[-1] for row in rows_of(late, ".rounds")] == ["0", "3"]


def test_a_proof_among_several_players_says_what_it_leaves_open(visit, server):
    host = guest(server)
    room = Room(host).join(host)
    ada = join(visit(), room.id, "Ada")
    room.start()
    room.do("/end")
    expect_end(ada)
    enter(ada, room.id, "/replay")
    expect(ada.page.locator("#replay")).to_have_attribute("data-verdict", "proved")
    expect(ada.page.locator("#meaning")).to_contain_text(re.compile("making up a last player.*each top"))
