import os
import shutil
from pathlib import Path

import pytest

LAN_HOST = "lettrine.test"
_ARGUMENTS = [
    # No other name leads anywhere, so that no test can reach a real push service.
    f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    # No page uses WebGL, and frames cost less when they need not cross to another process.
    "--disable-software-rasterizer",
    "--in-process-gpu",
]


def launch(playwright, whole: bool):
    path = find_chromium(playwright, whole)
    if path is None:
        reason = "No Chromium: install one, or name it in LETTRINE_TEST_CHROMIUM."
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    return playwright.chromium.launch(executable_path=path, args=_ARGUMENTS)


def find_chromium(playwright, whole: bool) -> str | None:
    """Return the path of the chosen Chromium, or else the machine's, or else Playwright's.

    Unless it must be `whole`, the headless shell comes first: it takes half the CPU.
    """
    if chosen := os.environ.get("LETTRINE_TEST_CHROMIUM"):
        return shutil.which(chosen) or chosen
    names = ("chromium", "chromium-browser", "google-chrome")
    for name in names if whole else ("chromium-headless-shell", *names):
        if found := shutil.which(name):
            return found
    own = playwright.chromium.executable_path
    return own if Path(own).exists() else None
