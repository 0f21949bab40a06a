"""The one script and the one style sheet of each page, made when a browser first asks for them."""

from collections.abc import Iterable

from lettrine.web.assets import assets
from lettrine.web.content import Content
from lettrine.web.linker import Script, link

_ON_EVERY_PAGE = ("theme", "controls", "site", "tile")


def linked(entry: str) -> Script:
    return link(entry, lambda path: assets().files[path].body.decode())


def script(entry: str, name: str) -> Content:
    """`name` is the last part of the script's own address, beside which its map is served."""
    return Content(f"{linked(entry).text}//# sourceMappingURL={name}.map\n".encode(), "text/javascript")


def source_map(entry: str) -> Content:
    return Content(linked(entry).source_map(assets().url).encode(), "application/json")


def style_sheet(names: Iterable[str]) -> Content:
    sheets = (assets().files[f"css/{name}.css"].body for name in (*_ON_EVERY_PAGE, *names))
    return Content(b"".join(sheets), "text/css")
