from importlib import import_module

from django.apps import AppConfig
from django.db.backends.signals import connection_created

from arcade.process.database import close_at_exit, limit_silence


class ArcadeConfig(AppConfig):
    name = "arcade"
    verbose_name = "Running now"

    def ready(self) -> None:
        import_module("arcade.operations.control.signals")
        connection_created.connect(limit_silence)
        connection_created.connect(close_at_exit)
