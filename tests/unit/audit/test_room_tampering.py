"""Change any one fact of a room's log, and it fails. Change anything at all, and nothing raises."""

import random
from collections import Counter
from contextlib import suppress
from functools import cache

import pytest

from lettrine.audit.room import audit_room_log, audit_room_log_file
from lettrine.audit.saved import Saved
from lettrine.cli.replay_duplicate import duplicate_json, of_room_log
from lettrine.formats.log_file import read_room_log
from lettrine.formats.room_log import read_room_line
from lettrine.formats.unreadable import Unreadable
from tests.support.logs import as_file, as_objects
from tests.support.rooms import PlayedRoom, club_evening, few_words, sheet_of, whole_game
from tests.unit.audit.test_fuzz import with_odd_bytes, with_odd_values
from tests.unit.audit.test_tampering import holder_of, nudged, places

FREE = {"at", "salt", "organiser", "lexicon", "lexicon_sha256", "seconds", "pause_seconds", "credited_ms"}


@cache
def joker_game():
    return PlayedRoom(seed="joker", variant="7et8", joker=True).start(2).play(2).end()


@cache
def sheet_room():
    return PlayedRoom(sheet=sheet_of(whole_game(), 2)).start(2).play()


def is_free(objects, path):
    """Tell whether another value could make a room just as legal, so that only a saved hash can tell."""
    index, field, *inner = path
    if field in FREE:
        return True
    if "sheet" in objects[0] and inner[-1:] in (["nonce"], ["rejected"]):
        return field == "players"
    if field == "answers":
        # An answer's id, or the letter that a player gave to a blank.
        return inner[1] == "players" or (inner[-1] == "letter" and "blank" in holder_of(objects, path))
    return "sheet" in objects[0] and (index, field) == (0, "seeded")


def fails(played, objects, repair, saved_head=None):
    try:
        lines = [read_room_line(text) for text in as_file(objects, repair).splitlines()]
    except ValueError:
        return True
    report = audit_room_log(lines, played.words.lexicons, played.words.finder, Saved(saved_head))
    return report.verdict == "failed"


@pytest.mark.parametrize("repair", [False, True], ids=["as is", "with the chain made again"])
@pytest.mark.parametrize("room", [club_evening, joker_game, sheet_room])
def test_every_single_value_of_a_room_s_log_counts(room, repair):
    played, source = room(), random.Random(0)
    objects, head = as_objects(played.lines), played.lines[-1].hash
    assert not fails(played, objects, repair, head)
    for path in list(places(objects)):
        if repair and path[1] in ("version", "prev"):
            continue
        holder = holder_of(objects, path)
        honest = holder[path[-1]]
        holder[path[-1]] = changed(honest, source)
        needs_head = is_free(objects, path) and (repair or path[0] == len(objects) - 1)
        assert fails(played, objects, repair, head if needs_head else None), (path, holder[path[-1]])
        holder[path[-1]] = honest


def changed(value, source):
    return nudged(value, source.choice([-1, 1, 2]), source.randrange(64)) if value != "" else "E"


def test_an_answer_cannot_go_to_another_player_or_vanish_unseen():
    played = club_evening()
    for index, event in enumerate(as_objects(played.lines)):
        for place, answer in enumerate(event.get("answers", ())):
            objects = as_objects(played.lines)
            players = objects[index]["answers"][place]["players"]
            players["stranger"] = players.pop(next(iter(answer["players"])))
            assert fails(played, objects, repair=True)
            del objects[index]["answers"][place]
            assert fails(played, objects, True, played.lines[-1].hash)


@pytest.mark.parametrize("change", ["drop", "repeat", "swap"])
def test_a_room_s_log_with_a_line_dropped_repeated_or_moved_fails(change):
    played = joker_game()
    for index in range(len(played.lines) - (change == "swap")):
        objects = [fields | {"at": 0} for fields in as_objects(played.lines)]
        assert not fails(played, objects, repair=True)
        taken = objects[index] if change == "repeat" else objects.pop(index)
        if change != "drop":
            objects.insert(index + 1, taken)
        # An organiser may end the room before its last round closes.
        is_legal = change == "drop" and index == len(played.lines) - 2
        assert fails(played, objects, repair=True) != is_legal, index


def fuzz(rounds, seed):
    """Return how often each check, verdict or refusal was the outcome."""
    source, outcomes = random.Random(seed), Counter()
    for _ in range(rounds):
        played = source.choice([club_evening, joker_game, sheet_room, few_words])()
        data = source.choice([with_odd_bytes, with_odd_values, with_odd_values])(played.lines, source)
        with suppress(Unreadable):
            game = of_room_log(read_room_log(data))
            duplicate_json(game, game.turns)
        lexicons = source.choice([played.words.lexicons, lambda _: None])
        try:
            report = audit_room_log_file(data, lexicons, played.words.finder)
        except Unreadable as error:
            outcome, text = "unreadable", str(error)
        else:
            fault = report.fault
            outcome, text = (fault.check, fault.expected + fault.found) if fault else (report.verdict, "")
        assert text.isprintable()
        assert len(text) < 4000
        outcomes[outcome] += 1
    return outcomes


def test_no_damage_makes_the_reader_the_replay_or_the_audit_raise():
    assert fuzz(400, seed=1).keys() >= {"unreadable", "format", "setup", "draws", "turn_order"}
