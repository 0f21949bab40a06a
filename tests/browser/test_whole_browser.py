"""What a headless shell cannot show: the manifest, and a page's weight with its icons."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, PHONE, move
from tests.support.api import turn

pytestmark = pytest.mark.whole_browser

MEASURE_IMAGE = """async src => {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    return image.width;
}"""
# With 300 bytes of headers for each.
LIST_TRANSFERS = """["navigation", "resource"].flatMap(type => performance.getEntriesByType(type))
    .map(({ name, transferSize }) => [name, transferSize])"""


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
