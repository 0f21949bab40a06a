import asyncio
import threading

import pytest

from lettrine.errors import Unavailable
from lettrine.lexicons.store import LexiconStore
from lettrine.workers import thinking
from lettrine.workers.thinking import Lexicon, Need
from lettrine.workers.warming import Warming, _fingerprint

REVIEWED, PLAYED = Need(Lexicon("a" * 64, "en")), Need(Lexicon("b" * 64, "fr"))


def prepared_warming(folder, build=lambda lexicon: None, fetch=lambda sha256: None):
    (folder / f"prepared-{_fingerprint(folder)}").touch()

    class Thinker:
        data_dir = graphs = folder

        def warm_up(self, lexicon, ahead):
            build(lexicon)

    warming = Warming(Thinker(), fetch)
    asyncio.run(warming.prepare(None))
    return warming


def test_a_bot_does_not_wait_while_another_lexicon_is_built_once_for_a_review(tmp_path):
    built, played = [], threading.Event()

    def build(lexicon):
        if lexicon == REVIEWED.lexicon:
            played.wait(30)
        built.append(lexicon)

    warming = prepared_warming(tmp_path, build)

    assert not warming.is_ready(REVIEWED, 0)
    assert warming.is_ready(PLAYED, 30)
    played.set()
    assert warming.is_ready(REVIEWED, 30)
    assert built == [PLAYED.lexicon, REVIEWED.lexicon]


@pytest.mark.parametrize("fault", [Unavailable("no answer"), LookupError("no such list")])
def test_a_list_that_cannot_be_had_is_unavailable_and_is_fetched_again(tmp_path, fault):
    faults = [fault]

    def fetch(sha256):
        if faults:
            raise faults.pop()

    warming = prepared_warming(tmp_path, fetch=fetch)

    with pytest.raises(Unavailable):
        warming.is_ready(PLAYED, 30)
    assert warming.is_ready(PLAYED, 30)


def test_the_graphs_of_a_list_that_the_server_does_not_name_make_way_for_newer_ones(tmp_path, monkeypatch):
    monkeypatch.setattr(thinking, "OTHER_GRAPHS_KEPT", 3)
    store, thinker = LexiconStore(tmp_path), thinking.Thinker(tmp_path)
    thinker.graphs = tmp_path / "graphs"
    named = store.add("kept", "en", ["AT"])
    older, newer, _ = (store.add("changing", "en", [word]) for word in ("BE", "DO", "GO"))

    for lexicon in (named, older, newer):
        thinker.warm_up(Lexicon(lexicon.sha256, "en"), ahead=False)

    assert {path.name[:64] for path in thinker.graphs.iterdir()} == {named.sha256, newer.sha256}
