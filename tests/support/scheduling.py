"""Which tests run together and in what order, so that servers start once and workers finish together."""

import pytest
from xdist.scheduler import LoadGroupScheduling

GROUP_FIXTURES = ("sacrificial_server", "limited_server", "records_server")
"""All the tests that use one of these run in a row on one worker, whatever their files."""

FIRST = (
    "sacrificial_server",
    "tests/browser/test_whole_games.py",
    "tests/browser/test_accessibility.py",
    "records_server",
    "tests/browser/",
    "tests/integration/",
)
"""The longest go first. The unit tests come last: they are short, so they fill the gaps."""


def group_of(item):
    """Return the name of the server that this test shares with tests of other files, if any."""
    name = next((name for name in GROUP_FIXTURES if name in item.fixturenames), None)
    database = item.callspec.params.get(name) if hasattr(item, "callspec") else None
    return f"{name}-{database}" if database else name


def arrange(items):
    def place(item):
        group = group_of(item) or item.nodeid.partition("::")[0]
        return next((rank for rank, start in enumerate(FIRST) if group.startswith(start)), len(FIRST)), group

    items.sort(key=place)
    for item in items:
        if group := group_of(item):
            item.add_marker(pytest.mark.xdist_group(group))


class ByGroupOrFile(LoadGroupScheduling):
    """xdist would scatter the tests that have no group, and each worker would set up every file."""

    def _split_scope(self, nodeid):
        group = super()._split_scope(nodeid)
        return nodeid.partition("::")[0] if group == nodeid else group
