"""The address at which other phones reach this machine, found by listing its interfaces."""

from contextlib import suppress
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr

EVERY_INTERFACE = "0.0.0.0"
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "tun",
    "tap",
    "utun",
    "wg",
    "tailscale",
    "hyper-v",
)


def local_addresses() -> list[str]:
    """The likeliest first: a real adapter, on a home network."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    usable = [(virtual, ip) for virtual, ip in found if not ip.is_loopback and not ip.is_link_local]
    usable.sort(key=lambda pair: (pair[0], not str(pair[1]).startswith("192.168."), not pair[1].is_private))
    return [str(ip) for _, ip in usable]


def is_this_machine_only(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost" or host.endswith(".localhost")


def root_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def address_for_phones(listening_on: str | None, opened_as: str) -> str | None:
    """`listening_on` is None under another WSGI server, where only the browser's own address is known."""
    url = urlsplit(opened_as)
    if not is_this_machine_only(url.hostname or "") and url.hostname != EVERY_INTERFACE:
        return opened_as
    if listening_on is None or is_this_machine_only(listening_on):
        return None
    hosts = local_addresses() if listening_on == EVERY_INTERFACE else [listening_on]
    if not hosts or listening_on == "::":  # That socket takes IPv6 alone, and the list is of IPv4.
        return None
    return root_url(hosts[0], url.port or 80) + url.path.lstrip("/")
