"""A party: one code for a whole evening of games, each played in ordinary rooms.

`state`, `people`, `contest`, `standings` and `requests` are pure. `store` and `rooms` join them to the database.
"""
