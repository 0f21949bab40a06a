import pytest
from msgspec.structs import replace

from lettrine.audit.log import audit_log
from lettrine.audit.sheet import audit_sheet
from lettrine.formats.gcg.read import read_gcg
from lettrine.formats.gcg.write import write_gcg
from lettrine.formats.log_file import LogFile
from lettrine.formats.log_sheet import sheet_of_log
from lettrine.game_model.proposed_words import MOST_PROPOSALS, next_to_accept, waiting, with_proposal
from lettrine.messages.game import ProposedWord
from lettrine.rules.commands import AcceptWord
from lettrine.rules.events import WordAccepted
from lettrine.rules.presets import PRESETS
from tests.support.logs import NONCES, built_in, chained, real_table
from tests.support.table import PLAYERS, Table
from tests.unit.rules.refusals import refused


def proposed(table, word, *seats, proposals=()):
    for seat in seats:
        proposals = with_proposal(list(proposals), table.game, table.game.seats[seat].player, word)
    return proposals


def test_a_house_word_is_valid_once_accepted_and_other_words_are_still_checked():
    table = Table(words={"CAT"}).position(racks=["ZORGLUB", "XSAAAEE"])
    with refused("invalid_words"):
        table.move("8H ZORG")
    assert table.take(AcceptWord("ZORG", (1, 0))) == WordAccepted("ZORG", (1, 0))
    assert (table.game.turn, table.game.to_move) == (0, 0)
    table.move("8H ZORG")
    with refused("invalid_words"):
        table.move("8H ZORGS")


def test_a_challenge_of_a_house_word_fails():
    rules = replace(PRESETS["club"], challenge="single")
    table = Table(rules=rules, words={"CAT"}).position(racks=["ZORGLUB"])
    table.take(AcceptWord("ZORG", (0, 1)))
    table.move("8H ZORG")
    assert table.challenge().withdrawal is None


def test_a_word_waits_for_every_person_and_sending_it_twice_counts_once():
    table = Table(seats=3).start()
    proposals = proposed(table, "ZORG", 2, 0, 2)
    assert waiting(proposals, table.game) == [ProposedWord("ZORG", (2, 0))]
    assert next_to_accept(proposals, table.game) is None
    with refused("too_early"):
        table.take(AcceptWord("ZORG", (2, 0)))
    proposals = proposed(table, "ZORG", 1, proposals=proposals)
    table.take(next_to_accept(proposals, table.game))
    assert (table.game.house_words, waiting(proposals, table.game)) == (("ZORG",), [])


def test_house_bots_and_those_who_have_left_need_not_agree_and_a_leaver_s_own_proposal_lapses():
    table = Table(seats=3).start(players=("bot-club", "ann", "bob"))
    proposals = proposed(table, "BLURP", 2, proposals=proposed(table, "ZORG", 1))
    table.resign(2)
    assert waiting(proposals, table.game) == [ProposedWord("ZORG", (1,))]
    assert next_to_accept(proposals, table.game) == AcceptWord("ZORG", (1,))
    with refused("not_your_turn"):
        proposed(table, "ZORG", 2)


def test_proposals_are_limited_but_agreeing_is_not():
    table = Table().start()
    spent = [ProposedWord("A" + chr(ord("A") + n), (0,)) for n in range(MOST_PROPOSALS)]
    with refused("forbidden"):
        proposed(table, "ZORG", 0, proposals=spent)
    assert next_to_accept(proposed(table, "ZORG", 1, 0, proposals=spent), table.game).word == "ZORG"


@pytest.mark.parametrize("setup", [{"rated": True}, {"origin": "tournament", "creator": "open"}])
def test_a_rated_game_and_a_tournament_s_have_no_house_words(setup):
    with refused("forbidden"):
        proposed(Table(**setup).start(), "ZORG", 0)


@pytest.mark.parametrize("word", ["", "A", "A" * 16, "NO WAY", "B52", "ZO?G"])
def test_a_house_word_must_fit_on_tiles(word):
    with refused("invalid_request"):
        proposed(Table().start(), word, 0)


def test_only_a_player_of_a_game_in_play_can_propose():
    with refused("not_a_player"):
        with_proposal([], Table().start().game, "dan", "ZORG")
    with refused("game_not_started"):
        proposed(Table(reserved=PLAYERS[:2]), "ZORG", 0)


def played_with_a_house_word():
    table = real_table().start(NONCES)
    word = "".join(sorted(table.racks[table.game.to_move].replace("?", "")))
    table.take(AcceptWord(word, (0, 1)))
    table.move(f"8H {word}")
    table.resign()
    return table, word


def test_the_audit_follows_a_house_word_and_names_it():
    table, word = played_with_a_house_word()
    report = audit_log(chained(table.events), built_in)
    assert (report.verdict, report.house_words) == ("verified", (word,))


@pytest.mark.parametrize(
    "forged",
    [lambda event: [], lambda event: [replace(event, seats=(0,))], lambda event: [event, event]],
    ids=["left out", "not agreed", "twice"],
)
def test_the_audit_finds_a_house_word_that_was_not_rightly_accepted(forged):
    table, _ = played_with_a_house_word()
    events = [
        new for old in table.events for new in (forged(old) if isinstance(old, WordAccepted) else [old])
    ]
    assert audit_log(chained(events), built_in).fault.check == "words"


def test_a_gcg_file_keeps_the_house_words():
    table, word = played_with_a_house_word()
    sheet = read_gcg(write_gcg(sheet_of_log(LogFile(chained(table.events), {}))).encode())
    assert (sheet.house_words, sheet.description) == ((word,), "")
    assert audit_sheet(sheet, table.words).fault is None
    assert audit_sheet(replace(sheet, house_words=()), table.words).fault.check == "words"
