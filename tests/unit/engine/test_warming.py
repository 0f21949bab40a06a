import asyncio
import threading

import pytest

from lettrine.errors import Unavailable
from lettrine.lexicons.store import LexiconStore
from lettrine.workers import thinking
from lettrine.workers.thinking import Lexicon
from lettrine.workers.warming import Warming, _fingerprint

REVIEWED, PLAYED = Lexicon("a" * 64, "en"), Lexicon("b" * 64, "fr")


def test_a_bot_does_not_wait_while_another_lexicon_is_built_for_a_review(tmp_path):
    built, played = [], threading.Event()
    (tmp_path / f"prepared-{_fingerprint(tmp_path)}").touch()

    class Thinker:
        data_dir = graphs = tmp_path

        def warm_up(self, lexicon, ahead):
            if lexicon == REVIEWED:
                played.wait(30)
            built.append(lexicon)
            played.set()

    async def both():
        warming = Warming(Thinker(), asyncio.Event())
        await asyncio.gather(warming.warm(REVIEWED), warming.warm(PLAYED), warming.prepare())

    asyncio.run(both())
    assert built == [PLAYED, REVIEWED]


def test_a_job_that_waits_for_the_compiler_does_not_hold_up_a_stop():
    async def stopped_meanwhile():
        stopping = asyncio.Event()
        asyncio.get_running_loop().call_soon(stopping.set)
        await Warming(None, stopping).warm(PLAYED)

    with pytest.raises(Unavailable):
        asyncio.run(stopped_meanwhile())


def test_nor_does_a_job_that_waits_for_a_graph(tmp_path):
    (tmp_path / f"prepared-{_fingerprint(tmp_path)}").touch()
    released = threading.Event()

    async def stopped_meanwhile():
        stopping, loop = asyncio.Event(), asyncio.get_running_loop()

        class Thinker:
            data_dir = graphs = tmp_path

            def warm_up(self, lexicon, ahead):
                loop.call_soon_threadsafe(stopping.set)
                released.wait(30)

        warming = Warming(Thinker(), stopping)
        await warming.prepare()
        try:
            await warming.warm(PLAYED)
        finally:
            released.set()

    with pytest.raises(Unavailable):
        asyncio.run(stopped_meanwhile())


def test_the_graphs_of_a_list_that_the_server_does_not_name_make_way_for_newer_ones(tmp_path, monkeypatch):
    monkeypatch.setattr(thinking, "OTHER_GRAPHS_KEPT", 3)
    store, thinker = LexiconStore(tmp_path), thinking.Thinker(tmp_path)
    thinker.graphs = tmp_path / "graphs"
    named = store.add("kept", "en", ["AT"])
    older, newer, _ = (store.add("changing", "en", [word]) for word in ("BE", "DO", "GO"))

    for lexicon in (named, older, newer):
        thinker.warm_up(Lexicon(lexicon.sha256, "en"), ahead=False)

    assert {path.name[:64] for path in thinker.graphs.iterdir()} == {named.sha256, newer.sha256}
