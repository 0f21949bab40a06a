"""The browser's verifier, module by module, against Python's hashes and against forged logs."""

import hashlib
import hmac
import random

import pytest

from lettrine.rules.presets import Rules
from tests.support.logs import NONCES, as_file, as_objects, finished


@pytest.fixture(scope="module")
def call(load_modules):
    return load_modules("fairness/sha256", "fairness/bag", "fairness/verify", "fairness/luck")


@pytest.fixture
def events():
    """A game of three, with a swap, a skip, and a resignation that puts a rack back in the bag."""
    return as_objects(finished(seats=3))


@pytest.fixture
def verify(call, events):
    game = events[0]["game"]

    def findings(log, **saved):
        body = "const { verdict, checks } = js.verify(js.fromHex(input[0]), ...input.slice(1));"
        verdict, checks = call(f"{body} return [verdict, checks]", [log.hex(), game, saved])
        return verdict, {name: c.get("version") for name, c in checks.items() if c["state"] == "failed"}

    return findings


def first(events, kind):
    return next(event for event in events if event["type"] == kind)


def test_hashes_agree_with_pythons_at_every_length(call):
    noise = random.Random(0).randbytes
    pairs = [(noise(length * 7 % 150), noise(length)) for length in [*range(260), 4096, 70_001]]
    found = call(
        """return input.map(pair => pair.map(js.fromHex))
            .map(([key, text]) => [js.sha256(text), js.hmac(key, text)].map(js.toHex))""",
        [[key.hex(), text.hex()] for key, text in pairs],
    )
    assert found == [
        [hashlib.sha256(text).hexdigest(), hmac.digest(key, text, "sha256").hex()] for key, text in pairs
    ]


def test_the_bag_gives_the_published_vectors(call, events):
    bag = "".join(tile * count for tile, count in sorted(events[0]["tiles"]["counts"].items()))
    assert call(
        """const seed = Uint8Array.from({ length: 32 }, (_, index) => index), bag = [...input];
        const key = js.drawKey(seed, ["alpha", "bravo"]);
        const draw = (_, k) => bag.splice(js.uniform(key, "draw", k, bag.length), 1);
        const dealt = Array.from({ length: 17 }, draw).join("");
        return [js.commitmentTo("game-1", seed), js.toHex(key), js.uniform(key, "first", 0, 2), dealt]""",
        bag,
    ) == [
        "f295901f4f67b446bdeb0f670cf49e414031c98ca87ed321320fbbedd57a92be",
        "bea7f15a5ad88faa2c60d7be3ddc514ac666d9c5cc75cdd1ed3ac91dff0b005a",
        0,
        "AHMRDHR" + "UIDFOPZ" + "GBD",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_an_honest_log_survives_an_editor(verify, events, encoding):
    resaved = as_file(events, repair=True).decode().replace("\n", " \r\n\r\n")
    assert verify(resaved.encode(encoding)) == ("consistent", {})


def test_what_clocks_will_add_changes_nothing(verify, events):
    first(events, "resigned").update(type="forfeited", reason="time")
    events.insert(6, {"type": "clock_credited", "ms": 5})
    assert verify(as_file([event | {"spent_ms": 1} for event in events], repair=True)) == ("consistent", {})


@pytest.mark.parametrize(
    ("kind", "field", "forge"),
    [
        ("game_started", "first", lambda seat: (seat + 1) % 3),
        ("game_started", "racks", lambda racks: racks[::-1]),
        ("moved", "drawn", lambda tiles: tiles[:-1]),
        ("swapped", "drawn", lambda tiles: tiles[1:] + tiles[0]),
        ("swapped", "drawn", lambda _: None),
        ("player_joined", "nonce", lambda _: "other"),
        ("game_created", "seeded", lambda _: True),
        ("resigned", "type", lambda _: "skipped"),
    ],
)
def test_a_forged_draw_fails_even_on_a_mended_chain(verify, events, kind, field, forge):
    event = first(events, kind)
    event[field] = forge(event[field])
    verdict, failed = verify(as_file(events, repair=True))
    assert (verdict, list(failed)) == ("failed", ["draws"])


def test_a_changed_line_a_cut_or_another_seed_fails(verify, events):
    log = as_file(events, repair=True)
    assert verify(log.replace(b'"bonus":0', b'"bonus":1', 1)) == ("failed", {"chain": 7})
    assert verify(as_file(events[:9], repair=True)) == ("failed", {"chain": 10, "seed": None})
    assert verify(b"")[0] == "failed"
    events[-1]["seed"] = "00" * 32
    assert "seed" in verify(as_file(events, repair=True))[1]


def test_each_saved_value_is_held_against_the_log(verify, events):
    log = as_file(events, repair=True)
    racks = first(events, "game_started")["racks"]
    head = {"version": 8, "hash": hashlib.sha256(log.splitlines()[7]).hexdigest()}
    saved = {
        "seat": 2,
        "commitment": events[0]["commitment"],
        "nonce": NONCES[2],
        "racks": {"5": racks[2]},
        "head": head,
    }
    assert verify(log, **saved) == ("proved", {})
    for check, value, version in [
        ("commitment", "00" * 32, None),
        ("nonce", NONCES[0], None),
        ("racks", {"5": racks[0]}, 5),
        ("head", head | {"version": 9}, 9),
        ("head", head | {"version": 999}, 999),
    ]:
        assert verify(log, **saved | {check: value}) == ("failed", {check: version})
    assert verify(log, **saved | {"nonce": None}) == ("consistent", {})


def test_a_nonce_that_found_no_seat_accuses_nobody(verify, events):
    log = as_file(events, repair=True)
    assert verify(log, commitment=events[0]["commitment"], nonce="too-late") == ("consistent", {})


def test_luck_is_measured_against_the_bag_at_each_draw(call):
    draws = [(0, "?", "??AQ"), (1, "A", "?AQ"), (0, "Q", "?Q"), (1, "?", "?")]
    luck = call(
        "return js.luckOf(input, 0, { '?': 0, A: 1, Q: 10 })",
        [{"seat": seat, "tile": tile, "bag": bag} for seat, tile, bag in draws],
    )
    assert luck == {"tiles": 2, "blanks": {"drawn": 1, "expected": 1}, "high": {"drawn": 1, "expected": 0.75}}


def test_a_nonce_from_a_house_bot_is_caught(verify, events):
    events[2]["player"] = "bot-expert"
    assert verify(as_file(events, repair=True)) == ("failed", {"draws": 3})


def test_a_withdrawal_verifies_only_as_it_happened(verify):
    def verdict(forge):
        events = as_objects(finished(rules=Rules(challenge="five")))
        forge(first(events, "challenged"))
        return verify(as_file(events, repair=True))[0]

    assert verdict(lambda _: None) == "consistent"
    for forge in (
        lambda event: event.pop("withdrawal"),
        lambda event: event.update(seat=1 - event["seat"]),
        lambda event: event["withdrawal"].update(returned=event["withdrawal"]["returned"][1:]),
        lambda event: event["withdrawal"].update(score=0),
        lambda event: event["withdrawal"]["tiles"].pop(),
    ):
        assert verdict(forge) == "failed"


def test_only_a_tournament_chooses_who_starts(verify, events):
    start = first(events, "game_started")
    start["first"] = events[0]["first"] = (start["first"] + 1) % 3
    assert verify(as_file(events, repair=True)) == ("failed", {"draws": 5})
    events[0]["origin"] = "tournament"
    assert verify(as_file(events, repair=True)) == ("consistent", {})
