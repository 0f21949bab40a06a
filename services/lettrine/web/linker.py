"""Joining a page's ES modules into one script, since over HTTP/1.1 every six files cost a round trip.

Each module becomes a function, which runs when it is first imported and returns its exports. Only its
`import` and `export` keywords are rewritten: nothing is renamed or dropped, and no line moves. That is
exact for the forms below, and any other is refused:

    import "./a.js";        import { b, c } from "./a.js";        import("./a.js")
    export function, async or a generator too        export class        export const NAME

Modules must not import each other in a circle, and only the page's own may `await` outside a function.
"""

import json
import posixpath
import re
from collections.abc import Callable
from graphlib import TopologicalSorter

from msgspec import Struct

_IMPORT = re.compile(r'^import (?:(\{(?:\s*\w+,)*\s*\w*\s*\}) from )?"(\.[^"]+)";', re.MULTILINE)
_LATE_IMPORT = re.compile(r'\bimport\("(\.[^"]+)"\)')
_EXPORT = re.compile(r"^export ((?:(?:async )?function\*?|class|const) (\w+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(?:import|export)\b.*|(?<![$\w])import(?:\(|\.meta).*", re.MULTILINE)
_LOADER = (
    "const $modules = {}, $exports = {};\n"
    "const $import = (path) => ($exports[path] ??= $modules[path]());\n"
    "const $importLater = (path) => Promise.resolve(path).then($import);\n"
)


class Script(Struct, frozen=True):
    """`first_lines` says where each module starts in `text`, counting from 0."""

    text: str
    first_lines: dict[str, int]

    def source_map(self, address_of: Callable[[str], str]) -> str:
        """Return what lets a browser's tools name the module and the line of an error."""
        starts = [*self.first_lines.values(), self.text.count("\n")]
        sections = [
            {
                "offset": {"line": start, "column": 0},
                # The first line is its module's first, and each of the others is one further on.
                "map": {
                    "version": 3,
                    "sources": [address_of(path)],
                    "names": [],
                    "mappings": "AAAA" + ";AACA" * (end - start - 1),
                },
            }
            for path, start, end in zip(self.first_lines, starts, starts[1:], strict=False)
        ]
        return json.dumps({"version": 3, "sections": sections})


def link(entry: str, read: Callable[[str], str]) -> Script:
    """Return `entry` with all that it imports. Raise ValueError for a module that cannot be joined."""
    sources = _sources(entry, read)
    text, first_lines = _LOADER, {}
    for path in reversed(sources):
        first_lines[path] = text.count("\n")
        body = _rewritten(path, sources[path])
        exports = ", ".join(name for _, name in _EXPORT.findall(sources[path]))
        # The page's own comes last, in a block that keeps its names from the others.
        text += (
            f"{{{body}\n}}\n"
            if path == entry
            else f'$modules["{path}"] = () => {{{body}\nreturn {{ {exports} }}; }};\n'
        )
    return Script(text, first_lines)


def _sources(entry: str, read: Callable[[str], str]) -> dict[str, str]:
    """Return each module's text by its path, starting with `entry`."""
    sources: dict[str, str] = {}
    order: TopologicalSorter[str] = TopologicalSorter()
    paths = [entry]
    for path in paths:
        if path in sources:
            continue
        sources[path] = read(path)
        imported = [_resolved(path, relative) for _, relative in _IMPORT.findall(sources[path])]
        order.add(path, *imported)
        paths += [*imported, *(_resolved(path, relative) for relative in _LATE_IMPORT.findall(sources[path]))]
    order.prepare()  # Its CycleError is a ValueError.
    return sources


def _rewritten(path: str, source: str) -> str:
    def imported(found: re.Match[str]) -> str:
        call = f'$import("{_resolved(path, found[2])}");'
        return f"const {found[1]} = {call}" if found[1] else call

    source = _IMPORT.sub(imported, source)
    source = _LATE_IMPORT.sub(lambda found: f'$importLater("{_resolved(path, found[1])}")', source)
    source = _EXPORT.sub(r"\1", source)
    if other := _OTHER_FORM.search(source):
        raise ValueError(f"{path} has a form of import or export that is not supported: {other[0]}")
    return source


def _resolved(importer: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), relative))
