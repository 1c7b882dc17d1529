"""Limits for each visitor's address, at ten times what a class of 60 behind one address needs.

They are counted in each web process. This computer itself is exempt, unless it is forwarding for others.
"""

import time
from collections import Counter
from contextvars import ContextVar
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from games import Refused

SOCKETS_PER_ADDRESS = 1200

visitor: ContextVar[str] = ContextVar("visitor", default="")
"""The address that the present request or socket counts against. Empty if it is exempt."""

clock = time.monotonic
process_is_full = False
"""Set by the web process when it has no time for more rooms."""


def counted_address(scope: dict[str, Any]) -> str:
    host: str = (scope.get("client") or [""])[0]
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    if address.is_loopback and not scope.get("forwarded"):
        return ""
    # One subscriber has a whole /64.
    return str(
        ip_network((int(address), 64), strict=False) if address.version == 6 and not address.is_loopback else address
    )


class Allowance:
    def __init__(self, most: int, minutes: int, what: str) -> None:
        self.most = most
        self._minutes = minutes
        self._what = what
        self._period = 0
        self._spent: Counter[str] = Counter()

    def spend(self) -> None:
        address = visitor.get()
        if not address:
            return
        period = int(clock() // (60 * self._minutes))
        if period != self._period:
            self._period, self._spent = period, Counter()
        self._spent[address] += 1
        if self._spent[address] > self.most:
            wait = "a minute" if self._minutes == 1 else "a few minutes"
            raise Refused(f"Too many {self._what} came from your network. Try again in {wait}.", "too_many")


POSTS = Allowance(3000, 1, "requests")
GUESTS = Allowance(1200, 10, "new players")
ROOMS = Allowance(3000, 10, "new rooms")


def admit_room() -> None:
    if process_is_full:
        raise server_full()
    ROOMS.spend()


def server_full() -> Refused:
    return Refused(
        "This server is full. The matches that are running go on: try again in a few minutes.", "server_full"
    )
