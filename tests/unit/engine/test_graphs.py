from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest

from lettrine.engine.graph import build
from lettrine.engine.graph.build import build_graph
from lettrine.engine.graph.cache import SUFFIX, cached_graph, keep_newest
from lettrine.engine.library import Engines
from lettrine.engine.prepare import prepare
from lettrine.lexicons import store as store_module
from lettrine.lexicons.store import LexiconStore

WORDS = ["CAT", "CATS", "DOG"]


def never():
    raise AssertionError("The graph was built again.")


def test_words_share_their_common_parts():
    stems, endings = ["BAK", "FAK", "RAK", "WAK"], ["E", "ED", "ES", "ING"]
    whole = build_graph(stem + ending for stem in stems for ending in endings)
    assert len(whole) < 1.5 * len(build_graph(stems[0] + ending for ending in endings))


def test_a_graph_that_outgrows_its_first_room_is_the_same(monkeypatch):
    random = Random(0)
    words = sorted({"".join(random.choices("ABCDEFGHIJKL", k=15)) for _ in range(300)})
    tight = build_graph(words)
    assert len(tight) > 15 * len(words)
    monkeypatch.setattr(build, "_SMALLEST", 1 << 20)
    assert np.array_equal(build_graph(words), tight)


def test_a_graph_is_built_once_however_many_ask(tmp_path):
    calls = []

    def words():
        calls.append(1)
        return WORDS

    with ThreadPoolExecutor(6) as pool:
        graphs = list(pool.map(lambda _: cached_graph(tmp_path, "key", words), range(6)))
    assert calls == [1]
    assert all(np.array_equal(graph, build_graph(WORDS)) for graph in graphs)


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda data: data[:-11], lambda data: data[:-20] + b"\xff" + data[-19:]]
)
def test_a_damaged_graph_is_built_again(tmp_path, damage):
    cached_graph(tmp_path, "key", lambda: WORDS)
    path = tmp_path / f"key{SUFFIX}"
    path.write_bytes(damage(path.read_bytes()))
    assert np.array_equal(cached_graph(tmp_path, "key", lambda: WORDS), build_graph(WORDS))
    cached_graph(tmp_path, "key", never)


def test_the_graph_of_another_list_is_not_taken_for_this_one(tmp_path):
    cached_graph(tmp_path, "other", lambda: ["EMU"])
    (tmp_path / f"other{SUFFIX}").rename(tmp_path / f"key{SUFFIX}")
    assert np.array_equal(cached_graph(tmp_path, "key", lambda: WORDS), build_graph(WORDS))


def test_a_folder_that_cannot_be_written_leaves_the_graph_in_memory(tmp_path):
    (tmp_path / "file").touch()
    assert np.array_equal(cached_graph(tmp_path / "file/graphs", "key", lambda: WORDS), build_graph(WORDS))


def test_old_graphs_can_be_cleared(tmp_path):
    for key in "abc":
        cached_graph(tmp_path, key, lambda: WORDS)
    keep_newest(tmp_path, 2)
    assert len({path.stem for path in tmp_path.iterdir()}) == 2


def test_only_the_last_few_engines_stay_open(tmp_path):
    engines = Engines(tmp_path)
    first = engines.of("0" * 64, "en")
    assert engines.of("0" * 64, "en") is first
    for number in range(1, 20):
        engines.of(f"{number:064}", "en")
    assert engines.of("0" * 64, "en") is not first


@pytest.mark.parametrize("sha256", ["0" * 64, "../words"])
def test_an_unknown_list_is_an_error(tmp_path, sha256):
    with pytest.raises(LookupError):
        Engines(tmp_path).of(sha256, "en").graph()


def test_prepare_builds_every_lexicon_and_names_those_that_are_lost(tmp_path, monkeypatch):
    monkeypatch.setattr(store_module, "shipped", dict)
    store = LexiconStore(tmp_path)
    lost, kept = store.add("birds", "en", ["EMU"]), store.add("pets", "fr", WORDS)
    (tmp_path / f"lexicons/lists/{lost.sha256}.txt.gz").unlink()
    (fault,) = prepare(tmp_path)
    assert lost.sha256 in fault
    (tmp_path / f"lexicons/lists/{kept.sha256}.txt.gz").unlink()
    for vocabulary in ("common", "studied", "whole"):
        assert np.array_equal(Engines(tmp_path).of(kept.sha256, "fr").graph(vocabulary), build_graph(WORDS))
