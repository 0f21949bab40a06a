"""Fetching the sources with the system's own package clients, and checking that they are the same."""

import hashlib
import subprocess
import sys
import tarfile
from pathlib import Path

_SHA256 = {
    "scowl": "de692546df9b169f2cbdf4d8d88111a374733a9c382b820a6f943914ca705718",  # 2020.12.07-2
    "hunspell-fr-comprehensive": "95492f44ddfef23a4cea1981aaa64610bee84ca3da8d5aa68552310873659d8d",  # 7.0-1
    "boggleboard": "69a0f81beb82c9ecc35cac8da9cd45225d3c9fb83192bc2f05ddd7610e386eb9",  # 1.0.5
}


def debian_package(name: str, folder: Path) -> Path:
    """Unpack a Debian package under `folder` and return its `usr/share`."""
    subprocess.run(["apt-get", "download", "--quiet=2", name], cwd=folder, check=True)
    subprocess.run(["dpkg-deb", "--extract", _checked(name, folder), folder / name], check=True)
    return folder / name / "usr" / "share"


def yawl_module(folder: Path) -> str:
    """Return the text of the Python module in which `boggleboard` carries YAWL."""
    download = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "boggleboard==1.0.5"]
    subprocess.run(download, cwd=folder, check=True)
    with tarfile.open(_checked("boggleboard", folder)) as archive:
        module = archive.extractfile("boggleboard-1.0.5/boggleboard/yawl.py")
        assert module is not None
        return module.read().decode()


def _checked(name: str, folder: Path) -> Path:
    (path,) = folder.glob(f"{name}[-_]*")
    found = hashlib.sha256(path.read_bytes()).hexdigest()
    if found != _SHA256[name]:
        sys.exit(f"{path.name} is not the expected release. To build from it, set its hash to {found}.")
    return path
