"""Endings, as other programs and we read them."""

import pytest

from lettrine.formats.gcg.read import read_gcg
from lettrine.formats.gcg.write import write_gcg

START = ["#player1 a A", "#player2 b B", "#id lettrine game", ">a: DGO 8G DOG +10 10", ">b: S 8G ...S +6 6"]
OUT = [">a: (Q) +10 20", ">b: Q (Q) -10 -4"]
LOSSES = [">a: Z (Z) -10 0", ">b: E (E) -1 5"]
SKIPS = [">a: Z - +0 10", ">b: E - +0 6"]


def read(lines):
    return read_gcg("\n".join(lines).encode())


def facts(sheet):
    return sheet.result, [(e.kind, e.seat, e.letters, e.score, e.total) for e in sheet.entries]


@pytest.mark.parametrize(
    ("ending", "line"),
    [
        (OUT, ">a: (Q) +20 30"),
        ([">a: (?) +0 10", ">b: ? (?) -0 6"], ">a: (?) +0 10"),
        ([*OUT, ">a: (time) -30 -10"], ">b: (Q) +10 16"),
        ([*SKIPS * 2, *LOSSES], ">b: (Z) +9 15"),
        ([*SKIPS * 2, ">a: Z (Z) -10 0", ">b: Q (Q) -10 -4"], ">a: (Q) +0 10"),
    ],
)
def test_an_ending_is_one_gain_with_the_true_margin_and_reads_back_whole(ending, line):
    sheet = read([*START, *ending])

    written = write_gcg(sheet).splitlines()

    assert [each for each in written if ">" in each and "(" in each] == [line]
    totals = {each[1]: int(each.split()[-1]) for each in written if each.startswith(">")}
    assert totals["a"] - totals["b"] == sheet.final.scores[0] - sheet.final.scores[1]
    assert facts(read(written)) == facts(sheet)


def test_the_losses_that_quackle_counts_by_itself_are_indented_for_it_to_skip():
    sheet = read([*START, *SKIPS * 3, *LOSSES])

    written = write_gcg(sheet).splitlines()

    assert written[-2:] == [f" {line}" for line in LOSSES]
    assert facts(read(written)) == facts(sheet)


def test_the_racks_are_stated_when_swaps_end_the_game():
    sheet = read([*START, *SKIPS * 2, ">a: V -V +0 10", SKIPS[1], *LOSSES])

    assert write_gcg(sheet).splitlines()[-2:] == ["#rack1 Z", "#rack2 E"]


def test_an_ending_of_a_gain_and_a_loss_still_reads():
    assert read([*START, *OUT]).final.scores == (20, -4)


def test_a_doubled_gain_from_another_program_stays_doubled():
    assert read(write_gcg(read([*START, ">a: (Q) +20 30"])).splitlines()).final.scores == (30, 6)


def test_a_final_count_that_disagrees_with_its_line_is_only_a_note():
    written = write_gcg(read([*START, *OUT])).replace("+20 30", "+22 32")

    assert read([written]).final.scores == (32, 6)
