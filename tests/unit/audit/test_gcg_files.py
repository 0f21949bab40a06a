import csv

import pytest

from lettrine.audit.sheet import audit_sheet
from lettrine.formats.gcg.read import read_gcg
from lettrine.formats.gcg.write import write_gcg
from lettrine.formats.record import read_record
from tests.support import shared_data
from tests.support.logs import as_file, as_objects, chained, finished, real_table
from tests.support.words import lexicon

HEADER = "#player1 ann Ann\n#player2 bob Bob\n"
JOKER = ">ann: AEJKORT 8D JOKER +48 48\n"


def audited(events, words=None):
    return audit_sheet(read_gcg((HEADER + events).encode()), words)


def exported(lines):
    return write_gcg(read_record(as_file(as_objects(lines))))


@pytest.mark.parametrize(
    ("check", "event"),
    [
        ("scores", ">bob: ABCDEST 8D .....S +18 18"),
        ("scores", ">bob: ABCDEST 8D .....S +17 18"),
        ("scores", ">bob: ABCDEST - +1 1"),
        ("scores", ">ann: AEJKORT -- -40 8"),
        ("scores", ">ann: AEJKORT -- +0 48"),
        ("scores", ">ann: AT (time) +10 58"),
        ("scores", ">ann: AT (challenge) -5 43"),
        ("placements", ">bob: ABCDEST 1A CAT +15 15"),
        ("racks", ">bob: ABCDEFT 8D .....S +17 17"),
        ("racks", ">bob: ABCDEFST 8D .....S +17 17"),
        ("racks", ">bob: ABCDJST 8D .....S +17 17"),
        ("racks", ">bob: ABCDEST -Q +0 0"),
        ("racks", ">bob: D8 .abc +8 8"),
        ("racks", ">bob: I1 AEIOUAES +8 8"),
        ("ending", ">ann: (ABCDEST) +24 72"),
        ("ending", ">bob: ABCDEST (ABCDEST) -11 -11"),
        ("ending", ">bob: AB (AB) -4 -4"),
    ],
)
def test_a_wrong_event_is_named_by_its_line(check, event):
    fault = audited(JOKER + event).fault
    assert (fault.line, fault.check) == (4, check)


@pytest.mark.parametrize(
    "event",
    [
        ">bob: ABCDEST 8D .....S +17 17",
        ">bob: AB 8D JOKERS +17 17",
        ">bob: 8D .....S +17 17",
        ">ann: AEJKORT -- -48 0",
        ">ann: AEJKORT -- +0 0",
        ">ann: AT (challenge) +5 53",
        ">bob: ABCDEST 1A CAT +15 15\n>bob: ABCDEST -- -15 0",
        ">bob: ABCDEST (ABCDEST) -12 -12",
    ],
)
def test_a_right_event_is_no_fault_in_any_dialect(event):
    assert audited(JOKER + event).fault is None


def test_the_racks_are_counted_once_and_nothing_is_played_after():
    counted = JOKER + ">bob: ABCDEST (ABCDEST) -12 -12\n"
    for event in (">bob: ABCDEST (ABCDEST) -12 -24", ">bob: ABCDEST - +0 -12"):
        fault = audited(counted + event).fault
        assert (fault.line, fault.check) == (5, "ending")


def test_words_are_checked_only_against_a_given_list_and_draws_never():
    without, given = audited(JOKER), audited(JOKER, {"JOKER"})
    assert "words" in given.checked
    assert "words" not in without.checked
    assert {"words", "draws"} <= {each.check for each in without.unchecked}
    assert given.verdict == "incomplete"
    assert audited(JOKER, {"POKER"}).fault.found == "JOKER"


def test_a_withdrawn_non_word_is_no_fault():
    assert audited(JOKER + ">ann: AEJKORT -- -48 0", {"POKER"}).fault is None


@pytest.mark.parametrize("game", [("en", "classic", 2), ("fr", "club", 3), ("en", "club", 4)])
def test_our_own_games_pass_once_exported(game):
    report = audit_sheet(read_gcg(exported(finished(*game)).encode()), lexicon(game[0]))
    assert report.checked == ("racks", "placements", "words", "scores", "ending")


def test_our_blocked_games_pass_once_exported():
    table = real_table(seats=3).start()
    table.resign(0)
    while not table.game.over:
        table.skip()
    assert "ending" in audit_sheet(read_gcg(exported(chained(table.events)).encode())).checked


def test_of_other_programs_files_only_the_one_with_a_wrong_score_fails():
    with shared_data.path("gcg/index.tsv").open(encoding="utf-8") as index:
        names = [row["file"] for row in csv.DictReader(index, delimiter="\t") if row["language"] != "pl"]
    faults = {
        name: audit_sheet(read_gcg(shared_data.path(f"gcg/{name}").read_bytes())).fault for name in names
    }
    assert {name: (fault.line, fault.found) for name, fault in faults.items() if fault} == {
        "040.gcg": (19, "115")
    }


def test_an_ending_that_deducts_one_rack_of_two_is_not_counted_as_checked():
    first, second = ">bob: AEIOUEA (AEIOUEA) -7 -7\n", ">ann: NNRRSTT (NNRRSTT) -7 41\n"
    assert "ending" in audited(JOKER + first + second).checked
    assert "ending" in [each.check for each in audited(JOKER + first).unchecked]
