"""Lets in staff alone: by their session, or by HTTP Basic."""

import base64
import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth import authenticate, get_user_model
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.cache.backends.locmem import LocMemCache
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare, salted_hmac

PROOF_SECONDS = 300

# Checking a password takes a good part of a second, by design, and a script sends it with every call and every link.
# So a check that passed is remembered, as a keyed digest that never leaves this process.
_proofs = LocMemCache("basic-proofs", {"TIMEOUT": PROOF_SECONDS})
_PROCESS_KEY = secrets.token_bytes(32)


def refusal(status: int, code: str, message: str) -> JsonResponse:
    return JsonResponse({"code": code, "message": message}, status=status)


def staff_required(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if request.user.is_staff:
            return view(request, **arguments)
        credentials = _basic_credentials(request)
        try:
            user = credentials and _verify(request, *credentials)
        except ValidationError as throttled:
            return refusal(429, "too_many", throttled.messages[0])
        if not user:
            response = refusal(401, "password_needed", "Give the name and password of a staff user, by HTTP Basic.")
            response["WWW-Authenticate"] = 'Basic realm="Party Arcade", charset="UTF-8"'
            return response
        if not getattr(user, "is_staff", False):
            return refusal(403, "staff_only", "These are the answers, so only staff may see them.")
        return view(request, **arguments)

    return guarded


def _basic_credentials(request: HttpRequest) -> tuple[str, str] | None:
    scheme, _, encoded = request.headers.get("Authorization", "").partition(" ")
    try:
        name, colon, password = base64.b64decode(encoded).decode().partition(":")
    except ValueError:
        return None
    return (name, password) if scheme.lower() == "basic" and colon else None


def _verify(request: HttpRequest, name: str, password: str) -> AbstractBaseUser | None:
    caller = _digest(name, request.META.get("REMOTE_ADDR", ""))
    if remembered := _proofs.get(caller):
        user_id, proof = remembered
        # Read afresh, so that a new password, a new name or a ban counts at once.
        known = get_user_model()._default_manager.filter(pk=user_id, is_active=True).first()
        if known and constant_time_compare(proof, _proof(known, password)):
            return known
        # One miss ends the shortcut, or it would be a way to try passwords past any throttle in `authenticate`.
        _proofs.delete(caller)
    user = authenticate(request, username=name, password=password)
    if user:
        _proofs.set(caller, (user.pk, _proof(user, password)))
    return user


def _proof(user: AbstractBaseUser, password: str) -> str:
    return _digest(user.get_username(), user.password, password)


def _digest(*parts: str) -> str:
    return salted_hmac(__name__, repr(parts), _PROCESS_KEY, algorithm="sha256").hexdigest()
