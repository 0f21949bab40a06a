"""The static files, held in memory under an address that changes whenever one of them does."""

import hashlib
import posixpath
import re
from functools import cache
from pathlib import Path

from lettrine.web.content import Content

_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_IMPORT = re.compile(r'^import\b[^"]*"(\.[^"]+)";', re.MULTILINE)
_ANY_IMPORT = re.compile(r'(?:^import\b[^"]*|\bimport\()"(\.[^"]+)"', re.MULTILINE)
# Comments that have their lines to themselves, and indentation. Neither is of use to a browser.
_FOR_READERS = re.compile(rb"^ *(?:/\*(?:[^*]|\*(?!/))*\*/$|//.*)|^ +", re.MULTILINE)


class Assets:
    def __init__(self, folder: Path) -> None:
        self.files = {
            path.relative_to(folder).as_posix(): Content(_served(path), _MEDIA_TYPES[path.suffix])
            for path in sorted(folder.rglob("*"))
            if path.suffix in _MEDIA_TYPES
        }
        listing = "".join(f"{path} {file.digest}\n" for path, file in self.files.items())
        self.version = hashlib.sha256(listing.encode()).hexdigest()[:12]

    def url(self, path: str) -> str:
        """Return the address of a file. Raise KeyError if there is no such file."""
        if path not in self.files:
            raise KeyError(path)
        return f"/static/{self.version}/{path}"

    def modules(self, entry: str, *, lazy: bool = False) -> list[str]:
        """Return a module and all that it imports; with `lazy`, also what it imports only when needed."""
        found = [entry]
        for module in found:
            for relative in (_ANY_IMPORT if lazy else _IMPORT).findall(self.files[module].body.decode()):
                path = posixpath.normpath(posixpath.join(posixpath.dirname(module), relative))
                if path not in found:
                    found.append(path)
        return found


def _served(path: Path) -> bytes:
    """A script or a style sheet keeps its line numbers, so that a browser's errors lead to the source."""
    body = path.read_bytes()
    if path.suffix not in (".js", ".css"):
        return body
    return _FOR_READERS.sub(lambda found: b"\n" * found[0].count(b"\n"), body)


@cache
def assets() -> Assets:
    return Assets(Path(__file__).parent / "static")
