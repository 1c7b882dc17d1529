"""Django's own handler, and the header that every page gets."""

from collections.abc import Callable
from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase

# Nothing inline and nothing from elsewhere. Safari before 15.4 does not count a socket as 'self'.
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; connect-src 'self' ws://{host} wss://{host}; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
)


class PagesHandler(ASGIHandler):
    """Runs a request's middleware and view in one visit to a thread, where Django's makes two for each middleware."""

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> Any:
        return await sync_to_async(self.get_response)(request)


def content_security_policy(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        host = request.get_host()
        response = get_response(request)
        # A policy has no way to name an IPv6 address.
        policy = _POLICY.replace(" ws://{host} wss://{host}", "") if host.startswith("[") else _POLICY.format(host=host)
        response.headers.setdefault("Content-Security-Policy", policy)
        return response

    return middleware
