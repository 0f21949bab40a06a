"""Which of a game's positions strangers may be shown."""

from msgspec.structs import replace

from lettrine.formats.log_file import LogFile
from lettrine.formats.log_sheet import sheet_of_log
from lettrine.workers.puzzle_finding import puzzle_positions
from tests.support.logs import finished


def played(**game):
    return sheet_of_log(LogFile(list(finished(**game)), {}))


def test_every_turn_with_a_rack_left_in_the_bag_is_offered():
    sheet = played()
    before = [(sheet.before(index), entry) for index, entry in enumerate(sheet.entries)]

    expected = [(position.board, entry.rack) for position, entry in before if position.bag >= 7]

    assert puzzle_positions(sheet)[::-1] == expected
    assert 10 < len(expected) < sheet.turns


def test_a_game_whose_board_may_hold_other_words_or_that_is_not_for_two_offers_none():
    sheets = replace(played(), challenge="five"), replace(played(), lexicon_sha256="0" * 64), played(seats=3)

    assert [puzzle_positions(sheet) for sheet in sheets] == [[]] * 3


def test_no_position_is_offered_once_a_slur_is_on_the_board(monkeypatch):
    sheet = played()
    monkeypatch.setattr(
        "lettrine.engine.slurs.slurs", lambda _: frozenset([sheet.entries[0].play.word.upper()])
    )

    assert puzzle_positions(sheet) == [(sheet.opening.board, sheet.entries[0].rack)]
