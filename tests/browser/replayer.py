"""The replay page as a person uses it."""

from playwright.sync_api import expect

_DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
    for (const type of ["dragenter", "dragover", "drop"]) {
        document.body.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
    }
}"""
_READ_RACKS = """seats => seats.map(seat =>
    [...seat.querySelectorAll(".tile")].map(tile => tile.dataset.letter || "?").join(""))"""
_READ_CHECKS = "items => Object.fromEntries(items.map(({ dataset }) => [dataset.check, dataset.state]))"


class Replayer:
    """Adds to a visitor, whose `board`, `scores` and `status` also read this page."""

    def __init__(self, visitor):
        self.visitor = visitor
        self.page = page = visitor.page
        self.lines = page.locator("#lines li")
        self.problem = page.locator("#problem")

    def open(self, address):
        self.page.goto(address)
        return self.ready()

    def ready(self):
        expect(self.page.locator("#replay[data-stage=ready]")).to_be_visible()
        return self

    def follow_final_score(self):
        self.visitor.press(self.visitor.dialog.locator("#final-score-to-replay"))
        return self.ready()

    def drop(self, name, content):
        self.page.evaluate(_DROP, [name, list(content)])

    def choose(self, name, content):
        with self.page.expect_file_chooser() as chooser:
            self.visitor.press("#choose:visible, #choose-another:visible")
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})

    def download(self, kind):
        with self.page.expect_download() as download:
            self.visitor.press(f"#download-{kind}")
        return download.value.path().read_bytes()

    def expect_verdict(self, verdict):
        expect(self.page.locator("#replay")).to_have_attribute("data-verdict", verdict)

    def marked(self, kind="last"):
        """The letters on the board that are of this step's move, in reading order."""
        tiles = self.page.locator(f"#board .tile.{kind}")
        return "".join(tiles.evaluate_all("tiles => tiles.map(tile => tile.dataset.letter)"))

    @property
    def racks(self):
        return self.page.locator("#seats li").evaluate_all(_READ_RACKS)

    @property
    def checks(self):
        return self.page.locator("#checks li").evaluate_all(_READ_CHECKS)

    @property
    def command(self):
        return self.page.input_value("#command")
