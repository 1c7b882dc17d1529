"""Django's own handler, the names that it answers to, and the header that every page gets."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections, connections
from django.http import HttpRequest, HttpResponseBadRequest, HttpResponseBase
from django.utils.translation import gettext

# Nothing inline and nothing from elsewhere. Safari before 15.4 does not count a socket as 'self'. Chromium
# now and then checks an avatar's `data:` address as a connection, and such an address reaches nobody.
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; connect-src 'self' data: ws://{host} wss://{host}; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
)
_FOR_MONITORS = ("/healthz", "/metrics")
IDLE_THREADS = 8


class PagesHandler(ASGIHandler):
    """Runs a request's middleware and view in one visit to a thread, where Django's makes two for each middleware."""

    def __init__(self) -> None:
        super().__init__()
        self._idle_threads: list[ThreadPoolExecutor] = []

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Django would start a thread for each request, and with it a connection to SQLite."""
        thread = self._idle_threads.pop() if self._idle_threads else ThreadPoolExecutor(1, "page")
        is_kept = False
        try:
            async with ThreadSensitiveContext(executor=thread):
                await super().__call__(scope, receive, send)
            is_kept = len(self._idle_threads) < IDLE_THREADS
        finally:
            if is_kept:
                self._idle_threads.append(thread)
            else:
                thread.submit(connections.close_all)
                thread.shutdown(wait=False)

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> Any:
        return await sync_to_async(self._respond)(request)

    def _respond(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        # Django would keep the database connection until the client has read everything, and the pool has few.
        close_old_connections()
        return response


def check_host(get_response: Callable[[HttpRequest], HttpResponseBase]) -> Callable[[HttpRequest], HttpResponseBase]:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path in _FOR_MONITORS:
            # A balancer or Prometheus asks each process by its own address, and these answers hold no link.
            request.META["HTTP_HOST"] = "localhost"
        try:
            request.get_host()
        except DisallowedHost:
            advice = gettext("This arcade does not answer to that name.")
            if settings.ARCADE_PUBLIC_URL:
                advice = gettext("This arcade is at %(address)s") % {"address": settings.ARCADE_PUBLIC_URL}
            return HttpResponseBadRequest(advice, content_type="text/plain; charset=utf-8")
        return get_response(request)

    return middleware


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
