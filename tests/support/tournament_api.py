"""Tournaments, as players of the public API make and play them."""

from websockets.sync.client import connect

from tests.support.api import Socket, turn
from tests.support.waiting import wait_for


class Tournament:
    """Each method takes the caller, who is the director by default."""

    def __init__(self, director, format="swiss", **terms):
        self.director = director
        made = director.post("/tournaments", {"name": "Winter open", "format": format} | terms)
        self.id = made.raise_for_status().json()["id"]
        self.path = f"/tournaments/{self.id}"

    def get(self, path="", by=None, **params):
        return (by or self.director).get(self.path + path, **params)

    def post(self, path, body=None, by=None):
        return (by or self.director).post(self.path + path, body)

    def read(self, path="", by=None, **params):
        return self.get(path, by, **params).raise_for_status().json()

    def do(self, path, body=None, by=None):
        return self.post(path, body, by).raise_for_status().json()

    def join(self, *players):
        for player in players:
            self.do("/join", by=player)
        return self

    def round(self, number):
        """Return that round once it is paired."""
        wait_for(lambda: self.read()["round"] >= number, f"round {number}")
        return self.director.insist("GET", f"{self.path}/rounds/{number}").json()

    def finished(self):
        wait_for(lambda: self.read()["status"] == "finished", "the tournament's end")
        return self.read("/standings")["players"]

    def socket(self, caller):
        address = f"{caller.url.replace('http', 'ws')}/api/v1{self.path}/live"
        return Socket(connect(address, additional_headers=caller.headers, proxy=None), caller.received)


def decide_by_resignation(pairing, players):
    """The first of its players wins. Return the view with which the game started."""
    winner, loser = (next(each for each in players if each.id == id) for id in pairing["players"])
    view = [each.join(pairing["game"]) for each in (winner, loser)][-1]
    loser.take(pairing["game"], turn("resign", 0))
    return view


def over_the_board(director, names, **terms):
    """Return a tournament over the board that has started."""
    event = Tournament(director, over_the_board=True, **terms)
    for name in names:
        event.do("/players", {"name": name})
    event.do("/start")
    return event
