"""The live socket."""

import signal
from socket import SHUT_RDWR

import pytest
from websockets import ConnectionClosed

from lettrine.streams import keys
from tests.support.api import Caller, best_turn, guest, play, started, turn
from tests.support.frames import next_frame
from tests.support.server import free_port, is_healthy
from tests.support.waiting import wait_for


def test_sockets_get_what_the_events_route_gives_each_caller(server):
    ada, bo, spectator = guest(server, "Ada"), guest(server, "Bo"), Caller(server.url)
    game = ada.create()
    with ada.socket(game) as a, bo.socket(game) as b, spectator.socket(game) as c:
        for socket in (a, b, c):
            socket.read_to(1)
        ada.join(game)
        bo.join(game)
        last = play(game, [ada, bo])["version"]

        assert [s.read_to(last) for s in (a, b, c)] == [
            caller.events(game) for caller in (ada, bo, spectator)
        ]


def test_events_alone_keep_a_view_up_to_date(server):
    game, players = started(server, 3, seed="events")
    play(game, players, 4)
    players[1].take(game, turn("swap", 4, tiles=players[1].view(game)["rack"][:3]))
    players[2].take(game, turn("resign", 0))
    play(game, players, 2)

    events, view = players[1].events(game), players[1].view(game)

    laid = {(t["row"], t["col"]): t["letter"] for e in events if e["type"] == "moved" for t in e["tiles"]}
    assert laid == {
        (r, c): x.upper() for r, row in enumerate(view["board"]) for c, x in enumerate(row) if x != "."
    }
    assert [event["rack"] for event in events if "rack" in event][-1] == view["rack"]
    for field in ("version", "hash", "turn", "to_move", "bag"):
        assert events[-1][field] == view[field]
    assert events[-1]["scores"] == [player["score"] for player in view["players"]]
    assert events[-1]["rack_sizes"] == [player["tiles"] for player in view["players"]]


def test_a_turn_is_acknowledged_and_so_is_its_repeat(server):
    game, (first, second) = started(server, seed="ack")
    move = best_turn(first.view(game))
    with first.socket(game) as mine, second.socket(game) as theirs:
        assert [mine.send(move), mine.send(move)] == [{"type": "ack", "id": move["id"]}] * 2
        assert theirs.send(turn("skip", 1))["type"] == "ack"

        assert [event["type"] for event in theirs.read_to(6)[4:]] == ["moved", "skipped"]


def test_a_socket_that_returns_gets_the_missed_move_once(server):
    game, (first, second) = started(server, seed="back")
    left_at = second.view(game)
    first.take(game, best_turn(first.view(game)))

    with second.socket(game, f"after=4&hash={left_at['hash']}") as socket:
        socket.send(turn("skip", 1))

        assert [(event["version"], event["type"]) for event in socket.read_to(6)] == [
            (5, "moved"),
            (6, "skipped"),
        ]


@pytest.mark.parametrize("query", ["after=4&hash=00", "after=99", "after=99&hash=00"])
def test_a_socket_that_stands_on_another_history_must_resync(server, query):
    game, (first, _) = started(server)
    with first.socket(game, query) as socket:
        assert socket.read() == {"type": "resync"}


def test_a_socket_gets_what_happened_while_its_gateway_was_cut_off_from_the_feed(server):
    game, (first, second) = started(server)
    other = server.add_gateway()
    with first.socket(game) as socket:
        socket.read_to(4)
        with server.paused("gateway"):
            Caller(other).sharing(first).take(game, turn("skip", 0))
            server.redis().client_kill_filter(_type="pubsub")
            Caller(other).sharing(second).take(game, turn("skip", 1))

        assert [event["version"] for event in socket.read_to(6)] == [1, 2, 3, 4, 5, 6]


def test_a_gateway_listens_to_a_game_only_while_it_has_a_socket_to_it(server):
    game, (first, second) = started(server)

    def listeners():
        feeds = {"REDIS": keys.stream_feed(game), "BUS": keys.table_feed(game)}
        return [server.redis(which).pubsub_shardnumsub(feed)[0][1] for which, feed in feeds.items()]

    assert listeners() == [0, 0]
    with first.socket(game, "table=1") as one, second.socket(game, "table=1") as other:
        next_frame(one, type="table"), next_frame(other, type="table")
        assert listeners() == [1, 1]
    wait_for(lambda: listeners() == [0, 0], "the gateway to stop listening")


def test_a_spectator_cannot_take_a_turn(server):
    game, _ = started(server)
    with Caller(server.url).socket(game) as nobody, guest(server).socket(game) as stranger:
        assert nobody.send(turn("resign", 0))["code"] == "unauthenticated"
        assert stranger.send(turn("resign", 0))["code"] == "not_a_player"


def test_a_socket_survives_bad_frames(server):
    game, (first, _) = started(server)
    with first.socket(game) as socket:
        codes = [socket.send(frame)["code"] for frame in ("", "{", b"\xff", "[" * 9000, " " * 20_000)]

        assert codes == ["invalid_request"] * 4 + ["too_large"]
        assert socket.send(turn("skip", 0))["type"] == "ack"


def test_a_huge_frame_closes_the_socket(server):
    game, (first, _) = started(server)
    with first.socket(game) as socket, pytest.raises(ConnectionClosed) as closed:
        socket.send(" " * 70_000)
    assert closed.value.rcvd.code == 1009


@pytest.mark.parametrize(
    ("game", "query", "code"),
    [
        ("bcdfghjkmnpqrs", "", "not_found"),
        ("x", "", "not_found"),
        ("bcdfghjkmnpqrs", "after=-1", "invalid_request"),
    ],
)
def test_a_socket_that_cannot_be_served_is_told_why_and_closed(server, game, query, code):
    with Caller(server.url).socket(game, query) as socket:
        assert socket.read()["code"] == code
        with pytest.raises(ConnectionClosed):
            socket.read()


# Loaded by a gateway's interpreter as it starts.
COUNT_SOCKETS = """
import gc, os, pathlib, signal

def count(*_):
    held = sum(type(each).__name__ == "SocketProtocol" for each in gc.get_objects())
    pathlib.Path(os.environ["PYTHONPATH"], "held").write_text(str(held))

gc.disable()
signal.signal(signal.SIGUSR1, count)
"""


def test_a_socket_that_has_ended_is_freed_without_the_cycle_collector(server, tmp_path, request):
    (tmp_path / "sitecustomize.py").write_text(COUNT_SOCKETS)
    game, (first, _) = started(server)
    port = free_port()
    gateway = server.add_replica("gateway", LETTRINE_PORT=str(port), PYTHONPATH=str(tmp_path))
    request.addfinalizer(gateway.kill)
    (held := tmp_path / "held").touch()
    player = Caller(f"http://127.0.0.1:{port}").sharing(first)
    wait_for(lambda: is_healthy(player.url), "the gateway")

    def holds(count):
        gateway.send_signal(signal.SIGUSR1)
        return is_healthy(player.url) and held.read_text() == str(count)

    with player.socket(game) as closed, player.socket(game) as cut:
        for socket in (closed, cut):
            socket.read_to(4)
        wait_for(lambda: holds(2), "both to be counted")
        cut.connection.socket.shutdown(SHUT_RDWR)
    for game_id, query in [(game, "after=2&hash=00"), ("nothing", "after=0")]:
        with player.socket(game_id, query) as refused:
            refused.read()

    wait_for(lambda: holds(0), "all to be freed")
