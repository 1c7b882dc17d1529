"""The HTTP side of a browser: the page, its cookies, and a name."""

import json
from http.cookiejar import CookieJar
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from django.conf import settings

TIMEOUT_SECONDS = 60


class Browser:
    def __init__(self, url: str) -> None:
        self.url = url
        self._cookies = CookieJar()
        self._open = build_opener(ProxyHandler({}), HTTPCookieProcessor(self._cookies)).open

    def become_guest(self, name: str) -> str:
        """Returns the Cookie header with which the socket then opens."""
        self._open(f"{self.url}/", timeout=TIMEOUT_SECONDS).read()
        token = next((cookie.value or "" for cookie in self._cookies if cookie.name == settings.CSRF_COOKIE_NAME), "")
        headers = {"X-CSRFToken": token, "Origin": self.url}
        request = Request(f"{self.url}/api/identify", urlencode({"name": name}).encode(), headers)
        self._open(request, timeout=TIMEOUT_SECONDS).read()
        return "; ".join(f"{cookie.name}={cookie.value}" for cookie in self._cookies)

    def health(self) -> dict[str, Any]:
        try:
            answer: dict[str, Any] = json.load(self._open(f"{self.url}/healthz", timeout=TIMEOUT_SECONDS))
        except HTTPError as error:
            answer = json.load(error)
        return answer
