"""Parties in the database."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import TypeVar

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from msgspec import msgpack

from games import Dice, Refused
from lobby import limits
from lobby.codes import new_code
from lobby.models import PartyRecord
from lobby.party import people
from lobby.party.state import Member, Party

Returned = TypeVar("Returned")

KEPT = timedelta(days=7)
"""Since a party last changed."""

clock = time.time
_decode = msgpack.Decoder(Party).decode


def open_party(screen: int) -> Party:
    limits.admit_room()
    party = Party(new_code(), screen, Dice(secrets.randbits(64)))
    PartyRecord.objects.create(code=party.code, saved=msgpack.encode(party))
    return party


def find_party(code: str) -> Party | None:
    saved = _kept().filter(code=code).values_list("saved", flat=True).first()
    return None if saved is None else _decode(saved)


def is_open(code: str) -> bool:
    party = find_party(code)
    return party is not None and not party.closed


def load(code: str) -> Party:
    party = find_party(code)
    if party is None:
        raise _unknown_party()
    return party


def change(code: str, work: Callable[[Party], Returned]) -> Returned:
    """Let `work` change the party, alone. All that it writes is kept together, or not at all if it raises."""
    with transaction.atomic():
        saved = _kept().select_for_update().filter(code=code).values_list("saved", flat=True).first()
        if saved is None:
            raise _unknown_party()
        party = _decode(saved)
        returned = work(party)
        PartyRecord.objects.filter(code=code).update(saved=msgpack.encode(party), updated=timezone.now())
    return returned


def forget(player: int) -> None:
    """Take a player out of every party, name and points too."""
    _change_everywhere(player, people.remove)


def rename(player: int, name: str) -> None:
    """In every party where that name is free."""

    def rename_member(party: Party, member: Member) -> None:
        with suppress(Refused):
            people.rename(party, member, name)

    _change_everywhere(player, rename_member)


def _change_everywhere(player: int, work: Callable[[Party, Member], None]) -> None:
    def work_on_member(party: Party) -> None:
        if member := party.known_as(player):
            work(party, member)

    for code, saved in list(_kept().values_list("code", "saved")):
        if _decode(saved).known_as(player):
            change(code, work_on_member)


def _kept() -> QuerySet[PartyRecord]:
    return PartyRecord.objects.filter(updated__gte=timezone.now() - KEPT)


def _unknown_party() -> Refused:
    return Refused("No party has that code. Check it, or ask the host for the link.", "unknown_party")
