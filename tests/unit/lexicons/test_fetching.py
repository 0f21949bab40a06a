"""When a replica downloads a list."""

import asyncio

import pytest

from lettrine.errors import Unavailable
from lettrine.lexicons.cache import cached_file
from lettrine.lexicons.store import LexiconStore
from lettrine.lexicons.wordlist import WordList
from lettrine.messages.list_transfer import Downloaded
from lettrine.runtime.lexicon_cache import fetch_lexicon_with

WORDS = WordList.of(["AT", "TO"])


def downloads_for(data_dir, callers=1):
    asked = []

    async def download(sha256):
        asked.append(sha256)
        return Downloaded(WORDS, WORDS.compressed())

    async def fetch():
        await asyncio.gather(*[fetch_lexicon_with(download, data_dir, WORDS.sha256) for _ in range(callers)])

    asyncio.run(fetch())
    assert list(LexiconStore(data_dir).words(WORDS.sha256)) == list(WORDS)
    return len(asked)


def test_a_list_is_downloaded_once_however_many_want_it(tmp_path):
    assert (downloads_for(tmp_path, callers=5), downloads_for(tmp_path)) == (1, 0)


@pytest.mark.parametrize(
    "content",
    [None, b"", WORDS.compressed()[:-4], WordList.of(["ON"]).compressed()],
    ids=["gone", "empty", "cut", "another"],
)
def test_a_cached_file_that_is_gone_or_damaged_is_downloaded_again(tmp_path, content):
    downloads_for(tmp_path)
    path = cached_file(tmp_path, WORDS.sha256)
    path.unlink() if content is None else path.write_bytes(content)

    assert downloads_for(tmp_path) == 1


def test_a_list_that_cannot_be_cached_is_unavailable_and_not_unknown(tmp_path):
    (tmp_path / "cache").touch()

    with pytest.raises(Unavailable, match="data folder"):
        downloads_for(tmp_path)
