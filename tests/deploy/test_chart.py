"""What the Helm chart renders, and the values that it refuses. These need no cluster."""

import json
import subprocess

import pytest
import yaml

from lettrine.runtime.settings import Settings
from tests.support.tools import CHART, ROOT, tool

REQUIRED = {
    "image.repository": "registry.example.org/lettrine",
    "image.tag": "one",
    "stores.existingSecret": "stores",
    "ingress.host": "play.example.org",
    "networkPolicy.siteFrom": [{"podSelector": {}}],
}
URLS = {
    "stores.existingSecret": "",
    "stores.redisUrl": "redis://:sesame@store",
    "stores.busUrls": ["redis://:sesame@bus", "redis://:sesame@bus-2"],
    "stores.databaseUrl": "postgresql://lettrine:sesame@database/lettrine",
}
MONITORED = {f"monitoring.{each}.enabled": True for each in ("serviceMonitor", "prometheusRule", "dashboard")}
MONITORED["networkPolicy.metricsFrom"] = [{"podSelector": {}}]


def helm(command, values):
    options = [f"--set-json={name}={json.dumps(value)}" for name, value in (REQUIRED | values).items()]
    return subprocess.run([tool("helm") / "helm", *command, CHART, *options], capture_output=True, text=True)


def rendered(kind, values):
    """Return the objects of that kind, by name."""
    done = helm(["template", "lettrine"], values)
    assert done.returncode == 0, done.stderr
    found = [each for each in yaml.safe_load_all(done.stdout) if each and each["kind"] == kind]
    return {each["metadata"]["name"].removeprefix("lettrine-"): each for each in found}


def pods(values):
    return {name: each["spec"]["template"] for name, each in rendered("Deployment", values).items()}


def test_helm_finds_no_fault_with_everything_on():
    done = helm(["lint", "--strict"], URLS | MONITORED | {"ingress.tlsSecret": "certificate"})
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    ("values", "named"),
    [
        ({"image.tag": ""}, "/image/tag"),
        ({"stores.existingSecret": ""}, "name a Secret in stores.existingSecret"),
        (URLS | {"stores.busUrls": []}, "Set stores.busUrls"),
        (URLS | {"stores.databaseUrl": "sqlite:///file"}, "/stores/databaseUrl"),
        (URLS | {"stores.existingSecret": "stores"}, "not both"),
        ({"ingress.host": ""}, "Set ingress.host"),
        ({"networkPolicy.siteFrom": []}, "Set networkPolicy.siteFrom"),
        ({"monitoring.serviceMonitor.enabled": True}, "Set networkPolicy.metricsFrom"),
        ({"services.gaem.replicas": 3}, "gaem"),
        ({"services.bag.replicas": 9}, "services.bag has more replicas than"),
        ({"settings.LETTRINE_RATE_LIMITS": False}, "LETTRINE_RATE_LIMITS"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_missing_or_wrong_value_is_named(values, named):
    done = helm(["template", "lettrine"], values)
    assert done.returncode != 0
    assert named in done.stderr


def test_the_chart_runs_the_commands_that_compose_does():
    compose = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    commands = {name: each.get("command", "").split() for name, each in compose.items()}

    assert {name: pod["spec"]["containers"][0]["args"] for name, pod in pods({}).items()} == {
        name: command for name, command in commands.items() if command[:1] in (["lettrine"], ["celery"])
    }


def test_every_variable_is_a_setting():
    schema = json.loads((CHART / "values.schema.json").read_text())
    given = {each["name"] for pod in pods({}).values() for each in pod["spec"]["containers"][0]["env"]}

    names = {name.removesuffix("_FILE") for name in (*given, *schema["properties"]["settings"]["properties"])}
    assert names <= set(Settings.__struct_encode_fields__)


def test_passwords_are_in_the_secret_alone_and_only_two_services_get_the_databases():
    assert rendered("Secret", {}) == {}
    assert list(rendered("Secret", URLS)) == ["stores"]
    found = {name: json.dumps(pod) for name, pod in pods(URLS).items()}
    assert not [name for name, text in found.items() if "sesame" in text]
    assert {name for name, text in found.items() if "database-url" in text} == {"records", "backups"}


def test_a_new_url_replaces_the_pods():
    assert pods(URLS)["game"] != pods(URLS | {"stores.redisUrl": "redis://other"})["game"]


def test_a_service_has_either_an_autoscaler_or_a_number_of_replicas():
    values = {"services.game": {"replicas": 5, "autoscaling": {"enabled": False}}}
    replicas = {name: each["spec"].get("replicas") for name, each in rendered("Deployment", values).items()}

    assert {name: count for name, count in replicas.items() if count} == {"game": 5, "backups": 1}
    assert rendered("HorizontalPodAutoscaler", values).keys() == replicas.keys() - {"game", "backups"}


def test_no_service_but_the_gateway_can_be_reached_and_only_by_the_peers_that_are_named():
    policies = rendered("NetworkPolicy", {})

    assert policies["lettrine"]["spec"]["policyTypes"] == ["Ingress", "Egress"]
    assert {
        name: each["spec"]["ingress"] for name, each in policies.items() if "ingress" in each["spec"]
    } == {"gateway": [{"ports": [{"port": "http"}], "from": REQUIRED["networkPolicy.siteFrom"]}]}


def test_the_rules_and_the_dashboard_are_the_files_as_they_are():
    rules, dashboard = (
        (CHART / "monitoring" / name).read_text() for name in ("alerts.yml", "dashboard.json")
    )

    assert rendered("PrometheusRule", MONITORED)["lettrine"]["spec"] == yaml.safe_load(rules)
    assert rendered("ConfigMap", MONITORED)["dashboard"]["data"]["lettrine.json"].strip() == dashboard.strip()
