"""Replicas that share no folder. The server's own dictionary is paused, so that it answers for none."""

import json
import zipfile
from contextlib import ExitStack, contextmanager
from itertools import product
from string import ascii_uppercase

from lettrine.lexicons.club_lists import ClubLists
from lettrine.lexicons.info import LexiconInfo
from lettrine.lexicons.store import LexiconStore
from lettrine.lexicons.wordlist import WordList
from tests.support.accounts import account, lettrine
from tests.support.api import Caller, guest, my_turn_or_the_end, refusal, started, turn
from tests.support.release.files import FIXTURES, unzip
from tests.support.release.scenario import ADDED_LEXICON, INVENTED_WORD
from tests.support.waiting import wait_for

PAIRS = list(map("".join, product(ascii_uppercase, repeat=2)))
"""Any two tiles make a word."""
LONG = list(map("".join, product(ascii_uppercase[:19], repeat=4)))
"""Enough for two parts."""


@contextmanager
def dictionary_in(server, folder, replicas=1):
    with server.temporary_replicas():
        for _ in range(replicas):
            server.add_replica("dictionary", LETTRINE_DATA=str(folder))
        server.wait_until_healthy()
        yield


def command(server, folder, *arguments):
    """Run it as on another machine, which knows the server's stores but has a folder of its own."""
    stores = {
        # The plain address would be recognised as that of a Redis inside another folder's `lettrine run`.
        "LETTRINE_REDIS_URL": f"{server.settings['LETTRINE_REDIS_URL']}?db=0",
        "LETTRINE_DATABASE_URL": f"sqlite:///{server.data}/records.sqlite",
    }
    done = lettrine(*arguments, "--data", folder, **stores)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def is_valid(caller, name, word):
    return caller.insist("GET", f"/lexicons/{name}/words/{word}").raise_for_status().json()["valid"]


def two_tiles(view):
    letters = view["rack"].replace("?", "")[:2]
    tiles = [{"row": 7, "col": 7 + place, "letter": letter} for place, letter in enumerate(letters)]
    return turn("move", view["turn"], tiles=tiles)


def test_a_list_reaches_replicas_with_empty_folders_which_answer_503_until_it_can(
    sacrificial_server, tmp_path
):
    server, name = sacrificial_server, "everywhere"
    (tmp_path / "words").write_text("\n".join(PAIRS + LONG))
    command(server, tmp_path / "shell", "lexicon", "add", name, tmp_path / "words", "--language", "en")
    sha256 = LexiconStore(server.data).find(name).sha256
    game, (player, _) = started(server, lexicon=name)
    move = two_tiles(player.view(game))

    with ExitStack() as stack:
        stack.enter_context(server.paused("dictionary"))
        with server.paused("records"):
            server.add_replica("dictionary", LETTRINE_DATA=str(tmp_path / "dictionary"))
            # The name is known without the database, and the words are not.
            assert player.insist("POST", "/games", {"lexicon": name}).status_code == 201
            assert player.send(game, move).status_code == 503
        assert player.insist("POST", f"/games/{game}/turns", move).status_code == 200

        stack.enter_context(server.down("workers"))
        server.add_replica("workers", LETTRINE_DATA=str(tmp_path / "workers"))
        person = guest(server)
        against_bot = person.create(lexicon=name, bots=["beginner"])
        person.join(against_bot)
        person.take(against_bot, turn("skip", my_turn_or_the_end(person, against_bot)["turn"]))
        view = my_turn_or_the_end(person, against_bot)
        person.take(against_bot, turn("resign", view["turn"]))
        server.wait_until_settled()
        exported = command(server, tmp_path / "shell", "lexicon", "export", name)

    assert max(each["score"] for each in view["players"]) > 0
    assert person.get(f"/games/{against_bot}/audit").json()["report"]["verdict"] == "verified"
    assert exported.split() == list(LexiconStore(tmp_path / "workers").words(sha256)) == sorted(PAIRS + LONG)
    command(server, tmp_path / "shell", "backup", tmp_path / "backup.zip")
    with (
        zipfile.ZipFile(tmp_path / "backup.zip") as backup,
        backup.open("tables/word_list_parts.jsonl") as rows,
    ):
        assert [row["number"] for row in map(json.loads, rows) if row["sha256"] == sha256] == [0, 1]


def test_a_releases_folder_is_taken_in_and_a_copy_of_it_undoes_nothing(server, tmp_path):
    owner, ours, stale = account(server), tmp_path / "ours", tmp_path / "stale"
    club = owner.post("/clubs", {"name": "Club"}).json()["id"]
    words = WordList.of(["QQ", "ZZZ"])
    of_club = LexiconInfo(f"{club}~ours", "en", words.sha256, len(words))
    for folder in (ours, stale):
        unzip(FIXTURES / "release-fa683d7/data.zip", folder)
    for folder in (stale, ours):
        ClubLists(folder).save(club, of_club, words.compressed())
        LexiconStore(folder).add("withdrawn", "en", ["AT"])
    first = LexiconStore(ours).find(ADDED_LEXICON)

    with server.paused("dictionary"), dictionary_in(server, ours, replicas=2):
        assert is_valid(owner, ADDED_LEXICON, INVENTED_WORD)
        wait_for((ours / "lexicons/names/.mirrored").exists, "the copy of the server's names")
        LexiconStore(ours).add(ADDED_LEXICON, "en", ["NEWER"])
        (ours / "lexicons/names/withdrawn.json").unlink()
        assert is_valid(owner, ADDED_LEXICON, "newer")
        owner.request("DELETE", f"/clubs/{club}/lexicons/ours").raise_for_status()
    with server.paused("dictionary"), dictionary_in(server, stale):
        assert not is_valid(owner, ADDED_LEXICON, INVENTED_WORD)
        for name in ("withdrawn", of_club.name):
            assert refusal(owner.insist("GET", f"/lexicons/{name}/words/at")) == (404, "not_found")
        wait_for(lambda: not LexiconStore(stale).find("withdrawn"), "the stale folder to follow")

    # The server's own dictionary has seen neither folder.
    assert is_valid(Caller(server.url), ADDED_LEXICON, "newer")
    assert INVENTED_WORD in command(server, tmp_path / "shell", "lexicon", "export", first.sha256)
    assert owner.insist("GET", f"/clubs/{club}/lexicons/ours?sha256={words.sha256}").status_code == 200
