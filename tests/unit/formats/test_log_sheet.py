import msgspec
import pytest
from msgspec.structs import replace

from lettrine.formats.sheet import Sheet
from lettrine.formats.unreadable import Unreadable
from lettrine.rules.board import Tile
from lettrine.rules.events import GameEnded, GameStarted, Moved, PlayerJoined, Result, Skipped, Swapped
from lettrine.rules.tiles import TileSet
from tests.support.table import Table
from tests.unit.formats.sheets import ENDINGS, played, sheet_of


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize("ending", ENDINGS)
def test_the_position_at_each_turn_is_the_games_own(ending, seats):
    table = played(ending, seats=seats)

    sheet = sheet_of(table.events)

    assert (sheet.turns, sheet.status, sheet.result) == (
        table.game.turn,
        table.game.status,
        table.game.result,
    )
    for turn, game in {state.turn: state for state in table.states}.items():
        position = sheet.position(turn)
        assert (position.board, position.to_move) == (game.board, game.to_move)
        assert list(zip(position.racks, position.scores, strict=True)) == [
            (s.rack, s.score) for s in game.seats
        ]


def test_going_out_is_a_gain_and_then_a_loss_for_each_player_who_stayed():
    table = played("out", seats=4)

    gain, *losses = [entry for entry in sheet_of(table.events).entries if entry.kind.startswith("rack_")]

    assert (gain.kind, [loss.kind for loss in losses]) == ("rack_gain", ["rack_loss"] * 2)
    assert gain.score == -sum(loss.score for loss in losses) > 0
    assert gain.letters == "".join(loss.letters for loss in losses)


def test_a_french_move_is_named_in_french_and_spelled_through_the_tiles_on_the_board():
    table = Table("fr").start()
    table.events += [
        Moved(0, "a", (Tile(7, 6, "O"), Tile(7, 7, "N", blank=True)), (), 0, 2, ""),
        Moved(1, "b", (Tile(6, 7, "U"),), (), 0, 1, ""),
    ]

    plays = [entry.play for entry in sheet_of(table.events).entries]

    assert [(play.start, play.word) for play in plays] == [("H7", "On"), ("8G", "Un")]


def test_a_player_without_a_name_goes_by_their_id():
    assert [player.name for player in sheet_of(played("unfinished").events, ["Zoé"]).players] == [
        "Zoé",
        "bob",
    ]


def test_a_sheet_survives_json():
    sheet = sheet_of(played("out").events)

    assert msgspec.json.decode(msgspec.json.encode(sheet), type=Sheet) == sheet


@pytest.mark.parametrize(
    "event",
    [
        Skipped(2, "a"),
        Skipped(-1, "a"),
        Swapped(0, "a", "\x1b", "A"),
        Swapped(0, "a", "Q", "A" * 14),
        Moved(0, "a", (), (), 0, 0, ""),
        Moved(0, "a", (Tile(7, 7, "A"), Tile(7, 15, "A")), (), 0, 0, ""),
        PlayerJoined(2, "cat", ""),
        GameStarted(("A", "B"), 0),
        GameEnded((0,), (0,), Result("out", (0,), (1,)), "00"),
        GameEnded((0, 0), (0, 0), Result("out", (2,), (1, 2)), "00"),
    ],
)
def test_an_event_that_cannot_be_folded_is_named(event):
    with pytest.raises(Unreadable, match=r"^line 5: "):
        sheet_of([*Table().start().events, event])


@pytest.mark.parametrize("change", [{"board": ("...",)}, {"tiles": TileSet({"A": 10**12}, {"A": 1})}])
def test_an_impossible_board_or_bag_is_refused(change):
    with pytest.raises(Unreadable, match=r"^line 1: "):
        sheet_of([replace(Table().events[0], **change)])
