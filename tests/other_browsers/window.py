"""The pages as a person uses them, through WebDriver."""

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.tabs import INERT_PAGE
from tests.browser.visitor import READ_BOARD, READ_RACK

# WebDriver cannot read a console. An error before this runs leaves a page that never gets ready.
_NOTE_ERRORS = """
    const note = text => sessionStorage.errors = `${sessionStorage.errors ?? ""}${text}\\n`;
    onerror = note;
    onunhandledrejection = ({ reason }) => note(reason);
    console.error = note;
    document.onsecuritypolicyviolation = ({ violatedDirective }) => note(violatedDirective);
"""
_OUTSIDE_THE_WINDOW = """all => all.filter(each => {
    const { width, left, top, right, bottom } = each.getBoundingClientRect();
    return !width || Math.min(left, top, innerWidth - right, innerHeight - bottom) < -0.5;
}).map(each => each.id)"""


class Window:
    def __init__(self, driver, url, folder):
        self.driver = driver
        self._url = url
        self._folder = folder

    def open(self, address):
        self.driver.get(self._url + address)

    def ready(self, selector):
        """Wait for a new page to show this, and note its errors from then on."""
        self.find(selector)
        self.driver.execute_script(_NOTE_ERRORS)

    def errors(self):
        return self.driver.execute_script("return sessionStorage.errors ?? ''").splitlines()

    def erase_storage(self):
        self.open(INERT_PAGE)
        self.driver.execute_script("localStorage.clear(), sessionStorage.clear()")

    def resize(self, width, height):
        self.driver.set_window_rect(0, 0, width, height)

    def photograph(self, name):
        # WebKit gives the frame that it last painted.
        self.driver.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")
        self.driver.save_screenshot(self._folder / f"{name}.png")

    # Reading the page

    def until(self, condition, what):
        wait = WebDriverWait(self.driver, 30, 0.1, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), f"Waited in vain for {what}")

    def find(self, selector):
        def shown():
            found = self.driver.find_elements(By.CSS_SELECTOR, selector)
            return next((each for each in found if each.is_displayed()), None)

        return self.until(shown, selector)

    def read(self, selector, function="all => all.map(each => each.textContent)"):
        script = f"return ({function})([...document.querySelectorAll(arguments[0])])"
        return self.driver.execute_script(script, selector)

    def expect_text(self, selector, text):
        self.until(lambda: text in "".join(self.read(selector)), f"{text!r} in {selector}")

    def expect_count(self, selector, count):
        self.until(lambda: len(self.read(selector)) == count, f"{count} of {selector}")

    def outside_the_window(self, selector):
        return self.read(selector, _OUTSIDE_THE_WINDOW)

    @property
    def game(self):
        return self.driver.current_url.split("/")[4]

    @property
    def board(self):
        return self.read("#board [role=row]", READ_BOARD)

    @property
    def rack(self):
        return self.read("#rack .slot", READ_RACK)

    @property
    def scores(self):
        return [int(text.replace("−", "-")) for text in self.read(".score")]

    # Acting

    def press(self, selector):
        self.find(f":is({selector}):not(:disabled)").click()

    def keys(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def fill(self, selector, text):
        field = self.find(selector)
        field.clear()
        field.send_keys(text)

    def place_by_drag(self, tiles):
        for tile in tiles:
            slot, square = self.find(self._slot_of(tile)), self.find(_square_of(tile))
            drag = ActionChains(self.driver, duration=20).click_and_hold(slot).move_by_offset(0, -20)
            drag.move_to_element(square).release().perform()
            self._settle(tile)

    def place_by_click(self, tiles):
        self._point(tiles)
        for tile in tiles:
            self.press(self._slot_of(tile))
            self._settle(tile)

    def place_by_typing(self, tiles):
        self._point(tiles)
        for tile in tiles:
            key = tile.letter.lower()
            if tile.blank:
                ActionChains(self.driver).key_down(Keys.SHIFT).send_keys(key).key_up(Keys.SHIFT).perform()
            else:
                self.keys(key)

    def _point(self, tiles):
        for _ in range(1 if tiles[0].row == tiles[-1].row else 2):
            self.press(_square_of(tiles[0]))

    def _slot_of(self, tile):
        return f"#rack .slot:nth-child({self.rack.index('?' if tile.blank else tile.letter) + 1})"

    def _settle(self, tile):
        if tile.blank:
            self.press(f"#alphabet [value={tile.letter}]")
        self.find(f"{_square_of(tile)} .trial")


def _square_of(tile):
    return f".square[data-row='{tile.row}'][data-col='{tile.col}']"
