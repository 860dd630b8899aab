"""The address at which the rest of the household reaches this machine."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from trivet.settings import Settings


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_every_address(host: str) -> bool:
    try:
        return ip_address(host).is_unspecified
    except ValueError:
        return False


def address_for_others(settings: Settings, opened_at: str, client: str = "localhost") -> str:
    """The start of a link for another device, for someone who has Trivet open at `opened_at`.

    Whoever runs `up --host 0.0.0.0` opens it on loopback, and a link to loopback would not work on a phone.
    In a container the `client` is not on loopback, and the container's own address would be of no use to it.
    """
    if settings.base_url:
        return settings.base_url
    at_the_machine = is_loopback(client) and is_loopback(urlsplit(opened_at).hostname or "")
    if at_the_machine and is_every_address(settings.host) and (lan := lan_address()):
        return f"http://{lan}:{settings.port}"
    return opened_at.rstrip("/")


def lan_address() -> str | None:
    """This machine's likeliest address on the home network. Sends nothing."""
    import psutil

    states = psutil.net_if_stats()
    found = [
        (name.startswith(("docker", "br-", "veth", "virbr", "bridge", "tun", "utun")), address.address)
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if address.family == socket.AF_INET and name in states and states[name].isup
    ]
    usable = [
        (virtual, not text.startswith("192.168."), text)
        for virtual, text in found
        if not (ip_address(text).is_loopback or ip_address(text).is_link_local)
    ]
    return min(usable)[-1] if usable else None
