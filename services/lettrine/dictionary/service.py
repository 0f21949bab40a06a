"""Replicas share one folder of lexicons. A list that cannot be read never makes a word invalid."""

from functools import lru_cache
from itertools import product
from string import ascii_uppercase

import structlog

from lettrine.lexicons.store import LexiconStore
from lettrine.messages.requests import DictionaryRequest, FindLexicon, ListLexicons, ListShortWords, Ping
from lettrine.rules.answers import from_lexicon
from lettrine.rules.questions import CheckWords
from lettrine.rules.refusal import Refused
from lettrine.runtime.process import Process
from lettrine.runtime.settings import unusable_folder
from lettrine.streams.connection import Unavailable

log = structlog.get_logger(__name__)

LOADED_LEXICONS = 16


async def serve(process: Process) -> None:
    store = LexiconStore(process.settings.data_dir)
    try:
        store.keep_builtins()
    except OSError as error:
        raise unusable_folder(process.settings.data_dir, error) from None
    words_of = lru_cache(LOADED_LEXICONS)(store.words)

    async def answer(request: DictionaryRequest, _at: int) -> object:
        match request:
            case CheckWords():
                try:
                    return from_lexicon(request, words_of(request.lexicon_sha256))
                except (LookupError, OSError) as error:
                    log.error("a game's word list is missing", cause=str(error))
                    raise Unavailable("the game's word list is missing") from error
            case FindLexicon():
                if lexicon := store.find(request.name):
                    return lexicon
                names = ", ".join(lexicon.name for lexicon in store.list())
                raise Refused("not_found", f"There is no such lexicon. This server has: {names}.")
            case ListShortWords():
                words = words_of(request.lexicon_sha256)
                return [pair for pair in map("".join, product(ascii_uppercase, repeat=2)) if pair in words]
            case ListLexicons():
                return store.list()
            case Ping():
                return None

    await process.respond(DictionaryRequest, answer)
