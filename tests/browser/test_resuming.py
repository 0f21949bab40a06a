"""A game goes on after a reload, a lost connection or a lost answer."""

import json

from playwright.sync_api import expect

from lettrine.rules.board import Tile
from tests.browser.visitor import GAME_SOCKET, move
from tests.support.api import guest, started, turn


def test_a_reload_keeps_the_game_the_order_and_the_trial_tiles(visit, deal):
    game, ada, player = deal
    ada.take(game, turn("move", 0, tiles=move("8G", "BOX")))
    bo = visit(player).open(game)
    bo.press("#shuffle")
    bo.place_by_tap([Tile(6, 7, "N"), Tile(8, 7, "T")])
    before = (bo.board, bo.rack, bo.trial, bo.scores)

    bo.page.reload()
    expect(bo.history).to_have_count(1)
    assert (bo.board, bo.rack, bo.trial, bo.scores) == before
    expect(bo.announcements).to_contain_text("Your turn. Your rack: ")
    expect(bo.announcements).not_to_contain_text("BOX")
    bo.play()
    expect(bo.history).to_have_count(2)


def test_a_page_outlives_a_cut_connection_a_restart_and_a_move_made_meanwhile(visit, start_server):
    server = start_server()
    game, (ada, player) = started(server, lexicon="en", seed="deal 4")
    bo = visit(player, server.url).open(game)
    bo.page.evaluate("window.neverReloaded = true")
    bo.expected_errors.append("WebSocket connection to .* failed|ERR_INTERNET_DISCONNECTED")
    bo.drag(bo.slot(4), bo.slot(0))
    bo.place_by_tap([Tile(6, 7, "N")])

    bo.page.context.set_offline(True)
    server.stop()
    expect(bo.banner).to_be_visible()
    server.start()
    ada.insist("POST", f"/games/{game}/turns", turn("move", 0, tiles=move("8G", "BOX"))).raise_for_status()
    bo.page.context.set_offline(False)

    expect(bo.status).to_contain_text("Your turn")
    expect(bo.banner).to_be_hidden()
    expect(bo.history).to_have_count(1)
    assert (bo.rack, bo.trial) == ("_TEOOUU", [Tile(6, 7, "N")])
    bo.play()
    expect(bo.history).to_have_count(2)
    assert bo.page.evaluate("window.neverReloaded")


def test_a_turn_is_sent_again_with_its_id_until_it_is_answered(visit, deal):
    game, player, _ = deal
    ada, sent = visit(player), []

    def unreliable(socket):
        server = socket.connect_to_server()

        def forward(text):
            sent.append(json.loads(text))
            if len(sent) == 1:
                socket.close()
            elif len(sent) == 2:
                socket.send(json.dumps({"type": "refused", "id": sent[0]["id"], "code": "unavailable"}))
            else:
                server.send(text)

        socket.on_message(forward)

    ada.page.route_web_socket(GAME_SOCKET, unreliable)
    ada.open(game).skip()
    expect(ada.history).to_have_count(1)
    assert sent == [sent[0]] * 3


def test_a_resync_folds_the_game_anew(visit, deal):
    game, player, _ = deal
    player.take(game, turn("move", 0, tiles=move("8G", "BOX")))
    watcher, sockets = visit(), []

    def spy(socket):
        socket.connect_to_server()
        sockets.append(socket)

    watcher.page.route_web_socket(GAME_SOCKET, spy)
    watcher.open(game)
    lost = player.events(game)[-1] | {"version": 6, "type": "skipped", "hash": "0" * 64}
    sockets[0].send(json.dumps(lost))
    expect(watcher.history).to_have_count(2)
    sockets[0].close()
    expect(watcher.history).to_have_count(1)
    assert watcher.board == player.view(game)["board"]


def test_a_join_that_is_tried_again_sends_the_same_nonce(visit, server):
    game = guest(server).create(lexicon="en")
    bo, nonces = visit(), []
    bo.expected_errors.append("ERR_FAILED")

    def fail_once(route):
        nonces.append(route.request.post_data_json["nonce"])
        route.abort() if len(nonces) == 1 else route.continue_()

    bo.page.route("**/join", fail_once)
    bo.open(game).page.fill("#name", "Bo")
    bo.press("#take-seat")
    expect(bo.page.locator("#problem")).to_have_text("The server is not answering. Try again in a moment.")
    bo.join(game, "Bo")
    assert nonces == [nonces[0]] * 2


def test_only_the_latest_games_are_remembered(visit, deal):
    game, player, _ = deal
    ada = visit(player)
    ada.page.goto("/")
    ada.page.evaluate(
        'for (let n = 1; n <= 300; n++) localStorage[`lettrine.game.${n}`] = `{"touched":${n}}`'
    )
    kept = ada.open(game).page.evaluate("Object.keys(localStorage)")
    assert set(kept) == {f"lettrine.game.{name}" for name in (game, *range(102, 301))}
