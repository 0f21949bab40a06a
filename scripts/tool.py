"""Print the `bin` folder of a development tool from conda-forge, installing it the first time."""

import sys

from lettrine.cli.run.conda import installed

TOOLS = {
    "web-checkers": ("biome 2.4.*", "typescript 5.9.*"),
    "docker-compose": ("docker-compose 2.40.*",),
    "geckodriver": ("geckodriver 0.37.*",),
    "helm": ("kubernetes-helm 4.*",),
    "kubernetes": (
        "kubernetes-server 1.34.*",
        "kubernetes-node 1.34.*",
        "kubernetes-client 1.34.*",
        "etcd",
        "traefik 3.*",
    ),
}

if __name__ == "__main__":
    print(installed(sys.argv[1], *TOOLS[sys.argv[1]]))
