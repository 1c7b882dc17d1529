from games import Game


class Cannon(Game[None, None]):
    name = "cannon"
    title = "Cannon VS Mosquito"
    position = 4
