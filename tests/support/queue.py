"""Players in the queue. A test that takes a pool of its own can share a server."""

from itertools import count

from tests.support.waiting import wait_for

_seconds = count(1000)


def own_pool(**fields):
    return {"lexicon": "en", "clock": {"base_seconds": next(_seconds)}} | fields


def enter(player, pool):
    answer = player.post("/queue", pool)
    assert answer.status_code == 202, answer.text
    return answer.json()


def standing(player):
    return player.get("/queue").raise_for_status().json()


def leave(player):
    return player.request("DELETE", "/queue").raise_for_status().json()


def game_of(player):
    return wait_for(lambda: standing(player)["game"], "a match")


def meet(pool, *players):
    """Queue two players, and return the game that they get."""
    for player in players:
        enter(player, pool)
    (game,) = {game_of(player) for player in players}
    return game


def waiting_in(caller, pool):
    pools = caller.get("/pools").raise_for_status().json()["pools"]
    return sum(each["waiting"] for each in pools if each["clock"] == pool["clock"])
