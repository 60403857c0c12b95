"""A server with several addresses, in network namespaces of its own."""

import json
import os
import sys
from contextlib import contextmanager

import pytest

from programs import CHICANE, run
from venue import Venue, report_of, start, wait_for

FETCH = "import sys, urllib.request as web; " \
        "print(web.build_opener(web.ProxyHandler({})).open(sys.argv[1]).read().decode())"


class Machine:
    """A network namespace, which lasts as long as its sleeping process."""

    def __init__(self, *unshare):
        self.process = start(*unshare, "sleep", 600)
        wait_for(lambda: os.readlink(f"/proc/{self.process.pid}/exe").endswith("sleep"), "the namespace")
        self.prefix = "nsenter", "--preserve-credentials", "-U", "-n", "-t", self.process.pid

    def ip(self, *commands):
        for command in commands:
            done = run(*self.prefix, "ip", *command.split())
            assert done.returncode == 0, done.stderr


@contextmanager
def arcade_lan():
    """The server's first interface is a container bridge, then comes its uplink, then the guests' LAN."""
    server = Machine("unshare", "-rn")
    guest = Machine(*server.prefix, "unshare", "-n")
    try:
        for name, address in ("docker0", "172.17.0.1/16"), ("uplink", "10.1.0.2/24"):
            server.ip(f"link add {name} type veth peer name {name}-end", f"addr add {address} dev {name}",
                      f"link set {name} up", f"link set {name}-end up")
        server.ip("link set lo up", "route add default via 10.1.0.1",
                  f"link add lan type veth peer name wifi netns {guest.process.pid}",
                  "addr add 10.2.0.1/24 dev lan", "addr add 10.2.0.2/24 dev lan", "link set lan up")
        guest.ip("addr add 10.2.0.50/24 dev wifi", "link set wifi up")
        yield server, guest
    finally:
        for machine in guest, server:
            machine.process.kill()
            machine.process.wait()


@pytest.fixture
def lan(tmp_path):
    with arcade_lan() as (server, guest), Venue(tmp_path, prefix=server.prefix, bind="0.0.0.0") as venue:
        yield venue, server, guest


def status(venue, server, flag):
    return run(*server.prefix, CHICANE, "status", "--data", venue.data, flag).stdout


def test_one_guest_plays_on_both_of_the_servers_addresses_at_once(lan):
    venue, _, guest = lan
    groups = [venue.start_bots("--server", f"10.2.0.{n}:{venue.port}", "--room", n, "--count", 1,
                               "--seconds", 2, prefix=guest.prefix) for n in (1, 2)]
    assert [len(report_of(bots)["bots"]) for bots in groups] == [1, 1]


def test_the_address_that_is_given_out_is_on_the_default_route_until_guests_show_a_better_one(lan):
    venue, server, guest = lan

    def hosts():
        return json.loads(status(venue, server, "--json"))["hosts"]

    wait_for(lambda: hosts() == ["10.1.0.2", "10.2.0.1", "10.2.0.2", "172.17.0.1"], "the links to be up")
    venue.start_bots("--server", f"10.2.0.1:{venue.port}", "--room", "Hall", "--count", 1, "--seconds", 600,
                     prefix=guest.prefix)
    wait_for(lambda: hosts()[0] == "10.2.0.1", "the guests' network to come first")
    assert status(venue, server, "--sign-in").startswith(f"https://10.2.0.1:{venue.http_port}/console/#key=")
    asked = f"http://127.0.0.1:{venue.http_port}/watch/host"
    for_tv = run(*server.prefix, sys.executable, "-c", FETCH, asked)
    assert json.loads(for_tv.stdout) == {"host": "10.2.0.1"}
