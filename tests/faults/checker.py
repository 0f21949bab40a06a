"""Holding what the server kept against what the clients were told."""

import hashlib
import json
from collections import Counter
from contextlib import suppress

from lettrine.audit.log import audit_log
from lettrine.formats.log import read_line
from lettrine.streams import keys
from tests.containers.stack import redis
from tests.faults import rooms, tournaments
from tests.faults.ledger import Finding
from tests.faults.recount import recount
from tests.support.api import Caller
from tests.support.logs import built_in
from tests.support.waiting import wait_for

EVENTS = {"move": "moved", "swap": "swapped", "skip": "skipped", "resign": "resigned"}
SLACK_SECONDS = 0.5


def check(stack, ledger, settle_seconds=120):
    """Return every finding. The load must have finished."""
    stack.wait_until_playable()
    with suppress(TimeoutError):
        wait_for(lambda: not any(_unsettled(stack, ledger)), "the archive and the audits", settle_seconds)
    findings, logs = [*ledger.findings, *_unsettled(stack, ledger)], {}
    for played in ledger.games:
        texts = _log_of(stack, "games", keys.GAMES, played.game)
        logs[played.game] = [json.loads(text) for text in texts]
        events = logs[played.game]
        found = (
            *_turns(played, events),
            *_clocks(ledger, played, events),
            *_sockets(played, texts),
            *_audit(texts),
        )
        findings += [Finding(kind, played.game, detail) for kind, detail in found]
    for played in ledger.rooms:
        texts = _log_of(stack, "duplicates", keys.ROOMS, played.game)
        found = (*rooms.findings_in(ledger, played, texts), *_sockets(played, texts))
        findings += [Finding(kind, played.game, detail) for kind, detail in found]
    for played in ledger.tournaments:
        events = [json.loads(text) for text in _log_of(stack, "tournaments", keys.TOURNAMENTS, played.id)]
        standings = (
            Caller(stack.url).insist("GET", f"/tournaments/{played.id}/standings").json().get("players", [])
        )
        found = tournaments.findings_in(played, events, standings, logs)
        findings += [Finding(kind, played.id, detail) for kind, detail in found]
    return findings + [Finding("ratings", "", detail) for detail in recount(stack, logs)]


def _unsettled(stack, ledger):
    """Each game and room must have been archived, audited by the server, and let go by Redis."""
    archived = "SELECT id FROM games UNION SELECT id FROM rooms"
    rows = stack.sql(f"SELECT id, verdict FROM ({archived}) archived LEFT JOIN audits ON game = id")
    verdicts = {row["id"]: row["verdict"] for row in rows}
    streams = {keys.stream_in(key) for node in stack.primaries() for key in redis(node, "KEYS", "*events:*")}
    for game in (played.game for played in (*ledger.games, *ledger.rooms)):
        if game not in verdicts or game in streams:
            yield Finding("stuck", game, "it has not moved to the archive")
        elif verdicts[game] != "verified":
            yield Finding("audit", game, f"the server's verdict is {verdicts[game]}")


def _log_of(stack, route, named, game):
    """Return the lines as a player downloads them, or else as Redis has them."""
    answer = Caller(stack.url).get(f"/{route}/{game}/log")
    if answer.is_success:
        return [text for text in answer.content.splitlines() if "version" in json.loads(text)]
    stored = redis(stack.primaries()[0], "XRANGE", named.events(game), "-", "+")
    return [fields[1].encode() for _, fields in stored]


def _turns(played, events):
    taken = [event for event in events if event["type"] in EVENTS.values()]
    for (seat, turn_id), count in Counter((event["seat"], event["id"]) for event in taken).items():
        if count > 1:
            yield "doubled", f"seat {seat}'s {turn_id} is in the log {count} times"
    logged = [(event["seat"], event["id"], event["type"], _tiles(event)) for event in taken]
    places = []
    for seat, turn in played.acknowledged:
        told = (seat, turn["id"], EVENTS[turn["type"]], _tiles(turn))
        if told in logged:
            places.append(logged.index(told))
        else:
            yield "lost", f"seat {seat}'s {turn['id']} was acknowledged, and is not in the log"
    if places != sorted(places):
        yield "order", "the log has the turns in another order than they were acknowledged in"
    if not events or events[-1]["type"] != "game_ended":
        yield "stuck", "its log has no end"


def _clocks(ledger, played, events):
    charged, had = sum(event.get("charged_ms", 0) for event in events) / 1000, ledger.time_to_think(played)
    played.flagged = any(event["type"] == "forfeited" for event in events)
    if charged > had + SLACK_SECONDS:
        kind = "unfair flag" if played.flagged else "overcharged"
        yield kind, f"its players were charged {charged:.1f} s, and had at most {had:.1f} s"


def _tiles(turn):
    tiles = turn.get("tiles", "")
    if isinstance(tiles, str):
        return sorted(tiles)
    return sorted((tile["row"], tile["col"], tile["letter"], tile.get("blank", False)) for tile in tiles)


def _sockets(played, texts):
    logged = [(version, hashlib.sha256(text).hexdigest()) for version, text in enumerate(texts, 1)]
    for heard in played.heard:
        if heard != logged:
            yield "socket", f"a socket's {len(heard)} events are not the log's {len(logged)}"


def _audit(texts):
    if texts and (report := audit_log([read_line(text) for text in texts], built_in)).verdict != "verified":
        yield "audit", str(report.fault or report.unchecked)
