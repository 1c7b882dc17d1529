from games import Game


class Pong(Game[None, None]):
    name = "pong"
    title = "Pong"
    position = 2
