"""The static files, held in memory under an address that changes whenever one of them does."""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from lettrine.web.content import Content

BUNDLES = "bundles/"
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
# Comments that have their lines to themselves, and indentation. Neither is of use to a browser.
_FOR_READERS = re.compile(rb"^ *(?:/\*(?:[^*]|\*(?!/))*\*/$|//.*)|^ +", re.MULTILINE)


class Assets:
    def __init__(self, folder: Path, recipes: Iterable[Path] = ()) -> None:
        """`recipes` are the other files that decide what a bundle holds."""
        self.files = {
            path.relative_to(folder).as_posix(): Content(_served(path), _MEDIA_TYPES[path.suffix])
            for path in sorted(folder.rglob("*"))
            if path.suffix in _MEDIA_TYPES
        }
        listing = "".join(f"{path} {file.digest}\n" for path, file in self.files.items())
        self.version = hashlib.sha256(
            b"".join([listing.encode(), *map(Path.read_bytes, recipes)])
        ).hexdigest()[:12]

    def url(self, path: str) -> str:
        """Return the address of a file. Raise KeyError if there is no such file."""
        if path not in self.files:
            raise KeyError(path)
        return f"/static/{self.version}/{path}"

    def bundle_url(self, name: str) -> str:
        """Return the address of a page's script or style sheet, such as `game.js` for `game.html`."""
        return f"/static/{self.version}/{BUNDLES}{name}"


def _served(path: Path) -> bytes:
    """A script or a style sheet keeps its line numbers, so that a browser's errors lead to the source."""
    body = path.read_bytes()
    if path.suffix not in (".js", ".css"):
        return body
    return _FOR_READERS.sub(lambda found: b"\n" * found[0].count(b"\n"), body)


@cache
def assets() -> Assets:
    web = Path(__file__).parent
    return Assets(
        web / "static", [*sorted(web.glob("templates/*.html")), web / "bundles.py", web / "linker.py"]
    )
