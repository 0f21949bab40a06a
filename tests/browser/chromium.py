import os
import shutil
from pathlib import Path

LAN_HOST = "lettrine.test"


def find_chromium(playwright) -> str | None:
    """Return the path of the chosen Chromium, or else the machine's, or else Playwright's."""
    if chosen := os.environ.get("LETTRINE_TEST_CHROMIUM"):
        return shutil.which(chosen) or chosen
    for name in ("chromium", "chromium-browser", "google-chrome"):
        if found := shutil.which(name):
            return found
    own = playwright.chromium.executable_path
    return own if Path(own).exists() else None
