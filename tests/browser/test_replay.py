"""Going back through a game, ours or from a file."""

import re

from playwright.sync_api import expect

from lettrine.rules.board import EMPTY_BOARD
from tests.browser.replayer import Replayer
from tests.browser.test_pages import FIND_OVERFLOW, READ_TEXTS, SAME_IN_BOTH
from tests.browser.visitor import DESKTOP, PHONE, SIDEWAYS, move, sentence
from tests.support.api import play, started, turn

CLUB_GAME = """#player1 zoe Zoé
#player2 bo Bo
>zoe: ACTXYZE 8G CAT +10 10
#note A quiet start.
>bo: SQREEII 9I QI +23 23
>bo: SQREEII -- -23 0
>zoe: XYZESAB 8G ...S +6 16
>zoe: XYZEABC (challenge) +5 21
>bo: SQREEII (time) -10 -10
"""
HTML = "<img src=x onerror=alert(1)>"


def test_a_finished_game_is_stepped_through_in_every_way(visit, server):
    game, players = started(server, lexicon="en", seed="deal 4")
    end = play(game, players)
    views = [players[0].view(game, version=4 + number) for number in range(4)]
    entries = players[0].get(f"/games/{game}/sheet").json()["entries"]
    reader = visit().open(game)
    reader.press("#to-replay")
    replay = Replayer(reader).ready()

    def expect_view(view):
        assert (reader.board, reader.scores) == (view["board"], [seat["score"] for seat in view["players"]])

    expect_view(end)
    expect(reader.status).to_contain_text("wins")
    reader.keys("Home", "ArrowLeft")
    assert reader.board == list(EMPTY_BOARD)
    assert replay.racks == [
        players[seat != views[0]["to_move"]].view(game, version=4)["rack"] for seat in (0, 1)
    ]
    reader.keys("ArrowRight", "ArrowRight")
    expect_view(views[2])
    laid = sorted(entries[1]["play"]["tiles"], key=lambda tile: (tile["row"], tile["col"]))
    assert replay.marked() == "".join(tile["letter"] for tile in laid)
    assert replay.racks[entries[1]["seat"]] == entries[1]["rack"]
    reader.press("#previous")
    expect_view(views[1])
    reader.page.fill("#slider", "3")
    expect_view(views[3])
    reader.press(reader.square(7, 7))
    expect(reader.dialog.locator("#definitions section").first).to_be_visible()
    reader.keys("Escape")
    expect_view(views[1])
    reader.press(replay.lines.nth(1))
    expect_view(views[2])
    reader.press("#chart > svg")
    assert abs(int(reader.page.input_value("#slider")) - len(entries) / 2) <= 0.5

    reader.press(replay.lines.nth(2))
    expect(reader.page).to_have_url(re.compile("#turn=3$"))
    assert reader.page.input_value("#link") == reader.page.url
    reader.press(reader.page.get_by_role("link", name="Français"))
    expect(reader.status).to_contain_text("Coup 3 sur")
    expect_view(views[3])
    for kind in ("log", "gcg"):
        assert replay.download(kind) == players[0].get(f"/games/{game}/{kind}").content
    replay.expect_verdict("seeded")


def test_a_gcg_file_dropped_on_the_front_page_shows_what_happened(visit):
    reader = visit()
    replay = Replayer(reader)
    reader.lobby()
    replay.drop("club.gcg", CLUB_GAME.encode("cp1252"))
    replay.ready().expect_verdict("gcg")
    expect(replay.lines).to_contain_text(
        ["A quiet start.", "QI", "withdrawn−23", "CATS", "challenge bonus+5", "time penalty−10"]
    )
    assert reader.scores == [21, -10]

    reader.press(replay.lines.nth(2))
    expect(reader.status).to_contain_text(sentence("Bo takes back QI and loses 23 points."))
    assert (replay.marked("withdrawn"), reader.scores) == ("QI", [10, 0])
    expect(reader.page).to_have_url(re.compile(r"#turn=2\.1$"))
    reader.page.reload()
    assert replay.ready().marked("withdrawn") == "QI"
    reader.keys("ArrowRight")
    assert "".join(reader.board).replace(".", "") == "CATS"
    expect(reader.status).to_contain_text(sentence("Zoé played CATS"))


def test_a_bad_file_gets_its_line_and_another_can_follow(visit):
    reader = visit()
    reader.expected_errors.append("status of 400")
    replay = Replayer(reader)
    reader.page.goto("/replay")
    replay.choose("bad.gcg", CLUB_GAME.replace("9I QI", "99Z QI").encode())
    expect(replay.problem).to_contain_text(sentence("bad.gcg cannot be read. line 5:"))
    replay.choose("good.gcg", CLUB_GAME.encode())
    expect(replay.ready().lines).to_have_count(6)
    expect(replay.problem).to_be_hidden()
    replay.choose("no totals.gcg", b">ann: DGO 8G DOG +10")
    expect(reader.page.locator("#lines")).to_contain_text("Warning: Line 1 has no total")


def test_hostile_names_and_notes_stay_text(visit):
    reader = visit(**PHONE)
    replay = Replayer(reader)
    reader.page.goto("/replay")
    hostile = CLUB_GAME.replace("Zoé", HTML).replace("A quiet start.", HTML + "W" * 2000)
    replay.drop("it's $(x).gcg", f"#title {HTML}\n{hostile}".encode())
    replay.ready()
    for selector in (".seat .name", ".line .name", "#lines > .note", "li .note"):
        expect(reader.page.locator(selector).first).to_contain_text(HTML)
    assert reader.page.locator("img").count() == 0
    assert reader.page.evaluate("document.documentElement.scrollWidth") == 360
    assert replay.command == r"lettrine audit 'it'\''s $(x).gcg'"


def test_a_french_replay_has_no_english_and_fits_every_window(visit, deal):
    game, ada, bo = deal
    ada.take(game, turn("move", 0, tiles=move("8G", "BOX")))
    bo.take(game, turn("resign", 1))
    texts = []
    for locale in ("en-GB", "fr-FR"):
        page = Replayer(visit(locale=locale)).open(f"/games/{game}/replay").page
        texts.append(set(page.evaluate(READ_TEXTS)))
    assert (texts[0] & texts[1]) - SAME_IN_BOTH == set()

    for device in (DESKTOP, PHONE, SIDEWAYS):
        page.set_viewport_size(device["viewport"])
        assert page.evaluate(FIND_OVERFLOW, ["#board", "#seats", "#status", "#first", "#last"]) == []
        assert page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]


def test_a_game_that_is_on_missing_or_cancelled_says_so(visit, deal):
    game, ada, _ = deal
    reader = visit()
    reader.expected_errors.append("status of 40[49]")
    reader.page.goto(f"/games/{game}/replay")
    expect(reader.page.get_by_role("link", name="Go to the game")).to_have_attribute("href", f"/games/{game}")
    reader.page.goto("/games/nothing/replay")
    expect(reader.page.get_by_role("heading", name="There is no such game")).to_be_visible()
    cancelled = ada.create()
    ada.post(f"/games/{cancelled}/abort", {}).raise_for_status()
    Replayer(reader).open(f"/games/{cancelled}/replay").expect_verdict("aborted")
    expect(reader.status).to_contain_text("This game was cancelled")
