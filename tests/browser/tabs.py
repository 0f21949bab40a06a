"""Tabs that are wiped and lent again. A page loads in a used tab for a third of the CPU of a new one."""

import json
from collections import defaultdict

# Calls whose effect outlasts a wipe. A tab on which a test has made one is closed instead.
_LASTING = {
    "page": ("add_init_script", "route", "route_web_socket", "set_viewport_size", "set_extra_http_headers"),
    "context": (
        "add_init_script",
        "route",
        "route_web_socket",
        "set_offline",
        "grant_permissions",
        "new_page",
    ),
    "clock": ("install", "set_fixed_time", "set_system_time"),
}
# A document of the server's origin that runs no script.
INERT_PAGE = "/static/latest/icons/lettrine.svg"


class Tab:
    """A page in a context of its own, which shares no cookie or storage with any other."""

    def __init__(self, browser, options):
        self.options = options
        self.page = browser.new_context(**options).new_page()
        self.page.context.set_default_timeout(15_000)
        self.reusable = True
        owners = {"page": self.page, "context": self.page.context, "clock": self.page.clock}
        for owner, methods in _LASTING.items():
            for method in methods:
                self._spoil_on_call(owners[owner], method)

    def wipe(self):
        """Forget all but the cache of static files."""
        self.page.goto(INERT_PAGE)
        self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        self.page.context.clear_cookies()
        self.page.emulate_media(color_scheme="light")

    def _spoil_on_call(self, owner, name):
        method = getattr(owner, name)

        def spoil(*arguments, **keywords):
            self.reusable = False
            return method(*arguments, **keywords)

        setattr(owner, name, spoil)


class TabPool:
    def __init__(self, browser):
        self.browser = browser
        self._idle = defaultdict(list)

    def take(self, options):
        """`options` are those of a Playwright context."""
        idle = self._idle[_key(options)]
        return idle.pop() if idle else Tab(self.browser, options)

    def give_back(self, tab):
        if tab.reusable:
            tab.wipe()
            self._idle[_key(tab.options)].append(tab)
        else:
            tab.page.context.close()


def _key(options):
    return json.dumps(options, sort_keys=True)
