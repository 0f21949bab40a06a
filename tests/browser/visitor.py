"""The pages as a person uses them. Tests say what is done; only this module knows how."""

import re
from functools import cached_property
from urllib.parse import urlsplit

import msgspec
from playwright.sync_api import expect

from lettrine.rules.board import EMPTY_BOARD, SIZE, Tile
from lettrine.rules.notation import tiles_of

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 640, "height": 360}}

GAME_SOCKET = re.compile(r"/games/.*/live")
FAST_TIME = "{ const now = performance.now.bind(performance); performance.now = () => 20 * now(); }"
CHANNEL = re.compile("/me/live")

READ_BOARD = """rows => rows.map(row => [...row.children].map(square => {
    const tile = square.querySelector(".tile:not(.trial)");
    return !tile ? "." : tile.matches(".blank") ? tile.dataset.letter.toLowerCase() : tile.dataset.letter;
}).join(""))"""
_READ_TRIAL = """tiles => tiles.map(tile => [
    +tile.parentNode.dataset.row, +tile.parentNode.dataset.col, tile.dataset.letter, tile.matches(".blank")
])"""
READ_RACK = (
    """slots => slots.map(({ firstChild: tile }) => tile ? tile.dataset.letter || "?" : "_").join("")"""
)
# The middle of the first slot that holds a face, and that of a square, to which an enlarged board is moved.
_FIND_PATH = """([row, col, face]) => {
    const middle = element => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
    };
    const held = [...document.querySelectorAll("#rack .tile")];
    const tile = held.find(({ dataset }) => (dataset.letter || "?") === face);
    const square = document.querySelector(`.square[data-row="${row}"][data-col="${col}"]`);
    if (square.closest(".zoomed")) square.scrollIntoView({ block: "nearest", inline: "nearest" });
    return [middle(tile.parentNode), middle(square)];
}"""
_READ_FOCUSED_SQUARE = "square => [+square.dataset.row, +square.dataset.col]"
_LAYOUT_SHIFT = """() => new Promise(resolve => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: "layout-shift", buffered: true });
    resolve(observer.takeRecords().reduce((sum, { value }) => sum + value, 0));
})"""


def sentence(text):
    """Match a text in which names may be fenced by invisible direction marks."""
    return re.compile("[\u2068\u2069]?".join(re.escape(sign) for sign in text))


class Visitor:
    """One person's browser."""

    def __init__(self, page, url, player=None, touch=False):
        if player:
            cookie = {"name": f"lettrine-{urlsplit(url).port}", "value": player.token, "httpOnly": True}
            page.context.add_cookies([cookie | {"url": url}])
        self.page = page
        self.touch = touch
        self.errors = []
        self.expected_errors = []
        self._listeners = []
        self.listen("pageerror", lambda error: self.errors.append(f"{error}"))
        self.listen("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self.status = self.page.locator("#status")
        self.history = self.page.locator("#history li")
        self.announcements = self.page.locator("#announcements")
        self.banner = self.page.locator("#offline")
        self.notice = self.page.locator("#offer")
        self.dialog = self.page.locator("dialog[open]")

    def listen(self, event, listener):
        """Hear one of the page's events, until `leave`."""
        self.page.on(event, listener)
        self._listeners.append((event, listener))

    def record_requests(self, ending):
        """Return a list that gains the address of each request whose path has this ending."""
        seen = []
        self.listen(
            "request", lambda sent: urlsplit(sent.url).path.endswith(ending) and seen.append(sent.url)
        )
        return seen

    def leave(self):
        for event, listener in self._listeners:
            self.page.remove_listener(event, listener)
        if "_devtools" in vars(self):
            self._devtools.detach()

    @property
    def unexpected_errors(self):
        return [each for each in self.errors if not any(re.search(p, each) for p in self.expected_errors)]

    # Getting to a game

    def lobby(self):
        self.page.goto("/")
        return self.expect_lobby()

    def expect_lobby(self):
        expect(self.page.locator("#home")).to_have_attribute("data-stage", "ready")
        return self

    def enter(self, way, name, password):
        """Fill in and send the page that `way` names: `sign-up` or `sign-in`."""
        self.page.goto(f"/{way}")
        self.page.fill("#name", name)
        self.page.fill("[name=password]", password)
        self.press(f"#{way}")
        if way == "sign-up":
            self.keep_recovery_code()
        return self

    def keep_recovery_code(self):
        expect(self.page.locator("#recovery-code")).to_be_visible()
        self.recovery_code = self.page.input_value("#recovery-code")
        self.press("#code-kept")

    def use_code(self, code):
        self.page.fill("#code", code)
        self.press("#use-code")

    def create(self, name, lexicon=None, seats=2, rules="classic"):
        """Create a game from the front page, and return the link that it offers."""
        self.lobby()
        if lexicon:
            self.page.select_option("#lexicon", lexicon)
        self.press("#with-friend")
        self.page.fill("#name", name)
        self.page.check(f"[name=seats][value='{seats}']")
        self.page.check(f"#friend-rules [value={rules}]")
        self.press("#create")
        expect(self.page.locator("#link")).to_be_visible()
        return self.page.input_value("#link")

    def share_device(self, *names):
        self.lobby().press("#on-device")
        for number, name in enumerate(names, 1):
            self.page.fill(f"#sharer-{number}", name)
        self.press("#start-sharing")
        self.expect_stage("handover")
        return self

    def show_rack(self):
        self.press("#show-rack")
        self.expect_stage("playing")

    def open(self, game):
        """Open a game by its id or its link."""
        self.page.goto(game if "/" in game else f"/games/{game}")
        expect(self.page.locator("#game")).not_to_have_attribute("data-stage", "loading")
        return self

    def join(self, game, name):
        self.open(game)
        self.page.fill("#name", name)
        self.press("#take-seat")
        expect(self.page.locator("#join")).to_be_hidden()
        return self

    def expect_stage(self, stage):
        expect(self.page.locator("#game")).to_have_attribute("data-stage", stage)

    # Reading the page

    @property
    def board(self):
        """The tiles that have been played, as in a view."""
        return self.page.locator("#board [role=row]").evaluate_all(READ_BOARD)

    @property
    def trial(self):
        """The tiles that are being tried, in reading order."""
        return [Tile(*tile) for tile in self.page.locator("#board .trial").evaluate_all(_READ_TRIAL)]

    @property
    def rack(self):
        """The rack in its order, with `_` for a tile that is on the board."""
        return self.page.locator("#rack .slot").evaluate_all(READ_RACK)

    @property
    def scores(self):
        return [int(text.replace("−", "-")) for text in self.page.locator(".score").all_text_contents()]

    @property
    def layout_shift(self):
        return self.page.evaluate(_LAYOUT_SHIFT)

    @property
    def game(self):
        """The id of the game whose page this is."""
        return self.page.url.split("/")[4]

    def square(self, row, col):
        return self.page.locator(f".square[data-row='{row}'][data-col='{col}']")

    def slot(self, index):
        return self.page.locator("#rack .slot").nth(index)

    def centre(self, target):
        """Return the middle of an element, given as a locator or a selector."""
        found = self.page.locator(target) if isinstance(target, str) else target
        left, top, width, height = found.evaluate(
            "element => (({ x, y, width, height }) => [x, y, width, height])(element.getBoundingClientRect())"
        )
        return left + width / 2, top + height / 2

    # Acting, by finger on a touch screen and otherwise by mouse

    def press(self, target):
        found = self.page.locator(target) if isinstance(target, str) else target
        found.tap() if self.touch else found.click()

    def choose(self, item):
        """Press an item of the masthead's menu."""
        self.press("#menu summary")
        self.press(item)

    def drag(self, source, target):
        self._drag_between(self.centre(source), self.centre(target))

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def tab_to(self, selector):
        """Reach a control by the Tab key alone."""
        for _ in range(60):
            if self.page.locator(f"{selector}:focus").count():
                return
            self.keys("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    def confirm(self):
        self.press(self.dialog.locator("[value=yes]"))

    def place_by_drag(self, tiles):
        self._place(tiles, self._drag_between)

    def place_by_tap(self, tiles):
        # By position, because `press` waits for two frames each time, and a game has many tiles.
        tap = self.page.touchscreen.tap if self.touch else self.page.mouse.click
        self._place(tiles, lambda slot, square: (tap(*slot), tap(*square)))

    def place_by_typing(self, tiles):
        """Use the keyboard alone, from wherever the focus is. `tiles` are in reading order."""
        first = tiles[0]
        row, col = self.page.locator(".square[tabindex='0']").evaluate(_READ_FOCUSED_SQUARE)
        self.keys("Escape", *_keys_between(row, first.row, "PageUp", "ArrowUp", "ArrowDown", "PageDown"))
        self.keys(*_keys_between(col, first.col, "Home", "ArrowLeft", "ArrowRight", "End"))
        if (row, col) == (first.row, first.col):
            # With no step taken there is no cursor yet, and the first Space gives one that goes across.
            self.keys("Space")
        if tiles[-1].row != first.row:
            self.keys("Space")
        self.keys(*[f"Shift+{tile.letter}" if tile.blank else tile.letter.lower() for tile in tiles])

    def write(self, move):
        """Lay a move in notation, such as `8H CAT`."""
        self.keys("/")
        self.page.keyboard.insert_text(move)
        self.keys("Enter")
        expect(self.page.locator("#board :focus")).to_have_count(1)

    def play(self):
        self.press("#play")

    def say(self, text):
        self.page.fill("#chat-text", text)
        self.press("#chat-send")

    def skip(self):
        self.press("#skip")
        self.confirm()

    def resign(self):
        self.choose("#resign")
        self.confirm()

    def swap(self, slots):
        self.press("#swap")
        for slot in slots:
            self.press(self.dialog.locator(".slot").nth(slot))
        self.confirm()

    def _drag_between(self, start, end):
        if not self.touch:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=2)
            self.page.mouse.up()
            return
        (x, y), (to_x, to_y) = start, end
        for kind, points in (
            ("touchStart", [{"x": x, "y": y}]),
            ("touchMove", [{"x": (x + to_x) / 2, "y": (y + to_y) / 2}]),
            ("touchMove", [{"x": to_x, "y": to_y}]),
            ("touchEnd", []),
        ):
            self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    @cached_property
    def _devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def _place(self, tiles, carry):
        for tile in tiles:
            carry(*self.page.evaluate(_FIND_PATH, [tile.row, tile.col, "?" if tile.blank else tile.letter]))
            if tile.blank:
                self.press(self.dialog.locator(f"[value={tile.letter}]"))
                expect(self.square(tile.row, tile.col).locator(".trial")).to_be_attached()
        placed = (f"[data-row='{t.row}'][data-col='{t.col}'] .trial[data-letter={t.letter}]" for t in tiles)
        expect(self.page.locator(", ".join(placed))).to_have_count(len(tiles))


def _keys_between(start, end, first, back, forward, last):
    """Return the fewest keys that move the focus along one side of the board."""
    direct = [back] * (start - end) + [forward] * (end - start)
    return min(direct, [first, *[forward] * end], [last, *[back] * (SIZE - 1 - end)], key=len)


def move(start, word, board=EMPTY_BOARD):
    """Return the tiles of a move in English notation, as the API takes them."""
    return msgspec.to_builtins(tiles_of(board, start, word))
