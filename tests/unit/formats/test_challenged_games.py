"""A game with challenges, from its log to a sheet, a GCG file and back."""

import pytest

from lettrine.audit.log import audit_log
from lettrine.audit.sheet import audit_sheet
from lettrine.formats.gcg.read import read_gcg
from lettrine.formats.gcg.write import write_gcg
from lettrine.formats.log_file import LogFile
from lettrine.formats.log_sheet import sheet_of_log
from lettrine.rules.presets import Rules
from tests.support.logs import NONCES, built_in, chained, finished, real_table
from tests.support.words import generator, lexicon

FAILED = {
    "single": ("challenge_bonus", 0),
    "double": ("skip", 0),
    "five": ("challenge_bonus", 5),
    "fisf": ("challenge_bonus", -5),
}


def sheet_of(lines):
    return sheet_of_log(LogFile(lines, {}))


def summary(sheet):
    rows = [(e.kind, e.seat, e.turn, e.score, e.total, e.after.board) for e in sheet.entries]
    return rows, sheet.status, sheet.result, sheet.challenge


@pytest.mark.parametrize("rule", FAILED)
def test_it_verifies_and_reads_back_from_gcg(rule):
    lines = finished("en", Rules(challenge=rule))
    assert audit_log(lines, built_in).verdict == "verified"
    assert audit_log(lines, lambda _: None).verdict == "incomplete"
    sheet = sheet_of(lines)
    laid, withdrawal, valid, failed = sheet.entries[:4]
    assert (withdrawal.kind, withdrawal.play, withdrawal.score) == ("withdrawal", laid.play, -laid.score)
    assert (failed.kind, failed.score, failed.challenged) == (*FAILED[rule], (valid.play.word.upper(),))
    assert sheet.final.scores == lines[-1].event.scores
    again = read_gcg(write_gcg(sheet).encode())
    assert summary(again) == summary(sheet)
    assert audit_sheet(again, lexicon("en")).fault is None


def test_a_non_word_that_stood_is_no_fault_and_accepting_the_last_move_is_no_turn():
    table = real_table(rules=Rules(challenge="double")).start(NONCES)
    table.move("8H " + "".join(sorted(table.racks[table.game.to_move].replace("?", ""))))
    while not table.game.over:
        table.skip() if table.game.awaits_acceptance else table.play_best(generator("en", 4))
    lines = chained(table.events)
    sheet = sheet_of(lines)
    assert audit_log(lines, built_in).verdict == "verified"
    assert [entry.kind for entry in sheet.entries[-3:]] == ["move", "rack_gain", "rack_loss"]
    again = read_gcg(write_gcg(sheet).encode())
    assert summary(again) == summary(sheet)
    assert audit_sheet(again, lexicon("en")).fault is None


def test_a_game_that_was_called_off_verifies_and_reads_back_as_aborted():
    table = real_table().start(NONCES)
    table.play_best(generator("en", 4))
    table.call_off(1)
    lines = chained(table.events)
    assert audit_log(lines, built_in).verdict == "verified"
    assert summary(read_gcg(write_gcg(sheet_of(lines)).encode())) == summary(sheet_of(lines))
