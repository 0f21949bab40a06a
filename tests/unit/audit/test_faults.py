"""Each forgery has its chain repaired, so that the named check alone can catch it.

In `finished()`, events 5 to 8 are a move, a swap, a skip and a move.
"""

import pytest

from lettrine.audit.log import audit_log, audit_log_file
from lettrine.audit.report import Fault
from lettrine.audit.saved import Saved
from lettrine.rules.events import Skipped
from tests.support.logs import NONCES, as_file, as_objects, built_in, chained, finished, real_table

LAST = -1


def fault_of(data):
    report = audit_log_file(data, built_in)
    assert (report.verdict, report.checked) == ("failed", ())
    return report.fault


def forged(version, change):
    objects = as_objects(finished())
    fields = objects[version if version == LAST else version - 1]
    fields |= change(fields)
    return objects


FORGERIES = [
    (1, "setup", lambda e: {"tiles": e["tiles"] | {"counts": {"A": 10**15}}}),
    (1, "setup", lambda e: {"tiles": e["tiles"] | {"values": e["tiles"]["values"] | {"Q": 11}}}),
    (1, "setup", lambda e: {"board": ["T", ""]}),
    (1, "setup", lambda e: {"language": "fr"}),
    (1, "setup", lambda e: {"bag": "bag-v0"}),
    (1, "setup", lambda e: {"lexicon_sha256": "../words"}),
    (1, "setup", lambda e: {"seeded": True, "rated": True}),
    (1, "setup", lambda e: {"seeded": True, "origin": "match"}),
    (3, "draws", lambda e: {"player": "bot-expert"}),
    (1, "format", lambda e: {"format": None}),
    (1, "format", lambda e: {"seats": 10**9}),
    (2, "turn_order", lambda e: {"seat": 1}),
    (3, "turn_order", lambda e: {"player": "ann"}),
    (4, "draws", lambda e: {"first": 1 - e["first"]}),
    (4, "draws", lambda e: {"racks": e["racks"][::-1]}),
    (5, "turn_order", lambda e: {"seat": 1 - e["seat"]}),
    (5, "turn_order", lambda e: {"seat": 9}),
    (5, "placements", lambda e: {"tiles": [t | {"row": t["row"] + 99} for t in e["tiles"]]}),
    (5, "placements", lambda e: {"tiles": []}),
    (5, "racks", lambda e: {"tiles": [t | {"letter": "Z"} for t in e["tiles"]]}),
    (5, "scores", lambda e: {"bonus": 50, "score": e["score"] + 50}),
    (5, "draws", lambda e: {"drawn": e["drawn"][1:]}),
    (5, "format", lambda e: {"score": "12"}),
    (5, "format", lambda e: {"Score": 99}),
    (5, "format", lambda e: {"tiles": [t | {"value": 9} for t in e["tiles"]]}),
    (6, "racks", lambda e: {"tiles": "ZZ"}),
    (7, "times", lambda e: {"at": e["at"] - 1001}),
    (7, "format", lambda e: {"salt": ""}),
    (7, "format", lambda e: {"type": "gift"}),
    (LAST, "times", lambda e: {"at": 2**53}),
    (LAST, "commitment", lambda e: {"seed": "00" * 32}),
    (LAST, "commitment", lambda e: {"seed": e["seed"].upper()}),
    (LAST, "ending", lambda e: {"adjustments": [0, 0]}),
    (LAST, "ending", lambda e: {"result": e["result"] | {"winners": [0, 1]}}),
    (LAST, "ending", lambda e: {"result": e["result"] | {"reason": "time"}}),
]


@pytest.mark.parametrize(("version", "check", "change"), FORGERIES)
def test_the_fault_names_the_forged_event_and_the_check_that_it_fails(version, check, change):
    fault = fault_of(as_file(forged(version, change), repair=True))
    assert (fault.version, fault.check) == (len(finished()) if version == LAST else version, check)


def test_a_fault_says_what_was_expected_and_what_was_found():
    score = finished()[4].event.score
    data = as_file(forged(5, lambda e: {"score": 500}))
    assert fault_of(data) == Fault(5, "scores", f"score {score}", "score 500")


def test_a_word_outside_the_list_is_named():
    word = finished()[4].event.words[0].word.upper()
    fault = audit_log(finished(), lambda sha256: set()).fault
    assert (fault.version, fault.check, fault.found) == (5, "words", word)


def test_a_fault_counts_for_more_than_a_missing_list():
    data = as_file(forged(5, lambda e: {"score": 500}), repair=True)
    assert audit_log_file(data, lambda sha256: None).verdict == "failed"


@pytest.mark.parametrize("repeat", [b'"scores":[999,0],', b'"\\u0073cores":[999,0],', b'"at":1,'])
def test_a_key_given_twice_fails_though_its_last_value_is_right(repeat):
    *texts, last = [line.text for line in finished()]
    fault = fault_of(b"\n".join([*texts, b"{" + repeat + last[1:]]))
    assert (fault.check, fault.expected) == ("format", "each key once")


def test_a_log_cut_anywhere_fails_where_it_stops():
    lines = finished()
    for kept in range(len(lines)):
        assert audit_log(lines[:kept], built_in).fault.version == kept + 1


def test_a_log_cut_inside_a_line_fails_at_that_line():
    fault = fault_of(as_file(as_objects(finished()))[:-30])
    assert (fault.line, fault.check) == (len(finished()), "format")


@pytest.mark.parametrize(("check", "change"), [("scores", {"score": 500}), ("draws", {"drawn": "ZZZZ"})])
def test_an_earlier_fault_is_named_before_a_cut(check, change):
    fault = fault_of(as_file(forged(5, lambda e: change), repair=True)[:-30])
    assert (fault.version, fault.check) == (5, check)


def test_nothing_may_follow_the_end():
    events = [line.event for line in finished()]
    for extra in (Skipped(0, "late"), events[-1], events[0]):
        fault = audit_log(chained([*events, extra]), built_in).fault
        assert (fault.version, fault.check) == (len(events) + 1, "ending")


def test_a_game_cannot_be_ended_early():
    events = [line.event for line in finished()]
    fault = audit_log(chained([*events[:8], events[-1]]), built_in).fault
    assert (fault.version, fault.check, fault.found) == (9, "ending", "game_ended")


def test_a_seat_cannot_use_a_turn_id_twice_but_another_seat_can():
    first = finished()[4].event.id
    assert audit_log_file(as_file(forged(6, lambda e: {"id": first}), True), built_in).verdict == "verified"
    fault = fault_of(as_file(forged(7, lambda e: {"id": first}), repair=True))
    assert (fault.version, fault.found) == (7, f"id {first!r}")


def resigned_at_once(nonces=NONCES, seed=0):
    table = real_table(seed=seed).start(nonces)
    table.resign()
    return chained(table.events)


def test_a_wholly_rewritten_log_is_caught_only_by_what_the_player_saved():
    true = resigned_at_once()
    for rewritten, saved, check in [
        (resigned_at_once(seed=1), Saved(commitment=true[0].event.commitment), "saved_commitment"),
        (resigned_at_once(("alpha", "lucky")), Saved(nonces={1: "bravo"}), "saved_nonces"),
        (resigned_at_once(), Saved(nonces={2: "charlie"}), "saved_nonces"),
        (resigned_at_once(), Saved(head=true[3].hash), "saved_head"),
    ]:
        assert audit_log(rewritten, built_in).verdict == "verified"
        assert audit_log(rewritten, built_in, saved).fault.check == check
