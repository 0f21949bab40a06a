"""A wrong field gets our sentence, in the page's language, and never the browser's bubble."""

from playwright.sync_api import expect

# The browser fires `invalid` at a field before it shows its bubble.
COUNT_BUBBLES = "() => { window.bubbles = 0; addEventListener('invalid', () => bubbles++, true); }"


def expect_refusal(visitor, field, text, reason):
    page = visitor.page
    page.evaluate(COUNT_BUBBLES)
    page.fill(field, text)
    visitor.keys("Enter")
    expect(page.locator(".problem:visible")).to_contain_text(reason)
    expect(page.locator(f"{field}[aria-invalid=true]")).to_be_focused()
    assert page.evaluate("bubbles") == 0


def test_the_fields_of_a_game(visit, deal):
    game, player, _ = deal
    ada = visit(player, locale="fr-FR").open(game)
    verdict = ada.page.locator("#word-verdict")
    ada.press("#show-aids")
    for word in ("porte-clé", "aujourd’hui", "anticonstitutionnellement"):
        ada.page.fill("#word", "cafe\u0301")
        ada.keys("Enter")
        expect(verdict).to_contain_text("CAFE")
        expect(ada.page.locator(".problem:visible")).to_have_count(0)
        expect_refusal(ada, "#word", word, "Un mot a 15 lettres au plus, sans trait d’union")
        expect(verdict).to_be_empty()

    ada.keys("Escape", "/")
    expect_refusal(ada, "#notation", "", "Remplissez ce champ.")
    expect_refusal(ada, "#notation", "BOX", "Il faut une case, suivie d’un mot.")
    ada.keys("Escape")
    expect_refusal(ada, "#chat-text", "  ", "Remplissez ce champ.")


def test_names_and_passwords(visit):
    ada = visit().lobby()
    for opener, field in (("#with-friend", "#name"), ("#on-device", "#sharer-1")):
        ada.press(opener)
        expect_refusal(ada, field, " ", "Fill in this field.")
        ada.keys("Escape")

    ada.page.goto("/sign-up")
    expect(ada.page.locator("#sign-up")).to_be_enabled()
    expect_refusal(ada, "#name", "", "Fill in this field.")
    ada.page.fill("#name", "Ada")
    expect_refusal(ada, "[name=password]", "short", "characters or more.")
