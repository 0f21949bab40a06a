"""Whatever a file holds, the answer is a report or a one-line refusal."""

import random
from collections import Counter

from lettrine.audit.log import audit_log_file
from lettrine.formats.log_file import looks_like_log
from lettrine.formats.unreadable import Unreadable
from tests.support.logs import as_file, as_objects, built_in, finished

ODD_VALUES = [
    *(None, True, False, 0, -1, 1, 2, 4, 15, 2**31, 2**63, -(2**63), 10**40, 1.5, 1e308),
    *("", "?", "a", "AB", "É", "ß", "\x00", "\x1b[2J\n", "\ud800", "Z" * 5000, "0" * 64),
    *([], [[]], [0], ["", ""], [None], {}, {"": {}}, {"A": -1}),
    *(
        "game_created",
        "game_started",
        "game_ended",
        "game_aborted",
        "skipped",
        "swapped",
        "resigned",
        "names",
    ),
]
ODD_BYTES = [b"\n", b"\r", b"\x00", b"\xff\xfe", b"\xc3", b'"', b"\\", b"{", b"[" * 3000, b"9" * 5000, b","]


def with_odd_bytes(lines, source):
    data = bytearray(b"\n".join(line.text for line in lines))
    for _ in range(source.randint(1, 4)):
        at = source.randrange(len(data) + 1) if source.random() < 0.9 else 0
        new = source.choice([b"", source.randbytes(3), source.choice(ODD_BYTES)])
        data[at : at + source.choice([0, 1, 1, 40, 100_000])] = new
    return bytes(data)


def with_odd_values(lines, source):
    """The chain is repaired, and some logs lose their seed, so that odd values reach the rules."""
    objects = as_objects(lines)[: source.choice([None, None, -1])]
    for _ in range(source.randint(1, 2)):
        holder = source.choice(objects[: source.choice([7, None])])
        while True:
            key = source.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            inner = holder[key]
            if not (isinstance(inner, dict | list) and inner and inner not in ODD_VALUES):
                break
            if source.random() < 0.2:
                break
            holder = inner
        holder[key] = source.choice(ODD_VALUES)
    return as_file(objects, repair=True)


def fuzz(rounds, seed):
    """Return how often each check, verdict or refusal was the outcome."""
    source, outcomes = random.Random(seed), Counter()
    for _ in range(rounds):
        lines = finished(*source.choice([("en", "classic", 2), ("fr", "club", 3)]))
        data = source.choice([with_odd_bytes, with_odd_values, with_odd_values])(lines, source)
        looks_like_log(data)
        try:
            report = audit_log_file(data, built_in)
        except Unreadable as error:
            outcome, text = "unreadable", str(error)
        else:
            fault = report.fault
            outcome, text = (fault.check, fault.expected + fault.found) if fault else (report.verdict, "")
        assert text.isprintable()
        assert len(text) < 4000
        outcomes[outcome] += 1
    return outcomes


def test_no_damage_makes_the_reader_or_the_audit_raise():
    reached = {"unreadable", "format", "chain", "setup", "draws", "turn_order", "racks", "scores", "ending"}
    assert fuzz(1500, seed=1).keys() >= reached
