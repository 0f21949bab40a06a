"""Set FUZZ_ROUNDS for a longer run."""

import json
import os
import random
import re

import msgspec
import pytest

from lettrine.cli.replay_drawing import draw
from lettrine.formats.gcg.write import write_gcg
from lettrine.formats.record import read_record
from lettrine.formats.unreadable import Unreadable
from tests.unit.formats.sheets import ENDINGS, log_of, played

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "600"))
FOREIGN = b"""#player1 a A
#player2 a B
#lexicon ODS8
>a: ACT 8G CAT +10 10
>a: ACT -- -10 0
>a: ?DG H7 DoG +8 8
#note one
two
>a: (challenge) +5 13
>a: -3 +0 0
#rack1 QI
>a: (QI) +22 35
>a: QI (time) -10 -10
"""
PIECES = [*"#>:-+().?_0 ßŉ²٣é\x1b\0\n\r", "--", "15O", "O15", "#player3", "#note", "#rack4", "9" * 5000]
VALUES = [None, True, -1, 0, 1, 3, 15, 10**30, 1.5, "", "a", "ß", "\x1b[2J", "?", "A" * 99, [], [0], {}]


def scrambled(data, chance):
    pieces = re.split(rb"(\W)", data)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(pieces))
        pieces[at] = chance.choice(
            [b"", chance.choice(PIECES).encode(), chance.choice(pieces), chance.randbytes(2)]
        )
    return b"".join(pieces)


def reordered(data, chance):
    lines = data.split(b"\n")
    at = chance.randrange(len(lines))
    lines[at : at + chance.randint(0, 2)] = chance.sample(lines, chance.randint(0, 2))
    return b"\n".join(lines)


def falsified(log, chance):
    """Change one value, so that the lines are still JSON and reach the fold."""
    lines = [json.loads(line) for line in log.splitlines()]
    parent = chance.choice(lines)
    while True:
        key = chance.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
        if not (isinstance(parent[key], dict | list) and parent[key] and chance.random() < 0.8):
            break
        parent = parent[key]
    parent[key] = chance.choice(VALUES)
    return "\n".join(map(json.dumps, lines)).encode()


@pytest.mark.timeout(ROUNDS // 10)
def test_a_damaged_record_is_refused_or_else_can_be_drawn_and_exported():
    chance = random.Random(ROUNDS)
    logs = [log_of(played(ending, seats=3).events) for ending in ENDINGS]
    exports = [write_gcg(read_record(log)).encode() for log in logs]
    read = 0

    for _ in range(ROUNDS):
        damage = chance.choice([scrambled, scrambled, reordered, falsified])
        samples = logs if damage is falsified else chance.choice([logs, exports, [FOREIGN]])
        try:
            sheet = read_record(damage(chance.choice(samples), chance))
        except Unreadable:
            continue
        read += 1
        msgspec.json.encode(sheet)
        write_gcg(sheet).encode()
        assert draw(sheet, chance.randint(0, sheet.turns))

    assert ROUNDS / 10 < read < ROUNDS * 0.9
