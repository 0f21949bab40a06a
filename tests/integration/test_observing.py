"""Metrics and logs."""

import json
import re

import httpx
from prometheus_client.parser import text_string_to_metric_families

from tests.support.api import best_turn, started, turn
from tests.support.monitoring import all_queries
from tests.support.server import free_port, is_healthy
from tests.support.tools import ROOT
from tests.support.waiting import wait_for


def scrape(server, **headers):
    return httpx.get(f"{server.url}/metrics", headers=headers, trust_env=False)


def samples(server):
    families = text_string_to_metric_families(scrape(server).text)
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


def test_metrics_count_turns_audits_and_work_that_waits(server):
    server.wait_until_settled()
    before = samples(server)
    game, (first, _) = started(server)

    with server.paused("workers"):
        first.take(game, turn("resign", 0))
        now = samples(server)

    assert now["lettrine_turn_seconds_count",] > before["lettrine_turn_seconds_count",]
    assert now["lettrine_group_lag", "work:audit"] == 1
    assert ("lettrine_dead_letters",) in now
    audited = ("lettrine_games_audited_total",)
    wait_for(lambda: samples(server)[audited] > before[audited], "the audit to be counted")


def test_the_alerts_the_dashboard_and_the_docs_name_what_a_server_exports(server):
    def named(*texts):
        return set(re.findall(r"lettrine_\w+\w(?![\w*])", " ".join(texts)))

    def families(names):
        return {re.sub(r"_(bucket|count|sum)$", "", name) for name in names}

    exported = {name for name, *_ in samples(server)}
    documented = named((ROOT / "docs/operators/monitoring.md").read_text())

    assert named(*all_queries()) <= exported
    assert families(documented) == families(exported)


def test_a_gateway_stays_ready_and_gives_metrics_while_no_game_can_be_played(server):
    assert samples(server)["lettrine_playable",] == 1

    with server.paused("bag"):
        assert samples(server)["lettrine_playable",] == 0
        assert httpx.get(f"{server.url}/ready", trust_env=False).status_code == 200


def test_with_a_port_of_their_own_metrics_are_served_on_no_other(server):
    ports = {"LETTRINE_PORT": str(free_port()), "LETTRINE_METRICS_PORT": str(free_port())}
    site, own = (f"http://127.0.0.1:{port}" for port in ports.values())
    server.add_replica("gateway", **ports)
    wait_for(lambda: is_healthy(site), "another gateway")

    assert httpx.get(f"{site}/metrics", trust_env=False).status_code == 404
    from_afar = {"X-Forwarded-For": "192.0.2.1"}
    assert httpx.get(f"{own}/metrics", headers=from_afar, trust_env=False).status_code == 200


def test_metrics_are_not_served_through_a_proxy(server):
    assert scrape(server, **{"X-Forwarded-For": "127.0.0.1"}).status_code == 404


def test_one_id_follows_a_turn_through_the_logs_and_a_token_opens_the_metrics(limited_server):
    server = limited_server
    game, (first, _) = started(server, seed="demo")

    def services_under(answer):
        lines = [line for line in server.log.read_text().splitlines() if '"trace"' in line]
        trace = answer.headers["X-Request-Id"]
        return {record["service"] for record in map(json.loads, lines) if record["trace"] == trace}

    moved = first.send(game, best_turn(first.view(game)))
    resigned = first.send(game, {"type": "resign", "id": "r"})
    server.wait_until_settled()

    assert services_under(moved) >= {"game", "dictionary", "scoring", "bag"}
    assert "records" in services_under(resigned)
    assert scrape(server).status_code == 404
    assert scrape(server, Authorization="Bearer sesame").status_code == 200
