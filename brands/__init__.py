"""Decks, logos, their admin, import and API."""
