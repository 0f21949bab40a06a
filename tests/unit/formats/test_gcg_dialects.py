"""Files that leave something out, or make something up."""

import pytest

from lettrine.audit.sheet import audit_sheet
from lettrine.formats.gcg.read import read_gcg
from lettrine.formats.unreadable import Unreadable
from lettrine.workers.played_turns import played_turns
from tests.support import shared_data


def read(*lines):
    return read_gcg("\n".join(["#player1 eve Eve", "#player2 max Max", *lines]).encode())


def stalemate(rack):
    skips = [f">eve: {rack} - +0 10", ">max: AEILNRT - +0 6"] * 3
    return read(">eve: DGO 8G DOG +10 10", ">max: S 8G ...S +6 6", *skips, ">max: AEILNRT (AEILNRT) +-7 -1")


def test_the_rack_that_quackle_leaves_out_is_deducted_when_it_decides_the_game():
    sheet = stalemate("AEIJQUZ")

    assert (sheet.final.scores, sheet.result.winners) == ((-22, -1), (1,))
    assert "only one rack" in sheet.warnings[0]
    assert "ending" in audit_sheet(sheet).checked


def test_the_recorded_totals_stand_when_that_rack_decides_nothing():
    assert stalemate("AEINORT").final.scores == (10, -1)


def test_a_rack_that_cannot_make_its_withdrawn_move_is_unknown_and_the_rest_is_checked():
    start = [">eve: ADEGORS 8G DOG +10 10", ">max: AEIIUUV 9G ZAX +30 30", ">max: AEIIUUV -- -30 0"]
    sheet = read(*start, ">eve: AEINRST 8G ...S +6 16")

    assert [entry.rack for entry in sheet.entries] == ["ADEGORS", None, None, "AEINRST"]
    assert sheet.warnings == ("Line 4: AEIIUUV cannot make its move, so it is ignored.",)
    assert list(played_turns(sheet)) == [0, 3]
    assert audit_sheet(sheet).fault is None
    assert audit_sheet(read(*start, ">eve: AEINRST 8G ...S +7 17")).fault.line == 6


def test_missing_totals_are_added_up():
    events = ["eve: DGO 8G DOG +10", "max: UUV -UV", "eve: S 8G DOGS +6 DOGS", "eve: S --", "max: A -"]
    sheet = read(*[f">{event}" for event in [*events, "eve: (time) -3"]])

    assert [entry.total for entry in sheet.entries] == [10, 0, 16, 10, 0, 7]
    assert sheet.warnings == ("Line 3 has no total, so the scores are added up.",)
    assert audit_sheet(sheet).fault is None


@pytest.mark.parametrize("lexicon", ["GERMAN", "RD29", "svenska"])
def test_another_tile_set_is_refused_by_its_lexicon_or_its_first_score(lexicon):
    with pytest.raises(Unreadable, match="another tile set"):
        read(f"#lexicon {lexicon}", ">eve: EHIMNUZ 8G ZUM +14 14")


@pytest.mark.parametrize(
    "lines",
    [
        ["#lexicon club", ">eve: AEIMNOZ 8G ZOA +24 24"],
        ["#lexicon club", ">eve: AEINRST 8H RETAINS +66 66"],
        ["#lexicon NWL23", ">eve: AEIMNOZ 8G ZOA +14 14"],
        ["#lexicon club", "#tile-distribution english", ">eve: AEIMNOZ 8G ZOA +14 14"],
    ],
)
def test_tiles_that_are_named_or_score_as_ours_are_english(lines):
    assert read(*lines).language == "en"


@pytest.mark.parametrize(
    ("name", "scores", "wrong_line"),
    [("one-rack-deducted", (-25, -1), None), ("no-totals", (16, 0), None), ("filler-rack", (16, 14), 7)],
)
def test_the_reference_files_of_these_dialects_are_audited_to_their_end(name, scores, wrong_line):
    sheet = read_gcg(shared_data.path(f"faults/{name}.gcg").read_bytes())
    fault = audit_sheet(sheet).fault

    assert (sheet.final.scores, fault and fault.line) == (scores, wrong_line)


@pytest.mark.parametrize("last", [">max: S 8G ...S +1", ">max: S 8G ...S +1 O 10", ">max: AEINRST -"])
def test_a_line_that_lacks_its_total_among_others_may_be_cut_short(last):
    with pytest.raises(Unreadable, match="cut short"):
        read(">eve: DGO 8G DOG +10 10", last)


def test_a_move_without_a_total_never_vanishes_into_a_note_or_another_move():
    named = (
        b"#player1 eve Eve\n#player2 max Max Ray\n>eve: DGO 8G DOG +10\n#note good\n>Max Ray: S 8G ...S +6"
    )
    assert read_gcg(named).final.scores == (10, 6)
    with pytest.raises(Unreadable, match="is not GCG"):
        read(">eve: DGO 8G DOG +10", "#note good", "max: S 8G ...S +6")
    with pytest.raises(Unreadable, match="two events"):
        read(">eve: DGO 8G DOG +10 10 >max: S 8G ...S +6")


def test_neither_a_lexicon_s_first_letters_nor_a_withdrawn_move_make_another_tile_set():
    assert read("#lexicon file-words", ">eve: DGO 8G DOG +10 10").language == "en"
    assert read("#lexicon club", ">eve: DGO 8G DOG +33 33", ">eve: DGO -- -33 0").final.scores == (0, 0)
