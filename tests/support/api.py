"""Players of the public API, who keep every byte that they are sent."""

import json
import secrets

import httpx
import msgspec
from websockets.sync.client import connect

from tests.support.waiting import wait_for
from tests.support.words import generator

_http = httpx.Client(timeout=30, trust_env=False)


class Caller:
    """A spectator, until `sign_in`."""

    def __init__(self, url):
        self.url = url
        self.headers = {}
        self.received = []

    def sign_in(self, name):
        made = self.post("/guests", {"name": name}).raise_for_status().json()
        self.id, self.name, self.token = made["id"], made["name"], made["token"]
        self.headers = {"Authorization": f"Bearer {self.token}"}
        return self

    def sharing(self, other):
        """Become the same player as `other`."""
        self.id, self.headers = other.id, other.headers
        return self

    def request(self, method, path, headers=None, **options):
        answer = _http.request(
            method, f"{self.url}/api/v1{path}", headers=self.headers | (headers or {}), **options
        )
        _http.cookies.clear()
        self.received.append((answer.headers.multi_items(), answer.text))
        return answer

    def get(self, path, **params):
        return self.request("GET", path, params=params)

    def post(self, path, body=None):
        return self.request("POST", path, json=body)

    def create(self, **game):
        return self.post("/games", game).raise_for_status().json()["id"]

    def join(self, game, nonce=None):
        return (
            self.post(f"/games/{game}/join", {"nonce": nonce or secrets.token_hex(8)})
            .raise_for_status()
            .json()
        )

    def view(self, game, **params):
        return self.get(f"/games/{game}", **params).raise_for_status().json()

    def events(self, game, after=0):
        return self.get(f"/games/{game}/events", after=after).raise_for_status().json()["events"]

    def send(self, game, turn):
        return self.post(f"/games/{game}/turns", turn)

    def take(self, game, turn):
        return self.send(game, turn).raise_for_status().json()

    def insist(self, method, path, body=None):
        """Send the same request until its outcome is known, as the contract asks."""

        def settled():
            try:
                answer = self.request(method, path, json=body)
            except httpx.TransportError:
                return None
            return answer.status_code != 503 and answer

        return wait_for(settled, f"an answer to {path}", 60)

    def socket(self, game, query="after=0", **options):
        address = f"{self.url.replace('http', 'ws')}/api/v1/games/{game}/live?{query}"
        options = {"additional_headers": self.headers, "proxy": None, "max_queue": None} | options
        return Socket(connect(address, **options), self.received)


class Socket:
    def __init__(self, connection, received):
        self.connection = connection
        self.events = []
        self._received = received

    def __enter__(self):
        self.connection = self.connection.__enter__()
        return self

    def __exit__(self, *_):
        self.connection.close()

    def read(self):
        text = self.connection.recv(timeout=30)
        assert isinstance(text, str)
        self._received.append(((), text))
        frame = json.loads(text)
        if "version" in frame:
            self.events.append(frame)
        return frame

    def read_to(self, version):
        while not self.events or self.events[-1]["version"] < version:
            self.read()
        return self.events

    def send(self, turn):
        """Return the answer to `turn`, which may also be a raw frame."""
        self.connection.send(json.dumps(turn) if isinstance(turn, dict) else turn)
        while "version" in (frame := self.read()):
            pass
        return frame


def guest(server, name="Ada"):
    return Caller(server.url).sign_in(name)


def started(server, seats=2, **game):
    """Return a game in play, and its players in the order of their turns."""
    players = [guest(server, name) for name in ("Ada", "Bo", "Cy", "Di")[:seats]]
    game_id = players[0].create(seats=seats, **game)
    first = [player.join(game_id) for player in players][-1]["to_move"]
    return game_id, players[first:] + players[:first]


def turn(kind, number, **fields):
    return {"type": kind, "id": secrets.token_hex(8), "turn": number, **fields}


def best_turn(view):
    """Return the top move in short words, or else a swap, or else a skip."""
    if play := generator(view["language"], 4).best(view["board"], view["rack"], view["language"]):
        return turn("move", view["turn"], tiles=msgspec.json.decode(msgspec.json.encode(play.tiles)))
    return turn("swap", view["turn"], tiles=view["rack"]) if view["bag"] >= 7 else turn("skip", view["turn"])


def play(game, players, turns=1000):
    """Take that many turns, or play to the end. Return the last view."""
    by_id, view = {player.id: player for player in players}, players[0].view(game)
    for _ in range(turns):
        if view["status"] != "playing":
            break
        player = by_id[view["players"][view["to_move"]]["id"]]
        view = player.take(game, best_turn(player.view(game)))
    return view


def my_turn_or_the_end(player, game):
    def ready():
        view = player.insist("GET", f"/games/{game}").json()
        return view if view["status"] != "playing" or view["to_move"] == view["seat"] else None

    return wait_for(ready, "the bots' turns", 120)


def refusal(answer):
    """Return the status and the code of an error, which must be a well-formed problem."""
    assert answer.headers["content-type"].startswith("application/problem+json"), answer.text
    assert answer.json()["detail"]
    return answer.status_code, answer.json()["code"]
