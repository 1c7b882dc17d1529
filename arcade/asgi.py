"""The application that every way of running serves."""

import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "arcade.settings")
pages = get_asgi_application()


def _assemble() -> Any:
    # These import models, which is possible only once Django is set up.
    from channels.routing import ProtocolTypeRouter

    from arcade.http.limits import RequestLimits
    from arcade.http.proxies import Proxies
    from arcade.http.static import with_static_files
    from arcade.sockets.routing import sockets

    return Proxies(ProtocolTypeRouter({"http": with_static_files(RequestLimits(pages)), "websocket": sockets}))


application = _assemble()
