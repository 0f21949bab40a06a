"""A Kubernetes cluster of one node, in a container that is removed afterwards."""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.containers.images import bootstrapped
from tests.containers.stack import engine, run_in
from tests.support.tools import CHART, tool
from tests.support.waiting import wait_for

HERE = Path(__file__).parent
PACKAGES = (
    "containerd",
    "runc",
    "containernetworking-plugins",
    "iptables",
    "iproute2",
    "mount",
    "busybox-static",
)
PAUSE = "localhost/pause:test"


class Cluster:
    """`url` leads to the ingress controller. The clients run in the node, so they know no other cluster."""

    def __init__(self, node):
        self.node = node
        self.url = f"http://localhost:{node.ports['80/tcp'][0]['HostPort']}"

    def kubectl(self, *arguments):
        return run_in(self.node, "/tools/kubectl", *arguments)

    def helm(self, *arguments):
        return run_in(self.node, "/helm/helm", *arguments)

    def upgrade(self, *options):
        """Return once every pod of the new revision is ready."""
        self.helm("upgrade", "lettrine", "/chart", "--reuse-values", *options, "--wait", "--timeout", "4m")

    def get(self, kind, *options):
        return json.loads(self.kubectl("get", kind, "--output", "json", *options))["items"]

    def load(self, image):
        """Copy an image from Docker to the node."""
        ctr = ["docker", "exec", "--interactive", self.node.id, "ctr", "--namespace", "k8s.io"]
        with subprocess.Popen(["docker", "save", image], stdout=subprocess.PIPE) as saving:
            subprocess.run([*ctr, "images", "import", "-"], stdin=saving.stdout, check=True)

    def is_ready(self):
        self.node.reload()
        assert self.node.status == "running", self.node.logs().decode()
        ready = ["/tools/kubectl", "wait", "node/node", "--for", "condition=Ready", "--timeout", "5s"]
        return self.node.exec_run(ready).exit_code == 0

    def describe(self):
        """Return the pods and their last words, for a test that has failed."""
        logs = "logs --selector app.kubernetes.io/name --prefix --tail 8 --ignore-errors"
        warnings = "type=Warning,involvedObject.kind!=HorizontalPodAutoscaler,reason!=MissingClusterDNS"
        asked = ("get pods", f"get events --field-selector {warnings}", logs)
        return "".join(self.node.exec_run(f"/tools/kubectl {each}").output.decode() for each in asked)


@contextmanager
def running_cluster(network):
    """The node and its pods can reach the containers of the Docker `network`, by their addresses."""
    root = bootstrapped("node", PACKAGES, {})
    build = ["docker", "build", "--quiet", "--build-arg", f"ROOT={root}", "--tag", PAUSE, HERE / "node"]
    subprocess.run(build, check=True)
    ours = {
        HERE / "node": "/node",
        HERE: "/tests",
        CHART: "/chart",
        tool("kubernetes"): "/tools",
        tool("helm"): "/helm",
    }
    # Overlays cannot be stacked on the container's own, so these are volumes.
    volumes = ["/var/lib/containerd", "/var/lib/kubelet", "/backups"]
    node = engine().containers.create(
        root,
        "sh /node/start.sh",
        hostname="node",
        init=True,
        # What running containers takes. It is not privileged, so it has none of the host's devices.
        cap_add=["SYS_ADMIN", "NET_ADMIN", "SYS_PTRACE"],
        security_opt=["seccomp=unconfined", "apparmor=unconfined"],
        cgroupns="private",
        network=network,
        dns=["127.0.0.1"],
        ports={"80/tcp": ("127.0.0.1", None)},
        environment={"KUBECONFIG": "/etc/kubernetes/super-admin.conf"},
        tmpfs={"/run": "exec"},
        volumes=[*volumes, *[f"{outside}:{inside}:ro" for outside, inside in ours.items()]],
    )
    try:
        node.start()
        node.reload()
        cluster = Cluster(node)
        wait_for(cluster.is_ready, "the node", 180)
        cluster.load(PAUSE)
        yield cluster
    finally:
        node.remove(force=True, v=True)
