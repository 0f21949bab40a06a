import os
import shutil
from pathlib import Path

LAN_HOST = "lettrine.test"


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
