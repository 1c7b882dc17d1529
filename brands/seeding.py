def seed_default_decks() -> None:
    """Called at every start, under the start-up lock."""
