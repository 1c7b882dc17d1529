from games.testing.table import Table, visitor

__all__ = ["Table", "visitor"]
