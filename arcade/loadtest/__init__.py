"""Headless players over real sockets, joining as browsers do."""
