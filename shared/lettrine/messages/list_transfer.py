"""Moving a word list over the bus a part at a time, so that turns pass between the parts."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from lettrine.errors import Refused, Unavailable
from lettrine.lexicons.parts import count_parts, part_of, unpacked
from lettrine.lexicons.wordlist import WordList
from lettrine.messages.dictionary import FetchListPart, ListPart
from lettrine.request import Request
from lettrine.streams.bus import Bus


class Downloaded(NamedTuple):
    words: WordList
    compressed: bytes


async def download_list(
    bus: Bus, sha256: str, request: Callable[[str, int], Request[ListPart]] = FetchListPart
) -> Downloaded:
    """Raise LookupError if the server has no such list, and Unavailable unless it arrives whole."""
    try:
        parts = [await bus.ask(request(sha256, 0))]
        parts += [await bus.ask(request(sha256, number)) for number in range(1, parts[0].count)]
    except Refused as refused:
        raise LookupError(refused.detail) from None
    compressed = b"".join(part.compressed for part in parts)
    try:
        return Downloaded(await asyncio.to_thread(unpacked, compressed, sha256), compressed)
    except LookupError as error:
        raise Unavailable(f"the stored word list {sha256} is damaged") from error


async def upload_list(bus: Bus, words: WordList, request: Callable[[ListPart], Request[None]]) -> None:
    """The parts are kept only if a request to save the list follows."""
    content = words.content()
    for number in range(count_parts(content)):
        await bus.ask(request(await cut_part(words.sha256, content, number)))


async def cut_part(sha256: str, content: bytes, number: int) -> ListPart:
    return ListPart(sha256, number, count_parts(content), await asyncio.to_thread(part_of, content, number))
