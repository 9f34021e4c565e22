"""With made-up adapters: nothing here binds or connects."""

import io
from dataclasses import replace

import ifaddr
import pytest
import segno
from click.testing import CliRunner

from scorekeeper.cli.serve import announcement, serve
from scorekeeper.server.network import EVERY_INTERFACE, address_for_phones, local_addresses
from scorekeeper.server.settings import read_settings

LAPTOP = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "eth0": "169.254.3.3",
    "eth1": "10.0.0.5",
    "wlan0": "192.168.1.20",
    "wlan1": ("fe80::1", 0, 2),
}


@pytest.fixture(autouse=True)
def adapters(monkeypatch):
    addresses = dict(LAPTOP)
    monkeypatch.setattr(
        ifaddr,
        "get_adapters",
        lambda: [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()],
    )
    return addresses


def qr_code(url):
    code = io.StringIO()
    segno.make_qr(url).terminal(code, compact=True, border=2)
    return code.getvalue()


def test_the_home_network_comes_first_and_useless_addresses_are_left_out():
    assert local_addresses() == ["192.168.1.20", "10.0.0.5", "172.17.0.1"]


@pytest.mark.parametrize(
    ("listening_on", "opened_as", "expected"),
    [
        (EVERY_INTERFACE, "http://localhost:8000/", "http://192.168.1.20:8000/"),
        (EVERY_INTERFACE, "http://[::1]:8000/scores/", "http://192.168.1.20:8000/scores/"),
        (EVERY_INTERFACE, "http://0.0.0.0:8000/", "http://192.168.1.20:8000/"),
        (EVERY_INTERFACE, "http://10.0.0.5:8000/", "http://10.0.0.5:8000/"),
        ("10.0.0.5", "http://localhost:8000/", "http://10.0.0.5:8000/"),
        ("2001:db8::5", "http://localhost:8000/", "http://[2001:db8::5]:8000/"),
        ("127.0.0.1", "https://example.org/", "https://example.org/"),
        ("127.0.0.1", "http://127.0.0.1:8000/", None),
        ("localhost", "http://pad.localhost:8000/", None),
        (None, "http://localhost:8000/", None),
    ],
)
def test_phones_get_an_address_that_they_can_reach_or_none(listening_on, opened_as, expected):
    assert address_for_phones(listening_on, opened_as) == expected


def test_a_machine_off_the_network_says_so(adapters):
    adapters.clear()
    assert address_for_phones(EVERY_INTERFACE, "http://localhost:8000/") is None
    assert "no network address" in announcement(read_settings(), EVERY_INTERFACE, 8000)


def test_lan_listens_on_every_interface_and_prints_the_address_for_phones_with_its_qr_code(monkeypatch):
    class Unbound:
        def __init__(self, settings, host, port):
            self.host, self.port = host, port

        def run(self, when_ready):
            when_ready()

    monkeypatch.setattr("scorekeeper.server.serving.Server", Unbound)
    printed = CliRunner().invoke(serve, ["--lan"]).output
    assert printed.startswith("Scorekeeper is at http://localhost:8000/ ")
    assert f"open http://192.168.1.20:8000/ or scan:\n{qr_code('http://192.168.1.20:8000/')}" in printed
    assert "try: http://10.0.0.5:8000/" in printed


def test_the_public_address_takes_the_place_of_the_adapters():
    settings = replace(read_settings(), public_url="https://example.org/")
    assert qr_code("https://example.org/") in announcement(settings, EVERY_INTERFACE, 8000)


def test_only_a_server_on_loopback_suggests_lan():
    assert "--lan" in announcement(read_settings(), "127.0.0.1", 8000)
    assert "--lan" not in announcement(read_settings(), "10.0.0.5", 8000)


def test_the_announcement_holds_no_database_password():
    settings = read_settings(database_url="postgresql://club:hunter2@localhost/club")
    assert "hunter2" not in announcement(settings, "127.0.0.1", 8000)
