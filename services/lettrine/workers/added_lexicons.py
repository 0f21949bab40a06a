"""Loading the operator's own lexicons as a pool starts, so that no bot's clock pays for their graphs."""

import asyncio
import time

import structlog

from lettrine.errors import Unavailable
from lettrine.lexicons.builtin import was_shipped
from lettrine.lexicons.info import LexiconInfo
from lettrine.messages.dictionary import ListLexicons
from lettrine.runtime.brief_bus import brief_bus
from lettrine.runtime.settings import Settings
from lettrine.workers.thinking import Lexicon, Need
from lettrine.workers.warming import Warming

log = structlog.get_logger(__name__)

MOST_LOADED = 4
"""A graph can take 40 MB of a folder that is in memory. The other lists are loaded at their first use."""
RETRY_SECONDS = 5


def load_added_lexicons(settings: Settings, warming: Warming) -> None:
    """Block until they are loaded, however long the dictionary is away."""
    while True:
        try:
            listed = asyncio.run(_list_lexicons(settings))
            added = [info for info in listed if not was_shipped(info.sha256)][:MOST_LOADED]
            for info in added:
                while not warming.is_ready(Need(Lexicon(info.sha256, info.language), True), RETRY_SECONDS):
                    pass
        except Unavailable:
            time.sleep(RETRY_SECONDS)
        else:
            log.info("the added lexicons are loaded", lexicons=[info.name for info in added])
            return


async def _list_lexicons(settings: Settings) -> list[LexiconInfo]:
    async with brief_bus(settings, "pool") as bus:
        return await bus.ask(ListLexicons())
