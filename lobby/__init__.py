"""Players, rooms, match records, pages and the admin."""
