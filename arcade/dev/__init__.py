"""Tools for the author of a game: `arcade startgame` and `arcade dev`. `arcade serve` imports none of it."""
