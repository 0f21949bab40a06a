"""The Compose file with two replicas of everything: with two buses and no data volume, then on a cluster."""

import json
import subprocess
import zipfile
from collections import defaultdict

import httpx
import pytest

from lettrine.streams import keys
from tests.containers.stack import POOLS, SERVICES, engine, is_alive, redis, run_in, service_of
from tests.containers.usage import add_short_list, backups_made, play_bot_to_the_end, verdict
from tests.support.accounts import account, lettrine
from tests.support.api import Caller, best_turn, guest, play, started
from tests.support.queue import meet
from tests.support.room_api import short_moves, started_room
from tests.support.server import LETTRINE
from tests.support.tournament_api import Tournament, decide_by_resignation
from tests.support.waiting import wait_for


def test_each_service_has_two_healthy_replicas_and_none_is_root(stack):
    for service in (*SERVICES, *POOLS):
        replicas = stack.containers(service)
        assert [each.attrs["State"]["Health"]["Status"] for each in replicas] == ["healthy"] * 2
        assert run_in(replicas[0], "id", "-u").strip() != "0"


def test_no_volume_is_shared_but_the_secrets_and_one_that_the_stack_can_do_without(stack):
    users = defaultdict(list)
    for container in stack.containers():
        for mount in container.attrs["Mounts"]:
            if mount["Type"] == "volume" and mount["Destination"] != "/secrets":
                users[mount["Name"]].append(service_of(container))

    shared = [services for services in users.values() if len(services) > 1]
    assert shared == ([] if len(stack.buses) > 1 else [["dictionary"] * 2 + ["records"] * 2])


def test_celerys_own_command_finds_both_pools_which_built_and_compiled_nothing(stack):
    command = ("celery", "--app", "lettrine.workers.tasks", "inspect", "active_queues", "--json", "-t", "3")
    workers = json.loads(stack.compose("exec", "-T", "play", *command))

    assert sorted(queue["name"] for queues in workers.values() for queue in queues) == sorted(POOLS * 2)
    for replica in stack.containers(*POOLS):
        assert run_in(replica, "find", "/data", "-type", "f", "-size", "+0") == ""
        assert run_in(replica, "find", "/data", "-type", "l", "-name", "*.nbc")


def test_only_the_proxy_publishes_a_port(stack):
    assert {service_of(each) for each in stack.containers() if any(each.ports.values())} == {"proxy"}


def test_the_stores_ask_for_passwords_that_no_container_shows(stack):
    (records, _), buses = stack.containers("records"), stack.containers(*stack.buses)
    passwords = [run_in(records, "cat", f"/secrets/{name}-password") for name in ("redis", "postgres")]
    shown = json.dumps([each.attrs for each in stack.containers()]) + "".join(stack.get_logs())

    assert not [password for password in passwords if password in shown]
    for node in (*buses, *stack.containers(*stack.stores)):
        assert b"NOAUTH" in node.exec_run(["redis-cli", "ping"]).output
    connect = "import psycopg; psycopg.connect('postgresql://lettrine:wrong@postgres/lettrine')"
    assert b"password authentication failed" in records.exec_run(["python", "-c", connect]).output


@pytest.mark.parametrize("lexicon", ["en", "fr"])
def test_a_whole_game_is_played_watched_archived_and_audited(stack, lexicon):
    game, players = started(stack, lexicon=lexicon)

    with Caller(stack.url).socket(game) as socket:
        view = play(game, players)
        heard = socket.read_to(view["version"])

    assert view["status"] == "finished"
    assert [event["version"] for event in heard] == list(range(1, view["version"] + 1))
    assert verdict(players[0], game) == "verified"
    wait_for(lambda: stack.sql(f"SELECT id FROM games WHERE id = '{game}'"), "the archive")
    subprocess.run([LETTRINE, "audit", f"{stack.url}/api/v1/games/{game}/log"], check=True)


def test_two_accounts_are_matched_and_rated(stack):
    players = [Caller(stack.url), Caller(stack.url)]
    for player, name in zip(players, ("Ada", "Bo"), strict=True):
        made = player.post("/accounts", {"name": name, "password": "seven tiles a rack"}).json()
        player.id, player.headers = made["id"], {"Authorization": f"Bearer {made['token']}"}

    game = meet({"lexicon": "en", "rated": True, "clock": {"base_seconds": 900}}, *players)
    for player in players:
        player.join(game)
    play(game, players, 4)
    players[1].take(game, {"type": "resign", "id": "r"})

    ranked = wait_for(lambda: players[0].get("/leaderboards/en").json()["players"], "the ratings")
    assert [each["name"] for each in ranked] == ["Ada", "Bo"]


def test_a_bot_answers(stack):
    player = guest(stack)
    game = player.create(bots=["expert"])
    player.join(game)

    for _ in range(3):
        wait_for(lambda: (view := player.view(game))["to_move"] == view["seat"], "the bot's turn", 240)
        player.take(game, best_turn(player.view(game)))

    assert player.view(game)["players"][0]["score"] > 0


@pytest.fixture(scope="module")
def added(stack):
    """The name of a list that was added while one replica of the dictionary ran, which has since stopped."""
    first, second = stack.containers("dictionary")
    second.stop()
    add_short_list(stack)
    first.stop()
    second.start()
    wait_for(lambda: is_alive(second), "the other dictionary", 120)
    stack.wait_until_playable()
    return "short"


def test_a_list_added_through_one_replica_is_played_through_another_against_a_bot(stack, added):
    player = guest(stack)
    game = player.create(bots=["club"], lexicon=added)
    player.join(game)

    view = play_bot_to_the_end(player, game)

    assert all(each["score"] > 0 for each in view["players"])
    assert not player.get(f"/lexicons/{added}/words/HOUSE").json()["valid"]
    assert verdict(player, game) == "verified"


def test_so_is_a_room(stack, added):
    room, view, (player,) = started_room(stack, lexicon=added)

    while view["status"] == "playing":
        _, tiles = next(iter(short_moves(view | {"rack": view["rack"].replace("?", "")})), (0, []))
        room.answer(player, view["round"], tiles, final=True).raise_for_status()
        view = room.open_round(view["round"] + 1)

    assert 0 < room.read("/standings")["players"][0]["total"] <= view["top_total"]
    assert wait_for(lambda: room.read("/audit")["report"], "the audit", 60)["verdict"] == "verified"


def test_so_is_a_tournament_and_every_bus_has_carried_requests(stack, added):
    players = [guest(stack, name) for name in ("Ada", "Bo", "Cy", "Di")]
    event = Tournament(account(stack), rounds=2, lexicon=added).join(*players)
    event.do("/start")

    for number in (1, 2):
        for pairing in event.round(number)["pairings"]:
            decide_by_resignation(pairing, players)

    assert [each["wins"] for each in event.finished()] == [2, 1, 1, 0]
    for bus in stack.containers(*stack.buses):
        assert redis(bus, "XLEN", keys.requests("game"))


def test_the_proxy_keeps_the_host_so_that_our_pages_get_their_cookie(stack):
    answer = Caller(stack.url).request("POST", "/guests", {"Origin": stack.url}, json={"name": "Ada"})

    assert f"lettrine-{stack.port}" in answer.cookies
    assert "<html" in httpx.get(stack.url, trust_env=False).text


def test_metrics_are_served_inside_the_stack_and_never_by_the_proxy(stack):
    headers = {"Authorization": f"Bearer {stack.variables['LETTRINE_METRICS_TOKEN']}"}
    (proxy,) = stack.containers("proxy")
    fetch = ("wget", "-q", "-O", "-", "--header", f"Authorization: {headers['Authorization']}")

    assert "lettrine_" in run_in(proxy, *fetch, "http://gateway:8000/metrics")
    for path in ("/metrics", "/metrics/", "//metrics", "/%6Detrics"):
        assert httpx.get(stack.url + path, headers=headers, trust_env=False).status_code == 404


def test_the_services_are_given_the_settings_for_notifications(stack):
    for service in ("gateway", "workers"):
        given = stack.containers(service)[0].attrs["Config"]["Env"]
        assert f"LETTRINE_PUSH_CONTACT={stack.variables['LETTRINE_PUSH_CONTACT']}" in given


def test_a_scheduled_backup_goes_to_its_own_volume_and_can_be_copied_out_and_restored(stack, tmp_path):
    (backups,) = stack.containers("backups")

    (first,) = wait_for(lambda: backups_made(backups), "the first backup", 300)
    game, _ = started(stack)
    # With no memory of the first, it makes another as soon as it has started.
    backups.stop()
    assert redis(stack.primaries()[0], "DEL", keys.BACKUP_LEDGER) == 1
    backups.start()
    (second,) = wait_for(lambda: backups_made(backups)[1:], "a backup with the game", 300)

    volumes = {mount["Destination"]: mount.get("Name") for mount in backups.attrs["Mounts"]}
    assert volumes["/backups"] == f"{stack.project}_backups"
    assert run_in(backups, "stat", "-c", "%a", first, second).split() == ["600", "600"]
    # As in docs/operators/deploying.md.
    stack.compose("cp", f"backups:{second}", str(tmp_path / "backup.zip"))
    with zipfile.ZipFile(tmp_path / "backup.zip") as bundle:
        assert game in bundle.read("games.jsonl").decode()
    restored = lettrine("restore", tmp_path / "backup.zip", "--data", tmp_path / "data")
    assert restored.returncode == 0, restored.stderr


def test_the_proxy_takes_a_post_past_a_gateway_that_is_not_listening_yet(stack):
    gateway, _ = stack.containers("gateway")
    statuses = set()

    def posted_until_it_is_back():
        statuses.update(Caller(stack.url).post("/guests", {"name": "Ada"}).status_code for _ in range(4))
        return is_alive(gateway)

    gateway.restart()
    wait_for(posted_until_it_is_back, "the gateway", 120)

    assert statuses == {201}


def test_the_proxy_finds_a_gateway_that_is_added(stack):
    old = stack.containers("gateway")
    stack.compose("up", "--detach", "--no-deps", "--no-recreate", "--scale", "gateway=3", "gateway")
    (new,) = [each for each in stack.containers("gateway") if each not in old]
    wait_for(lambda: is_alive(new), "the new gateway", 120)

    for each in old:
        each.stop()

    stack.wait_until_playable()
    game, players = started(stack)
    assert play(game, players, 2)["turn"] == 2


def test_time_is_given_back_when_the_proxy_was_down(stack):
    (proxy,), (bus,) = stack.containers("proxy"), stack.containers("bus")
    game, (first, _) = started(stack, clock={"base_seconds": 8})
    flag = first.view(game)["at"] + 8000

    proxy.kill()
    wait_for(lambda: int(redis(bus, "TIME")[0]) * 1000 > flag, "the flag's time to pass")
    proxy.start()

    stack.wait_until_playable()
    with first.socket(game) as socket:
        socket.read_to(5)
    assert socket.events[4]["type"] == "clock_credited"
    assert wait_for(lambda: first.view(game)["result"], "the flag")["reason"] == "time"


def test_a_game_outlives_down_and_up(stack):
    game, players = started(stack)
    before = play(game, players, 4)

    stack.down()
    stack.start()

    assert players[0].view(game)["hash"] == before["hash"]
    assert play(game, players)["status"] == "finished"
    assert len(stack.primaries()) == (1 if len(stack.stores) == 1 else 3)
    assert all(redis(primary, "DBSIZE") for primary in stack.primaries())


# Last, since each replica finds the bus again in its own time.
def test_a_service_is_unhealthy_while_redis_is_away(stack):
    (bus,), (scoring, _) = stack.containers("bus"), stack.containers("scoring")
    _, check = engine().images.get(scoring.attrs["Image"]).attrs["Config"]["Healthcheck"]["Test"]

    def healthy():
        return scoring.exec_run(["sh", "-c", check]).exit_code == 0

    bus.pause()
    wait_for(lambda: not healthy(), "the check to fail")
    bus.unpause()
    wait_for(healthy, "the check to pass")
