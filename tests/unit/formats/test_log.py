import hashlib
import json

from lettrine.formats.log import read_line, write_line
from lettrine.rules.events import Skipped
from tests.support.table import Table
from tests.support.words import generator


def chained(events):
    lines = []
    for version, event in enumerate(events, 1):
        lines.append(write_line(event, version, lines[-1].hash if lines else None, 1000 + version))
    return lines


def test_each_line_holds_the_hash_of_the_one_before_and_reads_back_whole():
    table = Table()
    table.start()
    table.play_out(generator("en", 4))

    lines = chained(table.events)

    stored = [json.loads(line.text) for line in lines]
    assert [each["prev"] for each in stored] == [
        None,
        *[hashlib.sha256(x.text).hexdigest() for x in lines[:-1]],
    ]
    assert [each.get("format") for each in stored[:2]] == [1, None]
    assert [read_line(line.text) for line in lines] == lines


def test_the_same_event_never_has_the_same_hash():
    one, other = (write_line(Skipped(0, "a"), 5, "00", 1000) for _ in range(2))

    assert one.hash != other.hash
    assert len(bytes.fromhex(one.link.salt)) == 16
