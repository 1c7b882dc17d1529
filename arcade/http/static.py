from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from servestatic import ServeStaticASGI

from arcade.assets import static_folders


def with_static_files(application: Any) -> Any:
    """Serve static files from where they are installed, so that nobody has to run `collectstatic`."""
    server = ServeStaticASGI(
        application,
        autorefresh=settings.DEBUG,
        max_age=0,
        immutable_file_test=lambda path, url: not settings.DEBUG,
    )
    for app in apps.get_app_configs():
        folder = Path(app.path) / "static"
        if folder.is_dir():
            server.add_files(folder, settings.STATIC_URL)
    for prefix, folder in static_folders().items():
        server.add_files(folder, f"{settings.STATIC_URL}{prefix}")
    return server
