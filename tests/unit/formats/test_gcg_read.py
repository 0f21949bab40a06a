import csv

import pytest

from lettrine.formats.gcg.lines import MAX_LINES
from lettrine.formats.gcg.read import MAX_ADJUSTMENTS, read_gcg
from lettrine.formats.gcg.write import write_gcg
from lettrine.formats.unreadable import MAX_FILE_BYTES, MAX_TURNS, Unreadable
from lettrine.rules.board import EMPTY_BOARD, Tile
from tests.support import shared_data
from tests.support.table import diagram

PLAYERS = "#player1 ann Anaïs Noël\n#player2 bob Bob Ray\n"
OPENING = PLAYERS + ">ann: ACEHRTZ 8G CAT +10 10\n"
GAME = (
    OPENING
    + ">bob: ?DEIOSU H7 s.D +3 3\n"
    + "#note a poor start\n"
    + ">ann: EEHNRVZ -VZ +0 10\n"
    + ">bob: EIOUUWX - +0 3\n"
    + "#rack1 EEHLNRS\n"
)


def read(text):
    return read_gcg(text.encode())


def last(events):
    return read(OPENING + events).entries[-1]


def summary(sheet):
    entries = [(e.kind, e.seat, e.rack, e.play, e.letters, e.score, e.note, e.after) for e in sheet.entries]
    return sheet.players, sheet.opening, entries


def test_a_game_is_read_with_its_squares_blanks_racks_and_lines():
    sheet = read(GAME)

    assert [player.name for player in sheet.players] == ["Anaïs Noël", "Bob Ray"]
    assert sheet.final.board == diagram(".s. CAT .D.", "G7")
    assert [(e.kind, e.seat, e.line, e.turn, e.total) for e in sheet.entries] == [
        ("move", 0, 3, 1, 10),
        ("move", 1, 4, 2, 3),
        ("swap", 0, 6, 3, 10),
        ("skip", 1, 7, 4, 3),
    ]
    second = sheet.entries[1]
    assert (second.play.word, second.note) == ("sAD", "a poor start")
    assert second.play.tiles == (Tile(6, 7, "S", blank=True), Tile(8, 7, "D"))
    assert (sheet.status, sheet.result, sheet.seven_tile_bonus) == ("playing", None, 50)


def test_each_position_has_the_racks_that_later_lines_reveal():
    sheet = read(GAME)

    assert [(sheet.position(turn).racks, sheet.position(turn).to_move) for turn in range(5)] == [
        (("ACEHRTZ", "?DEIOSU"), 0),
        (("EEHNRVZ", "?DEIOSU"), 1),
        (("EEHNRVZ", "EIOUUWX"), 0),
        (("EEHLNRS", "EIOUUWX"), 1),
        (("EEHLNRS", "EIOUUWX"), 0),
    ]


def test_an_incomplete_game_gives_the_rack_of_the_next_player():
    assert read(OPENING + "#incomplete ABC").final.racks == (None, "ABC")


@pytest.mark.parametrize(
    "event",
    [
        ">bob: DEIOSSU H7 SAD +4 4",
        ">bob: DEIOSSU H7 S(A)D +4 4",
        ">bob: DEIOSSU h7 S.D +4 4",
        ">bob:   DEIOSSU \t H7   S.D     +4    4   ",
        ">bob: DEIOSSU H7 S.D +4 4  AD, SO",
        ">bob: SD H7 S.D +4 4",
        ">bob: usoieds H7 S.D 4 4",
        ">bob: H7 S.D +4 4",
        ">bob: _ H7 S.D +4 4",
        ">bob:DEIOSSU H7 S.D +4 4",
        "> BOB : DEIOSSU H7 S.D +4 4",
        ">Bob_Ray: DEIOSSU H7 S.D +4 4",
    ],
)
def test_a_move_is_the_same_in_every_dialect(event):
    entry = last(event)

    assert entry.after.board == diagram(".S. CAT .D.", "G7")
    assert (entry.seat, entry.play.word, entry.score, entry.after.scores) == (1, "SAD", 4, (10, 4))


@pytest.mark.parametrize(
    ("event", "expected"),
    [
        (">bob: ABCDEFG -CA +0 0", ("swap", "ABCDEFG", "CA", 2, 0, 0)),
        (">bob: ABCDEFG -4 +0 0", ("swap", "ABCDEFG", "", 4, 0, 0)),
        (">bob: -Q? +0 0", ("swap", None, "Q?", 2, 0, 0)),
        (">bob: ABCDEFG -0 +0 0", ("skip", "ABCDEFG", "", 0, 0, 0)),
        (">bob: - +0 0", ("skip", None, "", 0, 0, 0)),
        (">ann: EHRZ (challenge) +5 15", ("challenge_bonus", "EHRZ", "", 0, 5, 15)),
        (">ann:  (Challenge) +5 15", ("challenge_bonus", None, "", 0, 5, 15)),
        (">ann: UNKNOWN (challenge) +5 15", ("challenge_bonus", None, "", 0, 5, 15)),
        (">bob: ABC (time) -10 -10", ("time_penalty", "ABC", "", 0, -10, -10)),
        (">bob: (time) +-10 -10", ("time_penalty", None, "", 0, -10, -10)),
        (">bob: (time) −10 −10", ("time_penalty", None, "", 0, -10, -10)),
        (">ann: (QI) +22 32", ("rack_gain", None, "QI", 0, 22, 32)),
        (">ann: (?) +0 10", ("rack_gain", None, "?", 0, 0, 10)),
        (">bob: W (W) -4 -4", ("rack_loss", "W", "W", 0, -4, -4)),
        (">bob: W (W) +-4 -4", ("rack_loss", "W", "W", 0, -4, -4)),
        (">bob: ? (?) +0 0", ("rack_loss", "?", "?", 0, 0, 0)),
    ],
)
def test_every_other_event_keeps_what_was_recorded(event, expected):
    entry = last(event)

    assert (entry.kind, entry.rack, entry.letters, entry.swapped, entry.score, entry.total) == expected


@pytest.mark.parametrize("score", ["-10", "+-10", "+0"])
def test_a_withdrawn_move_leaves_the_board_and_still_costs_its_turn(score):
    sheet = read(OPENING + f">ann: ACEHRTZ -- {score} 0\n>bob: DGO 8G DOG +10 10")

    assert sheet.entries[0].after.board == diagram("CAT", "G8")
    assert (sheet.position(1).board, sheet.position(1).scores) == (EMPTY_BOARD, (0, 0))
    assert sheet.position(1).racks[0] == "ACEHRTZ"
    assert (sheet.turns, sheet.final.board) == (2, diagram("DOG", "G8"))


def test_wrong_scores_non_words_and_stray_tiles_are_shown_as_recorded():
    entry = last(">bob: AAAAAAA 1A ZZQ +999 7")

    assert (entry.after.board[0][:3], entry.score, entry.after.scores) == ("ZZQ", 999, (10, 7))


@pytest.mark.parametrize(
    ("ending", "reason", "winners"),
    [
        (">ann: (QI) +22 32", "out", (0,)),
        (">ann: (QI) +11 21\n>bob: QI (QI) -11 -11\n>ann: (time) -40 -19", "out", (1,)),
        (">ann: Q (Q) -10 0\n>bob: ? (?) -0 0", "stalemate", (0, 1)),
    ],
)
def test_counted_racks_end_the_game(ending, reason, winners):
    sheet = read(OPENING + ending)

    assert (sheet.status, sheet.result.reason, sheet.result.winners) == ("finished", reason, winners)
    assert (sheet.turns, sheet.position(1).to_move) == (1, None)


def test_a_note_runs_over_bare_lines_whatever_they_start_with():
    entry = last("#note one\ntwo\n\n> so he said\n#1 by far\n#- three\n#unknown pragma\nand more\n#note four")

    assert entry.note == "one\ntwo\n> so he said\n#1 by far\nthree\nfour"


def test_a_foreign_note_never_makes_a_player_leave():
    entry = last("#note bob resigned.")

    assert (entry.kind, entry.note) == ("move", "bob resigned.")


def test_equal_nicknames_are_told_apart_by_the_order_of_play_and_the_totals():
    events = ["8G CAT +10 10", "-- -10 0", "8G DOG +10 10", "(challenge) +5 15", "- +0 0", "(time) -10 5"]

    sheet = read("#player1 x One\n#player2 x Two\n" + "".join(f">x: {event}\n" for event in events))

    assert [entry.seat for entry in sheet.entries] == [0, 0, 1, 1, 0, 1]


@pytest.mark.parametrize(
    ("header", "labels", "names"),
    [
        ("#player1 2 Two\n#player2 1 One", ["2", "1"], ["Two", "One"]),
        ("#player2 b B\n#player1 a:z A", ["a:z", "b"], ["A", "B"]),
        ("#player1 a\n#player2 b\n#player3 c\n#player4 d", ["a", "b", "c", "d"], ["a", "b", "c", "d"]),
        ("#player1 Jo Li Jo Li\n#player2 Al Bo Al Bo", ["Jo Li", "Al Bo"], ["Jo Li", "Al Bo"]),
        ("#player2 b B", ["a", "b"], ["a", "B"]),
        ("", ["a", "b", "c"], ["a", "b", "c"]),
    ],
)
def test_players_are_found_however_they_are_declared(header, labels, names):
    sheet = read(header + "".join(f"\n>{label}: - +0 0" for label in labels))

    assert [player.name for player in sheet.players] == names
    assert [entry.seat for entry in sheet.entries] == list(range(len(names)))


@pytest.mark.parametrize("mark", ["#lexicon FRA24", "#lexicon ods8", "#tile-distribution French"])
def test_a_french_game_has_english_squares_in_the_file_and_french_ones_on_the_sheet(mark):
    sheet = read(f"{PLAYERS}{mark}\n>ann: ?EÉT 8G ÉTé +4 4")

    assert (sheet.language, sheet.tiles.values["K"]) == ("fr", 10)
    assert (sheet.final.board, sheet.entries[0].play.start) == (diagram("ETe", "G8"), "H7")


@pytest.mark.parametrize(
    "saved",
    [
        GAME.encode("latin-1"),
        ("#character-encoding UTF-8\n" + GAME).encode("latin-1"),
        ("#character-encoding ISO-8859-1\n" + GAME).encode(),
        GAME.encode("utf-8-sig"),
        GAME.encode("utf-16"),
        GAME.replace("ï", "i\u0308").encode(),
        GAME.replace("\n", "\r\n").encode() + b"\x1a",
        GAME.replace("\n", "\r").encode(),
        GAME.replace("\n", " \n\n  ").encode(),
        GAME.replace(" ", "\u00a0\t").encode(),
        GAME.replace("#player", "#Player").replace("#note", "#NOTE").replace("#rack", "#Rack").encode(),
        GAME.rstrip().encode(),
    ],
    ids=range(12),
)
def test_a_file_saved_again_reads_the_same(saved):
    assert summary(read_gcg(saved)) == summary(read(GAME))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (">eve: ABC - +0 0", "nickname 'eve'"),
        (">bob ABC - +0 0", "needs a colon"),
        ("bob: ABC - +0 0", "lines start with # or >"),
        (">bob: ABC", "stops before"),
        (">bob: ABC 9G AB 5", "a score and a total"),
        (">bob: ABC 9G AB +five 5", "a score and a total"),
        (">bob: ABC 9G +5 5", "a word after the square"),
        (">bob: ABC 16G AB +5 5", "off the board"),
        (">bob: ABC 9Z AB +5 5", "not a square"),
        (">bob: ABC 9N ABC +5 5", "runs off the board"),
        (">bob: ABC 8G BAT +5 5", "G8 holds C"),
        (">bob: ABC 9G A.B +5 5", "H9 is empty"),
        (">bob: ABC 8G CAT +5 5", "lays no tile"),
        (">bob: A%C - +0 0", "not a rack"),
        (">bob: ABC -9 +0 0", "cannot swap"),
        (">bob: ABC (PASS) +0 0", "neither .challenge."),
        (">bob: ABC - +0 0 >ann: ABC - +0 10", "two events"),
        (">bob: ABC dances +0 0", "'dances' is not"),
        (">bob: ABC -- -10 0", "no move by 'bob'"),
        (">bob: ÓSMY 9G ÓS +5 5", "the tile Ó"),
        ("#tile-distribution german", "not English or French"),
        ("#lexicon Deutsch", "another tile set"),
        ("#board-layout SuperCrosswordGame", "15 squares by 15"),
        ("#player5 eve Eve", "from 1 to 4"),
        ("#player1 ann Anaïs Noël", "one game"),
        ("#rack1 12", "not a rack"),
    ],
)
def test_a_line_that_cannot_be_read_is_named_with_the_cause(line, cause):
    with pytest.raises(Unreadable, match=f"^line 4: .*{cause}"):
        read(OPENING + line)


def test_a_move_that_lost_its_mark_does_not_vanish_into_a_note():
    with pytest.raises(Unreadable, match=r"^line 5: .*lines start with # or >"):
        read(OPENING + "#note Well played\nbob: ABC 9G AB +5 5")


@pytest.mark.parametrize("text", ["", "\n\n", "# A heading\n#!/bin/sh"])
def test_a_file_with_no_game_is_refused(text):
    with pytest.raises(Unreadable, match="no player and no event"):
        read(text)


@pytest.mark.parametrize(
    ("piece", "times"),
    [
        (">ann: - +0 0\n", MAX_TURNS + 1),
        (">ann: (time) -1 0\n", MAX_ADJUSTMENTS + 1),
        ("#note\n", MAX_LINES),
        ("#" * 1024, MAX_FILE_BYTES // 1024),
    ],
    ids=["turns", "adjustments", "lines", "bytes"],
)
def test_a_file_past_a_limit_is_refused(piece, times):
    with pytest.raises(Unreadable, match="the limit is"):
        read(PLAYERS + piece * times)


def test_real_files_replay_to_their_totals_and_survive_an_export():
    folder = shared_data.path("gcg")
    with (folder / "index.tsv").open(encoding="utf-8") as index:
        rows = [row for row in csv.DictReader(index, delimiter="\t") if row["language"] in ("en", "fr")]

    assert len(rows) > 100
    for row in rows:
        sheet = read_gcg((folder / row["file"]).read_bytes())
        totals = {f"{p.nickname}={n}" for p, n in zip(sheet.players, sheet.final.scores, strict=True)}
        assert totals >= set(row["totals"].split()), row["file"]
        again = read(write_gcg(sheet))
        assert [(e.kind, e.seat, e.after.board, e.total) for e in again.entries] == [
            (e.kind, e.seat, e.after.board, e.total) for e in sheet.entries
        ], row["file"]
