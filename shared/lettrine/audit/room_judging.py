"""Judging a round's answers again. Of each, only the player, the id and the tiles are taken."""

from collections.abc import Container

from lettrine.audit.mismatch import Mismatch, difference, spelled_out
from lettrine.audit.room_moves import check_board_order, placed
from lettrine.errors import Refused
from lettrine.rules.answers import from_lexicon
from lettrine.rules.duplicate.events import JudgedAnswer, RoundClosed
from lettrine.rules.duplicate.judging import GivenAnswer, Judging, judged, judging_of, round_closed
from lettrine.rules.duplicate.questions import answer_scores
from lettrine.rules.duplicate.room import Room
from lettrine.rules.questions import InvalidWords


def check_closed(room: Room, recorded: RoundClosed, words: Container[str] | None) -> None:
    """With no `words`, the log is believed about which words are invalid, if it says the same to all."""
    judging = _judging(room, recorded)
    if words is None:
        claimed = {word for answer in recorded.answers for word in answer.invalid_words}
        invalid = InvalidWords(tuple(claimed.intersection(judging.check_words.words)))
    else:
        invalid = from_lexicon(judging.check_words, words)
    if invalid.words and (room.setup.checked or room.setup.topping):
        found = ", ".join(sorted(invalid.words))
        raise Mismatch("words", "only valid words, since this room refuses the others", found)

    scores = answer_scores(judging.score_answers)
    _check_top_unbeaten(room, judging, set(invalid.words), scores)
    closed = round_closed(room, recorded.late, judged(room, judging, invalid, scores))
    if closed != recorded:
        _check_each_answer(closed.answers, recorded.answers)
        raise Mismatch("scores", *difference(closed, recorded)[1:])


def _judging(room: Room, recorded: RoundClosed) -> Judging:
    late = {each.player for each in recorded.late}
    given: dict[str, GivenAnswer] = {}
    for answer in recorded.answers:
        check_board_order(answer.tiles)
        if not answer.players:
            raise Mismatch("turn_order", "a player for each answer", f"none for {spelled_out(answer.tiles)}")
        for player, answer_id in answer.players.items():
            if player not in room.totals and player not in late:
                raise Mismatch("turn_order", "answers from the room's players", f"one from {player!r}")
            if player in given:
                raise Mismatch("turn_order", "one answer a player", f"two from {player!r}")
            given[player] = GivenAnswer(answer_id, answer.tiles)
    try:
        return judging_of(room, given)
    except Refused:
        # Only now is it worth finding which answer that was.
        for answer in recorded.answers:
            if answer.tiles:
                placed(room.variant, room.position, answer.tiles)
        raise


def _check_top_unbeaten(room: Room, judging: Judging, invalid: set[str], scores: list[int]) -> None:
    """Judging caps a score at the top's, which would hide a false top from an audit with no finder."""
    top = room.best[0].score
    for made, score in zip(judging.words.values(), scores, strict=True):
        if score > top and not room.setup.sheet and invalid.isdisjoint(word.text.upper() for word in made):
            raise Mismatch("tops", f"no answer above the top's {top}", f"{made[0].text} for {score}")


def _check_each_answer(right: tuple[JudgedAnswer, ...], recorded: tuple[JudgedAnswer, ...]) -> None:
    by_tiles = {answer.tiles: answer for answer in right}
    for found in recorded:
        expected, move = by_tiles[found.tiles], spelled_out(found.tiles) or "a pass"
        if found.invalid_words != expected.invalid_words:
            one, other = (", ".join(each.invalid_words) or "none" for each in (expected, found))
            raise Mismatch("words", f"as the invalid words of {move}, {one}", other)
        if found.score != expected.score:
            raise Mismatch("scores", f"{expected.score} for {move}", str(found.score))
    if right != recorded:
        raise Mismatch("scores", "each move once, the best first", "the answers in another order")
