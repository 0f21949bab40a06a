"""The queries of codes, reports and operators' acts, on both databases."""

import pytest
import sqlalchemy as sa

from lettrine.errors import Refused
from lettrine.messages import codes
from lettrine.messages import moderation as asked
from lettrine.messages.accounts import Identity, SignUp, UseCode
from lettrine.messages.clubs import CreateClub, ListClubs, NewClub
from lettrine.messages.listed_events import FindEvents, ListedEvent
from lettrine.messages.reports import CloseReport, FileReport, ListReports, ReadReport, ReportedLine
from lettrine.messages.sign_ups import ListInvitationCodes, MakeInvitationCode
from lettrine.records import (
    accounts,
    acts,
    clubs,
    invitation_codes,
    listings,
    moderation,
    rebuilding,
    reports,
    results,
    sign_in_codes,
)
from lettrine.records.schema import metadata
from tests.support.accounts import archive_log, rated_log

NOW = 1_700_000_000_000


@pytest.fixture
def connection(connection):
    for player in "abc":
        accounts.sign_up(connection, SignUp(player, f"Zoé_{player}", "hash", f"recovery-{player}"), NOW)
    return connection


def moderate(connection, player, change, **more):
    request = asked.Moderate(player, change, **more)
    return moderation.moderate(connection, player, Identity(player, "account"), request, NOW)


def file_report(connection, id, reporter, player, game=None, chat=()):
    return reports.file_report(
        connection, FileReport(id, reporter, player, f"Zoé_{player}", game, "Rude", list(chat)), NOW
    )


def test_codes_expire_and_a_repeated_request_is_no_second_use(connection):
    moderate(connection, "a", asked.GiveLink("link"))
    for code, life in (("link", codes.SIGN_IN_LINK_MS), ("recovery-a", codes.RECOVERY_MS)):
        with pytest.raises(Refused):
            sign_in_codes.use_code(connection, UseCode(code, "late"), NOW + life)
        for _ in range(2):
            assert sign_in_codes.use_code(connection, UseCode(code, "first"), NOW + life - 1).player == "a"
        with pytest.raises(Refused):
            sign_in_codes.use_code(connection, UseCode(code, "second"), NOW)

    invitation_codes.make(connection, MakeInvitationCode("i", "invitation", "", "a"), NOW)
    with pytest.raises(Refused):
        invitation_codes.admit(connection, "d", "invitation", NOW + codes.INVITATION_MS)
    assert invitation_codes.list_codes(connection, ListInvitationCodes(0, 9), NOW + codes.INVITATION_MS) == []


def test_a_new_password_ends_the_recovery_code(connection):
    accounts.change_password(connection, "a", "hash", "new")
    moderate(connection, "b", asked.ResetPassword("new"))

    assert [bool(sign_in_codes.recovery_expiry(connection, each, NOW)) for each in "abc"] == [
        False,
        False,
        True,
    ]


@pytest.mark.parametrize(
    "change", [asked.SetOperator(False), asked.SetBanned(True), asked.ResetPassword("x")]
)
def test_an_operator_s_links_end_with_the_trust_in_them(connection, change):
    moderate(connection, "a", asked.SetOperator(True))
    moderate(connection, "b", asked.GiveLink("kept by a"), by="a")
    moderate(connection, "c", asked.GiveLink("another's"))

    moderate(connection, "a", change)

    with pytest.raises(Refused):
        sign_in_codes.use_code(connection, UseCode("kept by a", "late"), NOW)
    for code, owner in (("another's", "c"), ("recovery-b", "b")):
        assert sign_in_codes.use_code(connection, UseCode(code, "first"), NOW).player == owner


def test_an_act_that_arrives_again_does_not_undo_a_later_one(connection):
    moderate(connection, "a", asked.SetBanned(True), id="ban")
    lifted = moderate(connection, "a", asked.SetBanned(False))

    assert moderate(connection, "a", asked.SetBanned(True), id="ban") == lifted
    assert len(acts.list_acts(connection, asked.ListActs(0, 9, "a"))) == 2
    assert moderation.list_untold(connection, 9) == {"a": lifted.moderation}
    moderation.note_told(connection, {"a": lifted.moderation})
    assert moderation.list_untold(connection, 9) == {}


def test_ratings_without_a_cheater_are_those_of_the_other_games_and_a_rebuild_agrees(connection):
    def ratings():
        return {each: results.fetch_results(connection, each, NOW).ratings for each in "abc"}

    archive_log(connection, rated_log("honest", "ab", (0,), 0))
    honest = ratings()
    archive_log(connection, rated_log("before", "cb", (0,), 1))
    moderate(connection, "c", asked.SetUnrated(True))
    assert rebuilding.is_behind(connection)
    rebuilding.rebuild(connection)
    archive_log(connection, rated_log("after", "ca", (0,), 2))

    assert ratings() == honest
    assert not rebuilding.is_behind(connection)
    assert rebuilding.rebuild(connection).changed == 0
    moderate(connection, "c", asked.SetUnrated(False))
    assert rebuilding.rebuild(connection).games == 3


def test_a_search_takes_wildcards_as_text(connection):
    moderate(connection, "b", asked.Mute(1))

    def found(text, mark=None):
        return moderation.search(connection, asked.SearchPlayers(text, mark, 0, 9), NOW)

    assert (found("ZOE"), found("%"), found("é_c"), found("", "muted")) == (["a", "b", "c"], [], ["c"], ["b"])


def test_the_public_lists_leave_out_what_a_banned_player_has_named(connection):
    clubs.create_club(connection, CreateClub(club="club", by="a", terms=NewClub("Rude")), NOW)
    event = ListedEvent(
        id="t",
        kind="tournament",
        club=None,
        organiser="a",
        lexicon="en",
        status="waiting",
        at=NOW,
        private=False,
    )
    listings.save_event(connection, event, 1, [])

    for banned in (True, False):
        moderate(connection, "a", asked.SetBanned(banned))
        assert bool(clubs.list_clubs(connection, ListClubs(None, False, 0, 9))) != banned
        assert bool(listings.find_events(connection, FindEvents(None, None, "coming", 0, 9))) != banned


def test_reports_keep_their_chat_are_bounded_and_go_some_time_after_they_are_closed(connection):
    first, second = ReportedLine("b", "one", 1), ReportedLine("b", "two", 2)
    file_report(connection, "r", "a", "b", "g", [first])
    assert file_report(connection, "again", "a", "b", "g", [second]) == "r"
    assert reports.read_report(connection, ReadReport("r", "c"), NOW).chat == [first, second]
    for number in range(reports.MOST_OPEN_EACH - 1):
        file_report(connection, f"r{number}", "a", "b", f"g{number}")
    with pytest.raises(Refused, match="Too many"):
        file_report(connection, "one more", "a", "c")

    reports.close_report(connection, CloseReport("r", "c", ""), NOW)
    for now, kept in ((NOW + reports.KEPT_MS, 1), (NOW + reports.KEPT_MS + 1, 0)):
        reports.remove_old(connection, now)
        assert len(reports.list_reports(connection, ListReports("closed", 0, 9))) == kept
    assert moderation.describe(connection, ["b"], NOW)[0].open_reports == reports.MOST_OPEN_EACH - 1


def test_deletion_leaves_no_word_of_a_player_in_any_table(connection):
    invitation_codes.make(connection, MakeInvitationCode("i", "invitation", "For Zoé_b", "a"), NOW)
    invitation_codes.admit(connection, "b", "invitation", NOW)
    file_report(connection, "about", "a", "b")
    file_report(connection, "others", "a", "c", "g", [ReportedLine("b", "I am Zoé_b", 1)])
    moderate(connection, "b", asked.Rename("Zoé_b2"), note="Zoé_b")

    def everything():
        return repr([connection.execute(sa.select(table)).all() for table in metadata.sorted_tables])

    assert everything().count("Zoé_b") > 5
    accounts.erase(connection, "b", "hash")
    assert "Zoé_b" not in everything()
    assert "recovery-b" not in everything()
