"""Any replica can answer for any list. One that cannot be had never makes a word invalid."""

import sys
from collections.abc import Awaitable
from itertools import product
from string import ascii_uppercase

from lettrine.dictionary.backup_ledger import hand_over_ledger
from lettrine.dictionary.contents import Contents
from lettrine.dictionary.finder import Finder
from lettrine.dictionary.folder_sync import FolderSync
from lettrine.dictionary.lexicons import Lexicons
from lettrine.dictionary.names import Names
from lettrine.dictionary.senses import Senses
from lettrine.lexicons.finder.kinds import FoundWords, checked_letters
from lettrine.lexicons.store import LexiconStore
from lettrine.messages import dictionary as asked
from lettrine.messages.pings import PingDictionary, answer_ping
from lettrine.rules.answers import from_lexicon
from lettrine.rules.letters import plain
from lettrine.rules.questions import CheckWords, InvalidWords
from lettrine.runtime.process import Process
from lettrine.runtime.settings import unusable_folder

SWITCH_SECONDS = 0.0002
"""How long a search can keep the GIL from a turn's check. By default it would be 5 ms."""


async def serve(process: Process) -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    bus, data_dir = process.bus, process.settings.data_dir
    try:
        LexiconStore(data_dir).keep_builtins()
    except OSError as error:
        raise unusable_folder(data_dir, error) from None
    names, contents = Names(process.store, bus), Contents(data_dir, bus)
    folder = FolderSync(data_dir, bus, names, contents)
    lexicons = Lexicons(data_dir, bus, names, folder)
    senses, finder = Senses(data_dir), Finder(data_dir, contents.put_on_disk)

    async def prepare() -> None:
        """`make run` and the image come with the built-in indexes. A wheel's first server builds them."""
        await finder.prepare()
        await senses.prepare()

    process.keep_running(prepare())
    process.keep_running(folder.run())
    process.keep_running(hand_over_ledger(data_dir, process.store))

    def check_words(question: CheckWords, _at: int) -> InvalidWords | Awaitable[InvalidWords]:
        """Every move asks this, so a list that is in memory answers at once."""
        words = contents.in_memory(question.lexicon_sha256)
        return load_and_check(question) if words is None else from_lexicon(question, words)

    async def load_and_check(question: CheckWords) -> InvalidWords:
        return from_lexicon(question, await contents.words(question.lexicon_sha256))

    async def look_up_word(request: asked.LookUpWord, _at: int) -> asked.CheckedWord:
        lexicon, word = await lexicons.find(request.lexicon, request.player), plain(request.word)
        valid = word in await contents.words(lexicon.sha256)
        entries = await senses.entries(lexicon.language, word, valid)
        return asked.CheckedWord(word, valid, entries or [], indexing=entries is None)

    async def list_short_words(request: asked.ListShortWords, _at: int) -> list[str]:
        words = await contents.words((await lexicons.find(request.lexicon, request.player)).sha256)
        return [pair for pair in map("".join, product(ascii_uppercase, repeat=2)) if pair in words]

    async def search_words(request: asked.SearchWords, _at: int) -> FoundWords:
        letters = checked_letters(request.kind, request.letters)
        lexicon = await lexicons.find(request.lexicon, request.player)
        return await finder.search(lexicon, request.kind, letters, request.after)

    for_operators = (
        asked.ListLexicons.answered_by(lambda it, _: lexicons.listed(it.clubs)),
        asked.FetchListPart.answered_by(lambda it, _: contents.part(it.sha256, it.number)),
        asked.SendListPart.answered_by(lambda it, _: lexicons.store_part(it)),
        asked.SaveList.answered_by(lambda it, _: lexicons.save(it.lexicon)),
        PingDictionary.answered_by(answer_ping),
    )
    process.respond_to_command_line(*for_operators)
    await process.respond(
        *for_operators,
        CheckWords.answered_by(check_words),
        asked.LookUpWord.answered_by(look_up_word),
        asked.ListShortWords.answered_by(list_short_words),
        asked.SearchWords.answered_by(search_words),
        asked.FindAnagrams.answered_by(lambda it, _: finder.anagrams(it)),
        asked.ListDraws.answered_by(lambda it, _: finder.draws(it)),
        asked.FindLexicon.answered_by(lambda it, _: lexicons.find(it.name, it.player, it.for_tournament)),
        asked.ListHolders.answered_by(lambda it, _: lexicons.holders(it.sha256)),
        asked.CheckHolder.answered_by(lambda it, _: lexicons.check_holder(it.sha256, it.club)),
        asked.RemoveClubList.answered_by(lambda it, _: lexicons.remove(it.name)),
    )
