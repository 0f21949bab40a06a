"""What words mean. Whether a word is valid never waits long for that."""

from functools import partial
from pathlib import Path

from lettrine.dictionary.indexes import Indexes
from lettrine.errors import Unavailable
from lettrine.lexicons.info import WordEntry
from lettrine.lexicons.senses.index import SenseIndex, sense_index_file
from lettrine.lexicons.wordlist import is_playable
from lettrine.rules.tiles import TILE_SETS, Language

PATIENCE_SECONDS = 2


class Senses:
    def __init__(self, data_dir: Path) -> None:
        self._indexes = Indexes[Language, SenseIndex](
            partial(sense_index_file, data_dir),
            lambda language: [f"--data={data_dir}", f"--language={language}"],
            SenseIndex,
        )

    async def prepare(self) -> None:
        for language in TILE_SETS:
            await self._indexes.build_if_absent(language)

    async def entries(self, language: Language, word: str, valid: bool) -> list[WordEntry] | None:
        """Return None while the index is not ready."""
        if not is_playable(word):
            return []
        try:
            index = await self._indexes.ready(language, PATIENCE_SECONDS)
            return await self._indexes.read(language, partial(index.entries, word, valid))
        except Unavailable:
            return None
