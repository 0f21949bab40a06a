"""Reports, and the operator's pages."""

import secrets

import pytest
from playwright.sync_api import expect

from lettrine.streams import keys
from lettrine.streams.dead_letters import DeadLetter
from lettrine.streams.envelopes import encode
from tests.browser.axe import violations
from tests.browser.visitor import DESKTOP, PHONE, sentence
from tests.support.accounts import account, new_name, reserved_game, won
from tests.support.api import guest
from tests.support.operators import act, operator


@pytest.fixture(scope="module")
def boss(server):
    return operator(server)


@pytest.fixture
def set_sign_ups(boss):
    """The server is shared, so it is opened again afterwards."""

    def choose(mode):
        boss.request("PUT", "/operator/sign-ups", json={"mode": mode}).raise_for_status()

    yield choose
    choose("open")


def open_view(visitor, view):
    visitor.page.goto(f"/operator#{view}")
    expect(visitor.page.locator("#operator")).to_have_attribute("data-view", view.partition("=")[0])
    return visitor


def carry_out(visitor, button, **fields):
    visitor.press(button)
    for name, value in fields.items():
        visitor.dialog.locator(f"[name={name}]").fill(value)
    visitor.press("#act")
    expect(visitor.page.locator("#act-dialog")).to_be_hidden()


def test_an_insult_is_reported_read_and_banned_and_is_then_on_no_page(visit, server, boss):
    insult = f"Twerp{secrets.token_hex(4)}"
    rude, victim = account(server, f"<b>{insult}"), account(server)
    past = won(server, rude, victim, lexicon="fr")
    game = reserved_game(server, [rude, victim], rated=False)
    for player in (rude, victim):
        player.join(game)
    rude.post(f"/games/{game}/chat", {"text": f"<i>{insult} yourself"}).raise_for_status()
    server.wait_until_archived()
    reader = visit(victim, locale="fr-FR")
    pages = {
        f"/games/{game}": "#chat-lines > *",
        f"/games/{past}/replay": "#lines li",
        f"/players/{rude.id}": "#profile",
        f"/players/{victim.id}": "#profile",
        "/": "#home[data-stage=ready] #past a",
        "/replay": "#past a",
        "/leaderboards": "#leaders ol, #leaders .empty",
    }

    def pages_with(text):
        found = []
        for address, ready in pages.items():
            reader.page.goto(address)
            expect(reader.page.locator(ready).first).to_be_visible()
            found += [address] * (text in reader.page.content())
        return found

    # Other tests' players may fill the leaderboard's first page.
    assert {*pages_with(insult), "/leaderboards"} == set(pages)
    reader.open(game).press("#report-chat")
    reader.page.fill("#report-reason", "<u>Son nom et ses messages")
    assert violations(reader) == []
    reader.press("#send-report")
    expect(reader.page.locator("#report-sent")).to_be_visible()

    judge = visit(boss, **PHONE).lobby()
    judge.press(".site-notice a")
    judge.press(judge.page.locator("#reports a", has_text=insult))
    expect(judge.page.locator("#report-reason")).to_have_text("<u>Son nom et ses messages")
    expect(judge.page.locator("#report-chat .accused bdi")).to_have_text(f"<i>{insult} yourself")
    carry_out(judge, "#ban", note="Insults")
    expect(judge.page.locator("#player-name")).to_contain_text("banned")
    carry_out(judge, "#close-report")
    expect(judge.page.locator("#reports")).to_be_visible()
    expect(judge.page.locator("#reports")).not_to_contain_text(insult)
    open_view(judge, f"player={rude.id}")
    expect(judge.page.locator("#acts .row")).to_contain_text(["Report dealt with", "Insults", "Report read"])

    assert pages_with(insult) == []
    expect(reader.open(game).page.locator("#players")).to_contain_text("Joueur banni")


def test_an_operator_finds_renames_and_mutes_a_player_and_ends_their_game(visit, server, boss):
    player, other = guest(server, new_name()), guest(server)
    game = player.create(clock={"base_seconds": 60})
    for each in (player, other):
        each.join(game)
    subject, judge = visit(player), open_view(visit(boss), "players")
    subject.expected_errors.append("status of 403")
    subject.open(game)
    judge.page.fill("#wanted-name", player.name[-8:])
    judge.press("#find")
    judge.press(judge.page.locator("#found a", has_text=player.name))
    name = new_name()
    carry_out(judge, "#rename", name=name)
    carry_out(judge, "#mute")
    subject.say("Hello")
    expect(subject.page.locator("#silenced")).to_contain_text("An operator has muted you.")
    expect(subject.open(game).page.locator("#silenced")).to_contain_text("An operator has muted you.")

    open_view(judge, "activity")
    judge.press(judge.page.locator("#games .row", has_text=name).get_by_role("button"))
    judge.page.select_option("#act-choice", player.id)
    judge.press("#act")
    expect(subject.dialog).to_contain_text("An operator ended this game.")
    expect(subject.dialog).to_contain_text(sentence(f"{other.name} wins"))
    subject.lobby().press("#playing-as")
    subject.page.fill("#new-name", "Another")
    subject.press("#rename")
    expect(subject.dialog).to_contain_text(sentence(f"An operator has named you {name}."))


def test_a_visitor_is_told_who_may_come_in_and_an_invitation_leads_back_to_the_game(
    visit, server, boss, set_sign_ups
):
    host = account(server)
    game = host.create()
    host.join(game)
    newcomer = visit(**PHONE)
    newcomer.expected_errors.append("status of 403")
    set_sign_ups("closed")
    newcomer.page.goto("/sign-up")
    expect(newcomer.page.get_by_text("This server takes no new accounts.")).to_be_visible()

    judge = open_view(visit(boss), "sign-ups")
    judge.page.check("[value=invitation]")
    judge.press("#save-mode")
    expect(judge.page.locator("#mode-news")).to_contain_text("Saved.")
    carry_out(judge, "#invite", note="For Mamie")
    expect(judge.page.locator("#link")).to_be_visible()
    assert violations(judge) == []

    expect(newcomer.lobby().page.locator(".site-notice")).to_contain_text("You need an invitation")
    newcomer.open(game).page.fill("#name", "Mamie")
    newcomer.press("#take-seat")
    newcomer.press(newcomer.page.get_by_role("link", name="I have an invitation"))
    newcomer.page.fill("#invitation", "WRONG")
    newcomer.press("#as-guest")
    expect(newcomer.page.locator(".problem:visible")).to_contain_text("This invitation is wrong")
    newcomer.page.goto(judge.page.input_value("#link"))
    expect(newcomer.page.locator("#invitation-news")).to_contain_text("you are invited")
    newcomer.page.fill("#name", "Mamie")
    newcomer.press("#as-guest")
    newcomer.press("#take-seat")
    newcomer.expect_stage("playing")
    assert newcomer.game == game

    # An account can still seat others at its device, and stays who it is.
    sharer = visit(host)
    sharer.expected_errors.append("status of 403")
    expect(sharer.share_device("Ada", "Bo").lobby().page.locator("#me-name")).to_have_text(
        sentence(host.name)
    )
    assert len(host.get("/me/devices").json()["devices"]) == 1


def test_an_operator_drops_a_dead_letter_and_previews_a_lexicon(visit, server, boss):
    cause = f"ValueError: {secrets.token_hex(4)}"
    with server.redis() as store:
        store.xadd(keys.DEAD_WORK, {"m": encode(DeadLetter(keys.work("audit", 0), cause, b""))})
    judge = open_view(visit(boss), "health")
    expect(judge.page.locator("#health")).to_contain_text("Turns can be taken")
    judge.press(judge.page.locator("#letters .row", has_text=cause).get_by_role("button", name="Drop it"))
    judge.confirm()
    expect(judge.page.locator("#letters")).not_to_contain_text(cause)

    open_view(judge, "lexicons").press("#new-list")
    judge.page.fill("#list-name", "family")
    judge.page.fill("#list-add", "zorgl")
    judge.press("#preview-list")
    expect(judge.page.locator("#list-preview")).to_contain_text("New words: 1.")


@pytest.mark.parametrize(
    "device",
    [DESKTOP | {"locale": "en-GB"}, PHONE | {"locale": "fr-FR"}],
    ids=["english-desktop", "french-phone"],
)
def test_every_view_is_accessible_and_fits_its_window(visit, server, boss, device):
    accused = guest(server, "W" * 32)
    reporter = visit(**device)
    reporter.page.goto(f"/players/{accused.id}")
    reporter.press("#report")
    reporter.page.fill("#report-reason", "W" * 200)
    reporter.press("#send-report")
    expect(reporter.page.locator("#report-sent")).to_be_visible()
    expect(reporter.page.locator("[href^='/operator']:not([hidden])")).to_have_count(0)
    (report,) = boss.get("/operator/reports", player=accused.id).json()["reports"]
    act(boss, accused, "mute")

    judge = visit(boss, **device)
    views = ["reports", "activity", "players", "sign-ups", "lexicons", "health", "record"]
    for view in (*views, f"report={report['id']}", f"player={accused.id}"):
        open_view(judge, view)
        assert judge.page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"], (
            view
        )
        assert violations(judge, without=".rows li:nth-child(n + 4)") == [], view
    judge.press("#rename")
    assert violations(judge) == []
