import re

import pytest
from msgspec.structs import replace

from lettrine.formats.gcg.read import read_gcg
from lettrine.formats.gcg.write import write_gcg
from tests.support.table import Table
from tests.unit.formats.sheets import ENDINGS, played, sheet_of

NAMES = ("Zoé de l'Île", "#player2 x: >y", "Zoé de l'Île", "[b]<i>李</i>")
PRAGMA = r"#(character-encoding|player[1-4] \w+|description|id \S+|tile-distribution|note|rack[1-4]) \S.*"
RACK = r"[A-Z?]{1,7}"
EVENT = (
    rf" ?>\w+: ({RACK} (\d+[A-O]|[A-O]\d+) [A-Za-z.]+ \+\d+|{RACK} -[A-Z?]* \+0"
    rf"|\([A-Z?]+\) \+\d+|{RACK} \({RACK}\) -\d+) -?\d+"
)


def read_back(sheet):
    return read_gcg(write_gcg(sheet).encode())


def facts(sheet):
    return (
        [player.name for player in sheet.players],
        [(e.kind, e.seat, e.turn, e.score, e.after.board, e.after.scores) for e in sheet.entries],
        (sheet.status, sheet.result, sheet.id, sheet.description),
        (sheet.language, sheet.seven_tile_bonus, sheet.lexicon, sheet.lexicon_sha256),
    )


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize(("language", "rules"), [("en", "classic"), ("fr", "club")])
@pytest.mark.parametrize("ending", ENDINGS)
def test_our_games_read_back_the_same_and_use_only_common_syntax(ending, language, rules, seats):
    sheet = sheet_of(played(ending, language, seats, rules).events, NAMES)

    assert (sheet.result.reason if sheet.result else sheet.status) == ending.replace("unfinished", "playing")
    assert facts(read_back(sheet)) == facts(sheet)
    lines = write_gcg(sheet).splitlines()
    assert [line for line in lines if not re.fullmatch(f"{PRAGMA}|{EVENT}", line, re.ASCII)] == []


def test_the_first_to_move_is_player_one_and_squares_are_english_with_dots_for_old_tiles():
    table = Table("fr").start(["alpha", "bravo"])
    table.events[-1] = replace(table.events[-1], racks=("UTSRNA?", "UFEEDCB"), first=1)
    table.position(racks=table.events[-1].racks, to_move=1)
    table.move("H7 FEU")
    table.move("8F SuE")
    sheet = sheet_of(table.events, ["Léa", "lea"])

    lines = write_gcg(sheet).splitlines()

    assert lines[:3] == ["#character-encoding UTF-8", "#player1 lea_2 lea", "#player2 Lea Léa"]
    assert lines[5:8] == [
        "#tile-distribution french",
        ">lea_2: BCDEEFU 8G FEU +12 12",
        ">Lea: ?ANRSTU H6 Su. +2 2",
    ]
    assert [player.name for player in read_back(sheet).players] == ["Léa", "lea"]


@pytest.mark.parametrize(("kind", "reason"), [("timeout", "time"), ("abandonment", "abandoned")])
def test_the_other_ways_to_leave_read_back(kind, reason):
    sheet = sheet_of(played("resignation").events)
    sheet = replace(sheet, entries=(*sheet.entries[:-1], replace(sheet.entries[-1], kind=kind)))

    again = read_back(sheet)

    assert (again.entries[-1].kind, again.result) == (kind, replace(sheet.result, reason=reason))


@pytest.mark.parametrize(
    "text",
    ["x\n>ann: - +9 9", "x\r#player3 c C", "x\u2028>ann: - +9 9", "x\x85#rack1 Z\x1b[2J", "bob resigned."],
)
def test_no_text_can_add_a_line_or_an_entry(text):
    plain = sheet_of(played("unfinished").events)
    plain = replace(plain, title="x", lexicon="x", entries=tuple(replace(e, note="x") for e in plain.entries))
    sheet = replace(
        plain,
        id=text,
        title=text,
        description=text,
        lexicon=text,
        players=(replace(plain.players[0], name=text), plain.players[1]),
        entries=tuple(replace(entry, note=text) for entry in plain.entries),
    )

    written = write_gcg(sheet)

    assert len(written.splitlines()) == len(write_gcg(plain).splitlines())
    assert "\x1b" not in written
    assert facts(read_back(sheet))[1] == facts(plain)[1]


def test_a_foreign_game_is_written_in_the_common_dialect():
    events = ["a: 8g CaT +8 8", "a: -- +0 0", "b: -3 +0 0", "b: (challenge) +5 5", "a: (time) +-10 -10"]
    sheet = read_gcg("\n>".join(["#lexicon CSW21", *events]).encode())

    assert write_gcg(sheet).splitlines()[5:] == [
        "#lexicon CSW21",
        "#tile-distribution english",
        ">a: ?CT 8G CaT +8 8",
        ">a: ?CT -- -8 0",
        ">b: _ -3 +0 0",
        ">b:  (challenge) +5 5",
        ">a:  (time) -10 -10",
    ]
