"""Replicas share one folder of lexicons. A list that cannot be read never makes a word invalid."""

from functools import lru_cache
from itertools import product
from string import ascii_uppercase

import structlog

from lettrine.errors import Refused, Unavailable
from lettrine.lexicons.info import LexiconInfo
from lettrine.lexicons.store import LexiconStore
from lettrine.messages.dictionary import CheckedWord, FindLexicon, ListLexicons, ListShortWords, LookUpWord
from lettrine.messages.pings import PingDictionary, answer_ping
from lettrine.rules.answers import from_lexicon
from lettrine.rules.letters import plain
from lettrine.rules.questions import CheckWords, InvalidWords
from lettrine.runtime.process import Process
from lettrine.runtime.settings import unusable_folder

log = structlog.get_logger(__name__)

LOADED_LEXICONS = 16


async def serve(process: Process) -> None:
    store = LexiconStore(process.settings.data_dir)
    try:
        store.keep_builtins()
    except OSError as error:
        raise unusable_folder(process.settings.data_dir, error) from None
    words_of = lru_cache(LOADED_LEXICONS)(store.words)

    async def check_words(question: CheckWords, _at: int) -> InvalidWords:
        try:
            return from_lexicon(question, words_of(question.lexicon_sha256))
        except (LookupError, OSError) as error:
            log.error("a game's word list is missing", cause=str(error))
            raise Unavailable("the game's word list is missing") from error

    async def find_lexicon(request: FindLexicon, _at: int) -> LexiconInfo:
        if lexicon := store.find(request.name):
            return lexicon
        names = ", ".join(lexicon.name for lexicon in store.list())
        raise Refused("not_found", f"There is no such lexicon. This server has: {names}.")

    async def look_up_word(request: LookUpWord, at: int) -> CheckedWord:
        lexicon, word = await find_lexicon(FindLexicon(request.lexicon), at), plain(request.word)
        return CheckedWord(word, not (await check_words(CheckWords(lexicon.sha256, (word,)), at)).words)

    async def list_short_words(request: ListShortWords, at: int) -> list[str]:
        words = words_of((await find_lexicon(FindLexicon(request.lexicon), at)).sha256)
        return [pair for pair in map("".join, product(ascii_uppercase, repeat=2)) if pair in words]

    async def list_lexicons(_request: ListLexicons, _at: int) -> list[LexiconInfo]:
        return store.list()

    await process.respond(
        CheckWords.answered_by(check_words),
        FindLexicon.answered_by(find_lexicon),
        LookUpWord.answered_by(look_up_word),
        ListShortWords.answered_by(list_short_words),
        ListLexicons.answered_by(list_lexicons),
        PingDictionary.answered_by(answer_ping),
    )
