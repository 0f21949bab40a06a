import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import platformdirs
import pytest

from lettrine.dictionary.indexes import MOST_WAITING, Indexes
from lettrine.errors import Unavailable
from lettrine.lexicons.index_files import MOST_OF_A_KIND, IndexFile, index_folders


class Filling:
    def __init__(self):
        self.times = 0

    def __call__(self, connection):
        self.times += 1
        connection.executescript("CREATE TABLE kept (word); INSERT INTO kept VALUES ('ZEBRA')")


def read(file, fill):
    with closing(file.open_or_build(fill)) as connection:
        return connection.execute("SELECT word FROM kept").fetchone()[0]


def test_of_several_callers_one_builds(tmp_path):
    file, fill = IndexFile("words-a", (tmp_path,)), Filling()

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(read, [file] * 4, [fill] * 4)) == {"ZEBRA"}
    assert fill.times == 1


@pytest.mark.parametrize("damage", [lambda data: data.replace(b"ZEBRA", b"COBRA"), lambda data: data[:100]])
def test_a_damaged_index_is_built_again(tmp_path, damage):
    file, fill = IndexFile("words-a", (tmp_path,)), Filling()
    read(file, fill)
    (path,) = tmp_path.glob("*.sqlite")
    path.write_bytes(damage(path.read_bytes()))

    assert file.open() is None
    assert (read(file, fill), fill.times) == ("ZEBRA", 2)


def test_a_folder_that_cannot_be_written_is_passed_over(tmp_path):
    (tmp_path / "file").touch()
    blocked = tmp_path / "file" / "indexes"

    assert read(IndexFile("words-a", (blocked, tmp_path / "other")), Filling()) == "ZEBRA"
    with pytest.raises(OSError, match=r"cannot be kept in .*Not a directory"):
        read(IndexFile("words-a", (blocked,)), Filling())


def test_a_user_with_no_home_keeps_indexes_in_the_data_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("HOME", raising=False)
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    with pytest.raises(RuntimeError):
        platformdirs.user_cache_path()

    assert index_folders(tmp_path, installed=False) == (tmp_path / "cache" / "indexes",)


def test_a_folder_keeps_only_so_many_of_a_kind(tmp_path):
    for name in ["senses-a", *(f"words-{number}" for number in range(MOST_OF_A_KIND + 2))]:
        read(IndexFile(name, (tmp_path,)), Filling())

    assert len(list(tmp_path.glob("words-*"))) == MOST_OF_A_KIND
    assert IndexFile("senses-a", (tmp_path,)).exists()


def test_only_so_many_requests_wait_for_an_index(tmp_path):
    file, released = IndexFile("words-a", (tmp_path,)), threading.Event()
    read(file, Filling())

    async def crowd():
        indexes = Indexes(lambda _: file, lambda _: [], lambda *_: released.wait(30))
        waiting = [asyncio.create_task(indexes.ready("a", 60)) for _ in range(MOST_WAITING + 1)]
        with pytest.raises(Unavailable):
            await waiting.pop()
        released.set()
        return await asyncio.gather(*waiting)

    assert asyncio.run(crowd()) == [True] * MOST_WAITING
