"""The browser's check of a duplicate room, against logs that the Python rules wrote, and forged ones."""

import random

import pytest

from lettrine.rules.clock import DAY_MS
from lettrine.rules.duplicate.racks import is_balanced
from lettrine.rules.tiles import TILE_SETS
from tests.support.logs import START, as_file, as_objects
from tests.support.rooms import PlayedRoom, Words, club_evening, few_words, sheet_of, whole_game
from tests.unit.audit.test_fuzz import with_odd_values


@pytest.fixture(scope="module")
def findings(load_modules):
    call = load_modules("fairness/room")
    return lambda log, **saved: call("return js.verifyRoom(...input)", [log.decode(errors="replace"), saved])


@pytest.fixture
def verify(findings):
    def verdict_and_failures(log, **saved):
        found = findings(log, **saved)
        failed = {
            name: each.get("version") for name, each in found["checks"].items() if each["state"] == "failed"
        }
        return found["verdict"], failed

    return verdict_and_failures


@pytest.fixture
def events():
    return as_objects(club_evening().lines)


def first(events, kind):
    return next(event for event in events if event["type"] == kind)


def with_long_words(variant, joker):
    """Return a room whose first top lays all the tiles that it may."""
    rack = PlayedRoom(variant=variant, joker=joker).start().open().room.position.rack.replace("?", "E")
    words = Words(
        [
            rack,
            rack[:7],
            *[vowel + letter for vowel in "AE" for letter in TILE_SETS["fr"].counts if letter != "?"],
        ]
    )
    return PlayedRoom(words, variant=variant, joker=joker).start().play(3).end()


@pytest.mark.parametrize("joker", [False, True])
@pytest.mark.parametrize("variant", ["standard", "7sur8", "7et8"])
def test_every_variant_s_bonus_and_joker_agree_with_the_server_s(findings, variant, joker):
    played = with_long_words(variant, joker)
    assert len(played.room.rounds[0].best[0].tiles) == played.room.variant.most_laid
    found = findings(played.download())
    assert found["verdict"] == "consistent"
    assert tuple(found["rounds"][-1]["closed"]["board"]) == played.room.position.board


@pytest.mark.parametrize("room", [whole_game, few_words, club_evening])
def test_each_round_s_racks_are_shown_as_drawn_with_the_reason_for_each_rejection(findings, room):
    played = room()
    found = findings(played.download())
    assert found["verdict"] == "consistent"
    for shown, closed in zip(found["rounds"], played.room.rounds, strict=True):
        racks, position = shown["racks"], closed.position
        assert [rack["rejected"] for rack in racks] == [True] * position.rejected + [False]
        assert (racks[-1]["tiles"], racks[-1]["kept"]) == (position.rack, closed.leave)
        assert all(rack["unbalanced"] != is_balanced(rack["tiles"], rack["needed"]) for rack in racks)
        assert (tuple(shown["board"]), shown["closed"]["solo"]) == (position.board, closed.solo)
    if room is few_words:
        assert found["unplayable"] > 0


def test_a_room_that_proves_less_says_so(verify):
    for verdict, played in [
        ("seeded", PlayedRoom(seeded=True).start().play(1)),
        ("daily", PlayedRoom(day=START // DAY_MS).start(1).open()),
        ("sheet", PlayedRoom(sheet=sheet_of(few_words())).start().play()),
        ("aborted", PlayedRoom()),
        ("unknown", PlayedRoom(bag="bag-v2").start().play(1)),
    ]:
        assert verify(played.end().download(), nonce="n0", early=True) == (verdict, {})


@pytest.mark.parametrize(
    ("check", "kind", "forge"),
    [
        ("draws", "room_started", lambda event: event["players"].reverse()),
        ("draws", "room_created", lambda event: event.update(seeded=True)),
        ("draws", "round_opened", lambda event: event.update(rack=event["rack"][::-1])),
        ("draws", "round_opened", lambda event: event.update(rejected=event["rejected"] + 1)),
        ("draws", "round_opened", lambda event: event.update(rejected=-1)),
        ("draws", "round_opened", lambda event: event.update(drawn=event["drawn"] + 1)),
        ("draws", "room_ended", lambda event: event.update(reason="out")),
        ("scores", "round_opened", lambda event: event["best"][0].update(score=500)),
        ("scores", "round_opened", lambda event: event["best"][-1].update(score=1)),
        ("scores", "round_closed", lambda event: event["answers"][0].update(score=1)),
        ("scores", "round_closed", lambda event: event["answers"][-1].update(score=1)),
        ("scores", "round_closed", lambda event: event["answers"][-1]["players"].update(p0="again")),
        ("scores", "round_closed", lambda event: event["answers"][-1]["players"].update(stranger="a")),
        ("scores", "round_closed", lambda event: event.pop("solo")),
        ("scores", "round_closed", lambda event: event.update(solo="p1")),
    ],
)
def test_a_forged_room_fails_even_on_a_mended_chain(verify, events, check, kind, forge):
    forge(first(events, kind))
    verdict, failed = verify(as_file(events, repair=True))
    assert (verdict, list(failed)) == ("failed", [check])


def test_a_changed_line_a_cut_another_seed_or_another_room_fails(verify, events):
    log = as_file(events, repair=True)
    assert verify(log.replace(b'"a1"', b'"a2"', 1)) == ("failed", {"chain": 7})
    assert verify(as_file(events[:6], repair=True)) == ("failed", {"chain": 7, "seed": None})
    assert verify(log, room="room-2") == ("failed", {"chain": 1, "seed": None})
    assert verify(b"")[0] == "failed"
    events[-1]["seed"] = "00" * 32
    assert "seed" in verify(as_file(events, repair=True))[1]


def test_each_saved_value_is_held_against_the_room_s_log(verify):
    played = club_evening()
    log, head = played.download(), {"version": 8, "hash": played.lines[7].hash}
    saved = {
        "room": "room-1",
        "commitment": played.room.setup.commitment,
        "nonce": "n3",
        "early": True,
        "racks": {"1": played.room.rounds[0].position.rack},
        "head": head,
    }
    assert verify(log, **saved) == ("proved", {})
    for check, value, version in [
        ("commitment", "00" * 32, 1),
        ("nonce", "dropped", 3),
        ("racks", {"1": "ZZZZZZZ"}, 4),
        ("head", head | {"version": 9}, 9),
    ]:
        assert verify(log, **saved | {check: value}) == ("failed", {check: version})
    assert verify(log, **saved | {"nonce": "too-late", "early": False}) == ("consistent", {})


def test_no_odd_value_makes_the_check_throw(findings):
    source = random.Random(0)
    verdicts = {findings(with_odd_values(club_evening().lines, source))["verdict"] for _ in range(40)}
    assert "failed" in verdicts
