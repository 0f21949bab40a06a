"""The images that the tests run on: stand-ins made from packages, since no registry is assumed.

Each is tagged with a digest of its recipe, so it is built once. The host's package sources, certificates
and pip settings are read at run time, and stay in these local images.
"""

import hashlib
import os
import shlex
import shutil
import ssl
import subprocess
import sys
import tempfile
from ast import literal_eval
from functools import cache
from pathlib import Path

from lettrine.cli.run.conda import installed

RECIPES = Path(__file__).with_name("stand_ins")
SUITE = "bookworm"
PYTHON = ("python3", "python3-venv", "ca-certificates", "passwd", "libstdc++6")
SERVERS = ("redis-server", "postgresql-15", "busybox", "nftables")
# From conda-forge. Debian's is older, and loses the body of a POST that it takes to a second gateway.
CADDY = "caddy==2.11.2"
CERTIFICATES = "/etc/ssl/certs/host.pem"
PIP_SETTINGS = ("index-url", "extra-index-url", "trusted-host", "proxy")


@cache
def base_images():
    """Return the Compose file's image variables. One that the caller has set is left as it is."""
    makers = {
        "PYTHON_IMAGE": _python,
        "REDIS_IMAGE": lambda: _server("redis"),
        "POSTGRES_IMAGE": lambda: _server("postgres"),
        "CADDY_IMAGE": lambda: _server("caddy", CADDY),
    }
    return {name: os.environ.get(name) or make() for name, make in makers.items()}


@cache
def servers_root():
    """Return the image under the three servers. It also has the tools that faults are made with."""
    return bootstrapped("servers", SERVERS, {})


def _python():
    trusted = os.environ.get("PIP_CERT") or ssl.get_default_verify_paths().cafile
    settings = _pip_settings() | ({"cert": CERTIFICATES} if trusted else {})
    files = {"/etc/pip.conf": "[global]\n" + "".join(f"{k} = {v}\n" for k, v in settings.items())}
    return bootstrapped(
        "python", PYTHON, files | ({CERTIFICATES: Path(trusted).read_text()} if trusted else {})
    )


def _pip_settings():
    listed = subprocess.check_output([sys.executable, "-m", "pip", "config", "list"], text=True)
    pairs = sorted((line.split("=", 1) for line in listed.splitlines()), key=lambda pair: ":env:" in pair[0])
    settings = {name.rpartition(".")[2]: literal_eval(value) for name, value in pairs}
    return {name: settings[name] for name in PIP_SETTINGS if name in settings}


def _server(name, conda_package=None):
    root = servers_root()
    tag = _tag(name, root, conda_package, [path.read_text() for path in sorted(RECIPES.iterdir())])
    if not _exists(tag):
        build = ["docker", "build", "--quiet", "--target", name, "--build-arg", f"ROOT={root}"]
        with tempfile.TemporaryDirectory() as context:
            shutil.copytree(RECIPES, context, dirs_exist_ok=True)
            if conda_package:
                shutil.copy(installed(conda_package.replace("==", "-"), conda_package) / name, context)
            subprocess.run([*build, "--tag", tag, context], check=True)
    return tag


def bootstrapped(name, packages, files):
    tag = _tag(f"debian-{name}", SUITE, packages, files)
    if _exists(tag):
        return tag
    print(f"Building {tag} from Debian's packages, once...", file=sys.stderr)
    with tempfile.TemporaryDirectory() as folder:
        options = [f"--aptopt={path}" for path in _apt_settings(Path(folder))]
        for number, (inside, text) in enumerate(files.items()):
            Path(folder, str(number)).write_text(text)
            options.append(f"--customize-hook=upload {shlex.quote(f'{folder}/{number}')} {inside}")
        archive = f"{folder}/root.tar"
        wanted = ["--quiet", "--variant=essential", f"--include={','.join(packages)}"]
        subprocess.run([_mmdebstrap(), *wanted, *options, SUITE, archive, *_apt_sources()], check=True)
        path = "ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
        subprocess.run(["docker", "import", "--change", path, archive, tag], check=True)
    return tag


def _apt_settings(folder):
    """How the host's apt fetches: its proxy, its retries, its checks."""
    dumped = subprocess.check_output(["apt-config", "dump", "--no-empty", "Acquire"], text=True)
    kept = [line for line in dumped.splitlines() if not line.startswith("Acquire::IndexTargets")]
    (folder / "apt.conf").write_text("\n".join(kept) + "\n")
    return [folder / "apt.conf"]


def _apt_sources():
    """The host's sources if it runs the same release, and otherwise mmdebstrap's own."""
    listed = [Path("/etc/apt/sources.list"), *Path("/etc/apt/sources.list.d").glob("debian.*")]
    return [path for path in listed if path.is_file() and SUITE in path.read_text()]


def _mmdebstrap():
    if not shutil.which("mmdebstrap"):
        if os.geteuid() or not shutil.which("apt-get"):
            raise RuntimeError("Install mmdebstrap, which builds the images that these tests run on.")
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-y", "-qq", "mmdebstrap"], check=True)
    return "mmdebstrap"


def _tag(name, *recipe):
    return f"lettrine-stand-in/{name}:{hashlib.sha256(repr(recipe).encode()).hexdigest()[:12]}"


def _exists(tag):
    return subprocess.run(["docker", "image", "inspect", tag], capture_output=True).returncode == 0
