"""How many requests the common things take."""

from lettrine.streams import keys
from tests.support.accounts import account, try_password
from tests.support.api import Caller, guest, my_turn_or_the_end, started, turn
from tests.support.frames import next_frame
from tests.support.traffic import requests_naming
from tests.support.waiting import wait_for


def test_a_bot_s_turn_reads_its_position_once(server):
    player = guest(server)
    game = player.create(bots=["beginner"])
    player.join(game)
    view = my_turn_or_the_end(player, game)
    queue = keys.work("bot", keys.partition_of(game))
    wait_for(lambda: not server.redis().xlen(queue), "the bot to be done")
    with player.socket(game) as socket:
        socket.read_to(view["version"])
        with requests_naming(server, game) as requests:
            player.take(game, turn("skip", view["turn"]))
            next_frame(socket, version=view["version"] + 2)

    assert requests["show_bot_seat"] == requests["take_turn"] == 1
    assert not {"show_game", "show_seat", "list_events"} & set(requests)


def test_a_finished_game_s_log_is_fetched_once_for_its_archive_and_its_audit(server):
    server.wait_until_settled()
    game, (first, _) = started(server)

    with requests_naming(server, game) as requests:
        first.take(game, turn("resign", 0))
        server.wait_until_settled()

    assert (requests["show_log"], requests["fetch_log"], requests["save_audit"]) == (1, 0, 1)


def test_an_archived_game_is_fetched_once_and_its_sheet_made_once_whoever_reads_it(server):
    game, (first, second) = started(server)
    first.take(game, turn("resign", 0))
    server.wait_until_settled()

    with requests_naming(server, game) as requests:
        for reader in (first, second, Caller(server.url)):
            for path in ("", "?version=4", "/events", "/sheet", "/table"):
                reader.request("GET", f"/games/{game}{path}").raise_for_status()

    assert (requests["fetch_log"], requests["show_log"]) == (1, 1)


def test_a_sign_in_fetches_its_account_once(server):
    ada = account(server)

    with requests_naming(server, ada.name, ada.id) as requests:
        try_password(server.url, ada.name).raise_for_status()

    assert requests == {"fetch_named_account": 1}
