"""What is stored for each player beside a room's log: that they joined, and their latest answer."""

import hashlib
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from lettrine.errors import Refused
from lettrine.messages.room_views import OwnAnswer
from lettrine.messages.rooms import SendAnswer
from lettrine.rules.duplicate.decide import check_not_over, check_organiser
from lettrine.rules.duplicate.events import Entrant
from lettrine.rules.duplicate.judging import GivenAnswer
from lettrine.rules.duplicate.room import Room

MAX_PAPER_PLAYERS = 200
MAX_ANSWERS = 200
"""For one player in one round."""


class Counts(Struct, frozen=True):
    """`answered` and `final` count players, in one round."""

    players: int = 0
    paper: int = 0
    answered: int = 0
    final: int = 0

    @property
    def are_all_final(self) -> bool:
        return self.final >= self.players


class PlayerEntry(Struct, frozen=True, omit_defaults=True):
    """`at` is when `answer` arrived. `sent` has a digest of each of that round's answers, by its id's."""

    entrant: Entrant
    joined_at: int
    is_late: bool
    answer: OwnAnswer | None = None
    at: int = 0
    sent: dict[str, str] = {}

    def answer_to(self, round_number: int) -> OwnAnswer | None:
        return self.answer if self.answer and self.answer.round == round_number else None

    def counts(self, round_number: int) -> Counts:
        """Return this player's part in the room's counts."""
        answer = self.answer_to(round_number)
        return Counts(1, int(self.entrant.paper), int(answer is not None), int(bool(answer and answer.final)))

    def holds(self, sent: SendAnswer) -> bool:
        """Tell whether this answer was stored already. Refuse another one under a used id."""
        known = self.sent.get(_digest(sent.id)) if self.answer_to(sent.round) else None
        if known not in (None, _digest(sent.tiles)):
            raise Refused("id_reused", "You sent another answer with this id. Give each answer its own.")
        return known is not None


def joined_entry(
    room: Room, by: str, entrant: Entrant, existing: PlayerEntry | None, counts: Counts, at: int
) -> PlayerEntry:
    """Return the entry of a player who joins, or refuse them. A repeat changes nothing."""
    if entrant.paper:
        check_organiser(room, by)
    check_not_over(room)
    if existing:
        return existing
    if room.setup.day is not None and entrant.player != room.setup.organiser:
        raise Refused("forbidden", "Each player has their own room for the game of the day.")
    if entrant.paper and counts.paper >= MAX_PAPER_PLAYERS:
        raise Refused("game_full", f"A room takes at most {MAX_PAPER_PLAYERS} players on paper.")
    if counts.players >= room.most_players:
        raise Refused("game_full", f"This room is full: it takes {room.most_players:,}.")
    return PlayerEntry(entrant, at, is_late=room.stage != "waiting")


def check_sender(room: Room, sent: SendAnswer, entry: PlayerEntry | None) -> PlayerEntry:
    if sent.by != sent.player:
        check_organiser(room, sent.by)
        if entry is None or not entry.entrant.paper:
            raise Refused("forbidden", "The organiser answers only for the room's players on paper.")
    if entry is None:
        raise Refused("not_a_player", "Join this room before you answer.")
    return entry


def answer_of(room: Room, sent: SendAnswer, score: int | None) -> OwnAnswer:
    """In topping, an answer is final if it finds the top's score, or gives the round up by passing."""
    final = (not sent.tiles or score == room.best[0].score) if room.setup.topping else sent.final
    return OwnAnswer(sent.id, sent.round, sent.tiles, final, score)


def with_answer(entry: PlayerEntry, answer: OwnAnswer, at: int) -> PlayerEntry:
    """An answer that was held up on its way does not replace one that was sent after it."""
    earlier = entry.sent if entry.answer_to(answer.round) else {}
    # There is always room for one that ends the player's round.
    if len(earlier) >= MAX_ANSWERS + answer.final:
        detail = f"A player has {MAX_ANSWERS} answers a round, and then a final one. Your last one stands."
        raise Refused("forbidden", detail)
    entry = replace(entry, sent=earlier | {_digest(answer.id): _digest(answer.tiles)})
    return entry if earlier and at < entry.at else replace(entry, answer=answer, at=at)


def with_repeat(room: Room, entry: PlayerEntry, sent: SendAnswer) -> PlayerEntry:
    """A repeat of the latest answer can mark it final. It never takes that back, since it may be old."""
    latest = entry.answer_to(sent.round)
    if latest and latest.id == sent.id and sent.final and not room.setup.topping:
        return replace(entry, answer=replace(latest, final=True))
    return entry


def is_recorded(room: Room, sent: SendAnswer) -> bool:
    """Tell whether this is the answer that counted, in a round that has closed."""
    if not 1 <= sent.round <= len(room.rounds) or sent.by not in (sent.player, room.setup.organiser):
        return False
    counted = room.rounds[sent.round - 1].answer_of.get(sent.player)
    return counted is not None and (counted.players[sent.player], counted.tiles) == (sent.id, sent.tiles)


def unnamed_entrants(room: Room, entries: Mapping[str, PlayerEntry]) -> list[Entrant]:
    """Return the players whom no event names yet, in the order of joining. The late wait for a close."""
    waiting = [
        entry
        for player, entry in entries.items()
        if player not in room.totals and not (entry.is_late and room.stage == "starting")
    ]
    waiting.sort(key=lambda entry: (entry.joined_at, entry.entrant.player))
    return [entry.entrant for entry in waiting]


def given_answers(room: Room, entries: Mapping[str, PlayerEntry]) -> dict[str, GivenAnswer]:
    answers = {player: entry.answer_to(room.position.round) for player, entry in entries.items()}
    return {player: GivenAnswer(each.id, each.tiles) for player, each in answers.items() if each}


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]
