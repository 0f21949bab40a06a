"""What is done on a release's server before it is captured, all through its public API."""

from tests.support.api import Caller, guest, my_turn_or_the_end, turn
from tests.support.release.playing import LONGEST, audit_of, play_on
from tests.support.waiting import wait_for
from tests.support.words import lexicon

ACCOUNTS = ("Ada", "Bo", "Chloé", "Dee", "Eve", "Fay", "Hal", "Ivy", "Mal")
GUEST, BANNED = "Gus", "Mal"
ADDED_LEXICON, INVENTED_WORD = "short", "ZZYZX"


def password_of(name):
    return f"the password of {name}"


class Scenario:
    """`games` has each game's id, by what it is an example of. `command` runs `lettrine`."""

    def __init__(self, server, command):
        self._server, self._command = server, command
        self.players = {name: self._sign_up(name) for name in ACCOUNTS} | {GUEST: guest(server, GUEST)}
        self.games = {}

    def add_lexicon(self):
        words = [INVENTED_WORD, *(word for word in lexicon("en") if len(word) <= LONGEST)]
        file = self._server.data.with_name("words.txt")
        file.write_text("\n".join(words))
        self._command("lexicon", "add", ADDED_LEXICON, file, "--language", "en")

    def finish_games(self):
        self._play_out("rated, played out", "Ada", "Bo")
        self._finish("rated, resigned", self._challenge("Bo", "Chloé", rated=True))
        self._finish("rated, resigned at turn 0", self._challenge("Chloé", "Ada", rated=True), turns=0)
        self._finish("rated, from the queue", self._match("Dee", "Eve"))
        self._finish("rated, in French", self._challenge("Ada", "Chloé", rated=True, lexicon="fr"))
        self._finish("rated, with a banned player", self._challenge("Bo", BANNED, rated=True))
        self._finish("private, resigned", self._link("Ada", GUEST, private=True))
        self._finish("resigned, before a block", self._link("Ada", "Fay"))
        self._finish("resigned, against a bot", self._link(GUEST, bots=["beginner"]))
        game, (creator,) = self._link("Bo")
        creator.post(f"/games/{game}/abort").raise_for_status()
        self.games["aborted"] = game
        audit_of(creator, game)

    def start_games(self):
        self._start("no clock", self._link("Ada", GUEST))
        self._start(
            "correspondence clock", self._link("Bo", "Chloé", lexicon="fr", clock={"days_per_turn": 3})
        )
        self._start(
            "live clock", self._link("Ada", "Bo", clock={"base_seconds": 1500, "increment_seconds": 5})
        )
        self._start("against a bot", self._link("Chloé", bots=["beginner"]))
        self._start("rated", self._challenge("Dee", "Eve", rated=True))
        self._start("added lexicon", self._link("Fay", GUEST, lexicon=ADDED_LEXICON))
        my_turn_or_the_end(self.players["Chloé"], self.games["against a bot"])
        for name, text in (("Ada", "Good luck!"), (GUEST, "Merci, à toi aussi.")):
            self._post(name, f"/games/{self.games['no clock']}/chat", {"text": text})
        self._start("not yet archived", self._challenge("Hal", "Ivy", rated=True))

    def make_offers(self):
        self.games["waiting for a player"], _ = self._link("Eve")
        self.games["created, and not joined"] = self.players["Fay"].create()
        self.games["invitation"] = self._post("Ada", "/challenges", {"name": "Dee"}).json()["id"]
        self.players["Ada"].join(self.games["invitation"])
        finished = f"/games/{self.games['rated, resigned']}"
        self._post("Bo", f"{finished}/chat", {"text": "Another?"})
        self.games["rematch"] = self._post("Bo", f"{finished}/rematch").json()["id"]
        self.players["Bo"].join(self.games["rematch"])

    def block_and_ban(self):
        self.players["Ada"].request("PUT", f"/me/blocks/{self.players['Fay'].id}").raise_for_status()
        self._command("player", "ban", BANNED)

    def finish_the_last_game(self):
        self.players["Ivy"].take(self.games["not yet archived"], turn("resign", 0))

    def _sign_up(self, name):
        player = Caller(self._server.url)
        made = player.post("/accounts", {"name": name, "password": password_of(name)}).raise_for_status()
        player.id, player.token = made.json()["id"], made.json()["token"]
        player.headers = {"Authorization": f"Bearer {player.token}"}
        return player

    def _post(self, name, path, body=None):
        return self.players[name].post(path, body).raise_for_status()

    def _link(self, *names, **game):
        return self._joined(self.players[names[0]].create(**game), names)

    def _challenge(self, sender, other, **game):
        return self._joined(
            self._post(sender, "/challenges", {"name": other} | game).json()["id"], (sender, other)
        )

    def _match(self, *names):
        for name in names:
            self._post(name, "/queue", {"lexicon": "en", "rated": True})
        return self._joined(
            wait_for(lambda: self.players[names[0]].get("/queue").json()["game"], "a match"), names
        )

    def _joined(self, game, names):
        players = [self.players[name] for name in names]
        for player in players:
            player.join(game)
        return game, players

    def _start(self, label, started, turns=4):
        self.games[label] = started[0]
        return play_on(*started, turns)

    def _finish(self, label, started, turns=2):
        game, players = started
        if self._start(label, started, turns)["status"] == "playing":
            players[-1].take(game, turn("resign", 0))
        audit_of(players[0], game)

    def _play_out(self, label, *names):
        """A game in short words can also end in skips, so it may take several."""
        for attempt in range(10):
            self._finish(label, self._challenge(*names, rated=True), turns=1000)
            if self.players[names[0]].view(self.games[label])["result"]["reason"] == "out":
                return
            self.games[f"rated, ended by skips, {attempt + 1}"] = self.games.pop(label)
        raise AssertionError("Nobody went out.")
