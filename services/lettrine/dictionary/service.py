"""Replicas share one folder of lexicons. A list that cannot be read never makes a word invalid."""

import asyncio
import sys
from itertools import product
from string import ascii_uppercase

from lettrine.dictionary.finder import Finder
from lettrine.dictionary.lexicons import Lexicons
from lettrine.dictionary.senses import Senses
from lettrine.lexicons.finder.kinds import FoundWords, checked_letters
from lettrine.messages import dictionary as asked
from lettrine.messages.pings import PingDictionary, answer_ping
from lettrine.rules.answers import from_lexicon
from lettrine.rules.letters import plain
from lettrine.rules.questions import CheckWords, InvalidWords
from lettrine.runtime.process import Process

SWITCH_SECONDS = 0.0002
"""How long a search can keep the GIL from a turn's check. By default it would be 5 ms."""


async def serve(process: Process) -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    data_dir = process.settings.data_dir
    lexicons, senses, finder = Lexicons(data_dir, process.bus), Senses(data_dir), Finder(data_dir)

    async def prepare() -> None:
        """`make run` and the image come with the built-in indexes. A wheel's first server builds them."""
        await finder.prepare()
        await senses.prepare()

    process.keep_running(prepare())

    async def check_words(question: CheckWords, _at: int) -> InvalidWords:
        return from_lexicon(question, await lexicons.words(question.lexicon_sha256))

    async def look_up_word(request: asked.LookUpWord, _at: int) -> asked.CheckedWord:
        lexicon, word = await lexicons.find(request.lexicon, request.player), plain(request.word)
        valid = word in await lexicons.words(lexicon.sha256)
        entries = await senses.entries(lexicon.language, word, valid)
        return asked.CheckedWord(word, valid, entries or [], indexing=entries is None)

    async def list_short_words(request: asked.ListShortWords, _at: int) -> list[str]:
        words = await lexicons.words((await lexicons.find(request.lexicon, request.player)).sha256)
        return [pair for pair in map("".join, product(ascii_uppercase, repeat=2)) if pair in words]

    async def search_words(request: asked.SearchWords, _at: int) -> FoundWords:
        letters = checked_letters(request.kind, request.letters)
        lexicon = await lexicons.find(request.lexicon, request.player)
        return await finder.search(lexicon, request.kind, letters, request.after)

    await process.respond(
        CheckWords.answered_by(check_words),
        asked.LookUpWord.answered_by(look_up_word),
        asked.ListShortWords.answered_by(list_short_words),
        asked.SearchWords.answered_by(search_words),
        asked.FindAnagrams.answered_by(lambda it, _: finder.anagrams(it)),
        asked.ListDraws.answered_by(lambda it, _: finder.draws(it)),
        asked.FindLexicon.answered_by(lambda it, _: lexicons.find(it.name, it.player, it.for_tournament)),
        asked.ListLexicons.answered_by(lambda it, _: asyncio.to_thread(lexicons.listed, it.clubs)),
        asked.ListHolders.answered_by(lambda it, _: lexicons.holders(it.sha256)),
        asked.FetchList.answered_by(lambda it, _: lexicons.fetch(it)),
        asked.FetchListPart.answered_by(lambda it, _: lexicons.part(it.sha256, it.number)),
        asked.SaveClubList.answered_by(lambda it, _: lexicons.save(it)),
        asked.SaveServerList.answered_by(lambda it, _: lexicons.save_for_server(it)),
        asked.RemoveClubList.answered_by(lambda it, _: lexicons.remove(it.name)),
        PingDictionary.answered_by(answer_ping),
    )
