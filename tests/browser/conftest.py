import os
import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import LAN_HOST, find_chromium
from tests.browser.visitor import Visitor
from tests.support.api import started

expect.set_options(timeout=15_000)


# Playwright keeps an event loop running in this thread, which must be gone before other tests start theirs.
@pytest.fixture(scope="module")
def browser(request):
    with sync_playwright() as playwright:
        path = find_chromium(playwright, whole=bool(request.node.get_closest_marker("whole_browser")))
        if path is None:
            reason = "No Chromium: install one, or name it in LETTRINE_TEST_CHROMIUM."
            pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
        arguments = [f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1", "--disable-gpu"]
        with playwright.chromium.launch(executable_path=path, args=arguments) as launched:
            yield launched


@pytest.fixture
def visit(browser, server):
    """Open browsers that share nothing. An error in the console of any of them fails the test.

    They reach the server by a name, over plain HTTP, so they lack all that needs a secure context.
    `player` signs one in as a guest of the API, and `url` leads elsewhere. Other keywords are those of a
    Playwright context.
    """
    visitors = []

    def open_browser(player=None, url=None, **options):
        url = url or server.url.replace("127.0.0.1", LAN_HOST)
        visitors.append(Visitor(browser, url, player, **options))
        return visitors[-1]

    yield open_browser
    errors = [
        error
        for visitor in visitors
        for error in visitor.errors
        if not any(re.search(pattern, error) for pattern in visitor.expected_errors)
    ]
    for visitor in visitors:
        visitor.page.context.close()
    assert errors == []


@pytest.fixture(scope="module")
def load_modules(browser, server):
    """Import modules of the client, for a caller that runs the body of a function of `input`.

    In that body, `js` holds all that the modules export.
    """
    page = browser.new_page()
    page.goto(server.url.replace("127.0.0.1", LAN_HOST) + "/nowhere")

    def load(*names):
        page.evaluate(
            """async names => {
                const modules = await Promise.all(names.map(name => import(`/static/latest/js/${name}.js`)));
                window.js = Object.assign({}, ...modules);
            }""",
            names,
        )
        return lambda body, value=None: page.evaluate(f"input => {{ {body} }}", value)

    yield load
    page.context.close()


@pytest.fixture
def deal(server):
    """An English game, and its players. Ada starts, with ?TOIBIX; Bo holds TEOONUU."""
    game, (ada, bo) = started(server, lexicon="en", seed="deal 4")
    return game, ada, bo
