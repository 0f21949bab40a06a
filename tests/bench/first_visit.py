"""How soon a newcomer on a slow link sees a game's board, beside one bare page of the same weight."""

import secrets
import tempfile
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.bench.measure import RUNS, medians, report, wait_until_idle
from tests.browser.chromium import launch
from tests.browser.visitor import PHONE, move
from tests.support.api import play, started, turn
from tests.support.server import Server

BYTES_A_SECOND = 1_600_000 // 8
LINK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": BYTES_A_SECOND,
    "uploadThroughput": BYTES_A_SECOND,
}
# The page's own clock starts with the navigation. A timer set in a frame runs once that frame is painted.
WATCH_FOR_TILES = """window.shown = new Promise(resolve => {
    const look = () => document.querySelector("#board .tile")
        ? setTimeout(() => resolve(performance.now()))
        : requestAnimationFrame(look);
    requestAnimationFrame(look);
})"""
LIST_SIZES = """["navigation", "resource"].flatMap(type => performance.getEntriesByType(type))
    .map(({ transferSize }) => transferSize)"""


def visit(browser, address):
    """Open a page as a French phone that has nothing in its cache, and no cookie."""
    with browser.new_context(locale="fr-FR", **PHONE) as context:
        page = context.new_page()
        page.add_init_script(WATCH_FOR_TILES)
        devtools = context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", LINK)
        page.goto(address, wait_until="commit")
        seconds = page.evaluate("shown") / 1000
        page.wait_for_load_state("networkidle")
        sizes = page.evaluate(LIST_SIZES)
    return {"seconds": seconds, "requests": len(sizes), "kb": sum(sizes) / 1000}


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def bare_page(kb):
    """Serve one file that ends with a tile, uncompressed: no page of that weight can show sooner."""
    with tempfile.TemporaryDirectory() as folder:
        filling = secrets.token_hex(int(kb * 500))
        page = f'<link rel="icon" href="data:,"><!--{filling}--><p id="board"><b class="tile">A</b></p>'
        Path(folder, "index.html").write_text(page)
        with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=folder)) as files:
            threading.Thread(target=files.serve_forever, daemon=True).start()
            try:
                yield f"http://127.0.0.1:{files.server_port}/"
            finally:
                files.shutdown()


def main():
    print("A first visit to a game's page, at 150 ms and 1.6 Mbit/s")
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        play(*started(server))
        game, (ada, _) = started(server, lexicon="en", seed="deal 4")
        ada.take(game, turn("move", 0, tiles=move("8G", "BOX")))
        wait_until_idle(server)
        with sync_playwright() as playwright, launch(playwright, whole=True) as browser:
            ours = medians([visit(browser, f"{server.url}/games/{game}") for _ in range(RUNS)])
            with bare_page(ours["kb"]) as address:
                bare = medians([visit(browser, address) for _ in range(RUNS)])
    report("until the board shows its tiles", ours["seconds"], "s", at_most=1.5)
    report("requests, sockets apart", ours["requests"])
    report("bytes, compressed and with headers", ours["kb"], "KB", at_most=100)
    report("baseline: as many bytes in one file", bare["seconds"], "s")
