"""Remake the web app's icons from its SVG: `.venv/bin/python scripts/icons.py`."""

import os
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

ICONS = Path(__file__).parents[1] / "services/lettrine/web/static/icons"
SIZES = (192, 512)
# Phones cut an icon to a shape of their own, so its colour runs to the edge and its letter keeps clear of it.
PAGE = '<body style="margin: 12vw; background: #6d2f63; line-height: 0">{svg}</body>'


def main() -> None:
    chromium = shutil.which(os.environ.get("LETTRINE_TEST_CHROMIUM") or "chromium")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        for size in SIZES:
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(PAGE.format(svg=(ICONS / "lettrine.svg").read_text()))
            page.screenshot(path=ICONS / f"lettrine-{size}.png")


if __name__ == "__main__":
    main()
