import csv
import datetime

import pytest

from lettrine.formats.unreadable import Unreadable
from lettrine.formats.wall_chart.chart import Pending, Played, Unplayed
from lettrine.formats.wall_chart.read import read_wall_chart
from lettrine.formats.wall_chart.standings import standings_of
from tests.support import shared_data

TSH = """\
Roy, Zoé   1500 2 3 0; 400 380 50; board 1 1; p12 1 2 0
Ash, Bob   1400 1 0 3; 350 -50 90; p12 2 0 1
Oak, Cy       0 0 1 2; 0 380 -10; off -50; p12 0 1 2
"""
TOU = """\
*M17.02.2020 Club night
*A
                                      0
Roy, Zoé             2400  +2 1380   3 2050   1
Ash, Bob              350   1 0000   2 2100  +3
Oak, Cy              1000   3 1380  +1    0   2
*** END OF FILE ***
"""
STANDINGS = [(1, "Roy, Zoé", 2.5, 100), (2, "Ash, Bob", 1, 0), (3, "Oak, Cy", 0.5, -100)]


def read(text):
    return read_wall_chart(text if isinstance(text, bytes) else text.encode())


def table(text, division=0):
    return [(p.rank, p.name, p.wins, p.spread) for p in standings_of(read(text).divisions[division])]


@pytest.mark.parametrize("name", ["division.t", "open.tou"])
def test_a_real_file_gives_its_standings(name):
    lines = shared_data.path("tournaments/standings.tsv").read_text(encoding="utf-8").splitlines()
    rows = [row for row in csv.DictReader(lines, delimiter="\t") if row["file"] == name]

    assert table(shared_data.path(f"tournaments/{name}").read_bytes()) == [
        (rank, row["name"], float(row["wins"]), int(row["spread"])) for rank, row in enumerate(rows, 1)
    ]


@pytest.mark.parametrize("text", [TSH, TOU], ids=["tsh", "tou"])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text,
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n") + "\x1a",
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "  \n\n").rstrip(),
        lambda text: "# Checked by Ann\n" + text.replace("\nOak", "\n# late\nOak"),
        lambda text: "\n".join(" ".join(line.split()) for line in text.splitlines()),
        lambda text: "\n".join("\t".join(line.split()) for line in text.splitlines()),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(text, saved):
    assert table(saved(text)) == STANDINGS
    assert read(saved(text)).warnings == ()


def test_a_line_keeps_its_rating_and_who_started():
    line = read(TSH.replace("1500", "1500.5+30")).divisions[0].lines[0]

    assert (line.rating, line.rounds) == (1500, (Played(1, 400, True), Played(2, 380, False), Unplayed(50)))
    assert read(TOU).divisions[0].lines[0].rounds == line.rounds


def test_nobody_started_a_game_that_both_claim_to_have_started():
    assert read("Ann 0 2; 9; p12 1\nBob 0 1; 8; p12 1").divisions[0].lines[0].rounds == (Played(1, 9, None),)


def test_equals_share_a_rank():
    text = "Ann 0 2; 300\nBob 0 1; 300\nCy 0 4; 301\nDi 0 3; 300"

    assert [row[:2] for row in table(text)] == [(1, "Cy"), (2, "Ann"), (2, "Bob"), (4, "Di")]


def test_a_tsh_file_may_be_saved_at_any_time():
    text = "Ann 0 2 3 2; 400 # checked\nBob 0 1 0 1; 300 50\nCy 0 00 1; 00\nDi 1200 ; ; ; p12\nEd 900"

    assert [line.rounds for line in read(text).divisions[0].lines[:3]] == [
        (Played(1, 400, None), Pending(2), Pending(1)),
        (Played(0, 300, None), Unplayed(50), Pending(0)),
        (Pending(None), Pending(0), Pending(None)),
    ]
    assert [row[1:] for row in table(text)[:3]] == [("Ann", 1, 100), ("Bob", 1, -50), ("Cy", 0, 0)]


def test_a_tsh_archive_holds_several_divisions():
    text = (
        f"division A A.t\n#begin_file name=A.t\n{TSH}#end_file\nconfig x\n#begin_file name=B.t\nDi\t0 0; 50\n"
    )

    assert [division.name for division in read(text).divisions] == ["A", "B"]
    assert (table(text), table(text, 1)) == (STANDINGS, [(1, "Di", 1, 50)])


@pytest.mark.parametrize("between", ["", "*M17.02.2020 Club night\n", "*** END OF FILE ***\n"])
def test_a_tou_file_holds_several_divisions(between):
    second = "*B\nQUIXOTIC Di 131\nDi 2400 2\nAgent 47 300 +1\n"
    text = TOU.replace("*** END", f"{between}{second}*** END")
    chart = read(text)

    assert (chart.name, chart.day) == ("Club night", datetime.date(2020, 2, 17))
    assert [division.name for division in chart.divisions] == ["A", "B"]
    assert (table(text), table(text, 1)) == (STANDINGS, [(1, "Di", 1, 100), (2, "Agent 47", 0, -100)])


def test_columns_keep_a_low_score_with_its_prefix_and_numbers_with_their_name():
    text = f"*M00.00.2020 x\n*A\n{'Team 1 2':20} 2 50  +2\n{'Bob':20}  -12   1\n*** END OF FILE ***"

    assert table(text) == [(1, "Team 1 2", 1, 62), (2, "Bob", 0, -62)]
    assert read(text).day is None


@pytest.mark.parametrize(
    ("score", "wins", "spread", "taken"),
    [
        ("2050", 1, 50, None),
        ("2075", 1, 75, None),
        ("1000", 0, 0, None),
        ("0000", 0, -50, None),
        ("2001", 1, 50, "a win by 50"),
        ("2150", 1, 50, "a win by 50"),
        ("50", 1, 50, "a win by 50"),
        ("100", 0, -50, "a loss by 50"),
        ("1350", 0.5, 0, "a draw"),
    ],
)
def test_a_bye_on_which_programs_differ_is_read_with_a_warning(score, wins, spread, taken):
    text = f"*M01.01.2020 x\n*A\nAnn {score} 1\n*** END OF FILE ***"

    assert table(text) == [(1, "Ann", wins, spread)]
    assert read(text).warnings == (
        (f"line 3: {score} against oneself is taken for {taken}",) if taken else ()
    )


def test_a_tou_file_that_may_be_cut_short_is_read_with_a_warning():
    end, short = read(TOU.replace(" 2050   1", "").replace("*** END OF FILE ***", "")).warnings

    assert "END OF FILE" in end
    assert short.startswith("line 4 stops after round 2 of 3")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (TSH.replace("1500 2 3", "1500 3 3"), 1, "meets Oak, Cy (line 3), who has no opponent"),
        (TSH.replace("1400 1", "1400 3"), 1, "meets Ash, Bob (line 2), who meets Oak, Cy"),
        (TSH.replace("1400 1", "1400 4"), 2, "meets player 4, but the players go from 1 to 3"),
        (TSH.replace("1400 1", "1400 2"), 2, "their own opponent"),
        (TSH.replace("1400 1", "1400 1.5"), 2, "'1.5' is not an opponent's number"),
        (TSH.replace(" 90;", ";"), 2, "only one of them has a score"),
        (TSH.replace(" 90;", " 90 7;"), 2, "in round 4, Ash, Bob has a score but no opponent"),
        (TSH.replace("350", "35O"), 2, "'35O' is not a score"),
        ("Dear Ann,\n", 1, "expected a name, a rating"),
        (TOU.replace("2400", "2300"), 4, "wins against Ash, Bob (line 5), but the score is 300 to 350"),
        (TOU.replace("2400", " 400"), 4, "loses against"),
        (TOU.replace("1380   3", "1381   3"), 4, "draws against"),
        (TOU.replace("2400", "3400"), 4, "'3400 +2' is not a score and an opponent"),
        (TOU.replace("2100", "21O0"), 5, "'21O0' is not a score"),
        (TOU.replace("2050   1", "2050"), 4, "a score or an opponent is missing"),
        (TOU.replace("  +3", "  +9"), 5, "meets player 9"),
        (TOU.replace("    0   2", ""), 6, "Oak, Cy has no round 3, but Ash, Bob (line 5) meets them"),
        (TOU.replace("Ash,", "So far\nAsh,"), 5, "expected a name, then scores"),
        (TOU + "Di 2400 1 300 2", 8, "in no division"),
        ("", None, "no player"),
        ("*M17.02.2020 x\n*A\n0\n", None, "no player"),
        (b"PK\x03\x04\0\0\x08", None, "not text"),
        pytest.param("Ann 0" + " 0" * 201, 1, "the limit is 200", id="rounds"),
        pytest.param("A" * 201 + " 0", 1, "the limit is 200 characters", id="name"),
        pytest.param("Ann 0\n" * 5001, 5001, "the limit is 5,000", id="lines"),
        pytest.param("A" * 20_001, 1, "the limit is 20,000", id="line"),
        pytest.param(b" " * (16 * 2**20 + 1), None, "the limit is 16 MiB", id="bytes"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_wrong_file_gets_the_cause_and_its_line(text, line, cause):
    with pytest.raises(Unreadable) as caught:
        read(text)

    assert cause in caught.value.cause
    assert caught.value.line == line
