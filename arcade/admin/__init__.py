"""The parts of the admin that act on the running arcade."""

from arcade.admin import live, players, rooms

__all__ = ["live", "players", "rooms"]
