"""What a headless shell cannot show: notifications, the manifest, and a page's weight with its icons."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, PHONE, move, sentence
from tests.support.api import turn
from tests.support.waiting import wait_for

pytestmark = pytest.mark.whole_browser

READ_NOTIFICATIONS = """async () => {
    const [worker] = await navigator.serviceWorker.getRegistrations();
    return worker?.active && (await worker.getNotifications()).map(({ title, body }) => [title, body]);
}"""
MEASURE_IMAGE = """async src => {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    return image.width;
}"""
# With 300 bytes of headers for each.
LIST_TRANSFERS = """["navigation", "resource"].flatMap(type => performance.getEntriesByType(type))
    .map(({ name, transferSize }) => [name, transferSize])"""


def test_a_page_that_is_not_looked_at_notifies_of_ones_turn(visit, server, deal):
    game, ada, player = deal
    # Notifications need a secure context, which the loopback's address is.
    bo = visit(player, server.url, permissions=["notifications"])
    bo.page.add_init_script("document.hasFocus = () => false")
    bo.open(game).choose("#show-settings")
    bo.page.check("#notification")
    wait_for(lambda: bo.page.evaluate(READ_NOTIFICATIONS) == [], "the worker")

    ada.take(game, turn("skip", 0))
    ((title, body),) = wait_for(lambda: bo.page.evaluate(READ_NOTIFICATIONS), "a notification")
    assert title == "Your turn"
    assert sentence(f"{ada.name} skipped a turn.").search(body)


def test_the_browser_reads_the_manifest_of_a_web_app(visit):
    reader = visit().lobby()
    found = reader.page.context.new_cdp_session(reader.page).send("Page.getAppManifest")
    manifest = found["manifest"]
    assert (found["errors"], manifest["display"], manifest["startUrl"]) == (
        [],
        "kStandalone",
        reader.page.url,
    )
    assert [reader.page.evaluate(MEASURE_IMAGE, icon["url"]) for icon in manifest["icons"][1:]] == [192, 512]


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_game_loads_under_100_kb_in_few_requests_to_this_host_and_nothing_moves(visit, deal, device):
    game, ada, bo = deal
    ada.take(game, turn("move", 0, tiles=move("8G", "BOX")))
    reader = visit(bo, cold=True, locale="fr-FR", **device).open(game)
    expect(reader.page.locator("#chat-lines .hint")).to_be_attached()
    expect(reader.page.locator(".presence")).to_be_attached()

    loaded = reader.page.evaluate(LIST_TRANSFERS)
    assert {urlsplit(address).netloc for address, _ in loaded} == {urlsplit(reader.page.url).netloc}
    assert len(loaded) <= 12
    assert 50_000 < sum(size for _, size in loaded) < 100_000
    assert reader.layout_shift == 0
