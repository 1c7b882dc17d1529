from django.db import models
from django.utils import timezone


class PartyRecord(models.Model):
    """A party as last saved. No process owns it: whichever has one of its sockets moves it on."""

    code = models.CharField(primary_key=True, max_length=10)
    saved = models.BinaryField()
    updated = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        verbose_name = "party"
        verbose_name_plural = "parties"

    def __str__(self) -> str:
        return self.code
