"""Rooms, as players of the public API make and play them."""

import secrets

import msgspec
from websockets.sync.client import connect

from tests.support.api import Socket, guest
from tests.support.waiting import wait_for
from tests.support.words import generator

SHEET = "Club night\n1;QOATEIS;OAE;H8;6\n2;QTIS+RMN;OAES;H8;4\n"
"""In English tiles. Neither top is a word, and better moves exist."""


class Room:
    """Each method takes the caller, who is the organiser by default."""

    def __init__(self, organiser, id=None, **terms):
        self.organiser = organiser
        self.id = (
            id or organiser.post("/duplicates", {"lexicon": "en"} | terms).raise_for_status().json()["id"]
        )
        self.path = f"/duplicates/{self.id}"

    def get(self, path="", by=None, **params):
        return (by or self.organiser).get(self.path + path, **params)

    def post(self, path, body=None, by=None):
        return (by or self.organiser).post(self.path + path, body)

    def read(self, path="", by=None, **params):
        return self.get(path, by, **params).raise_for_status().json()

    def do(self, path, body=None, by=None):
        return self.post(path, body, by).raise_for_status().json()

    def join(self, *players):
        for player in players:
            self.do("/join", {"nonce": secrets.token_hex(8)}, player)
        return self

    def start(self):
        self.do("/start")
        return self.open_round()

    def open_round(self, number=1):
        """Return the view once that round or a later one is open, or the room is over."""

        def opened():
            view = self.organiser.insist("GET", self.path).json()
            is_open = view["stage"] == "open" and view["round"] >= number
            return view if is_open or view["status"] == "finished" else None

        return wait_for(opened, f"round {number}", 120)

    def close(self, number):
        self.do("/close", {"round": number})
        return self.open_round(number + 1)

    def answer(self, by, number, tiles, **more):
        return self.post("/answers", answer(number, tiles, **more), by)

    def socket(self, caller, query="after=0"):
        address = f"{caller.url.replace('http', 'ws')}/api/v1{self.path}/live?{query}"
        opened = connect(address, additional_headers=caller.headers, proxy=None, max_queue=None)
        return Socket(opened, caller.received)


def started_room(server, players=1, **terms):
    """Return a room whose first round is open, its view, and its players. The first one organises it."""
    joined = [guest(server, f"Player {number}") for number in range(players)]
    room = Room(joined[0], **terms).join(*joined)
    return room, room.start(), joined


def answer(number, tiles, **more):
    return {"id": secrets.token_hex(8), "round": number, "tiles": tiles, **more}


def short_moves(view):
    """Return the legal moves in words of up to three letters, as (score, tiles), the best first."""
    plays = generator(view["language"], 3).moves(view["board"], view["rack"], view["language"])
    found = [(play.score, msgspec.to_builtins(list(play.tiles))) for play in plays]
    return sorted(found, key=lambda each: -each[0])


def across(row, col, letters):
    return [{"row": row, "col": col + at, "letter": letter} for at, letter in enumerate(letters)]
