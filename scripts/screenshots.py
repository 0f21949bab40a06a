"""Remake the README's pictures from a running server: `.venv/bin/python scripts/screenshots.py URL`."""

import argparse
import os
import shutil
from pathlib import Path

import httpx
from playwright.sync_api import Browser, Page, expect, sync_playwright

IMAGES = Path(__file__).parents[1] / "docs" / "images"

# A chosen seed always deals the same tiles, so these moves can always be played. Seat 0 starts.
GAME = {"lexicon": "en", "rules": "club", "seed": "picture 1"}
MOVES = (
    "H4 KINDs, 6F BONUS, J2 LOADS, 5J DEGREE, 3I FOUND, 8D CHOOsE, "
    "4N BE, D3 METRIC, 5A PART, A5 PROVeS, 10A SIZE"
)
TRIAL = "D10 EITHER"
ROOM = {"lexicon": "fr", "seed": "picture 1", "seconds": 180}
ROUNDS = 9


def create_game(url: str) -> str:
    """Return the link to a new game. The front page cannot choose a seed, so the API does."""
    with httpx.Client(base_url=f"{url}/api/v1", trust_env=False) as api:
        token = api.post("/guests", json={"name": "Host"}).raise_for_status().json()["token"]
        game = api.post("/games", json=GAME, headers={"Authorization": f"Bearer {token}"})
    return f"{url}/games/{game.raise_for_status().json()['id']}"


def join(browser: Browser, link: str, name: str) -> Page:
    page = browser.new_page(
        viewport={"width": 1200, "height": 820},
        device_scale_factor=1.5,
        locale="en-GB",
        reduced_motion="reduce",
    )
    page.goto(link)
    page.fill("#name", name)
    page.click("#take-seat")
    expect(page.locator("#join")).to_be_hidden()
    return page


def lay(page: Page, move: str) -> None:
    expect(page.locator("#skip")).to_be_enabled()
    page.keyboard.press("/")
    page.fill("#notation", move)
    page.keyboard.press("Enter")
    expect(page.locator("#play")).to_be_enabled()


def photograph(browser: Browser, link: str) -> None:
    pages = [join(browser, link, name) for name in ("Camille", "Ada")]
    moves = MOVES.split(", ")
    for turn, move in enumerate(moves):
        page = pages[turn % 2]
        lay(page, move)
        page.click("#play")
        expect(page.locator("#history li")).to_have_count(turn + 1)

    desktop = pages[len(moves) % 2]
    lay(desktop, TRIAL)
    desktop.evaluate("document.activeElement.blur()")
    desktop.mouse.move(0, 0)
    desktop.screenshot(path=IMAGES / "game.png")

    lobby = browser.new_page(
        storage_state=desktop.context.storage_state(),
        viewport={"width": 1200, "height": 820},
        device_scale_factor=1.5,
        locale="en-GB",
    )
    lobby.goto(link.partition("/games/")[0])
    expect(lobby.locator("#my-games a")).to_be_visible()
    expect(lobby.locator("#daily-board svg")).to_be_visible()
    lobby.screenshot(path=IMAGES / "lobby.png")
    lobby.close()

    phone = browser.new_page(
        storage_state=desktop.context.storage_state(),
        viewport={"width": 360, "height": 640},
        device_scale_factor=2,
        has_touch=True,
        is_mobile=True,
        locale="en-GB",
        color_scheme="dark",
        reduced_motion="reduce",
    )
    phone.goto(link)
    expect(phone.locator("#play")).to_be_enabled()
    expect(phone.locator("#show-chat")).to_be_visible()
    phone.screenshot(path=IMAGES / "phone.png")
    phone.locator(".square[data-row='4'][data-col='11']").tap()
    expect(phone.locator(".senses").first).to_be_visible()
    phone.screenshot(path=IMAGES / "definition.png")
    phone.close()

    desktop.click("#menu summary")
    desktop.click("#resign")
    desktop.click("dialog[open] [value=yes]")
    desktop.click("#final-score-to-replay")
    desktop.locator("#lines li").nth(len(moves) - 2).click()
    desktop.mouse.move(0, 0)
    desktop.screenshot(path=IMAGES / "replay.png")

    desktop.click("#show-review")
    expect(desktop.locator("#reviewing")).to_be_hidden(timeout=120_000)
    desktop.locator("#mistakes button", has_text="Ada").first.click()
    desktop.locator("#review-pane").evaluate("pane => pane.scrollTo(0, 0)")
    desktop.mouse.move(0, 0)
    desktop.screenshot(path=IMAGES / "review.png")

    desktop.click("#to-analysis")
    expect(desktop.locator("#think-longer")).to_be_visible(timeout=120_000)
    desktop.locator("#candidates button").first.click()
    desktop.mouse.move(0, 0)
    desktop.screenshot(path=IMAGES / "analysis.png")


def photograph_projector(browser: Browser, url: str) -> None:
    """The organiser closes round after round, so that the board fills with tops."""
    page = browser.new_page(viewport={"width": 1600, "height": 900}, locale="en-GB", reduced_motion="reduce")
    with httpx.Client(base_url=f"{url}/api/v1", trust_env=False, timeout=60) as api:
        token = api.post("/guests", json={"name": "Host"}).raise_for_status().json()["token"]
        api.headers["Authorization"] = f"Bearer {token}"
        room = f"/duplicates/{api.post('/duplicates', json=ROOM).raise_for_status().json()['id']}"
        for order in ("join", "start"):
            api.post(f"{room}/{order}", json={}).raise_for_status()
        page.goto(f"{url}{room}/projector")
        for number in range(1, ROUNDS + 2):
            expect(page.locator(f"main[data-round='{number}'][data-step=open]")).to_be_visible()
            if number <= ROUNDS:
                api.post(f"{room}/close", json={"round": number}).raise_for_status()
    page.screenshot(path=IMAGES / "duplicate.png")


def main() -> None:
    expect.set_options(timeout=30_000)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", help="the address that `lettrine run` printed")
    url = parser.parse_args().url.rstrip("/")
    chromium = shutil.which(os.environ.get("LETTRINE_TEST_CHROMIUM") or "chromium")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        photograph(browser, create_game(url))
        photograph_projector(browser, url)


if __name__ == "__main__":
    main()
