import datetime
import random
import re

import pytest

from lettrine.formats.unreadable import Unreadable
from lettrine.formats.wall_chart.chart import Division, Line, Pending, Played, Unplayed, WallChart
from lettrine.formats.wall_chart.read import read_wall_chart
from lettrine.formats.wall_chart.standings import standings_of
from lettrine.formats.wall_chart.tou import write_tou
from lettrine.formats.wall_chart.tsh import write_tsh

DAY = datetime.date(2026, 3, 1)
PIECES = [
    *"ab é李😀 ;,#*=+-@\"'\\\t\r\n\0\x1a\x1b\x85\u2028\u202e\ufeff\u2212",
    "1",
    " 47",
    " 2400 2",
    "END OF FILE",
]


def tou(division):
    return write_tou(WallChart("Open", DAY, (division,)))


def read_back(text):
    (division,) = read_wall_chart(text.encode()).divisions
    return division


def totals(division):
    return [(each.rank, each.wins, each.spread) for each in standings_of(division)]


def with_byes(*names):
    return Division("A", tuple(Line(name, 0, (Unplayed(50),)) for name in names))


def one_game(first, second):
    return Division(
        "A", (Line("Ann", 0, (Played(1, first, True),)), Line("Bob", 0, (Played(0, second, False),)))
    )


def random_division(dice, players, rounds):
    lines = [[] for _ in range(players)]
    for _ in range(rounds):
        waiting = dice.sample(range(players), players)
        while waiting:
            one = waiting.pop()
            if not waiting or dice.random() < 0.1:
                lines[one].append(dice.choice([Pending(None), *map(Unplayed, (50, -50, 0, 30, -30))]))
                continue
            other, score, started = waiting.pop(), dice.randint(-300, 1300), dice.choice([True, False, None])
            margin, pending = dice.choice([0, dice.randint(-999, 999)]), dice.random() < 0.1
            replied = None if started is None else not started
            lines[one].append(Pending(other) if pending else Played(other, score, started))
            lines[other].append(Pending(one) if pending else Played(one, score - margin, replied))
    names = ("".join(dice.choices(PIECES, k=dice.randrange(12))) for _ in lines)
    return Division("A", tuple(Line(name, dice.randrange(2200), tuple(lines.pop(0))) for name in list(names)))


SMALL = Division(
    "A",
    (
        Line("Roy, Zoé", 1500, (Played(1, 400, True), Unplayed(-50), Pending(2))),
        Line("Bob", 0, (Played(0, 90, False), Played(2, 380, None), Pending(None))),
        Line("Cy", 900, (Unplayed(50), Played(1, 380, None), Pending(0))),
    ),
)


def test_tsh_has_a_line_a_player():
    assert write_tsh(SMALL) == (
        "Roy, Zoé                1500 2 0 3; 400 -50; p12 1 0\n"
        "Bob                        0 1 3; 90 380; p12 2 0\n"
        "Cy                       900 0 2 1; 50 380; p12 0 0\n"
    )


def test_tou_is_in_columns_and_leaves_out_a_round_with_no_result():
    assert tou(SMALL).split("\r\n") == [
        "*M01.03.2026 Open",
        "*A",
        " " * 38 + "0",
        "Roy, Zoé             2400  +2 0000   1",
        "Bob                   090   1 1380   3",
        "Cy                   2050   3 1380   2",
        "*** END OF FILE ***",
        "",
    ]


@pytest.mark.parametrize(
    ("scores", "written"),
    [((20, -30), (50, 0)), ((1100, 400), (999, 299)), ((-5, -5), (0, 0)), ((200, 1500), (0, 999))],
)
def test_tou_shifts_scores_into_three_digits_and_keeps_a_margin_up_to_999(scores, written):
    assert tuple(line.rounds[0].score for line in read_back(tou(one_game(*scores))).lines) == written


@pytest.mark.parametrize(
    ("name", "in_tsh", "in_tou"),
    [
        ("李小龍", "李小龍", "李小龍"),
        ("Agent 47", "Agent 47", "Agent_47"),
        ("007", "007", "007"),
        ("X", "X", "X"),
        ("Ann; 3 4", "Ann, 3 4", "Ann,_3_4"),
        ("#one", "'#one", "'#one"),
        ("*A", "'*A", "'*A"),
        ("=1+1;@A1", "'=1+1,'@A1", "'=1+1,'@A1"),
        ("Ann\r\nBob\x1b", "Ann Bob", "Ann Bob"),
        ("", "Player_1", "Player_1"),
    ],
)
def test_a_name_stays_text(name, in_tsh, in_tou):
    assert read_back(write_tsh(with_byes(name))).lines[0].name == in_tsh
    assert read_back(tou(with_byes(name))).lines[0].name == in_tou


def test_tsh_cannot_take_the_end_of_a_name_for_a_rating():
    assert re.findall(r"^.*,", write_tsh(with_byes("Agent 47", "X", "R2")), re.M) == ["Agent 47,", "X,"]


def test_names_that_are_equal_once_cut_get_their_number():
    division = with_byes("Marie-Christine de la Tour", "Marie-Christine de la Rue", "Ann", "ann")

    names = [line.name for line in read_back(tou(division)).lines]

    assert names == ["Marie-Christine de l", "Marie-Christine de_2", "Ann", "ann_4"]


@pytest.mark.parametrize("name", ["** END OF FILE ***", "M01.01.2020 x", "a\nb", ""])
def test_no_title_breaks_a_tou_file(name):
    division = Division(name, SMALL.lines)

    chart = read_wall_chart(write_tou(WallChart(name, None, (division, division))).encode())

    assert [totals(each) for each in chart.divisions] == [totals(SMALL)] * 2
    assert all(each.name for each in chart.divisions)


@pytest.mark.parametrize("write", [write_tsh, tou])
def test_any_division_reads_back_to_the_same_standings(write):
    dice = random.Random(1)
    for _ in range(200):
        division = random_division(dice, dice.randint(1, 12), dice.randrange(6))
        text = write(division)

        chart = read_wall_chart(text.encode())

        assert (totals(chart.divisions[0]), chart.warnings) == (totals(division), ()), text
        assert len({line.name for line in chart.divisions[0].lines}) == len(division.lines), text
        assert not re.search(r"(?:^|[,\t])[ \"]*[-=+@]", text, re.M), text


@pytest.mark.parametrize("write", [write_tsh, tou])
@pytest.mark.parametrize(("players", "rounds"), [(2000, 3), (120, 100)])
def test_a_large_division_reads_back(write, players, rounds):
    division = random_division(random.Random(2), players, rounds)

    assert totals(read_back(write(division))) == totals(division)


@pytest.mark.parametrize("write", [write_tsh, tou])
def test_a_damaged_file_is_read_or_refused_in_one_printable_line(write):
    dice = random.Random(3)
    pieces = [
        piece.encode() for piece in (*PIECES, "00", "9" * 5000, "²", "٣", "\n*", "#begin_file name=a.t")
    ]
    causes = []
    for _ in range(300):
        data = bytearray(write(random_division(dice, 4, 3)).encode())
        for _ in range(dice.randint(1, 3)):
            start = dice.randrange(len(data))
            data[start : start + dice.choice([0, 1, 9])] = dice.choice([*pieces, b"", dice.randbytes(2)])
        try:
            for division in read_wall_chart(bytes(data)).divisions:
                standings_of(division)
        except Unreadable as error:
            causes.append(str(error))

    assert 30 < len(causes) < 300
    assert all(map(str.isprintable, causes))
