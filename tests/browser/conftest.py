import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import LAN_HOST, launch
from tests.browser.tabs import Tab, TabPool
from tests.browser.visitor import DESKTOP, Visitor
from tests.support.api import started

expect.set_options(timeout=15_000)


# Playwright keeps an event loop running in this thread, which must be gone before other tests start theirs.
@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="package")
def shared_tabs(playwright):
    with launch(playwright, whole=False) as browser:
        yield TabPool(browser)


@pytest.fixture(scope="module")
def tabs(request, playwright):
    if not request.node.get_closest_marker("whole_browser"):
        yield request.getfixturevalue("shared_tabs")
        return
    with launch(playwright, whole=True) as browser:
        yield TabPool(browser)


@pytest.fixture
def visit(tabs, server):
    """Open browsers that share nothing. An error in the console of any of them fails the test.

    They reach the server by a name, over plain HTTP, so they lack all that needs a secure context.
    `player` signs one in as a guest of the API, `url` leads elsewhere, and `cold` gives it an empty cache.
    Other keywords are those of a Playwright context.
    """
    opened = []

    def open_browser(player=None, url=None, cold=False, **options):
        address = url or server.url.replace("127.0.0.1", LAN_HOST)
        options = DESKTOP | {"base_url": address, "locale": "en-GB", "reduced_motion": "reduce"} | options
        tab = Tab(tabs.browser, options) if cold else tabs.take(options)
        tab.reusable = url is None
        visitor = Visitor(tab.page, address, player, touch=options.get("has_touch", False))
        opened.append((tab, visitor))
        return visitor

    yield open_browser
    errors = [error for _, visitor in opened for error in visitor.unexpected_errors]
    for tab, visitor in opened:
        visitor.leave()
        tabs.give_back(tab)
    assert errors == []


@pytest.fixture(scope="module")
def load_modules(tabs, server):
    """Import modules of the client, for a caller that runs the body of a function of `input`.

    In that body, `js` holds all that the modules export.
    """
    page = tabs.browser.new_page()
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
