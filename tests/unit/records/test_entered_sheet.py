"""A game that is typed in is scored as the server would have scored it."""

import msgspec
import pytest

from lettrine.audit.sheet import audit_sheet
from lettrine.errors import Refused
from lettrine.formats.gcg.read import read_gcg
from lettrine.formats.gcg.write import write_gcg
from lettrine.formats.log_file import LogFile
from lettrine.formats.log_sheet import sheet_of_log
from lettrine.lexicons.builtin import shipped
from lettrine.messages.entered_games import SavedGame
from lettrine.records.entered_sheet import scored
from lettrine.rules.presets import Rules
from tests.support.logs import NONCES, chained, finished, real_table
from tests.support.words import generator, lexicon

SKIP, WITHDRAWAL = {"type": "skip"}, {"type": "withdrawal"}


def entered(*turns, language="en", players=("Ann", "Bob"), **fields):
    game = {"id": "g", "saved_at": 0, "players": players, "turns": turns, **fields}
    return scored(msgspec.json.decode(msgspec.json.encode(game), type=SavedGame), shipped()[language])


def move(row, col, word, **fields):
    tiles = [
        {"row": row, "col": col + at, "letter": letter.upper(), "blank": letter.islower()}
        for at, letter in enumerate(word)
    ]
    return {"type": "move", "tiles": tiles, **fields}


def typed_in(lines):
    """Return a game's own sheet, its turns with no rack, and its seats in the order of play."""
    sheet = sheet_of_log(LogFile(list(lines), {}))
    turns = [
        {"type": e.kind, "tiles": e.play.tiles if e.play else e.letters, "points": max(0, e.score)}
        for e in sheet.entries
        if e.kind not in ("rack_gain", "rack_loss")
    ]
    seats = len(sheet.players)
    return sheet, turns, [(sheet.opening.to_move + step) % seats for step in range(seats)]


@pytest.mark.parametrize(
    ("language", "rules"), [("en", "club"), ("fr", "classic"), ("en", Rules(challenge="five"))]
)
def test_a_game_for_two_comes_to_its_real_scores_with_no_rack_given_and_survives_gcg(language, rules):
    played, turns, order = typed_in(finished(language, rules))

    sheet = entered(*turns, language=language, rules=rules).sheet

    assert (sheet.result.reason, sheet.final.board) == ("out", played.final.board)
    assert list(sheet.final.scores) == [played.final.scores[seat] for seat in order]
    read = read_gcg(write_gcg(sheet).encode())
    assert (read.final.scores, read.result, read.language) == (sheet.final.scores, sheet.result, language)
    assert audit_sheet(read, lexicon(language)).verdict != "failed"


def test_a_game_for_three_waits_for_the_last_racks():
    table = real_table(seats=3).start(NONCES).play_out(generator("en", 4))
    played, turns, order = typed_in(chained(table.events))
    players, racks = ("Ann", "Bob", "Cy"), [played.final.racks[seat] for seat in order]

    waiting, ended = (
        entered(*turns, players=players, rules="classic"),
        entered(*turns, players=players, rules="classic", racks=racks),
    )

    assert (waiting.awaits_racks, waiting.sheet.status, waiting.bag) == (True, "playing", 0)
    assert list(ended.sheet.final.scores) == [played.final.scores[seat] for seat in order]
    assert not ended.awaits_racks


def test_idle_rounds_end_the_game_and_its_racks_and_penalties_are_deducted():
    turns = [move(7, 7, "AT"), SKIP, move(8, 7, "XU"), WITHDRAWAL, *[SKIP] * 4]

    game = entered(*turns, racks=["EEEEEEE", "QIIIII?"], penalties=[10, 0])

    assert (game.sheet.result.reason, game.sheet.final.scores) == ("stalemate", (4 - 7 - 10, -15))
    assert entered(*turns).awaits_racks
    assert not entered(*turns[:-1]).awaits_racks


def test_partial_racks_notes_and_names_are_kept_through_gcg():
    note = "> Ann: AB 8H AB +8 8 #note <b>"
    turns = move(7, 7, "CaT", rack="QT", note=note), {"type": "swap", "count": 3}, {**SKIP, "rack": "Q"}

    sheet = entered(*turns, players=("Zoé Roy", "Zoé Roy"), title="Club night").sheet

    for each in (sheet, read_gcg(write_gcg(sheet).encode())):
        assert [(e.seat, e.rack, e.score, e.swapped, e.note) for e in each.entries] == [
            (0, "?CQT", 8, 0, note),
            (1, None, 0, 3, ""),
            (0, "Q", 0, 0, ""),
        ]
        assert (each.title, [p.name for p in each.players]) == ("Club night", ["Zoé Roy"] * 2)


@pytest.mark.parametrize(
    ("turns", "code", "about"),
    [
        ([move(0, 0, "AT")], "centre_not_covered", {}),
        ([move(7, 7, "AT"), move(7, 8, "O")], "square_taken", {}),
        ([move(7, 14, "AT")], "off_board", {}),
        ([move(7, 7, "")], "too_short", {}),
        ([move(7, 7, "A1")], "invalid_request", {}),
        ([move(7, 7, "AT", rack="BCDEFG")], "tiles_not_on_rack", {}),
        (
            [move(7, 7, "ZA"), {**SKIP, "rack": "Z"}],
            "impossible_position",
            {"cause": "too_many", "tile": "Z", "count": 2, "most": 1},
        ),
        ([{"type": "swap"}], "invalid_request", {}),
        ([{"type": "swap", "tiles": "AB", "count": 3}], "invalid_request", {}),
        ([WITHDRAWAL], "nothing_to_challenge", {}),
        ([move(7, 7, "AT"), WITHDRAWAL, WITHDRAWAL], "nothing_to_challenge", {}),
        ([SKIP] * 7, "game_over", {}),
    ],
)
def test_a_turn_that_cannot_be_is_refused_with_its_place(turns, code, about):
    with pytest.raises(Refused) as refusal:
        entered(*turns)

    assert (refusal.value.code, refusal.value.about) == (code, {**about, "turn": len(turns) - 1})


@pytest.mark.parametrize(
    ("turns", "fields", "code"),
    [
        ([{"type": "swap", "count": 1}], {"rules": Rules(swap_min_bag=100)}, "bag_too_small"),
        ([], {"racks": ["Z"]}, "invalid_request"),
        ([], {"racks": ["Z", "Z"]}, "impossible_position"),
    ],
)
def test_the_bag_and_the_last_racks_are_checked(turns, fields, code):
    with pytest.raises(Refused) as refusal:
        entered(*turns, **fields)

    assert refusal.value.code == code
