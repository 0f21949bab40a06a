"""The alert rules and the dashboard, as Debian's promtool finds them."""

import json
import re
import subprocess

from tests.containers.images import bootstrapped
from tests.support.monitoring import ALERTS, alert_rules, all_queries, dashboard_queries
from tests.support.tools import ROOT

CASES = ROOT / "tests/deploy/alerts_test.yml"


def promtool(*arguments, given=None):
    image = bootstrapped("prometheus", ("prometheus",), {})
    run = [
        "docker",
        "run",
        "--rm",
        "--interactive",
        "--network",
        "none",
        "--volume",
        f"{ROOT}:{ROOT}:ro",
        image,
    ]
    return subprocess.run([*run, "promtool", *arguments], input=given, text=True).returncode


def test_the_rules_are_well_formed():
    assert promtool("check", "rules", ALERTS) == 0


def test_each_rule_fires_when_it_should_and_not_otherwise():
    assert promtool("test", "rules", CASES) == 0


def test_each_rule_has_a_case_and_a_row_in_the_docs():
    names = {rule["alert"] for rule in alert_rules()}
    for path in (CASES, ROOT / "docs/operators/monitoring.md"):
        assert set(re.findall(r"Lettrine[A-Z]\w+", path.read_text())) == names


def test_the_dashboards_queries_parse():
    queries = [re.sub(r"\$__(rate_interval|range)", "5m", query) for query in dashboard_queries()]
    rules = [{"record": f"query_{number}", "expr": query} for number, query in enumerate(queries)]

    given = json.dumps({"groups": [{"name": "dashboard", "rules": rules}]})
    assert promtool("check", "rules", "/dev/stdin", given=given) == 0


def test_only_a_gateways_own_figures_are_added_up():
    assert all("lettrine_gateway_" in query for query in all_queries() if re.search(r"\bsum\b", query))
