"""The address at which other people can reach this server."""

from ipaddress import IPv4Address, ip_address, ip_network
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "podman", "cni", "vmnet", "vboxnet", "hyper-v virtual")
_CONTAINER_MARKERS = (Path("/.dockerenv"), Path("/run/.containerenv"))
_CONTAINER_NETWORKS = (ip_network("172.16.0.0/12"), ip_network("10.88.0.0/15"), ip_network("10.0.2.0/24"))


def lan_addresses() -> list[str]:
    """This computer's addresses on which the server listens, the likeliest home or office one first."""
    if settings.ARCADE_IN_CONTAINER:
        return []
    contained = any(marker.exists() for marker in _CONTAINER_MARKERS)
    found = {
        IPv4Address(address.ip)
        for adapter in ifaddr.get_adapters()
        if not adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS)
        for address in adapter.ips
        if address.is_IPv4
    }
    usable = [
        address
        for address in found
        if not (address.is_loopback or address.is_link_local)
        and not (contained and any(address in network for network in _CONTAINER_NETWORKS))
        and settings.ARCADE_LISTENING_ON in ("0.0.0.0", "::", str(address))
    ]
    usable.sort(key=lambda address: (not address.is_private, not str(address).startswith("192.168."), address))
    return [str(address) for address in usable]


def is_this_computer(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def link_origins(request: HttpRequest) -> list[str] | None:
    """Where invitation links may point, best first. None means the page's own origin."""
    if settings.ARCADE_PUBLIC_URL:
        return [settings.ARCADE_PUBLIC_URL]
    page = urlsplit(f"//{request.get_host()}")
    if not is_this_computer(page.hostname or ""):
        return None
    port = f":{page.port}" if page.port else ""
    return [f"http://{address}{port}" for address in lan_addresses()]
