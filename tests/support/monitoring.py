"""The queries of the alert rules and of the dashboard."""

import json

import yaml

from tests.support.tools import CHART

ALERTS = CHART / "monitoring/alerts.yml"


def alert_rules():
    return [rule for group in yaml.safe_load(ALERTS.read_text())["groups"] for rule in group["rules"]]


def dashboard_queries():
    panels = json.loads((CHART / "monitoring/dashboard.json").read_text())["panels"]
    return [target["expr"] for panel in panels for target in panel["targets"]]


def all_queries():
    return [*[rule["expr"] for rule in alert_rules()], *dashboard_queries()]
