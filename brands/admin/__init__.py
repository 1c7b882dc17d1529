from brands.admin import brands, decks

__all__ = ["brands", "decks"]
