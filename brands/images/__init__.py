"""Turning people's files into logos. The server imports only `converter` and `ground`; the rest runs in a child."""
