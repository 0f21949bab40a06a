"""Presence, chat and rematches, as a game's sockets get them."""

from lettrine.streams import keys
from tests.support.api import Caller, guest, started, turn
from tests.support.frames import frames_until, next_frame
from tests.support.waiting import wait_for

PUSHED = "after=4&table=1"


def say(player, game, text):
    player.post(f"/games/{game}/chat", {"text": text}).raise_for_status()


def test_a_socket_is_sent_the_table_and_then_who_comes_and_goes(server):
    game, (first, second) = started(server)
    seat = second.view(game)["seat"]
    say(second, game, "hello")
    with first.socket(game, PUSHED) as socket:
        assert socket.read() == {"type": "table"} | first.get(f"/games/{game}/table").json()

        with second.socket(game):
            assert next_frame(socket, type="presence", seat=seat)["connected"]
        assert not next_frame(socket, type="presence", seat=seat)["connected"]


def test_chat_is_pushed_to_the_players_and_to_nobody_else(server):
    game, (first, second) = started(server)
    with second.socket(game, PUSHED) as player, guest(server).socket(game, PUSHED) as spectator:
        player.read(), spectator.read()
        say(first, game, "<b>salut</b>")

        (line,) = second.get(f"/games/{game}/table").json()["chat"]
        assert next_frame(player, type="chat") == {"type": "chat"} | line
        first.take(game, turn("skip", 0))
        assert "salut" not in str(frames_until(spectator, type="skipped"))


def test_spectators_who_come_and_go_cause_no_frame_and_no_nudge(server):
    game, (first, second) = started(server)
    watcher = Caller(server.url)
    with watcher.socket(game, "after=3&nudges=1") as nudged, watcher.socket(game, PUSHED) as pushed:
        nudged.read(), pushed.read()
        for _ in range(5):
            with guest(server).socket(game) as visitor:
                visitor.read_to(4)

        # Updates keep their order, so whatever a visitor caused would come before this player's.
        with second.socket(game):
            assert pushed.read() == {"type": "presence", "seat": second.view(game)["seat"], "connected": True}
            first.take(game, turn("skip", 0))
            assert [frame["type"] for frame in frames_until(nudged, type="skipped")] == ["nudge", "skipped"]
            assert pushed.read()["type"] == "skipped"


def test_a_reader_who_takes_a_seat_is_sent_the_chat_and_shown_as_connected(server):
    ada, bo = guest(server), guest(server)
    game = ada.create()
    ada.join(game)
    say(ada, game, "anybody?")
    with ada.socket(game, "table=1") as host, bo.socket(game, "table=1") as socket:
        next_frame(host, type="table")
        assert next_frame(socket, type="table")["chat"] == []

        bo.join(game)

        assert [line["text"] for line in next_frame(socket, type="table")["chat"]] == ["anybody?"]
        assert [event["version"] for event in socket.read_to(4)] == [1, 2, 3, 4]
        assert next_frame(host, type="presence", seat=1)["connected"]


def test_an_offer_of_a_rematch_is_pushed_with_its_id_and_nudges_a_program(server):
    game, (first, second) = started(server)
    first.take(game, turn("resign", 0))
    with second.socket(game, "table=1") as page, Caller(server.url).socket(game, "nudges=1") as program:
        assert next_frame(page, type="table")["rematch"] is None
        next_frame(page, type="presence"), program.read_to(6)

        rematch = first.post(f"/games/{game}/rematch").json()["id"]

        assert next_frame(page, type="rematch") == {"type": "rematch", "game": rematch}
        assert program.read() == {"type": "nudge"}


def test_the_players_of_a_gateway_that_dies_are_shown_as_gone(server):
    game, (first, second) = started(server)
    seat, bus = second.view(game)["seat"], server.redis("BUS")
    elsewhere = Caller(server.add_gateway()).sharing(second)
    with first.socket(game, PUSHED) as socket, elsewhere.socket(game):
        next_frame(socket, type="presence", seat=seat, connected=True)
        (gateway,) = bus.smembers(keys.present(game, second.id))
        wait_for(lambda: bus.sismember(keys.GATEWAYS, gateway), "the gateway to be listed")

        server.kill_last_replica()
        # As it would in ten seconds.
        bus.delete(keys.alive(gateway.decode()))

        next_frame(socket, type="presence", seat=seat, connected=False)
