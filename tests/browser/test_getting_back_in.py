"""Another device, a forgotten password, and a link from somebody else."""

import pytest
import segno
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.visitor import PHONE, sentence
from tests.support.accounts import PASSWORD, account, new_name, try_password
from tests.support.api import guest
from tests.support.operators import act, operator

READ_QR_CODE = """svg => {
    const side = Array.from({ length: svg.viewBox.baseVal.width }, (_, n) => n + 0.5);
    return side.map(y => side.map(x => +svg.firstChild.isPointInFill(new DOMPoint(x, y))));
}"""


def test_a_guest_moves_to_a_second_browser_in_mid_game(visit, deal):
    game, player, _ = deal
    old = visit(player).open(game)
    rack = old.rack
    new = visit(locale="fr-FR", **PHONE).open(game)
    new.expect_stage("watching")
    new.press("#get-seat-back")
    expect(new.page.get_by_role("heading", name="Reprenez votre place")).to_be_visible()
    assert violations(new) == []

    old.choose(old.page.get_by_role("link", name="My devices"))
    expect(old.page.locator("#devices .row")).to_have_count(1)
    old.press("#link-device")
    drawn = old.page.locator("#qr svg").evaluate(READ_QR_CODE)
    assert drawn == [list(row) for row in segno.make_qr(old.page.input_value("#link"), "m").matrix_iter()]
    assert violations(old) == []
    new.use_code(old.page.inner_text("#link-code").lower().replace("-", " "))
    expect(new.page.locator("#welcome")).to_have_text(sentence(f"Bienvenue, {player.name}"))
    new.press("#go-on")
    new.expect_stage("playing")
    assert (new.game, new.rack) == (game, rack)
    new.skip()
    expect(new.history).to_have_count(1)

    expect(old.page.locator("#link-news")).to_contain_text("you are now signed in on")
    old.press(old.page.locator("#devices .row", has_text="Last used").get_by_role("button"))
    old.confirm()
    expect(old.page.locator("#devices .row")).to_have_count(1)
    new.open(game).expect_stage("watching")


def test_at_a_local_address_the_code_comes_with_a_warning_and_no_qr_code(visit, server):
    reader = visit(guest(server), server.url)
    reader.page.goto("/devices")
    reader.press("#link-device")
    expect(reader.page.locator("#link-is-local")).to_be_visible()
    expect(reader.page.locator("#qr svg")).to_have_count(0)


def test_the_way_back_from_a_sign_in_that_was_given_up_is_erased(visit):
    reader, key = visit().lobby(), "lettrine.choice.return-to"
    reader.page.evaluate("key => localStorage.setItem(key, `0 ${location.origin}/clubs/a#code=b`)", key)
    assert reader.lobby().page.evaluate("key => localStorage.getItem(key)", key) == ""


def test_somebody_elses_link_changes_nothing_unasked_and_can_be_undone(visit, server, deal):
    game, player, _ = deal
    code = guest(server, "Eve").post("/me/device-links").json()["code"]
    reader = visit(player)
    reader.page.goto(f"/sign-in#code={code}")
    expect(reader.page.locator("#present-player")).to_have_text(sentence(f"plays as {player.name}."))
    assert violations(reader) == []
    reader.press("#use-code")
    expect(reader.dialog).to_contain_text("will be lost")
    reader.keys("Escape")

    # The code is still good, and outlasts a change of language.
    reader.press(reader.page.get_by_role("link", name="Français"))
    expect(reader.page.locator("#present-player")).to_contain_text("sous le nom de")
    reader.press("#use-code")
    reader.confirm()
    expect(reader.page.locator("#welcome")).to_have_text(sentence("Bienvenue, Eve"))
    assert code not in reader.page.url + reader.page.get_attribute("a[hreflang]", "href")
    reader.press("#not-me")
    reader.expect_lobby().open(game).expect_stage("playing")


@pytest.mark.parametrize("locale", ["en-GB", "fr-FR"])
def test_a_forgotten_password_is_recovered_with_no_shell(visit, server, locale):
    name = new_name()
    code = visit().enter("sign-up", name, PASSWORD).expect_lobby().recovery_code
    owner = visit(locale=locale, **PHONE)
    owner.expected_errors.append("status of 401")
    owner.page.goto("/sign-in")
    owner.press("#forgot")
    expect(owner.page.locator("h1:visible")).to_be_focused()
    owner.use_code("AAAA-" + code[5:])
    expect(owner.page.locator(".problem:visible")).to_contain_text("code")
    assert violations(owner) == []
    owner.use_code(code)
    owner.page.fill("[name=chosen]", "one to remember")
    assert violations(owner) == []
    owner.press("#choose-password")
    with owner.page.expect_download() as download:
        owner.press("#save-recovery-code")
    assert violations(owner) == []
    owner.keep_recovery_code()
    expect(owner.expect_lobby().page.locator("#me-name")).to_have_text(sentence(name))

    assert owner.recovery_code in download.value.path().read_text("utf-8")
    assert [try_password(server.url, name, each).status_code for each in (PASSWORD, "one to remember")] == [
        401,
        201,
    ]
    stranger = guest(server)
    assert [
        stranger.post("/sessions", {"code": each}).status_code for each in (code, owner.recovery_code)
    ] == [401, 201]


def test_after_an_operators_link_the_site_asks_for_a_password_until_one_is_chosen(visit, server):
    player = account(server)
    owner = visit()
    owner.page.goto(f"/sign-in#code={act(operator(server), player, 'sign-in-link')['code']}")
    owner.press("#use-code")
    expect(owner.page.locator("[name=chosen]")).to_be_visible()
    owner.lobby().press(".site-notice a")
    owner.page.fill("[name=chosen]", "one to remember")
    owner.press("#change-password")
    owner.keep_recovery_code()
    first = owner.recovery_code

    owner.page.fill("[name=current]", "one to remember")
    owner.press("#renew-recovery-code")
    owner.keep_recovery_code()
    stranger = guest(server)
    assert [
        stranger.post("/sessions", {"code": each}).status_code for each in (first, owner.recovery_code)
    ] == [401, 201]
