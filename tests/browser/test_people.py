"""Names, accounts, profiles and leaderboards."""

import json

from playwright.sync_api import expect

from tests.browser.visitor import PHONE, sentence
from tests.support.accounts import PASSWORD, account, new_name, try_password, won
from tests.support.api import guest


def test_a_guest_changes_name_and_keeps_their_games(visit, deal):
    game, player, _ = deal
    ada = visit(player).lobby()
    ada.press("#playing-as")
    ada.page.fill("#new-name", "<i>Zoé</i>")
    ada.press("#rename")
    expect(ada.page.locator("#my-name")).to_have_text(sentence("<i>Zoé</i>"))
    ada.press(ada.page.locator("#my-games a", has_text="Your turn"))
    expect(ada.page.locator(".player", has_text="you")).to_contain_text("<i>Zoé</i>")
    assert ada.game == game


def test_an_account_from_signing_in_to_its_deletion(visit, server):
    name = account(server).name
    owner = visit()
    owner.expected_errors.append("status of 40[13]")
    owner.enter("sign-in", name, "not the password")
    expect(owner.page.get_by_role("alert").filter(has_text="password is wrong")).to_be_visible()
    owner.enter("sign-in", name, PASSWORD).expect_lobby().press("#playing-as")

    owner.page.fill("[name=old]", PASSWORD)
    owner.page.fill("[name=chosen]", "a better one")
    owner.press("#change-password")
    expect(owner.page.locator("#password-news")).to_have_text("Your password has been changed.")
    owner.keep_recovery_code()
    with owner.page.expect_download() as download:
        owner.press("#export")
    assert name in json.dumps(json.loads(download.value.path().read_text()))
    owner.press("#sign-out")
    expect(owner.page.locator("#my-name")).to_have_text("Guest")

    owner.enter("sign-in", name, "a better one").expect_lobby().press("#playing-as")
    owner.press("#ask-erase")
    owner.dialog.locator("[name=password]").fill(PASSWORD)
    owner.press("#erase")
    expect(owner.dialog).to_contain_text("This is not your password.")
    owner.dialog.locator("[name=password]").fill("a better one")
    owner.press("#erase")
    expect(owner.page.locator("#my-name")).to_have_text("Guest")
    assert try_password(server.url, name, "a better one").status_code == 401


def test_from_the_leaderboard_to_a_profile_and_a_block(visit, server):
    ada, bo = account(server, "W" * 14 + new_name()), account(server)
    games = [won(server, ada, bo, lexicon="fr") for _ in range(2)]
    server.wait_until_archived()
    reader = visit(bo, **PHONE)
    reader.page.goto("/leaderboards")
    reader.page.select_option("#lexicon", "fr")
    reader.press(reader.page.locator("#leaders a", has_text=ada.name))

    rating = round(ada.get(f"/players/{ada.id}").json()["ratings"]["fr"]["rating"])
    expect(
        reader.page.get_by_role("img", name=f"Chart of the rating, from 1662? to {rating}?")
    ).to_be_visible()
    expect(reader.page.locator(".counts").first.locator("dd")).to_have_text(["2", "2", "0", "0"])
    oldest = reader.page.locator("#past a").last
    expect(oldest).to_contain_text("Won 0 – 0 Spread 0 Rating +162")
    expect(oldest).to_have_attribute("href", f"/games/{games[0]}/replay")
    assert reader.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]

    reader.press("#block")
    expect(reader.page.locator("#block")).to_have_text("Unblock")
    reader.page.goto("/account")
    reader.press(reader.page.locator("#blocks .row", has_text=ada.name).get_by_role("button"))
    expect(reader.page.locator("#blocks")).to_contain_text("Nobody is blocked.")


def test_nothing_moves_as_the_lobby_loads(visit, deal):
    _, player, _ = deal
    for reader in (visit(player, cold=True), visit(player, cold=True, locale="fr-FR", **PHONE)):
        assert reader.lobby().layout_shift < 0.005


def test_signing_up_keeps_a_guests_name_and_can_show_the_password(visit, server):
    player = guest(server, new_name())
    newcomer = visit(player, **PHONE)
    newcomer.page.goto("/sign-up")
    expect(newcomer.page.locator("#name")).to_have_value(player.name)
    password = newcomer.page.locator("[name=password]")
    password.fill(PASSWORD)
    newcomer.press(newcomer.page.get_by_role("button", name="Show Password"))
    expect(password).to_have_attribute("type", "text")
    newcomer.press("#sign-up")
    newcomer.keep_recovery_code()
    newcomer.expect_lobby()
    assert try_password(server.url, player.name).json()["id"] == player.id
