from pathlib import Path

import msgspec
import pytest

from lettrine.audit.log import CHECKS, audit_log, audit_log_file
from lettrine.audit.report import Report
from lettrine.audit.saved import Saved
from lettrine.formats.log_file import read_log, write_log
from lettrine.formats.unreadable import MAX_FILE_BYTES, MAX_TURNS
from lettrine.lexicons.wordlist import WordList
from lettrine.rules.board import Tile
from lettrine.rules.commands import Abort, Join
from lettrine.rules.presets import Rules
from lettrine.rules.tiles import BLANK
from tests.support.logs import NONCES, as_file, as_objects, built_in, chained, finished, real_table
from tests.support.table import AnyWord, Table

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.mark.parametrize("game", [("en", "classic", 2), ("fr", "club", 3), ("en", "club", 4)])
def test_a_whole_game_verifies(game):
    report = audit_log(finished(*game), built_in)
    assert (report.verdict, report.checked, report.unchecked, report.fault) == ("verified", CHECKS, (), None)


def test_every_other_way_to_finish_verifies():
    resigned, blocked, aborted = real_table().start(), real_table().start(), real_table()
    resigned.resign(1 - resigned.game.to_move)
    while not blocked.game.over:
        blocked.skip()
    aborted.take(Join("ann", "alpha"))
    aborted.take(Abort("ann", "cancelled"))
    for table in (resigned, blocked, aborted):
        assert audit_log(chained(table.events), built_in).verdict == "verified"


def test_the_log_of_format_1_opens_and_verifies_in_every_release():
    """Never regenerate these files: they stand for the logs that players have kept."""
    log = read_log((FIXTURES / "format-1.jsonl").read_bytes())
    words = WordList((FIXTURES / "format-1.words.txt").read_bytes())
    report = audit_log(log.lines, {words.sha256: words}.get)
    assert (report.verdict, report.head) == (
        "verified",
        "848c64aabaef3a4e2b491a8121ea31b530ea4e3e50d3e2c661d5daebfb354ed4",
    )
    assert list(log.names.values()) == ["Zoé", "Bob", "Chloë"]


def test_a_missing_word_list_is_never_counted_as_passed():
    report = audit_log(finished(), lambda sha256: None)
    assert report.verdict == "incomplete"
    assert "words" not in report.checked
    [unchecked] = report.unchecked
    assert unchecked.check == "words"
    assert finished()[0].event.lexicon_sha256 in unchecked.why


def test_a_seeded_game_verifies_and_says_that_it_is_seeded():
    table = real_table(seeded=True).start(NONCES)
    table.resign()
    report = audit_log(chained(table.events), built_in)
    assert (report.verdict, report.seeded) == ("verified", True)


def test_a_hash_saved_at_any_moment_is_found():
    lines = finished()
    for version, line in enumerate(lines, 1):
        report = audit_log(lines, built_in, Saved(line.hash, lines[0].event.commitment, {1: "bravo"}))
        assert (report.verdict, report.saved_version) == ("verified", version)
        assert report.checked == (*CHECKS, "saved_commitment", "saved_nonces", "saved_head")


def test_the_order_of_keys_and_a_default_spelled_out_do_not_matter():
    objects = [dict(sorted(fields.items())) for fields in as_objects(finished())]
    objects[4]["tiles"][0].setdefault("blank", False)
    assert audit_log_file(as_file(objects, repair=True), built_in).verdict == "verified"


def test_a_report_can_be_stored_as_json():
    for report in (audit_log(finished(), lambda sha256: None), audit_log(finished()[:-1], built_in)):
        assert msgspec.json.decode(msgspec.json.encode(report), type=Report) == report


def test_a_game_of_four_that_idles_as_long_as_it_may_is_well_within_the_limits():
    table = Table("fr", Rules(idle_rounds=20), seats=4).start()
    squares = [(row, (7 + step) % 15) for row in range(7, 15) for step in range(8)]
    squares += [(row, col) for col in range(6, -1, -1) for row in range(7, 15)]
    while not table.game.over:
        for _ in range(79):
            table.skip()
        rack = table.racks[table.game.to_move][: 1 if table.game.turn > 79 else 2]
        table.lay([Tile(*squares.pop(0), tile.replace(BLANK, "A"), tile == BLANK) for tile in rack])
    data = write_log([line.text for line in chained(table.events)], {})
    assert 6000 < table.game.turn < MAX_TURNS / 2
    assert len(data) < MAX_FILE_BYTES / 4
    assert audit_log_file(data, lambda sha256: AnyWord()).verdict == "verified"
