from collections.abc import Awaitable, Callable
from typing import Any

from asgiref.sync import async_to_sync
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from games import Refused
from lobby.models import Player


def act(request: HttpRequest, action: Callable[..., Awaitable[str | None]], *arguments: Any) -> bool:
    """Run one of the host's actions, and tell them how it went. Not inside a transaction: it waits for workers."""
    try:
        outcome = async_to_sync(action)(*arguments)
    except Refused as refusal:
        messages.error(request, refusal.message)
        return False
    if outcome:
        messages.success(request, outcome)
    return True


def require(request: HttpRequest, permission: str) -> None:
    if not request.user.has_perm(permission):
        raise PermissionDenied


def check_target(request: HttpRequest, player: Player) -> None:
    """So that nobody shuts out themselves, or those above them."""
    if player == request.user:
        raise Refused("You cannot do that to yourself.")
    if (player.is_staff or player.is_superuser) and not request.user.is_superuser:
        raise Refused("Only a superuser can do that to a member of staff.")
