"""Cutting a container off. Packets are dropped without a word, as when a cable is pulled."""

from contextlib import contextmanager

from tests.containers.images import servers_root
from tests.containers.stack import engine


def addresses_of(*containers):
    for container in containers:
        container.reload()
    networks = [each for c in containers for each in c.attrs["NetworkSettings"]["Networks"].values()]
    return [network["IPAddress"] for network in networks if network["IPAddress"]]


@contextmanager
def cut(container, others=None):
    """Cut `container` from `others`, or else from everything. The rules are in its own namespace."""
    if others is None:
        arriving, leaving = 'iifname != "lo"', 'oifname != "lo"'
    else:
        listed = ", ".join(addresses_of(*others))
        arriving, leaving = f"ip saddr {{ {listed} }}", f"ip daddr {{ {listed} }}"
    _nft(
        container,
        f"table ip cut {{ chain arriving {{ type filter hook input priority 0; {arriving} drop; }}; "
        f"chain leaving {{ type filter hook postrouting priority 0; {leaving} drop; }}; }}",
    )
    try:
        yield
    finally:
        container.reload()
        if container.status == "running":
            _nft(container, "add table ip cut; delete table ip cut")


def _nft(container, rules):
    engine().containers.run(
        servers_root(),
        ["nft", rules],
        network_mode=f"container:{container.id}",
        cap_add=["NET_ADMIN"],
        remove=True,
    )
