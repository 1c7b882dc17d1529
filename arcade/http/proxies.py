from typing import Any

from django.conf import settings
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from arcade.http import Receive, Scope, Send
from lobby import limits

_FORWARDING_HEADERS = {b"x-forwarded-for", b"forwarded", b"x-real-ip"}


class Proxies:
    """Believes forwarding headers from ARCADE_TRUSTED_PROXIES alone.

    `scope["client"]` becomes the visitor's address. `scope["address_unknown"]` is true when the request says that it
    was forwarded but that could not be followed, so that the address is only some proxy's.
    """

    def __init__(self, application: Any) -> None:
        self._application = application
        self._resolve: Any = ProxyHeadersMiddleware(self._mark, settings.ARCADE_TRUSTED_PROXIES)  # type: ignore[arg-type]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope = scope | {"peer": scope.get("client")}
        if settings.SECURE_SSL_REDIRECT:
            # We speak no TLS ourselves. Unless a trusted proxy says otherwise, a redirect to https would only loop.
            scope["scheme"] = "wss" if scope["type"] == "websocket" else "https"
        await self._resolve(scope, receive, send)

    async def _mark(self, scope: Scope, receive: Receive, send: Send) -> None:
        forwarded = any(name in _FORWARDING_HEADERS for name, _ in scope.get("headers", ()))
        scope["forwarded"] = forwarded
        scope["address_unknown"] = forwarded and scope.get("client") is scope["peer"]
        limits.visitor.set(limits.counted_address(scope))
        await self._application(scope, receive, send)
