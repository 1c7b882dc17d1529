from datetime import timedelta
from typing import ClassVar

from django.db import models
from django.db.models.functions import Now

GONE_AFTER = timedelta(seconds=20)


class ProcessManager(models.Manager["Process"]):
    def live(self) -> models.QuerySet["Process"]:
        return self.filter(seen__gte=Now() - GONE_AFTER).order_by("pk")


class Process(models.Model):
    """A running web process or worker. The layer may lose any message, so this is how we know whose answer is due."""

    channel = models.CharField(max_length=100, unique=True)
    name = models.CharField(max_length=300)
    has_sockets = models.BooleanField()
    seen = models.DateTimeField(db_default=Now())

    objects: ClassVar[ProcessManager] = ProcessManager()

    class Meta:
        verbose_name = verbose_name_plural = "live view"
        default_permissions = ()
        permissions = [("use_console", "Can use the console and the live view")]

    def __str__(self) -> str:
        return self.name
