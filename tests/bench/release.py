"""The release that this tree is measured against. It is read from Git, and runs on this tree's libraries."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.bench.servers import warm_server

RELEASE = "fa683d7"
REPOSITORY = Path(__file__).parents[2]


def released_source():
    """Return its folder, which is kept so that its engine is compiled only once."""
    folder = Path(sys.prefix) / "releases" / RELEASE
    if not folder.exists():
        unpacking = folder.with_suffix(".partial")
        unpacking.mkdir(parents=True, exist_ok=True)
        tree = subprocess.check_output(["git", "archive", RELEASE, "services", "shared"], cwd=REPOSITORY)
        subprocess.run(["tar", "-x", "-C", unpacking], input=tree, check=True)
        unpacking.rename(folder)
    return folder


@contextmanager
def released_server():
    """Yield a warm server that runs the release."""
    source = released_source()
    with warm_server(PYTHONPATH=f"{source}/services:{source}/shared") as server:
        yield server
