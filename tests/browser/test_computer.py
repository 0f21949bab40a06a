"""Playing a bot, and reviewing a game."""

import re

from playwright.sync_api import expect

from tests.browser.replayer import Replayer
from tests.browser.visitor import FAST_TIME, PHONE, move
from tests.support.accounts import lettrine
from tests.support.api import Caller, turn

ENGINE_MS = 120_000
"""On a new server, the first move waits for the engine to be built."""


def test_one_click_leads_to_a_game_against_a_bot_and_then_to_its_review(visit, server):
    newcomer = visit(**PHONE).lobby()
    newcomer.press("#play-computer")
    newcomer.expect_stage("playing")
    assert len(newcomer.rack) == 7
    expect(newcomer.page.locator(".player", has_text="Beginner").locator(".tag")).to_have_text("bot")
    game, skip = newcomer.game, newcomer.page.locator("#skip")

    expect(skip).to_be_enabled(timeout=ENGINE_MS)
    newcomer.press("#hint")
    hint = newcomer.dialog.locator(".suggestion").first
    expect(hint).to_be_visible(timeout=ENGINE_MS)
    promised = hint.locator(".points").inner_text()
    newcomer.press(hint)
    newcomer.play()
    expect(newcomer.page.locator(".player", has_text="you").locator(".score")).to_have_text(promised)
    expect(skip).to_be_enabled(timeout=ENGINE_MS)
    newcomer.skip()
    expect(newcomer.history.filter(has_text=re.compile("Guest.*skipped"))).to_be_attached()
    newcomer.resign()

    newcomer.press("#final-score-to-review")
    expect(newcomer.page.locator("#accuracies li")).to_have_count(2, timeout=ENGINE_MS)
    expect(newcomer.page.locator("#advice")).to_contain_text(re.compile("cost about.*Guest.*skipped"))
    newcomer.press("#show-answer")
    expect(newcomer.page.locator("#board .trial").first).to_be_visible()
    Replayer(newcomer).expect_verdict("proved")
    assert lettrine("audit", f"{server.url}/games/{game}").returncode == 0


def test_the_bonus_is_remembered_from_any_form(visit, server):
    regular = visit().lobby()
    regular.press("#with-friend")
    regular.dialog.get_by_label("50 points more").check()
    regular.lobby().press("#play-computer")
    regular.expect_stage("playing")
    assert Caller(server.url).view(regular.game)["rules"]["seven_tile_bonus"] == 50


def test_a_long_wait_brings_the_offer_of_a_bot_of_the_remembered_level(visit, server):
    lonely = visit().lobby()
    lonely.page.check("[name=level][value=casual]")
    lonely.lobby()
    with lonely.page.expect_response("**/queue") as entered:
        lonely.press("#pool-3")
    expect(lonely.dialog).to_be_visible()
    expect(lonely.page.locator("#take-bot")).to_be_disabled()
    aged = entered.value.json() | {"waited_ms": 15_000}
    lonely.page.route(
        "**/queue",
        lambda route: route.fulfill(json=aged) if route.request.method == "GET" else route.continue_(),
    )
    lonely.page.evaluate(FAST_TIME)
    lonely.press("#take-bot")
    lonely.expect_stage("playing")

    spectator = Caller(server.url)
    view = spectator.view(lonely.game)
    assert {player["bot"] for player in view["players"]} == {"casual", None}
    assert view["time_control"] == aged["pool"]["clock"]
    assert view["time_control"] not in [pool["clock"] for pool in spectator.get("/pools").json()["pools"]]


def test_a_file_is_reviewed_even_if_the_server_loses_the_first_review(visit, deal):
    game, ada, bo = deal
    ada.take(game, turn("move", 0, tiles=move("8H", "IT")))
    bo.take(game, turn("resign", 1))
    reader = visit()
    reader.expected_errors.append("status of 404")
    lost = {"id": "0" * 32, "status": "running", "done": 0, "total": 1}
    reader.page.route("**/reviews", lambda route: route.fulfill(json=lost), times=1)
    reader.page.goto("/replay")
    replay = Replayer(reader)
    replay.choose("game.gcg", ada.get(f"/games/{game}/gcg").content)
    replay.ready()
    reader.press("#show-review")

    expect(reader.page.locator("#reviewing")).to_be_hidden(timeout=ENGINE_MS)
    expect(replay.lines.first).to_contain_text("cost about")
    reader.press("#show-answer")
    assert "X" in replay.marked("trial")
    reader.press("#choices [aria-pressed=true]")
    assert (replay.marked("trial"), replay.marked()) == ("", "IT")


def test_a_file_over_the_limit_is_not_sent(visit):
    reader = visit()
    reader.page.goto("/replay")
    replay = Replayer(reader)
    replay.choose("large.gcg", b"#" * (2**20 + 1))
    expect(replay.problem).to_contain_text("A file may have up to 1 MiB.")
