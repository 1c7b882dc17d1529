import secrets

from brands.models import TicketKey
from games.pictures import KEY_BYTES


def ticket_key() -> bytes:
    """The key of the addresses that matches give their logos. Whoever needs it first makes it."""
    row, _ = TicketKey.objects.get_or_create(pk=1, defaults={"secret": secrets.token_bytes(KEY_BYTES)})
    return bytes(row.secret)
