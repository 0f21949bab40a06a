"""Whatever a room's terms, and whatever happens in it, an honest log verifies."""

import pytest

from lettrine.audit.room import ROOM_CHECKS, audit_room_log, audit_room_log_file
from lettrine.audit.saved import Saved
from lettrine.rules.clock import DAY_MS
from lettrine.rules.duplicate import events
from lettrine.rules.duplicate.room import IDLE_MS
from tests.support.logs import START
from tests.support.rooms import PlayedRoom, Words, club_evening, few_words, sheet_of, whole_game


def audit(played, saved=None):
    return audit_room_log(played.lines, played.words.lexicons, played.words.finder, saved or Saved())


def assert_verifies(played):
    report = audit(played)
    assert (report.fault, report.verdict, report.checked) == (None, "verified", ROOM_CHECKS)
    return report


def gaps(report):
    assert (report.fault, report.verdict) == (None, "incomplete")
    assert not {each.check for each in report.unchecked} & set(report.checked)
    return [each.check for each in report.unchecked]


@pytest.mark.parametrize("joker", [False, True])
@pytest.mark.parametrize("variant", ["standard", "7sur8", "7et8"])
def test_the_first_rounds_of_every_variant_verify(variant, joker):
    assert_verifies(PlayedRoom(seed=variant, variant=variant, joker=joker).start().play(3).end())


def test_a_whole_game_verifies_with_its_rejections():
    played = whole_game()
    assert played.room.ending.reason == "out"
    assert any(each.position.rejected for each in played.room.rounds)
    assert_verifies(played)


def test_a_club_evening_verifies_with_a_solo_a_pause_an_outage_late_players_and_paper():
    played = club_evening()
    assert {type(line.event) for line in played.lines} == set(events.RoomEvent.__args__)
    assert played.room.rounds[0].solo == "p0"
    assert any(answer.invalid_words for each in played.room.rounds for answer in each.answers)
    report = assert_verifies(played)
    assert (report.game, report.events, report.head) == ("room-1", len(played.lines), played.lines[-1].hash)
    assert audit_room_log_file(played.download(), played.words.lexicons, played.words.finder) == report


def test_racks_with_no_move_are_proved_and_so_is_the_end_that_they_bring():
    played = few_words()
    assert played.room.rounds
    assert played.room.ending.reason == "no_move"
    assert_verifies(played)


def test_a_lexicon_with_no_playable_word_ends_the_game_before_its_first_round():
    assert_verifies(PlayedRoom(Words(["ZZZZZ"])).start().play())


@pytest.mark.parametrize("terms", [{"topping": True}, {"checked": True, "seconds": 60}, {"language": "en"}])
def test_other_terms_verify(terms):
    assert_verifies(PlayedRoom(**terms).start(1).play(2).end())


def test_a_chosen_seed_takes_no_nonce_and_is_reported():
    one, five = (PlayedRoom(seeded=True).start(players).play(1).end() for players in (1, 5))
    assert one.room.rounds[0].position == five.room.rounds[0].position
    assert assert_verifies(five).seeded


def test_a_game_of_the_day_may_end_with_its_day():
    played = PlayedRoom(day=START // DAY_MS).start(1).play(1).open()
    assert assert_verifies(played.end("day_over", played.room.day_ends_at - played.at)).daily


@pytest.mark.parametrize("events_kept", range(1, 7))
@pytest.mark.parametrize(("reason", "after_ms"), [("organiser", 0), ("idle", IDLE_MS)])
def test_a_room_may_end_in_any_stage(events_kept, reason, after_ms):
    played = PlayedRoom()
    for line in PlayedRoom().start().play(1).lines[1:events_kept]:
        played.add(line.event, line.link.at - played.at)
    assert_verifies(played.end(reason, after_ms))


def test_a_paused_round_may_be_closed_and_the_next_waits_for_the_resumption():
    played = PlayedRoom(seconds=60, pause_seconds=10).start(paper=1).open().add(events.RoomPaused(), 10)
    played.stop("organiser").close().add(events.RoomResumed(), 50_000)
    assert_verifies(played.open().await_paper().stop("answered").close().end())


def test_a_room_that_plays_a_sheet_is_sound_and_says_what_it_does_not_prove():
    # Its own list lacks the sheet's words, and has better moves than the sheet's tops.
    played = PlayedRoom(Words(["ZZZZZ"]), sheet=sheet_of(whole_game(), 3)).start().play()
    capped = PlayedRoom(sheet=sheet_of(few_words())).start().play()
    for room in (played, capped):
        assert room.room.ending.reason == "out"
        report = audit(room)
        assert (gaps(report), report.from_sheet) == (["draws", "rejections", "tops"], True)


def test_without_the_word_list_the_finder_is_not_asked():
    assert gaps(audit_room_log(club_evening().lines, lambda _: None, pytest.fail)) == [
        "words",
        "rejections",
        "tops",
    ]


def test_without_a_finder_an_end_for_want_of_a_move_is_not_proved():
    played = few_words()
    assert gaps(audit_room_log(played.lines, played.words.lexicons, None)) == ["rejections", "tops", "ending"]


def test_what_a_player_saved_is_held_against_the_log():
    played = club_evening()
    report = audit(played, Saved(played.lines[4].hash, played.room.setup.commitment, {2: "n2"}, ("n16",)))
    assert report.checked[-3:] == ("saved_commitment", "saved_nonces", "saved_head")
    assert report.saved_version == 5
    for check, saved in [
        ("saved_head", Saved(head="0" * 64)),
        ("saved_commitment", Saved(commitment="0" * 64)),
        ("saved_nonces", Saved(nonces={2: "n3"})),
        ("saved_nonces", Saved(room_nonces=("n17",))),
    ]:
        assert audit(played, saved).fault.check == check
