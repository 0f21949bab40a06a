"""Logs of whole games, and the means to forge them."""

import hashlib
import json
from functools import cache

from lettrine.formats.log import write_line
from lettrine.rules.presets import Rules
from tests.support.table import Table
from tests.support.words import generator, lexicon

START = 1_750_000_000_000
NONCES = ("alpha", "bravo", "charlie", "delta")


def chained(events, times=None):
    """Return the lines of a log of `events`: at `times`, or else a second apart."""
    lines = []
    for version, event in enumerate(events, 1):
        at = START + (times[version - 1] if times else 1000 * version)
        lines.append(write_line(event, version, lines[-1].hash if lines else None, at))
    return lines


def real_table(language="en", rules="classic", seats=2, seed=0, **more):
    """Return a table, not started, on a built-in lexicon."""
    words, secret = lexicon(language), hashlib.sha256(str(seed).encode()).digest()
    return Table(language, rules, seats, secret, words, lexicon_sha256=words.sha256, **more)


@cache
def finished(language="en", rules="classic", seats=2, seed=0):
    """Return the lines of a game with a swap, a skip and, if it can go on after one, a resignation."""
    table = real_table(language, rules, seats, seed).start(NONCES)
    if isinstance(rules, Rules) and rules.challenge:
        return tuple(chained(_challenged_throughout(table, generator(language, 4)).events))
    table.play_best(generator(language, 4))
    table.swap(table.racks[table.game.to_move][:3])
    table.skip()
    if seats > 2:
        table.resign(1)
    return tuple(chained(table.play_out(generator(language, 4)).events))


def _challenged_throughout(table, moves):
    """A non-word is withdrawn, and the first and last moves are challenged."""
    table.move("8H " + "".join(sorted(table.racks[table.game.to_move].replace("?", ""))))
    assert table.challenge().withdrawal
    table.play_best(moves)
    table.challenge()
    while not table.game.over:
        table.challenge() if table.game.awaits_acceptance else table.play_best(moves)
    return table


def built_in(sha256):
    """The `lexicons` of an audit that has only the shipped lists."""
    return next((words for words in map(lexicon, ("en", "fr")) if words.sha256 == sha256), None)


def as_objects(lines):
    return [json.loads(line.text) for line in lines]


def as_file(objects, repair=False):
    """Return the file of these JSON objects. To `repair` is to number and chain them anew."""
    texts = []
    for version, fields in enumerate(objects, 1):
        if repair:
            prev = hashlib.sha256(texts[-1]).hexdigest() if texts else None
            fields = fields | {"version": version, "prev": prev}
        texts.append(json.dumps(fields, separators=(",", ":")).encode())
    return b"\n".join([*texts, b""])
