"""The host's side of a test."""

import asyncio
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from django.test import AsyncClient
from prometheus_client.parser import text_string_to_metric_families

from arcade.control.protocol import token_for
from arcade.control.steward import Steward

PASSWORD = "correct horse battery"
MARKUP = "<img src=x> & '\""


async def command(text):
    """As `arcade console` sends it, to the server in this process."""
    headers = {"Authorization": f"Bearer {token_for(text)}"}
    response = await AsyncClient().post("/console", {"command": text}, "application/json", headers=headers)
    return response.json()


async def start_steward(arcade):
    arcade.quit = asyncio.Event()
    arcade.steward = Steward(arcade.relay, arcade.worker, arcade.quit.set)
    await arcade.steward.start()
    return arcade.steward


def total(exposition, name, **labels):
    samples = (sample for family in text_string_to_metric_families(exposition) for sample in family.samples)
    values = [sample.value for sample in samples if sample.name == name and labels.items() <= sample.labels.items()]
    assert values, f"no {name} {labels}"
    return sum(values)


def make_admin(site, name):
    made = site.run("createsuperuser", "--noinput", "--name", name, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    assert made.returncode == 0, made.stderr


class Visitor:
    """Cookies and forms, against a real server."""

    def __init__(self, server):
        self.url, self.cookies = server.url, CookieJar()
        self._open = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies)).open

    def get(self, path, form=None, **headers):
        try:
            response = self._open(Request(self.url + path, form and urlencode(form).encode(), headers), timeout=60)
        except HTTPError as error:
            response = error
        with response:
            return response.status, response.read().decode()
