"""What an operator and a player do with a stack, in several tests."""

import re

from tests.support.api import best_turn, my_turn_or_the_end
from tests.support.waiting import wait_for
from tests.support.words import lexicon


def add_short_list(stack):
    """Add the lexicon `short`: the English words of up to four letters."""
    words = "\n".join(word for word in lexicon("en") if len(word) <= 4).encode()
    add = "cat >/tmp/words && lettrine lexicon add short /tmp/words --language en"
    stack.compose("exec", "-T", "records", "sh", "-c", add, input=words)


def backups_made(container):
    return re.findall(r"to (/backups/\S+\.zip), and checked it", container.logs().decode(errors="replace"))


def play_bot_to_the_end(player, game):
    while (view := my_turn_or_the_end(player, game))["status"] == "playing":
        player.take(game, best_turn(view))
    return view


def verdict(caller, game):
    return wait_for(lambda: caller.get(f"/games/{game}/audit").json()["report"], "the audit", 60)["verdict"]
