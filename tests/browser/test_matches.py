"""Strangers meet: by the queue, by an invitation and by a rematch, with clocks and ratings."""

import re

import pytest
from playwright.sync_api import expect

from lettrine.rules.clock import ABANDONED_MS
from tests.browser.replayer import Replayer
from tests.browser.visitor import CHANNEL, FAST_TIME, PHONE, sentence
from tests.support.accounts import PASSWORD, account, new_name, reserved_game, won
from tests.support.api import Caller, started, turn
from tests.support.words import generator

HOUR_FAST = "{ const now = Date.now; Date.now = () => now() + 3600_000; }"


def test_two_strangers_sign_up_play_a_rated_game_and_start_a_rematch(visit, server):
    strangers = {new_name(): visit(), new_name(): visit(**PHONE)}
    first, second = strangers.values()
    for name, stranger in strangers.items():
        stranger.enter("sign-up", name, PASSWORD).expect_lobby()
    first.press("#pool-2")
    expect(first.dialog).to_contain_text("Looking for an opponent")
    expect(second.lobby().page.locator("#pool-2")).to_contain_text("1 player waiting")
    second.press("#pool-2")
    for stranger in (first, second):
        stranger.expect_stage("playing")
        expect(stranger.page.locator("#rated")).to_be_visible()
        expect(stranger.page.get_by_role("img", name="connected", exact=True)).to_be_visible()

    game, spectator = first.game, Caller(server.url)
    view = spectator.view(game)
    winner = strangers[view["players"][view["to_move"]]["name"]]
    loser = second if winner is first else first
    expect(loser.page.locator("[aria-current=true] .clock")).to_have_text(re.compile(r"14:\d\d"))
    expect(loser.page.locator("[aria-current=false] .clock")).to_have_text("15:00")
    if best := generator("en", 4).best(winner.board, winner.rack, "en"):
        winner.place_by_tap(best.tiles)
        winner.play()
    else:
        winner.skip()
    expect(loser.status).to_contain_text("Your turn")
    loser.resign()
    for stranger in (first, second):
        expect(stranger.dialog.locator(".rating")).to_have_text(["Rating 1662? +162", "Rating 1338? −162"])

    loser.press("#final-score-rematch")
    expect(loser.page.locator("#waiting-room-title")).to_contain_text("Waiting for")
    expect(winner.dialog).to_contain_text("offers a rematch")
    winner.press(winner.dialog.get_by_role("button", name="Accept the rematch"))
    for stranger in (first, second):
        stranger.expect_stage("playing")
    assert first.game == second.game != game
    rematch = spectator.view(first.game)
    assert (rematch["rated"], rematch["time_control"]) == (True, view["time_control"])


def test_a_player_who_declined_a_rematch_can_offer_one(visit, deal):
    game, ada, bo = deal
    first, second = visit(ada).open(game), visit(bo, **PHONE).open(game)
    first.resign()

    first.press("#final-score-rematch")
    expect(first.page.locator("#waiting-room-title")).to_have_text(sentence("Waiting for Bo"))
    second.press("#decline-rematch")
    first.expect_stage("aborted")
    second.press("#final-score-rematch")

    expect(second.page.locator("#waiting-room-title")).to_have_text(sentence("Waiting for Ada"))
    first.open(game).press(first.page.get_by_role("button", name="Accept the rematch"))
    second.expect_stage("playing")


def test_accepting_a_rematch_that_was_withdrawn_says_so_and_offers_none(visit, deal):
    game, ada, bo = deal
    reader = visit(bo)
    # A channel that brings nothing stands for one whose news is still on its way.
    reader.page.route_web_socket(CHANNEL, lambda _: None)
    reader.open(game)
    ada.take(game, turn("resign", 0))
    offer = ada.post(f"/games/{game}/rematch").json()["id"]
    expect(reader.dialog).to_contain_text("offers a rematch")
    ada.post(f"/games/{offer}/abort")

    reader.press("#final-score-rematch")

    expect(reader.dialog).to_contain_text("The rematch was called off.")
    assert ada.get(f"/games/{game}/table").json()["rematch"] == offer


def test_every_tab_follows_a_rematch_as_it_is_withdrawn_offered_again_and_accepted(visit, deal):
    game, ada, bo = deal
    first, second, elsewhere = visit(bo).open(game), visit(bo).open(game), visit(bo)
    elsewhere.page.goto("/rules")
    ada.take(game, turn("resign", 0))
    button = second.page.locator("#final-score-rematch")

    def offer():
        rematch = ada.post(f"/games/{game}/rematch").raise_for_status().json()["id"]
        ada.join(rematch)
        for tab in (first, second):
            expect(tab.page.locator("#final-score-rematch")).to_have_text("Accept the rematch")
        expect(elsewhere.notice).to_have_accessible_name(sentence(f"{ada.name} offers a rematch"))
        return rematch

    ada.post(f"/games/{offer()}/abort").raise_for_status()
    expect(button).to_have_text("Rematch")
    expect(second.dialog).to_contain_text("The rematch was called off.")
    expect(elsewhere.notice).to_be_hidden()

    rematch = offer()
    first.press("#final-score-rematch")
    first.expect_stage("playing")
    expect(button).to_have_text("Go to the rematch")
    expect(second.page.locator("#decline-rematch")).to_be_hidden()
    expect(elsewhere.notice).to_be_hidden()
    # The notice is made for its first offer, and then stays in the page.
    expect(second.notice).to_have_count(0)
    second.press(button)
    second.expect_stage("playing")
    assert first.game == second.game == rematch


def test_the_rematch_of_another_game_between_the_same_two_gets_a_notice(visit, server):
    ada, bo = account(server), account(server)
    shown, other = (won(server, ada, bo, rated=False) for _ in range(2))
    reader = visit(bo).open(shown)
    ada.post(f"/games/{other}/rematch").raise_for_status()
    expect(reader.notice).to_contain_text("Rematch")
    expect(reader.page.locator("#rematch")).to_have_text("Rematch")


def test_a_rated_game_that_did_not_count_says_why_and_stops_asking(visit, server):
    ada, bo = account(server), account(server)
    game = ada.post("/challenges", {"name": bo.name, "rated": True}).raise_for_status().json()["id"]
    for player in (ada, bo):
        player.join(game)
    reader = visit(ada)
    asked = reader.record_requests("/ratings")
    reader.page.clock.install()
    reader.open(game)
    bo.take(game, turn("resign", 0))

    expect(reader.dialog.locator("#not-counted")).to_contain_text("only once both players have laid a tile")
    expect(reader.dialog.locator(".rating")).to_have_count(0)
    asked.clear()
    reader.page.clock.run_for(60_000)
    expect(reader.dialog.locator("#not-counted")).to_have_count(1)
    assert asked == []


def test_an_invitation_is_declined_and_the_next_is_accepted(visit, server):
    ada, bo = account(server), account(server)
    inviter, invited = visit(ada), visit(bo, **PHONE)

    def invite():
        inviter.page.goto(f"/players/{bo.id}")
        inviter.press("#to-invite")
        inviter.press("#send-invitation")
        expect(inviter.page.locator("#waiting-room-title")).to_have_text(sentence(f"Waiting for {bo.name}"))
        invited.lobby().press(invited.page.get_by_role("link", name="Next game", exact=True))
        expect(invited.page.locator("#waiting-room-title")).to_have_text(
            sentence(f"{ada.name} invites you to play")
        )
        expect(invited.notice).to_have_count(0)

    invite()
    invited.press("#decline")
    inviter.expect_stage("aborted")
    invite()
    invited.press("#accept")
    inviter.expect_stage("playing")


def test_the_draws_verify_when_the_last_seat_joins_first(visit, server):
    ada, bo = account(server), account(server)
    game = reserved_game(server, [ada, bo])
    bo.join(game)
    reader = visit(ada).open(game)
    reader.expect_stage("playing")
    bo.take(game, turn("resign", 0))
    Replayer(reader).follow_final_score().expect_verdict("proved")


@pytest.mark.parametrize("channel", ["open", "stalled", "lost"])
def test_the_lobby_polls_for_a_match_only_if_its_channel_cannot_tell(visit, server, channel):
    keen, sockets = visit(account(server)), []

    def connect(socket):
        if sockets:
            socket.close()
        elif channel == "stalled":
            socket.send('{"type": "games", "games": []}')
        else:
            socket.connect_to_server()
            sockets.append(socket)

    if channel != "open":
        keen.page.route_web_socket(CHANNEL, connect)
    keen.page.goto("/")
    with keen.page.expect_response(lambda response: response.request.method == "POST") as entered:
        keen.press("#pool-1")
    expect(keen.page.locator("#waited")).to_have_text(re.compile("0:0[1-9]"))
    asked = keen.record_requests("/queue")
    if channel == "lost":
        sockets[0].close()
    if channel == "stalled":
        keen.page.evaluate(FAST_TIME)
    expect(keen.page.locator("#waited")).not_to_have_text(keen.page.inner_text("#waited"))

    other = account(server)
    other.post("/queue", entered.value.json()["pool"]).raise_for_status()

    expect(keen.page.locator("#waiting-room-title")).to_have_text(sentence(f"Waiting for {other.name}"))
    assert bool(asked) == (channel != "open")
    other.join(keen.game)
    keen.expect_stage("playing")


def test_a_player_who_is_stood_up_is_back_in_the_queue(visit, server):
    absent = account(server)
    wish = {"lexicon": "fr", "clock": {"base_seconds": 420}}
    absent.post("/queue", wish).raise_for_status()
    keen = visit().lobby()
    keen.press(keen.page.locator("#watchable button", has_text="7\u00a0min"))
    expect(keen.page.locator("#waiting-room-title")).to_have_text(sentence(f"Waiting for {absent.name}"))
    absent.post(f"/games/{absent.get('/queue').json()['game']}/abort").raise_for_status()
    expect(keen.dialog).to_contain_text("Looking for an opponent")

    with keen.page.expect_response(lambda response: response.request.method == "DELETE") as left:
        keen.press("#stop-search")
    assert left.value.json()["status"] == "idle"


def test_clocks_follow_the_server_whatever_the_browsers_time(visit, server):
    game, (ada, _) = started(server, clock={"base_seconds": 600})
    reader = visit(ada)
    reader.page.add_init_script(HOUR_FAST)
    running = reader.open(game).page.locator("[aria-current=true] .clock")
    expect(running).to_have_text(re.compile(r"^9:\d\d$"))
    expect(running).not_to_have_text(running.inner_text())


def test_a_flag_falls(visit, server):
    game, (_, bo) = started(server, clock={"base_seconds": 1})
    reader = visit(bo).open(game)
    expect(reader.status).to_have_text("You win! A player ran out of time.")
    expect(reader.history).to_contain_text(["out of time"])
    expect(reader.page.locator(".left .clock")).to_have_text("0:00")


def test_overtime_is_on_the_clock_and_in_the_final_score(visit, server):
    game, (ada, bo) = started(server, clock={"base_seconds": 1, "overtime_seconds": 60})
    reader = visit(ada).open(game)
    expect(reader.page.locator(".clock[data-state=overtime]")).to_contain_text("−0:")
    ada.take(game, turn("skip", 0))
    bo.take(game, turn("resign", 1))
    expect(reader.dialog.locator(".winner td")).to_have_text(["0", "0", "−10", "−10"])
    expect(reader.history.last).to_contain_text("time penalty")


def test_a_claim_is_offered_after_three_days_and_the_server_judges_it(visit, deal):
    game, _, bo = deal
    reader = visit(bo)
    reader.expected_errors.append("status of 409")
    reader.page.clock.install()
    expect(reader.open(game).page.locator("#claim")).to_be_hidden()
    reader.page.clock.fast_forward(ABANDONED_MS + 60_000)
    reader.press("#claim")
    reader.confirm()
    expect(reader.status).to_have_text("It is too early to claim this game.")
