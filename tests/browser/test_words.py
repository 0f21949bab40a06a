"""Definitions, house words, the word finder, drills and a club's own list."""

import re

from playwright.sync_api import expect

from lettrine.rules.board import Tile
from tests.browser.axe import violations
from tests.browser.replayer import Replayer
from tests.browser.visitor import PHONE, sentence
from tests.support.accounts import account
from tests.support.api import guest, my_turn_or_the_end, turn
from tests.support.waiting import wait_for

XBT = [Tile(7, 7, "X"), Tile(7, 8, "B"), Tile(7, 9, "T")]
INDEXING_SECONDS = 120


def look_up(player, lexicon, word):
    def indexed():
        checked = player.get(f"/lexicons/{lexicon}/words/{word}").json()
        return None if checked.get("indexing") else checked

    return wait_for(indexed, "the senses' index", INDEXING_SECONDS)


def test_on_a_french_phone_a_bots_word_is_read_a_house_word_accepted_and_a_drill_finished(visit, server):
    player = guest(server, "Léa")
    game = player.create(lexicon="fr", seed="mots 1", bots=["beginner"])
    player.join(game)
    if not "".join(my_turn_or_the_end(player, game)["board"]).strip("."):
        player.take(game, turn("skip", 0))
        my_turn_or_the_end(player, game)
    events = player.get(f"/games/{game}/events").json()["events"]
    (played,) = next(event["words"] for event in events if event["type"] == "moved")
    word = played["word"].upper()
    sense = look_up(player, "fr", word)["entries"][0]

    lea = visit(player, locale="fr-FR", **PHONE).open(game)
    lea.press(lea.square(7, 7))
    expect(lea.dialog.locator("h2")).to_have_text(word)
    for part in ("spelling", "lemma", "definition", "source", "licence"):
        expect(lea.dialog.locator("li").first).to_contain_text(sense[part])
    expect(lea.dialog.locator("a").first).to_have_attribute("href", sense["link"])
    assert violations(lea) == []
    lea.press(lea.dialog.locator(".close"))

    letters = lea.rack.replace("?", "")[:4]
    down, along = (1, 0) if played["across"] else (0, 1)
    lea.place_by_tap([Tile(7 + down * n, 7 + along * n, face) for n, face in enumerate(letters, 1)])
    made_up = lea.board[7][7].upper() + letters
    lea.play()
    expect(lea.status).to_contain_text(f"{made_up} n’est pas dans le dictionnaire.")
    lea.press(lea.page.get_by_role("button", name="L’accepter pour cette partie"))
    expect(lea.status).to_contain_text(f"{made_up} est accepté")
    lea.play()
    expect(lea.square(7 + down, 7 + along).locator(".tile:not(.trial)")).to_be_visible()
    lea.press(lea.square(7 + 4 * down, 7 + 4 * along))
    expect(lea.dialog).to_contain_text(f"{made_up} est un mot maison")

    lea.page.goto("/training")
    lea.press("[name=kind][value=short]")
    with lea.page.expect_response("**/drill?*") as drill:
        lea.press("#start")
    *known, last = drill.value.json()["questions"]
    expect(lea.page.locator("#guess")).to_be_focused()
    for question in known:
        for answer in question["words"]:
            lea.page.keyboard.type(answer.lower())
    lea.press("#move-on")
    expect(lea.page.locator("#drill-news")).to_contain_text(f"Il manquait {last['words'][0]}")
    expect(lea.page.locator("#guess")).to_be_focused()
    assert violations(lea) == []
    lea.press("#move-on")
    expect(lea.page.locator("#drill-score")).to_contain_text(f"{len(known)} sur {len(known) + 1}")
    missed = look_up(player, "fr", last["words"][0])["entries"][0]
    expect(lea.page.locator("#answers > li").first).to_contain_text(missed["definition"])
    expect(lea.page.locator("#deck")).to_contain_text("Prochaine révision")
    assert violations(lea) == []
    assert [deck["cards"] for deck in player.get("/me/training").json()["decks"]] == [len(known) + 1]


def test_two_people_agree_on_a_house_word_by_keyboard(visit, deal):
    game, *players = deal
    ada, bo = (visit(player).open(game) for player in players)
    ada.place_by_typing(XBT)
    ada.keys("Enter")
    expect(ada.status).to_contain_text("Ask the others to accept it")
    ada.keys("Tab", "Enter")
    expect(ada.page.locator("#word-notice")).to_contain_text("Waiting for the others to accept XBT.")
    expect(bo.page.locator("#word-notice")).to_contain_text(sentence("Ada asks you to accept XBT."))
    expect(bo.page.locator("#accept-word")).to_be_enabled()
    bo.tab_to("#dismiss-word")
    bo.keys("Enter")
    expect(bo.page.locator("#word-notice")).to_be_hidden()

    ada.keys("Enter")
    expect(ada.page.locator("#ask-word")).to_be_visible()
    ada.keys("+")
    expect(bo.page.locator("#accept-word")).to_be_enabled()
    bo.keys("+")
    expect(ada.status).to_contain_text("XBT is accepted")
    expect(ada.page.locator("#word-notice")).to_be_hidden()
    ada.keys("Enter")
    expect(bo.history).to_contain_text(["XBTaccepted as a house word", "8H XBT"])
    bo.keys(".")
    expect(bo.dialog).to_contain_text("XBT is a house word")
    bo.keys("Escape", "5")
    bo.page.fill("#word", "xbt")
    bo.keys("Enter")
    expect(bo.page.locator("#word-verdict .gain")).to_contain_text("XBT is a house word")

    players[1].take(game, turn("resign", 1))
    Replayer(ada).follow_final_score().expect_verdict("seeded")
    expect(ada.page.locator("#house-words")).to_have_text("House word: XBT.")


def test_on_one_device_one_press_accepts_a_house_word_for_all(visit):
    family = visit().share_device("Ada", "Bo")
    family.expected_errors.append("status of 422")
    family.show_rack()
    letters = family.rack.replace("?", "")
    family.place_by_typing([Tile(7, 7 + n, letter) for n, letter in enumerate(sorted(letters))])
    family.play()
    family.press(family.page.get_by_role("button", name="Accept it for this game"))
    expect(family.status).to_contain_text("is accepted")
    family.play()
    family.expect_stage("handover")
    expect(family.history).to_have_count(2)


def test_a_clubs_list_is_previewed_saved_searched_and_kept_to_its_members(visit, server):
    owner = account(server)
    club = owner.post("/clubs", {"name": "Club"}).json()["id"]
    organiser = visit(owner)
    page = organiser.page
    page.goto(f"/clubs/{club}")
    organiser.press("#new-list")
    page.fill("#list-name", "ours")
    page.select_option("#list-base", label="An empty English list")
    content = b"rat\ntar\nart\ntra\n<b>no</b>\nrate\n"
    page.set_input_files("#list-file", {"name": "ours.txt", "mimeType": "text/plain", "buffer": content})
    page.fill("#list-remove", "tar")
    assert violations(organiser) == []
    organiser.press("#preview-list")
    expect(page.locator("#list-preview")).to_contain_text("The list will have 4 words.")
    expect(page.locator("#list-preview .loss")).to_contain_text("<b>no</b>")
    assert owner.get(f"/clubs/{club}/lexicons").json()["lexicons"] == []
    organiser.press("#save-list")

    organiser.press(page.get_by_role("link", name="ours"))
    search = f"/lexicons/{club}~ours/search"
    wait_for(lambda: owner.get(search, kind="hooks", letters="a").is_success, "an index", INDEXING_SECONDS)
    page.fill("#letters", "t?r")
    organiser.keys("Enter")
    expect(page.locator("#found button")).to_have_text(["ART", "RAT", "TRA"])
    expect(page).to_have_url(re.compile("kind=anagram&letters=T%3FR$"))
    page.reload()
    organiser.press(page.get_by_role("button", name="RAT"))
    expect(organiser.dialog).to_contain_text(look_up(owner, "en", "RAT")["entries"][0]["definition"])

    stranger = visit()
    stranger.expected_errors.append("status of 403")
    stranger.page.goto(page.url)
    expect(stranger.page.locator("#found-count")).to_contain_text("is for a club’s members")
    stranger.open(owner.create(lexicon=f"{club}~ours")).page.fill("#name", "Cy")
    stranger.press("#take-seat")
    expect(stranger.page.locator("#problem")).to_contain_text("You are not a member of this club.")
