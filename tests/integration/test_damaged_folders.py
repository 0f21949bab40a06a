"""A data folder after a power cut, a slip of the hand or a change of Redis: `run`, `backup` and `doctor`."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from types import SimpleNamespace

import pytest

from lettrine.cli.run import disk, redis_server
from lettrine.cli.run.append_only import listed_files
from lettrine.cli.run.conda import installed
from lettrine.cli.run.redis_program import is_sure_to_read, writer_of
from lettrine.streams import keys
from tests.support.accounts import account, lettrine, try_password
from tests.support.api import Caller, play, started
from tests.support.server import LETTRINE, Server, environment


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A stopped server with an account and a game in play."""
    with Server(tmp_path_factory.mktemp("original")) as server:
        ada, (game, players) = account(server), started(server)
        view = play(game, players, turns=2)
    return SimpleNamespace(data=server.data, name=ada.name, game=game, hash=view["hash"])


@pytest.fixture
def data(original, tmp_path):
    return shutil.copytree(original.data, tmp_path / "data")


def refusal_to_run(data):
    command = [LETTRINE, "run", "--port", "0", "--data", data]
    done = subprocess.run(command, env=environment(), capture_output=True, text=True, timeout=120)
    (said,) = [line for line in done.stderr.splitlines() if not line.startswith("{")]
    assert (done.returncode, done.stdout) == (2, "")
    return said


def problems_of(data, *flags):
    done = lettrine("doctor", "--data", data, *flags)
    problems = [line for line in done.stdout.splitlines() if line.startswith("problem")]
    assert (done.returncode, "Traceback" in done.stderr) == (int(bool(problems)), False), done.stderr
    return "\n".join(problems)


def add_zeros(data):
    with listed_files(data)[-1].open("ab") as file:
        file.write(b"\0" * 512)


def test_the_doctor_finds_nothing_wrong_with_a_sound_server_that_lost_its_power(data):
    (data / "run.json").write_bytes(b"\0" * 300)

    assert problems_of(data) == ""


def test_a_torn_tail_is_repaired_by_a_backup_and_by_a_start(original, data, tmp_path):
    add_zeros(data)
    saved = lettrine("backup", tmp_path / "backup.zip", "--data", data)
    assert (saved.returncode, "Repaired" in saved.stderr, "1 live" in saved.stdout) == (0, True, True)
    add_zeros(data)

    with Server(tmp_path) as server:
        assert Caller(server.url).view(original.game)["hash"] == original.hash
    assert "last 512 bytes" in server.log.read_text()
    assert [copy.read_bytes()[-512:] for copy in (data / "repairs").iterdir()] == [b"\0" * 512] * 2


@pytest.mark.parametrize("place", [0, -1], ids=["snapshot", "writes"])
def test_damage_inside_redis_s_files_is_refused_and_left_as_it_is(data, place):
    file = listed_files(data)[place]
    whole = file.read_bytes()
    damaged = whole[: len(whole) // 2] + b"\0" * (len(whole) // 4) + whole[-len(whole) // 4 :]
    file.write_bytes(damaged)

    for said in (refusal_to_run(data), problems_of(data)):
        assert f"{file} is damaged" in said
        assert "lettrine restore" in said
    assert file.read_bytes() == damaged


def test_an_emptied_database_is_refused_until_its_loss_is_accepted(original, data, tmp_path):
    (data / "records.sqlite").write_bytes(b"")

    for said in (problems_of(data), refusal_to_run(data)):
        assert "The database is empty" in said
        assert "--accept-stores" in said

    assert problems_of(data, "--accept-stores") == ""
    with Server(tmp_path) as server:
        assert Caller(server.url).view(original.game)["hash"] == original.hash


def test_a_database_that_is_cut_short_is_refused_and_left_as_it_is(data):
    file = data / "records.sqlite"
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    os.truncate(file, file.stat().st_size - 4096)
    cut = file.read_bytes()

    assert f"{file} is damaged" in refusal_to_run(data)
    assert f"{file} is damaged" in problems_of(data)
    assert file.read_bytes() == cut


def test_the_doctor_names_a_lost_redis_another_server_s_database_and_a_damaged_list(data):
    with closing(sqlite3.connect(data / "records.sqlite")) as database, database:
        database.execute("UPDATE server SET id = 'another'")
    assert "two different servers" in problems_of(data)

    shutil.rmtree(data / "redis")
    (data / f"lexicons/lists/{'0' * 64}.txt.gz").write_bytes(b"cut")
    (data / "lexicons/clubs").mkdir()
    (data / "lexicons/clubs/c1~ours.json").write_bytes(b"cut")

    said = problems_of(data)
    assert "Redis is empty" in said
    assert f"{'0' * 64}.txt.gz is damaged" in said
    assert "c1~ours.json is damaged" in said


def test_the_doctor_names_a_running_server_s_game_that_has_lost_its_seed(server):
    (game, _), store = started(server), server.redis()
    seed = store.getdel(keys.seed(game))

    said = problems_of(server.data)

    store.set(keys.seed(game), seed)
    assert f"Game {game} has a damaged log, or no seed" in said


def test_a_folder_opens_though_an_older_redis_has_come_on_the_path(original, data, tmp_path):
    older = installed("redis-server-7.2", "redis-server 7.2.*")
    if is_sure_to_read(older / "redis-server", writer_of(data)):
        pytest.skip("the Redis that wrote the folder is no later than the older one")

    with Server(tmp_path, PATH=f"{older}{os.pathsep}{os.environ['PATH']}") as server:
        assert try_password(server.url, original.name).is_success


@pytest.mark.parametrize(("free", "words"), [(50 << 20, "has only 50 MB left"), (4096, "is full")])
def test_a_disk_with_little_room_is_told_in_words(data, monkeypatch, free, words):
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: SimpleNamespace(free=free))

    assert words in disk.lack_of_room(data)
    assert ("is full" in redis_server.explain_exit(data, "redis-server", "")) == (words == "is full")
