"""Challenged words and games called off, from the lobby to the replay."""

from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.visitor import PHONE, move
from tests.support.api import best_turn, started, turn


def test_a_non_word_is_withdrawn_a_word_stands_and_the_game_is_called_off(visit, server):
    game, players = started(server, lexicon="en", seed="deal 4", rules={"challenge": "five"})
    ada, bo = visit(players[0]).open(game), visit(players[1], **PHONE, locale="fr-FR").open(game)
    rack, unseen = sorted(ada.rack), ada.page.text_content("#tracking")
    expect(bo.page.locator("#challenge")).to_be_disabled()
    ada.write("8G XTB")
    ada.play()
    bo.press("#challenge")
    expect(bo.dialog).to_contain_text("gagne 5 points")
    assert violations(bo) == []
    bo.page.uncheck("[value=XTB]")
    expect(bo.dialog.locator("[value=yes]")).to_be_disabled()
    bo.page.check("[value=XTB]")
    bo.confirm()

    expect(ada.status).to_contain_text("challenged XTB: the move is withdrawn. Back in the bag:")
    expect(bo.status).to_contain_text("Remis dans le sac")
    assert (sorted(ada.rack), ada.scores, set("".join(ada.board))) == (rack, [0, 0], {"."})
    assert ada.page.text_content("#tracking") == unseen
    ada.keys("5")
    expect(ada.page.locator("#word")).to_be_disabled()
    expect(ada.page.locator("#short-words")).to_be_hidden()
    ada.keys("Escape")

    players[1].take(game, turn("move", 1, tiles=move("8G", "NOTE")))
    expect(ada.page.locator("#challenge")).to_be_enabled()
    ada.keys("!")
    expect(ada.dialog).to_contain_text("gains 5 points")
    assert violations(ada) == []
    ada.keys("Enter")
    expect(ada.history.last).to_contain_text("challenge bonusChallenged: NOTE.+5")
    expect(ada.page.locator("#challenge")).to_be_disabled()

    ada.choose("#resign")
    assert violations(ada) == []
    ada.press("#offer-call-off")
    expect(bo.page.locator("#agree-call-off")).to_be_visible()
    assert violations(bo, without="#board") == []
    ada.skip()
    bo.skip()
    expect(ada.page.locator("#call-off-notice")).to_be_hidden()
    bo.choose("#resign")
    assert violations(bo) == []
    bo.press("#offer-call-off")
    ada.press("#agree-call-off")
    expect(ada.status).to_contain_text("Called off by consent")

    ada.press("#to-replay")
    expect(ada.page.locator("#replay")).to_have_attribute("data-verdict", "seeded")
    expect(ada.page.locator("#lines .line")).to_contain_text(["XTB", "withdrawn", "NOTE", "challenge bonus"])


def test_a_move_that_goes_out_waits_to_be_accepted(visit, server):
    game, players = started(server, lexicon="en", seed="challenged", rules={"challenge": "double"})
    view = players[0].view(game)
    while all(seat["tiles"] for seat in view["players"]):
        players[0].take(game, best_turn(view))
        players.reverse()
        view = players[0].view(game)
    reader = visit(players[0]).open(game)
    expect(reader.status).to_contain_text("Last move: accept or challenge")
    expect(reader.page.locator("#play")).to_be_hidden()
    reader.press("#accept-move")
    expect(reader.dialog).to_contain_text("the last tile of a rack was laid")
    expect(reader.announcements).to_contain_text("accepted the last move")


def test_the_lobby_offers_each_rule_and_any_clock(visit):
    newcomer = visit(**PHONE, locale="fr-FR").lobby()
    page = newcomer.page
    newcomer.press("#with-friend")
    page.select_option("#friend-challenge", "double")
    page.select_option("#friend-clock", "live")
    expect(newcomer.dialog).to_contain_text("fait perdre son tour")
    assert violations(newcomer) == []
    page.check("[name=seats][value='3']")
    expect(page.locator("#friend-challenge")).to_be_disabled()
    newcomer.keys("Escape")

    page.select_option("#pool-challenge", "single")
    newcomer.press("#other-clock")
    assert violations(newcomer) == []
    newcomer.press("#enter-pool")
    expect(page.locator("#search-terms")).to_contain_text("20 min · Contestation simple")
    newcomer.press("#stop-search")

    page.select_option("#bot-challenge", "fisf")
    page.select_option("#bot-clock", "live")
    page.fill("#bot-clock-live [name=minutes]", "0")
    newcomer.press("#play-computer")
    expect(page.locator("form.card .problem").first).to_contain_text("de 1 à 1440")
    page.fill("#bot-clock-live [name=minutes]", "7")
    page.fill("#bot-clock-live [name=increment]", "3")
    newcomer.press("#play-computer")
    newcomer.expect_stage("playing")
    expect(page.locator("#terms")).to_contain_text("7 min + 3 s")
    expect(page.locator("#terms")).to_contain_text("Contestation à pénalité")
    expect(page.locator("#hint")).to_be_hidden()
    expect(page.locator(".player a[href='/players/bot-beginner']")).to_be_visible()
    newcomer.choose("#resign")
    newcomer.press("#offer-call-off")
    newcomer.expect_stage("aborted")


def test_on_one_device_the_challenger_keeps_it_and_nobody_checks_a_word(visit):
    table = visit().lobby()
    table.press("#on-device")
    table.page.fill("#sharer-1", "Ada")
    table.page.fill("#sharer-2", "Bo")
    table.page.select_option("#device-challenge", "single")
    table.press("#start-sharing")
    table.show_rack()
    table.write("8H " + table.rack.replace("?", ""))
    table.play()
    table.expect_stage("handover")
    table.press("#show-aids")
    expect(table.page.locator("#word")).to_be_disabled()
    table.keys("Escape")
    table.show_rack()
    table.press("#challenge")
    table.confirm()
    expect(table.status).to_contain_text("challenged")
    table.expect_stage("playing")
    table.choose("#resign")
    table.press("#offer-call-off")
    table.expect_stage("aborted")
