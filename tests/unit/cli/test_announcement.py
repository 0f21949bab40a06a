"""The addresses and the QR code that `lettrine run` prints for other machines."""

import io
import re
from ipaddress import ip_address

import psutil
import pytest
import segno

from lettrine.cli.run.addresses import Address, for_other_machines, own_addresses
from lettrine.cli.run.announcement import announce, directions

URL = "http://192.168.1.20:8000"


def at(interface, ip, has_default_route=False):
    return Address(interface, ip_address(ip), has_default_route)


def output(encoding, is_terminal):
    stream = io.TextIOWrapper(io.BytesIO(), encoding)
    stream.isatty = lambda: is_terminal
    return stream


def dark_squares(rows):
    """Read a drawing back, as a camera would see it."""
    if "\x1b[107m" in rows[0]:
        return [[int(colour == "40") for colour in re.findall(r"\x1b\[(\d+)m  ", row)] for row in rows]
    plain = [re.sub(r"\x1b\[[\d;]+m", "", row) for row in rows]
    return [[int(each not in lit) for each in row] for row in plain for lit in ("█▀", "█▄")][:-1]


LAPTOP = [
    at("lo", "127.0.0.1"),
    at("lo", "::1"),
    at("docker0", "172.17.0.1"),
    at("br-0123456789ab", "172.18.0.1"),
    at("wg0", "10.8.0.2", True),
    at("eth1", "169.254.3.4"),
    at("eth0", "10.0.0.5"),
    at("wlan0", "192.168.1.20", True),
    at("wlan0", "fe80::1", True),
    at("wlan0", "fd00::20", True),
    at("wlan0", "fd00::21", True),
]


@pytest.mark.parametrize(
    ("addresses", "version", "expected"),
    [
        (LAPTOP, 4, ["192.168.1.20", "10.0.0.5", "10.8.0.2"]),
        (LAPTOP, 6, ["fd00::20"]),
        (LAPTOP[:4], 4, []),
        ([at("br-lan", "192.168.1.1"), at("lxdbr0", "10.1.1.1")], 4, ["192.168.1.1"]),
    ],
)
def test_the_home_network_comes_first_and_containers_bridges_never(addresses, version, expected):
    assert [str(each.ip) for each in for_other_machines(addresses, version)] == expected


def test_the_addresses_found_are_this_machine_s():
    known = {each.address.partition("%")[0] for found in psutil.net_if_addrs().values() for each in found}

    assert {"127.0.0.1"} <= {str(each.ip) for each in own_addresses()} <= known


@pytest.mark.parametrize(("encoding", "is_terminal"), [("UTF-8", True), ("utf-8", False), ("ascii", True)])
def test_the_code_is_that_of_the_first_address_in_a_form_that_the_output_can_show(
    monkeypatch, encoding, is_terminal
):
    monkeypatch.setenv("TERM", "xterm")
    addresses = [at("wlan0", "192.168.1.20"), at("câble", "10.0.0.5")]

    first, second, *rows = lines = directions(addresses, 4, 8000, output(encoding, is_terminal))

    assert (first, second.split()[-1]) == (f"On other machines, open {URL}", "http://10.0.0.5:8000")
    assert dark_squares(rows) == [list(row) for row in segno.make_qr(URL).matrix_iter()]
    assert (b"\x1b" in "".join(lines).encode(encoding)) == is_terminal


def test_a_file_that_is_not_utf_8_gets_the_address_alone():
    assert directions([at("eth0", "fd00::20")], 6, 80, output("latin-1", False)) == [
        "On other machines, open http://[fd00::20]:80"
    ]


def test_a_machine_with_no_network_is_told_so():
    (line,) = directions([], 4, 8000, output("utf-8", True))

    assert "no IPv4 address" in line


@pytest.mark.parametrize(
    ("host", "shown", "says_more"),
    [("127.0.0.1", "127.0.0.1", False), ("0.0.0.0", "127.0.0.1", True), ("::", "[::1]", True)],
)
def test_the_first_line_is_the_one_that_scripts_wait_for(capsys, host, shown, says_more):
    announce(host, 8000)

    first, *more = capsys.readouterr().out.splitlines()
    assert (first, bool(more)) == (f"Lettrine is ready at http://{shown}:8000", says_more)
