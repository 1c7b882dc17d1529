from typing import Any


def network_of(scope: dict[str, Any]) -> str:
    """The same for visitors on the same network, and empty if that is unknown."""
    return ""
