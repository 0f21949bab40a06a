"""A lexicon of a server: what its words mean, finding them, and drills on them."""

import secrets
from collections.abc import Iterator, Sequence
from typing import TypeVar
from urllib.parse import quote, urlencode

import msgspec

from lettrine.client.link import Link
from lettrine.lexicons.finder.kinds import FoundWords, Kind
from lettrine.messages.dictionary import CheckedWord
from lettrine.messages.training import Drill, DrillKind, Marked

T = TypeVar("T")


class Lexicon:
    def __init__(self, link: Link, name: str) -> None:
        self._link = link
        self._path = f"/lexicons/{quote(name, safe='')}"

    def look_up(self, word: str) -> CheckedWord:
        """Return whether a word is valid, and its senses."""
        return self._ask(CheckedWord, "GET", f"/words/{quote(word, safe='')}")

    def search(self, kind: Kind, letters: str) -> Iterator[str]:
        """Yield every word that the search finds, asking for a page at a time."""
        after: int | None = 0
        while after is not None:
            query = urlencode({"kind": kind, "letters": letters, "after": after})
            page = self._ask(FoundWords, "GET", f"/search?{query}")
            yield from page.words
            after = page.next

    def drill(
        self, kind: DrillKind = "probability", *, length: int | None = None, after: int = 0, limit: int = 10
    ) -> Drill:
        query = {"kind": kind, "after": after, "limit": limit} | ({"length": length} if length else {})
        return self._ask(Drill, "GET", f"/drill?{urlencode(query)}")

    def answer(self, letters: str, words: Sequence[str], seconds: float) -> Marked:
        """Answer a drill's question, which then comes back when it is due."""
        answer = {"id": secrets.token_hex(8), "letters": letters, "words": list(words)}
        return self._ask(Marked, "POST", "/drill/answers", answer | {"milliseconds": round(1000 * seconds)})

    def _ask(self, shape: type[T], method: str, path: str, body: object = None) -> T:
        return msgspec.json.decode(self._link.request(method, self._path + path, body), type=shape)
