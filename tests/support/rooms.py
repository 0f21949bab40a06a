"""Honest duplicate rooms, played with the rules alone, as chained lines."""

import random
from functools import cache

from lettrine.formats.log_file import write_log
from lettrine.formats.room_log import RoomLine
from lettrine.lexicons.wordlist import WordList
from lettrine.rules import bag
from lettrine.rules.answers import from_lexicon
from lettrine.rules.board import PREMIUMS, Tile
from lettrine.rules.duplicate import dealing, events
from lettrine.rules.duplicate.evolve import begin, evolve
from lettrine.rules.duplicate.judging import GivenAnswer, judged, judging_of, round_closed
from lettrine.rules.duplicate.questions import answer_scores, drawn_rack
from lettrine.rules.duplicate.tops import ScoredMove, best_among
from lettrine.rules.duplicate.variants import VARIANTS
from lettrine.rules.tiles import TILE_SETS
from tests.support.logs import START
from tests.support.plain_moves import PlainGenerator
from tests.support.words import lexicon


class Words:
    """A word list, with an audit's `lexicons` and `finder` for it. The finder is the plain generator."""

    def __init__(self, words):
        self.list = WordList.of(words)
        self._generator = PlainGenerator(self.list)
        # Tests audit the same rounds again and again.
        self.finder = cache(self.finder)

    def lexicons(self, sha256):
        return self.list if sha256 == self.list.sha256 else None

    def finder(self, question):
        variant = VARIANTS[question.variant]
        moves = [
            ScoredMove(tiles, score + variant.bonuses.get(len(tiles), 0))
            for tiles, score in self._generator.moves(question.board, question.rack, question.language)
            if len(tiles) <= variant.most_laid
        ]
        allowed = [move for move in moves if question.at_most is None or move.score <= question.at_most]
        return best_among(allowed, question.round)


@cache
def short_words(longest=3):
    return Words(word for word in lexicon("fr") if len(word) <= longest)


class PlayedRoom:
    """Writes a room's log as the server does. `terms` are fields of `RoomCreated`."""

    def __init__(self, words=None, seed="0", **terms):
        self.words = words or short_words()
        self.seed = bag.chosen_seed(seed)
        self.at = START
        language, room = terms.get("language", "fr"), terms.get("room", "room-1")
        usual = {
            "room": room,
            "organiser": "olga",
            "lexicon": "short",
            "lexicon_sha256": self.words.list.sha256,
            "language": language,
            "tiles": TILE_SETS[language],
            "board": PREMIUMS,
            "bag": bag.ALGORITHM,
            "commitment": bag.commitment(room, self.seed),
            "seeded": False,
            "variant": "standard",
        }
        setup = events.RoomCreated(**usual | terms)
        self.lines = [RoomLine.write(setup, 1, None, self.at)]
        self.room = begin(setup, self.at)
        self._random = random.Random(seed)

    def add(self, event, after_ms=0):
        self.write(event, after_ms)
        self.room = evolve(self.room, event, self.at)
        return self

    def write(self, event, after_ms=0):
        """Add a line without applying it, for an event that the rules may not allow."""
        self.at += after_ms
        self.lines.append(RoomLine.write(event, len(self.lines) + 1, self.lines[-1].hash, self.at))
        return self

    def start(self, players=3, paper=0):
        """The players are `p0`, `p1` and so on, with the nonces `n0`, `n1`; then `paper0`."""
        entrants = [events.Entrant(f"p{n}", f"n{n}") for n in range(players)]
        entrants += [events.Entrant(f"paper{n}", paper=True) for n in range(paper)]
        return self.add(events.StartCalled(), 5000).add(events.RoomStarted(tuple(entrants)), 3)

    def open(self):
        """Open the next round, or end the room if there is none."""
        room, position = self.room, None
        if dealing.is_out(room):
            return self.end("out")
        while position := self._next_rack(position):
            best = self.words.finder(dealing.moves_question(room, position))
            if opened := dealing.round_opened(room, position, best):
                return self.add(opened, max(0, room.opens_at - self.at))
        return self.end("no_move")

    def stop(self, reason=None):
        """By default, wait for the clock if there is one, and else for everybody's final answer."""
        closes_at = self.room.closes_at
        reason = reason or ("time" if closes_at else "answered")
        after_ms = closes_at - self.at if reason == "time" else 700
        return self.add(events.AnswersStopped(self.room.position.round, reason), after_ms)

    def await_paper(self):
        return self.add(events.PaperAwaited(self.room.position.round), self.room.closes_at - self.at)

    def close(self, answers=None, late=()):
        """`answers` are tiles by player. By default, everybody answers, well or badly."""
        room = self.room
        if answers is None:
            answers = {
                player: self.any_answer() for player in [*room.totals, *[each.player for each in late]]
            }
        number = room.position.round
        judging = judging_of(room, {who: GivenAnswer(f"a{number}", tiles) for who, tiles in answers.items()})
        invalid = from_lexicon(judging.check_words, self.words.list)
        scores = answer_scores(judging.score_answers)
        return self.add(round_closed(room, late, judged(room, judging, invalid, scores)), 4)

    def play(self, rounds=200):
        """Play so many rounds, or until the room ends."""
        for _ in range(rounds):
            if self.open().room.stage == "over":
                break
            self.stop().close()
        return self

    def end(self, reason="organiser", after_ms=10):
        return self if self.room.ending else self.add(events.RoomEnded(reason, self.seed.hex()), after_ms)

    def any_answer(self):
        """Return one of the best moves, a pass, or the rack's tiles at random on a good move's squares."""
        setup, chance = self.room.setup, self._random.random()
        move = self._random.choice(self.room.best).tiles
        if chance < 0.1:
            return ()
        return move if chance < 0.7 or setup.checked or setup.topping else self.scrambled(move)

    def scrambled(self, move):
        faces = self._random.sample(self.room.position.rack, len(move))
        return tuple(
            Tile(tile.row, tile.col, face.replace("?", "W"), face == "?")
            for tile, face in zip(move, faces, strict=True)
        )

    def download(self):
        return write_log([line.text for line in self.lines], {who: who.title() for who in self.room.totals})

    def _next_rack(self, unplayable):
        if self.room.setup.sheet:
            return dealing.sheet_position(self.room)
        return drawn_rack(dealing.rack_question(self.room, unplayable), self.seed)


def sheet_of(played, rounds=None):
    """Return the sheet of a room's first rounds."""
    return tuple(
        events.SheetRound(each.position.rack, each.best[0], bool(each.position.rejected))
        for each in played.room.rounds[:rounds]
    )


@cache
def club_evening():
    """Return four rounds of 17 players or more, with every type of event, a solo and late players."""
    played = PlayedRoom(seed="club", seconds=60, pause_seconds=5).start(17)
    top = played.open().room.best[0].tiles
    played.stop().close({"p0": top, "p1": (), "p2": (), "p4": played.scrambled(top)})
    played.open().add(events.RoomPaused(), 2000).add(events.RoomResumed(), 90_000)
    played.add(events.TimeCredited(3000), 3000).stop()
    played.close(
        {"late": played.room.best[0].tiles, "p0": played.room.best[0].tiles}, [events.Entrant("late")]
    )
    played.open().stop("answered").close()
    played.open().await_paper().stop("organiser")
    played.close({"pen": played.room.best[1].tiles}, [events.Entrant("pen", paper=True)])
    return played.end()


@cache
def whole_game():
    """Return a room that is played until its tiles run out."""
    return PlayedRoom(seed="whole").start(2).play()


@cache
def few_words():
    """Return a room whose lexicon is so small that racks have no move, until that ends the game."""
    return PlayedRoom(Words(["LE", "LA", "AS", "ES", "ET"]), seed="few").start(2).play()
