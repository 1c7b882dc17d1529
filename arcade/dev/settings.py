"""The settings of `arcade dev`: its own pages in place of the arcade's, for this computer alone."""

from arcade.settings import *  # noqa: F403

DEBUG = True
STATIC_URL = "/static/"
ROOT_URLCONF = "arcade.dev.site"
# Refusing other names keeps out a web page that points its own at this computer.
ALLOWED_HOSTS = ["localhost", "127.0.0.1"]
MIDDLEWARE = ["arcade.http.pages.content_security_policy"]
